//! The IR of small trees as text, so that a change to lowering shows in a diff. `INSTA_UPDATE=always` renews it.

use crate::support::*;
use bracetree_compiler::ir::{Op, Step, Target, verify};
use bracetree_compiler::lower::{Engine, lower};

fn listing(text: &str) -> String {
    let checked = checked(text);
    assert!(!checked.has_errors(), "{}", checked.render(false));
    let program = lower(&checked.model, checked.model.tree_named("main").unwrap(), Engine::Compiled);
    assert_eq!(verify(&program), Ok(()));
    format!("{text}\n\n{program}")
}

#[test]
fn lists_leave_only_jumps() {
    insta::assert_snapshot!(listing(
        "tree main = Sequence { See (at -> enemy)  !Walk (to <- enemy) || Shoot }"
    ));
}

#[test]
fn a_reactive_node_and_a_timer() {
    insta::assert_snapshot!(listing(
        "tree main = ReactiveFallback { Ready && A  Timeout (time <- 1s) { B } }"
    ));
}

#[test]
fn a_loop_and_a_match() {
    insta::assert_snapshot!(listing(
        "tree main(in gear: Gear) = Retry (n <- 3) { match gear { Gear::Forward => A, _ => B } }"
    ));
}

#[test]
fn a_parallel_of_a_shared_subtree() {
    insta::assert_snapshot!(listing(
        "tree main = Parallel { go (speed <- 1)  go (speed <- 2) } tree go(in speed) = Sequence { Ready A Walk (to <- HOME, speed) B }"
    ));
}

#[test]
fn the_verifier_names_the_op_that_breaks_a_rule() {
    let checked = checked("tree main(in time: Duration) = Sequence { Wait (time)  A }");
    let sound = lower(&checked.model, checked.model.tree_named("main").unwrap(), Engine::Interpreted);
    let (unit, region) = (sound.units.last_idx(), sound.root().top());
    let ops = &sound.root().regions[region].ops;
    let stamp = ops.position(|op| matches!(op, Op::Step(Step::Stamp(_), _))).unwrap();
    let Op::Step(Step::Stamp(since), next) = ops[stamp] else { unreachable!() };
    let resume = ops.position(|op| matches!(op, Op::Resume { .. })).unwrap();
    let leading_to =
        |to| Op::Step(Step::Stamp(since), bracetree_compiler::ir::Edge { to: Target::Op(to), ..next });
    for (op, flaw) in [
        (leading_to(stamp), "an edge must lead to an earlier op"),
        (leading_to(resume), "only the arm of its own point may lead to a resume"),
        (Op::Step(Step::Count(since), next), "it uses a register of the wrong kind"),
        (Op::Step(Step::Count(since + 1), next), "it uses a register of another region"),
    ] {
        let mut program = sound.clone();
        program.units[unit].regions[region].ops[stamp] = op;
        assert_eq!(verify(&program).unwrap_err().to_string(), format!("{unit}: {region}: {stamp}: {flaw}"));
    }
}
