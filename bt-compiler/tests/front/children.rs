//! Subtrees that take children.

use crate::support::*;
use bracetree_compiler::model::{Model, Node, Tree};

/// A tree with its calls expanded, and each variable as `tree.name` where it is stored.
fn expanded(model: &Model, tree: &Tree, node: &Node, stored: &[String]) -> String {
    let home = |variable: usize| {
        stored
            .get(variable)
            .cloned()
            .unwrap_or(format!("{}.{}", tree.path, tree.variables[variable].name.text))
    };
    if let Some(callee) = node.callee().map(|callee| &model.trees[callee]) {
        let given: Vec<_> = (0..callee.parameters.len())
            .map(|port| home(node.argument(port).unwrap().variable().unwrap()))
            .collect();
        return expanded(model, callee, &callee.nodes[0], &given);
    }
    let mut parts: Vec<_> =
        node.arguments.iter().filter_map(|argument| argument.value.variable()).map(home).collect();
    parts.extend(node.children.iter().map(|&child| expanded(model, tree, &tree.nodes[child], stored)));
    let title = model.title(tree, node);
    if parts.is_empty() { title } else { format!("{title}({})", parts.join(" ")) }
}

#[test]
fn children_run_in_their_slot_and_see_the_callers_variables() {
    let model = clean(checked(
        "tree main = Sequence { See (at)  twice (to <- at) { Count (n)  visit (to <- at) { Bump (n) } }  A }
         tree twice(in to, children) = Count (n) && visit (to) { children  Bump (n) }
         tree visit(children, in to) = Finally { children  Walk (to) }",
    ));
    let main = tree(&model, "main");
    assert_eq!(
        expanded(&model, main, &main.nodes[0], &[]),
        "Sequence(See(main.at) Sequence(Count(twice.n) Finally(Sequence(Sequence(Count(main.n) \
         Finally(Sequence(Bump(main.n)) Walk(main.at))) Bump(twice.n)) Walk(main.at))) A)"
    );
    assert_eq!(shape_in(&model, "main"), "Sequence[See(at -> at), twice(to <- at), A]");
    assert_eq!(main.nodes[0].size, 18);
}

#[test]
fn children_are_checked_where_they_run() {
    let retried = "tree either(children) = children || A";
    reports(&checked(&format!("tree main = either {{ B }}  {retried}")), &[]);
    each_reports(&[
        (
            "tree main = tested { A }  tree tested(children) = select { while children => B }",
            "A",
            "can give `Running`",
        ),
        ("tree main = sub { Walk (to <- x) }  tree sub(children) = children", "x", "never written"),
        ("tree main = sub  tree sub(children) = children", "sub", "takes at least 1 child"),
        ("tree main = sub { A }  tree sub = A", "sub", "add `children` to the parameters"),
        ("tree main = sub { A }  tree sub(children) = A", "children", "never runs its children"),
        ("tree main = sub { A }  tree sub(children) = children && children", "children", "stands once"),
        ("tree main(children) = children", "children", "nothing can give it children"),
        ("tree main = children", "children", "add `children` to the tree's parameters"),
        ("tree main = sub { A }  tree sub(children) = sub { children }", "sub", "is recursive"),
    ]);
}
