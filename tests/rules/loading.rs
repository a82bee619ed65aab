//! The feature `verify`, in the loader.

use crate::world::NodesProgram;

#[test]
fn a_broken_rule_refuses_the_file() {
    let rule = "rule one = at_most 1 active(A | B);";
    let loaded =
        NodesProgram::parse(format!("tree main = select {{ while P => A, _ => B }}  {rule}")).unwrap();
    assert!(loaded.warnings().is_empty());
    let error =
        NodesProgram::parse(format!("tree main = ReactiveFallback {{ P && A  B }}  {rule}")).unwrap_err();
    let said = error.to_string();
    assert!(said.contains("the rule `one` is broken") && said.contains("tick 1"), "{said}");
}
