//! Rust's own values in trees: declarations, expressions and their mistakes.

use crate::support::*;
use bracetree_compiler::check::{Checked, Input, Options, Purpose, check};
use bracetree_compiler::fingerprint::fingerprint;
use bracetree_syntax::source::Source;
use bracetree_syntax::types::Value;

pub const RUST: &str = "
    use struct Vec3: PartialEq + Add + Sub + Neg + Mul<f32> {
        x: f32, z: f32,
        const ZERO: Vec3;
        fn new(x: f32, y: f32, z: f32) -> Self;
        fn splat(all: f32) -> Vec3;
        fn distance(self, to: Vec3) -> f32;
    }
    use struct Id: PartialEq;
    use struct Pose { at: Vec3, seen: Vec<Id>, fn name(&self) -> &str; }
    use struct Moment: PartialOrd + Sub<Output = Duration> + Add<Duration>;
    use enum Job { Idle, Haul(Id), Build { at: Vec3, size: u8 } }
    use enum Mood { Calm, .. }
    fn hp() -> i32;
    fn position() -> Vec3;
    fn nearest(range: f32) -> Option<Id>;
    node Go { in to: Vec3 }
    node Attack { in who: Id }
    node Locate { out x: f32, out z: f32, in near?: Pose } -> ()
    node Route { in to: Vec3 } -> Result<(), Mood>
";

/// A program whose `main` has these children, and a parameter of each type.
pub fn with_rust(children: &str) -> Checked {
    let parameters = "in v: Vec3, inout pose: Pose, inout job: Job, in mood: Mood, in me: Id, in now: Moment,
        in n: u8, in f: f32, in list: Vec<u8>, in s: String";
    checked(&format!("{RUST} #[allow(unreachable)] tree main({parameters}) = Sequence {{ {children} }}"))
}

#[track_caller]
pub fn each_with_rust_reports(cases: &[(&str, &str, &str)]) {
    cases.iter().for_each(|&(children, at, part)| reports(&with_rust(children), &[(at, part)]));
}

#[test]
fn expressions_get_their_types_and_print_as_they_are_written() {
    for (value, ty) in [
        ("v.x", "f32"),
        ("pose.at.distance(v + Vec3::new(0.0, 1.0, f))", "f32"),
        ("(v - self.position()).x * 2.0", "f32"),
        ("-v * 0.5", "Vec3"),
        ("v * (f + 1.0) != Vec3::ZERO", "bool"),
        ("(Vec3::splat(1.0))", "Vec3"),
        ("pose.name() + s + \"!\"", "String"),
        ("now - now", "Duration"),
        ("now + 1s * f > now", "bool"),
        ("1s * 0.5", "Duration"),
        ("1s * 2", "Duration"),
        ("Job::Idle", "Job"),
        ("(Job::Haul(me))", "Job"),
        ("(Job::Build { at: v, size: 2 })", "Job"),
        ("self.nearest(12.0)", "Option<Id>"),
        ("self.nearest(f) == None", "bool"),
        ("-(n as f32) + self.hp() as f32", "f32"),
        ("n & 15 | !n << 2 ^ 1", "u8"),
        ("list[list.len() - 1].clamp(1, n).max(2)", "u8"),
        ("pose.seen.contains(me) && !list.is_empty()", "bool"),
        ("2.0f32.min(f).abs()", "f32"),
    ] {
        let model = clean(with_rust(&format!("r = {value}")));
        let main = tree(&model, "main");
        assert_eq!(model.title(main, &main.nodes[1]), format!("r = {value}"));
        assert_eq!(main.variables.last().unwrap().ty.to_string(), ty, "{value}");
    }
}

#[test]
fn a_value_may_start_a_child() {
    for (child, expected) in [
        ("self.hp() < 20 || A", "Fallback[self.hp() < 20, A]"),
        ("!list.is_empty()", "Inverter[list.is_empty()]"),
        ("(v - v).x > 1", "(v - v).x > 1.0"),
        ("Vec3::new(1, 2, 3).x > f", "Vec3::new(1.0, 2.0, 3.0).x > f"),
        ("(n & 4) != 0", "n & 4 != 0"),
        ("n as f32 < f", "n as f32 < f"),
        ("pose.at.x += 1", "pose.at.x = pose.at.x + 1.0"),
        ("pose.at *= 2", "pose.at = pose.at * 2.0"),
        ("Locate (x -> pose.at.x, z -> pose.at.z)", "Locate(x -> pose.at.x, z -> pose.at.z)"),
        ("Route (to <- v, error -> why)", "Route(to <- v, error -> why)"),
        ("var all: Vec<u8> = [1, 2]", "all = [1, 2]"),
    ] {
        assert_eq!(shape_in(&clean(with_rust(child)), "main"), format!("Sequence[{expected}]"));
    }
}

#[test]
fn types_reach_members_through_subtrees_in_any_order() {
    let trees = [
        "tree far(in p, in k) = Go (to <- p.at * k.max(1))",
        "tree main(in pose: Pose) = far (p <- pose, k <- 2)",
    ];
    for [first, second] in [trees, [trees[1], trees[0]]] {
        assert_eq!(variables(&format!("{RUST} {first} {second}"), "far"), "p: Pose, k: f32");
    }
    let scaled = format!(
        "{RUST} use struct f32: Mul<Vec3, Output = Vec3> {{ fn sqrt(self) -> f32; }}
        tree main(in v: Vec3, in f: f32) = Sequence {{ a = 2 * v  b = f * 2  c = f.sqrt() * v }}"
    );
    assert_eq!(variables(&scaled, "main"), "v: Vec3, f: f32, a: Vec3, b: f32, c: Vec3");
}

#[test]
fn what_is_not_declared_comes_with_the_line_to_add() {
    each_with_rust_reports(&[
        ("v.height > 0", "height", "add `use struct Vec3 { height: Type }`"),
        ("v.length() > 0", "length", "add `use struct Vec3 { fn length(&self) -> Type; }`"),
        ("v.distanse(v) > 0", "distanse", "did you mean `distance`?"),
        ("v.x() > 0", "x", "it is a field"),
        ("list.len > 0", "len", "write `.len()`"),
        ("Go (to <- Vec3::ONE)", "ONE", "add `use struct Vec3 { const ONE: Vec3; }`"),
        ("job = Job::Sleep", "Sleep", "add `use enum Job { Sleep }`"),
        ("Go (to <- Quat::IDENTITY)", "Quat", "`use struct Quat { ... }`"),
        ("self.ammo() > 0", "ammo", "add `fn ammo() -> Type;`"),
        ("self.hp > 0", "hp", "write `self.hp()`"),
        ("Go (to <- v / 2)", "v / 2", "list it: `use struct Vec3: Div;`"),
        ("Go (to <- v * v)", "v * v", "list it: `use struct Vec3: Mul;`"),
        ("Go (to <- f * v)", "f * v", "`use struct f32: Mul<Vec3, Output = Vec3>;`"),
        ("v < v", "v < v", "`use struct Vec3: PartialOrd;`"),
        ("job == Job::Idle", "job == Job::Idle", "`use enum Job: PartialEq;`"),
        ("Attack (who <- -me)", "-me", "`use struct Id: Neg;`"),
    ]);
}

#[test]
fn a_value_that_is_miswritten_is_one_mistake() {
    each_with_rust_reports(&[
        ("job = Job::Haul(me)", "Job::Haul", "write `(Job::Haul(...))`"),
        ("who = Some(me)  Attack (who)", "Some", "write `(Some(...))`"),
        ("Go (to <- Vec3::new(1, 2))", "new", "takes 3 arguments, but has 2"),
        ("Go (to <- Vec3::new)", "Vec3::new", "write `Vec3::new(...)`"),
        ("job = Job::Build { at: v }", "Build", "is missing `size`"),
        ("job = Job::Build { at: v, sise: 1 }", "sise", "did you mean `size`?"),
        ("match Job::Build { at: v, size: 1 } { _ => A }", "Job::Build", "needs parentheses"),
        ("Attack (who <- self.nearest(1))", "self.nearest(1)", "`if let Some(x) = ...`"),
        ("Attack (who <- None)", "None", "expected `Id`, found `None`"),
        ("v.x == None", "v.x", "never `None`"),
        ("s as u8 > 1", "s as u8", "converts between numbers"),
        ("r = f & 1", "f & 1", "does not apply to `f32`"),
        ("n[0] > 1", "n", "only a `Vec` or an array"),
        ("list[0] = 1", "list[0]", "only a variable or a field"),
        ("v.x = 1", "v", "an `in` parameter"),
        ("self.hp = 1", "self", "cannot write to `self`"),
        ("Locate (x -> pose.at.x, z -> pose.at.x)", "pose.at.x", "lent twice"),
    ]);
    each_reports(&[
        ("tree main(in p) = p.x > 1", "p", "nothing gives `p` a type"),
        ("use struct V: Addd;", "Addd", "did you mean `Add`?"),
        ("use struct V { x: u8, x: u8 }", "x", "already a member"),
        ("use struct V { x: u8 }  use struct V { x: i8 }", "x", "differs from an earlier one"),
        ("use struct V { fn grow(&mut self) -> u8; }", "&", "cannot change its arguments"),
        ("use struct Gear;", "Gear", "declared here with `enum`"),
        ("fn hp(&self) -> u8;", "self", "declared without `self`"),
        ("fn reload();", ";", "declare a `node`"),
        ("fn ready() -> bool;", "ready", "both generate the Rust name `ready`"),
        ("node N { out error: u8 } -> Result<bool, E>", "error", "already has an output `error`"),
        ("node N -> Result<u8, E>", "u8", "returns `Status`, `bool` or `()`"),
        ("const K: Spot = HOME;", "HOME", "define it in Rust"),
        ("const K: u8 = 300;", "300", "does not fit"),
    ]);
}

#[test]
fn a_variable_is_unset_by_none_unless_it_is_an_option() {
    let text = format!(
        "{RUST} tree main = Sequence {{
        who = self.nearest(1)  aim (who)  who = None  who != None
        near = self.nearest(1)  near = None
        var kept: Option<Id> = None  kept = (Some(who))
    }}  tree aim(in who) = Attack (who)"
    );
    assert_eq!(variables(&text, "main"), "kept: Option<Id> = None, who: Id, near: Option<Id>");
    let model = clean(checked(&text));
    let kinds: Vec<_> = tree(&model, "main").nodes.iter().map(|node| format!("{:?}", node.kind)).collect();
    let starts = [
        "Builtin",
        "Update(Optional",
        "Call",
        "Update(Unset",
        "Condition",
        "Assign",
        "Assign",
        "Assign",
        "Assign",
    ];
    assert!(kinds.iter().zip(starts).all(|(kind, start)| kind.starts_with(start)), "{kinds:#?}");
    each_with_rust_reports(&[
        ("var k = 1  k = None", "k", "starts with a value"),
        ("var why = Mood::Calm  Route (to <- v, error -> why)", "why", "starts with a value"),
    ]);
    each_reports(&[(
        "tree main = Sequence { var k = 1  forget (k) }  tree forget(out k) = k = None",
        "k",
        "may unset `k`",
    )]);
}

#[test]
fn the_users_names_hide_the_new_ones() {
    for (text, expected) in [
        ("tree main(in None: u8, in n: u8) = n == None", "n == None"),
        ("tree main = Count (n -> None) && None > 1", "Sequence[Count(n -> None), None > 1]"),
        ("use struct P { x: u8 }  tree main(in self: P) = self.x > 1", "self.x > 1"),
        ("tree main(in let: bool) = if let { A }", "if[let, Sequence[A]]"),
        ("node children  node fn  tree main = children && fn", "Sequence[children, fn]"),
        (
            "tree main(in g: Gear, in x: bool) = Sequence { g == Gear::Forward (x) }",
            "Sequence[g == Gear::Forward, x]",
        ),
        ("tree main(in Some: bool, in x: bool) = Sequence { y = Some (x) }", "Sequence[y = Some, x]"),
    ] {
        assert_eq!(shape(text), expected);
    }
}

#[test]
fn a_constants_value_is_no_part_of_a_fingerprint_and_a_loaded_text_may_tune_it() {
    let text = |value| format!("const SIGHT: f32 = {value};  tree main(in f: f32) = f < SIGHT");
    let [near, far] = [12, 20].map(|value| clean(alone(&text(value))));
    assert_eq!(fingerprint(&near, 0), fingerprint(&far, 0));
    let load = |purpose| {
        let compiled = Input::file(Source::file("compiled", near.declarations_text())).declarations_only();
        check(
            vec![compiled, Input::file(Source::file("a.btc", text(20)))],
            &mut Memory(&[]),
            Options { purpose, infer: false },
        )
    };
    assert_eq!(clean(load(Purpose::Interpreter)).constants[0].value, Some(Value::F32(20.0)));
    reports(&load(Purpose::Macro), &[("SIGHT", "differs from an earlier one")]);
}

#[test]
fn the_declarations_text_declares_the_same_in_the_same_order() {
    let model = clean(alone(&format!("{RUST} use struct Vec3: Mul {{ y: f32 }}  const K: f32 = 0.1;")));
    let again = clean(alone(&model.declarations_text()));
    let [first, second] = [&model, &again].map(|model| {
        model
            .operations
            .iter()
            .map(|op| (op.owner.clone(), op.kind, op.parameters.clone(), op.result.clone()))
            .collect::<Vec<_>>()
    });
    assert_eq!(first, second);
    assert_eq!(again.declarations_text(), model.declarations_text());
    assert!(model.declarations_text().contains("node Route { in to: Vec3 } -> Result<(), Mood>"));
}

#[test]
fn a_tuple_struct_s_fields_have_numbers() {
    let program = |node| {
        format!("use struct Id {{ 0: u8 }} use struct Two {{ 1: Id }} tree main(inout two: Two) = {node}")
    };
    let text = program("Sequence { two.1 = two.1  var n = (two.1).0.max(2)  (two.1).0 > 1 }");
    assert_eq!(variables(&text, "main"), "two: Two, n: u8");
    reports(&checked(&program("two.1.0 > 1")), &[("1.0", "write `(x.1).0`")]);
    reports(&checked(&program("two.0 > 1")), &[("0", "add `use struct Two { 0: Type }`")]);
}
