//! What the constructs of the language mean.

use crate::support::*;
use bracetree_compiler::builtin::BUILTINS;
use bracetree_compiler::check::{Options, Purpose};
use bracetree_compiler::model::NodeKind;
use bracetree_syntax::ast::{Arity, Returns};

#[test]
fn declarations_keep_their_ports_state_results_and_children() {
    for text in [
        "node FindPath { in target: Spot, in avoid?: Spot, in tries: u32 = 3, out path: Vec<Spot> } -> bool",
        "node Print { in input: String, in arg0?: dyn Debug } -> ()",
        "node Throttle { in time: u32, memory: u32, children: 1 }",
        "node Pipeline { state: u8, children: 1.. }",
        "node Recover { children: 2..=3 }",
        "node Bump { inout n: u8 }",
    ] {
        let model = clean(alone(text));
        assert_eq!(model.declaration_text(&model.declarations[0]), text);
    }
    let model = clean(alone("node Pair { children: 1..3 } -> bracetree::Status"));
    assert_eq!(model.declarations[0].children, Some(Arity { min: 1, max: Some(2) }));
    assert_eq!(model.declarations[0].returns, Returns::Status);
}

#[test]
fn doc_comments_are_kept_in_both_forms() {
    let model =
        clean(in_macro("/// Walks.\n#[doc = \" Slowly.\"]\nnode Walk {\n/// Where.\nin to: u8 }", &[]));
    assert_eq!(model.declarations[0].docs, [" Walks.", " Slowly."]);
    assert_eq!(model.declarations[0].ports[0].docs, [" Where."]);
}

#[test]
fn the_trait_line_names_the_trait() {
    assert_eq!(clean(alone("node A")).api.trait_name(), "Nodes");
    let checked = in_macro("#[dynamic(clock)] pub(crate) trait Guard: MyApi<u8> + Send; node A", &[]);
    let api = &checked.model.api;
    let texts = [api.visibility, api.supertraits].map(|span| checked.sources.text(span.unwrap()));
    assert_eq!((api.trait_name(), texts), ("Guard", ["pub(crate)", "MyApi<u8> + Send"]));
    assert_eq!(api.dynamic.as_ref().unwrap()[0].text, "clock");
    let api = clean(in_macro("use trait crate::ai::Guard;", &[])).api;
    assert_eq!(
        (api.trait_name(), api.reused.as_ref().unwrap().text().as_str()),
        ("Guard", "crate::ai::Guard")
    );
}

#[test]
fn main_and_pub_trees_are_exported() {
    let model = clean(checked("tree main = helper  tree helper = A  pub tree go_home = B"));
    let exported: Vec<_> =
        model.trees.iter().filter(|tree| tree.exported).map(|tree| tree.type_name()).collect();
    assert_eq!(exported, ["Main", "GoHome"]);
}

#[test]
fn separators_are_optional() {
    let expected = "Sequence[A, Walk(to <- HOME, speed <- 2), B]";
    assert_eq!(shape(&sequence("A Walk (to <- HOME speed <- 2) B")), expected);
    assert_eq!(shape(&sequence("A; Walk (to <- HOME, speed <- 2,), B;")), expected);
    assert_eq!(clean(alone("node N { in a: u8 out b: u8 state: u8 }")).declarations[0].ports.len(), 2);
}

#[test]
fn a_name_alone_binds_the_port_of_that_name() {
    assert_eq!(
        shape(&sequence("Count (n) Bump (n) See (at -> to) Walk (to)")),
        "Sequence[Count(n -> n), Bump(n <-> n), See(at -> to), Walk(to <- to)]"
    );
}

#[test]
fn outputs_and_optional_inputs_may_be_left_out() {
    assert_eq!(
        shape(&sequence("See Split Walk (to <- HOME) A ()")),
        "Sequence[See, Split, Walk(to <- HOME), A]"
    );
}

#[test]
fn an_input_never_falls_back_to_a_variable_of_its_name() {
    each_child_reports(&[("See (at -> to) Walk", "Walk", "missing its input `to`")]);
    assert_eq!(shape(&sequence("var speed = 3  Walk (to <- HOME)")), "Sequence[speed = 3, Walk(to <- HOME)]");
}

#[test]
fn a_variable_is_declared_for_the_whole_tree_in_any_order() {
    let text = sequence("Walk (to <- enemy)  if (done) { Sequence { See (at -> enemy)  var done = false } }");
    assert_eq!(variables(&text, "main"), "done: bool = false, enemy: Spot");
}

#[test]
fn a_bare_var_is_no_child() {
    assert_eq!(shape("tree main = Inverter { var n: u8  Count (n) }"), "Inverter[Count(n -> n)]");
}

#[test]
fn only_literals_and_constants_are_initial_values() {
    let text = sequence("var a = 1  var b = HOME  var c = a + 1  var d = a  e = 2  var a = 5");
    assert_eq!(variables(&text, "main"), "a: i32 = 1, b: Spot = HOME, c: i32, d: i32, e: i32");
}

#[test]
fn a_subtree_has_its_own_variables_and_may_read_its_outputs() {
    let text = "tree main = Sequence { var n = \"text\"  sub (found -> spot) }
                tree sub(out found, in hint?: u8, in tries = 3) = Sequence { Count (n) See (at -> found) Walk (to <- found) }";
    assert_eq!(variables(text, "main"), "n: String = \"text\", spot: Spot");
    assert_eq!(variables(text, "sub"), "found: Spot, hint: u8, tries: i32 = 3, n: u8");
}

#[test]
fn ids_count_in_preorder_with_subtrees_expanded() {
    let model = clean(checked("tree main = Sequence { sub A sub }  tree sub = Fallback { B C }"));
    let ids: Vec<_> = tree(&model, "main").nodes.iter().map(|node| (node.id, node.size)).collect();
    assert_eq!(ids, [(0, 10), (1, 4), (5, 1), (6, 4)]);
}

#[test]
fn sugar_makes_nodes_and_may_be_a_root() {
    for (root, expected) in [
        ("A", "A"),
        ("!A", "Inverter[A]"),
        ("A && B && C", "Sequence[A, B, C]"),
        ("A || !B && C", "Fallback[A, Sequence[Inverter[B], C]]"),
        ("(A || B) && C", "Sequence[Fallback[A, B], C]"),
        ("!flag", "Inverter[flag]"),
        ("flag && n < 2", "Sequence[flag, n < 2]"),
        ("if (A) { B C }", "if[A, Sequence[B, C]]"),
        ("if A { B } else if flag { C } else { }", "if[A, Sequence[B], if[flag, Sequence[C], Sequence]]"),
        ("if { A B C }", "if[A, B, C]"),
        ("while (A) { B }", "while[A, Sequence[B]]"),
        ("for i in [1, 2] { A }", "for i in [1, 2][Sequence[A]]"),
        ("match n { 1 | -2 => A, _ => { B C } }", "match n[A, Sequence[B, C]]"),
        ("total = n", "total = n"),
        ("Sequencer { Selector { A } }", "Sequence[Fallback[A]]"),
    ] {
        assert_eq!(shape(&format!("tree main(in flag: bool, in n: i32) = {root}")), expected);
    }
}

#[test]
fn a_node_may_carry_a_label() {
    let model = clean(checked(&sequence("#[name = \"go home\"] Walk (to <- HOME)  A")));
    let labels: Vec<_> = model.trees[0].nodes.iter().map(|node| node.label.as_deref()).collect();
    assert_eq!(labels, [None, Some("go home"), None]);
}

#[test]
fn expressions_are_conditions_statements_and_values() {
    assert_eq!(
        shape(&sequence("var n = 1  n += 2  n -= n * 3  n != 4  Walk (to <- HOME, speed <- -n / 2)")),
        "Sequence[n = 1, n = n + 2, n = n - n * 3, n != 4, Walk(to <- HOME, speed <- -n / 2)]"
    );
}

#[test]
fn inline_rust_is_for_the_macro_only() {
    let text =
        "tree main = Sequence { do { println!(\"}\"); '}' == '{' } do |env| { env.hp::<'static>() < 20 } }";
    let checked = in_macro(text, &[]);
    reports(&checked, &[]);
    let NodeKind::Do(second) = &checked.model.trees[0].nodes[2].kind else { panic!("not a `do` leaf") };
    assert_eq!(checked.sources.text(second.body), "{ env.hp::<'static>() < 20 }");
    assert_eq!(second.environment.as_ref().unwrap().text, "env");

    let text = "tree main = do { true }";
    let refusal = [("do", "only when written inside `behavior_tree!`")];
    reports(&files(&[("a.btc", text)], Options { purpose: Purpose::Interpreter, infer: false }), &refusal);
    reports(&in_macro("include \"a.btc\";", &[("app/a.btc", text)]), &refusal);
}

#[test]
fn a_users_node_tree_or_variable_hides_a_builtin() {
    let model = clean(alone(
        "node Timeout { in time: u32 }  tree Repeat = AlwaysSuccess
         tree main = Sequence { Timeout (time <- 5)  Repeat  var Race = true  Race }",
    ));
    let kinds: Vec<_> = tree(&model, "main").nodes.iter().map(|node| &node.kind).collect();
    assert!(
        matches!(
            kinds[1..],
            [NodeKind::Declared(_), NodeKind::Call(_), NodeKind::Assign(..), NodeKind::Condition(_)]
        ),
        "{kinds:?}"
    );
}

#[test]
fn the_names_of_behaviortree_cpp_are_accepted() {
    for (root, expected) in [
        ("RetryUntilSuccessful (num_attempts <- 3) { A }", "Retry(n <- 3)[A]"),
        ("Repeat (num_cycles <- \"-1\") { A }", "Repeat(n <- -1)[A]"),
        ("Timeout (msec <- 1500) { A }", "Timeout(time <- 1500ms)[A]"),
        ("Delay (delay_msec <- n) { A }", "Delay(time <- 1ms * n)[A]"),
        ("Sleep (msec <- \"20\")", "Wait(time <- 20ms)"),
        ("Parallel { A B }", "Parallel(success_count <- -1, failure_count <- 1)[A, B]"),
        ("Switch2 (variable <- n, case_1 <- 1, case_2 <- \"2\") { A B C }", "match n[A, B, C]"),
    ] {
        assert_eq!(shape(&format!("tree main(in n: u16) = {root}")), expected);
    }
}

#[test]
fn a_tree_needs_a_clock_or_chance_only_if_it_or_a_subtree_uses_one() {
    let model = clean(checked(
        "tree main = timed  tree timed = Wait (time <- 1s)  pub tree lucky = RandomSequence { A }  pub tree plain = WaitTicks (n <- 1)",
    ));
    let needs: Vec<_> = model.trees.iter().map(|tree| (tree.needs_clock, tree.needs_random)).collect();
    assert_eq!(needs, [(true, false), (true, false), (false, true), (false, false)]);
    let timed: Vec<_> =
        BUILTINS.iter().filter(|info| info.id.needs_clock()).map(|info| info.names[0]).collect();
    assert_eq!(timed, ["RateController", "Timeout", "Delay", "Cooldown", "Every", "Wait"]);
}

#[test]
fn inferred_nodes_get_the_ports_and_children_they_are_used_with() {
    let text =
        "tree main = Pipe { Find (at -> x) Rate { Go (to <- x) } Go (speed <- 2) Timeout (time <- \"20\") }";
    let checked = files(&[("a.btc", text)], Options { infer: true, ..Options::default() });
    reports(
        &checked,
        &[("Timeout", "warning: `Timeout` has no child, so it is taken for a node of your own")],
    );
    let model = &checked.model;
    let texts: Vec<_> = model.declarations.iter().map(|node| model.declaration_text(node)).collect();
    assert_eq!(
        texts,
        [
            "node Timeout { in time? }",
            "node Pipe { children: 1.. }",
            "node Find { out at }",
            "node Rate { children: 1 }",
            "node Go { in to?, in speed? }"
        ]
    );
}

#[test]
fn tools_accept_untyped_ports_and_the_macro_asks_for_types() {
    let text = "node Go { in to }  tree main = Go (to <- 1)";
    reports(&alone(text), &[]);
    reports(&in_macro(text, &[]), &[("to", "needs a type")]);
}
