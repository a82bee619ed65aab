//! The `match` on a region's state.

use super::flow::{Block, Case, Shape, note, seldom};
use super::ops::RegionCode;
use bracetree_compiler::ir::{Edge, Op, PointId, Target};
use proc_macro2::{Literal, TokenStream};
use quote::quote;
use std::ops::Range;

/// LLVM judges each arm of a `match` of 50 or more to be cold, and inlines no leaf there. So a larger one
/// resumes in closures of this many arms. Their leaves are inlined first, and then they are.
const BATCH: usize = 32;
const MOST_UNBATCHED: usize = 48;

type Arm = (Range<u32>, Edge);

/// An arm that leads straight to an `Op::Resume`.
struct Resumed {
    point: PointId,
    arm: Edge,
    success: Edge,
    failure: Edge,
}

impl RegionCode<'_> {
    pub fn dispatch(self, arms: &[Arm], otherwise: Edge) -> Block {
        let (unit, points) = (self.unit, &self.unit.unit.regions[self.id].points);
        let (mut resumed, mut others) = (Vec::new(), Vec::new());
        for (ids, edge) in arms {
            match self.resumed(*edge) {
                Some(direct) => resumed.push(direct),
                None => others.extend(unit.range_pattern(self.id, ids).map(|pattern| free(pattern, *edge))),
            }
        }
        others.push(free(quote!(_), otherwise));
        if resumed.len() > MOST_UNBATCHED {
            return self.batched(&resumed, others);
        }
        let direct = resumed.iter().map(|direct| Case {
            pattern: unit.binding_pattern(self.id, &points[direct.point]),
            edge: direct.arm,
            binds: true,
        });
        Block { code: quote!(__state), shape: Shape::Match(direct.chain(others).collect()), escape: None }
    }

    fn resumed(self, arm: Edge) -> Option<Resumed> {
        let Target::Op(op) = arm.to else { return None };
        let Op::Resume { point, success, failure } = self.unit.unit.regions[self.id].ops[op] else {
            return None;
        };
        Some(Resumed { point, arm, success, failure })
    }

    /// Gives the number of the edge to take, or 0 for running, and then matches on that.
    fn batched(self, resumed: &[Resumed], others: Vec<Case>) -> Block {
        let (unit, points) = (self.unit, &self.unit.unit.regions[self.id].points);
        let mut cases = Vec::new();
        let mut number = |edge| {
            let number = Literal::usize_unsuffixed(cases.len() + 1);
            cases.push(free(quote!(#number), edge));
            number
        };
        let (mut batches, mut arms, hint) = (TokenStream::new(), TokenStream::new(), seldom());
        for batch in resumed.chunks(BATCH) {
            let resumes = batch.iter().map(|direct| {
                let (success, failure) = (number(direct.success), number(direct.failure));
                let (succeeded, _) = self.resume(direct.point, &quote!(return 0;), quote!(return #failure;));
                let (pattern, notes) =
                    (unit.binding_pattern(self.id, &points[direct.point]), note(direct.arm.notes));
                quote!(#pattern => { #notes if #succeeded { #success } else { #failure } })
            });
            // Tried in turn, because LLVM merges a `match` only with one in its default arm.
            batches.extend(quote! {
                let __edge = (|| match __state { #(#resumes)* _ => ::core::primitive::u32::MAX })();
                if __edge != ::core::primitive::u32::MAX { #hint break 'resume __edge; }
            });
        }
        for Case { pattern, edge, .. } in others {
            let number = number(edge);
            arms.extend(quote!(#pattern => #number,));
        }
        if let Some(last) = cases.last_mut() {
            last.pattern = quote!(_);
        }
        let code = quote!(match 'resume: { #batches match __state { #arms } } { 0u32 => return __bt::Status::Running, __edge => __edge });
        Block { code, shape: Shape::Match(cases), escape: None }
    }
}

fn free(pattern: TokenStream, edge: Edge) -> Case {
    Case { pattern, edge, binds: false }
}
