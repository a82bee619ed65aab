//! Hints that keep the far end of a long sequence or fallback fast.
//!
//! LLVM takes each test for a coin toss, so it judges the seventh child of a list to be cold and stops
//! inlining leaves there. Where many ops share one way out, each is in truth unlikely to take it.

use bracetree_compiler::ir::{IndexVec, Op, OpId, Region, Target};
use std::collections::HashMap;

/// A way out that fewer ops share gets no hints.
const LONG_LIST: usize = 8;
/// The last few ops get no hint, so that what follows the list is not judged cold.
const UNHINTED: usize = 3;

/// For each op, the answer that it seldom gives, if there is one.
pub fn seldom_answers(region: &Region<'_>) -> IndexVec<OpId, Option<bool>> {
    let branches = region.ops.iter().map(|op| match op {
        Op::Start { success: yes, failure: no, .. } | Op::Test { yes, no, .. } => {
            (yes.to != no.to).then_some([no.to, yes.to])
        }
        Op::Dispatch { .. }
        | Op::Resume { .. }
        | Op::Stop { .. }
        | Op::Suspend(_)
        | Op::Step(..)
        | Op::Select(..)
        | Op::Again(_) => None,
    });
    let mut sharers = HashMap::<Target, usize>::new();
    for target in branches.clone().flatten().flatten() {
        *sharers.entry(target).or_default() += 1;
    }
    // Ops are stored last first.
    let mut later = HashMap::<Target, usize>::new();
    let seldom = |targets: Option<[Target; 2]>| {
        let [no, yes] = targets?.map(|target| {
            let seen = later.entry(target).or_default();
            *seen += 1;
            *seen > UNHINTED && sharers[&target] >= LONG_LIST
        });
        (no != yes).then_some(yes)
    };
    branches.map(seldom).collect()
}
