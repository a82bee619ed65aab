//! Patterns that bind, ranges, and whether a `match` covers every value.

use crate::rust::{each_with_rust_reports, with_rust};
use crate::support::*;

#[test]
fn a_name_belongs_to_its_arm_and_may_hide_another() {
    let model = clean(with_rust(
        "match job { Job::Haul(v) => Attack (who <- v), Job::Build { at: v, .. } => Go (to <- v), _ => Go (to <- v) }
         select { while let Some(foe) = self.nearest(f) && foe != me => Attack (who <- foe) }",
    ));
    let main = tree(&model, "main");
    let bound: Vec<_> = main.variables[main.parameters.len()..]
        .iter()
        .map(|bound| format!("{}: {}", bound.name.text, bound.ty))
        .collect();
    assert_eq!(bound, ["v_2: Id", "v_3: Vec3", "foe: Id"]);
    assert_eq!(
        model.child_roles(main, &main.nodes[1]),
        ["Job::Haul(v)", "Job::Build { at: v, size: _ }", "_"]
    );
    assert!(
        shape_in(&model, "main")
            .contains("select[Sequence[let Some(foe) = self.nearest(f), foe != me], Attack(who <- foe)]")
    );
}

#[test]
fn these_cover_every_value() {
    for choice in [
        "job { Job::Idle => A, Job::Haul(_) => A, Job::Build { .. } => A }",
        "job { Job::Build { size: 0, .. } => A, Job::Build { size: 1.., at } => Go (to <- at), Job::Idle | Job::Haul(..) => A }",
        "n { 0 => A, 1..10 | 200.. => A, 5..=199 => A }",
        "self.hp() { ..0 => A, 0.. => B }",
        "f { -1.0..=1.0 => A, _ => B }",
        "self.nearest(1) { Some(who) => Attack (who), None => A }",
        "job { None => A, Some(Job::Idle) => A, Some(Job::Haul(_) | Job::Build { .. }) => A }",
        "mood { Mood::Calm => A, _ => B }",
    ] {
        reports(&with_rust(&format!("match {choice}")), &[]);
    }
}

#[test]
fn a_value_that_no_arm_has_is_named() {
    each_with_rust_reports(&[
        ("match job { Job::Idle => A }", "job", "misses `Job::Haul(..)`, `Job::Build(..)`"),
        (
            "match job { Job::Build { size: 1.., .. } => A, Job::Idle | Job::Haul(_) => A }",
            "job",
            "misses `Job::Build(..)`",
        ),
        ("match mood { Mood::Calm => A }", "mood", "add an arm `_ => ...`"),
        ("match n { 0..255 => A }", "n", "some values of `u8`"),
        ("match n { ..=3 => A, 5.. => A }", "n", "some values of `u8`"),
        ("match self.nearest(1) { Some(_) => A }", "self.nearest(1)", "misses `None`"),
        ("match me { None => A }", "me", "misses `Some(..)`"),
    ]);
}

#[test]
fn a_faulty_pattern_is_one_mistake() {
    each_with_rust_reports(&[
        ("match job { Job::Haul(a, b) => Attack (who <- a), _ => A }", "Job::Haul", "declared as `Haul(Id)`"),
        ("match job { Job::Hawl(a) => Attack (who <- a), _ => A }", "Hawl", "did you mean `Haul`?"),
        ("match job { Job::Haul => A, _ => A }", "Job::Haul", "write `Job::Haul(...)`"),
        ("match job { Job::Build { at } => A, _ => A }", "Build", "a pattern may end in `..`"),
        ("match job { Idle => A, _ => A }", "Idle", "did you mean `Job::Idle`?"),
        (
            "match job { Job::Haul(a) | Job::Idle => A, _ => A }",
            "Job::Haul(a) | Job::Idle",
            "not bound in every alternative",
        ),
        ("match job { Job::Haul(a) => a = me, _ => A }", "a", "which a pattern binds"),
        ("match mood { Job::Haul(_) => A, _ => A }", "Job::Haul", "expected `Mood`, found `Job`"),
        ("match v { Vec3::ZERO => A, _ => A }", "v", "does not apply to `Vec3`"),
        ("match n { 5..5 => A, _ => A }", "5..5", "this range is empty"),
        ("match n { 1 => A, None => A, _ => A }", "1", "write this as `Some(...)`"),
        ("if let Some(x) = v.x { x > 1 }", "v.x", "never `None`"),
        ("if let Some(foe) = self.nearest(1) { A } else { Attack (who <- foe) }", "foe", "never written"),
    ]);
    let repeated =
        "use enum J { H(u8), I }  tree main(in j: J) = match j { J::H(_) => A, J::H(1) => B, J::I => C }";
    each_reports(&[(repeated, "J::H(1)", "warning: this arm is never reached")]);
}
