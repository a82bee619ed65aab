use crate::sandbox::{GUARD, Outcome, Sandbox};
use serde_json::json;

const MAIN_RS: &str = r#"// behavior_tree! { not this }
behavior_tree! {
    node Walk { in speed: i32 }
    include "trees/more.btc";
    tree main = Sequence { Walk (speed <- 1)  Rest  do { true } }
}
"#;

fn rust_project() -> Sandbox {
    Sandbox::new().with("Cargo.toml", "").with("src/main.rs", MAIN_RS).with("trees/more.btc", "node Rest")
}

#[test]
fn a_sound_file_passes_in_silence() {
    assert_eq!(Sandbox::new().bt("check guard.btc").quiet(), "");
    assert_eq!(Sandbox::new().pipe(GUARD, "check -").quiet(), "");
}

#[test]
fn every_file_is_checked_and_each_mistake_is_placed() {
    let sandbox = Sandbox::new().with("typo.btc", GUARD.replace("    Patrol", "    Patrl"));
    let outcome = sandbox.bt("check missing.btc typo.btc guard.btc");
    for expected in ["there is no file `missing.btc`", "typo.btc:12:5", "did you mean `Patrol`?", "2 errors"]
    {
        outcome.fails(1, expected);
    }
    assert_eq!(outcome.stdout, "");
}

#[test]
fn json_has_a_line_for_each_diagnostic() {
    let outcome =
        Sandbox::new().pipe("node Größe\ntree main = Race { Größe Grösse }", "check - nil.btc --json");
    assert_eq!((outcome.code, outcome.stderr.as_str()), (Some(1), ""));
    let [typo, missing] = &outcome.json_lines()[..] else { panic!("{outcome:?}") };
    let place = json!([typo["file"], typo["line"], typo["column"], typo["end_column"]]);
    assert_eq!(place, json!(["<stdin>", 2, 26, 32]));
    assert_eq!(json!([typo["severity"], typo["replacement"]]), json!(["error", "Größe"]));
    assert_eq!(json!([missing["file"], missing["line"]]), json!(["nil.btc", null]));
}

#[test]
fn warnings_fail_only_when_denied() {
    let sandbox = Sandbox::new().with("a.btc", "tree main = AlwaysSuccess tree spare = AlwaysFailure");
    sandbox.bt("check a.btc").fails(0, "unused_tree");
    sandbox.bt("check a.btc --deny-warnings").fails(1, "0 errors, 1 warning");
}

#[test]
fn a_mistake_in_a_shared_include_is_told_once() {
    let user = "include \"nodes.btc\"; tree main = A";
    let sandbox =
        Sandbox::new().with("t/nodes.btc", "node A node A").with("t/a.btc", user).with("t/b.btc", user);
    sandbox.bt("check t").fails(1, "1 error, 0 warnings");
}

#[test]
fn an_included_file_is_checked_as_part_of_what_includes_it() {
    let main = "include \"./lib/moves.btc\"; node Walk  tree main = wander";
    for (name, text) in
        [("t/main.btc", main.to_owned()), ("t/main.rs", format!("behavior_tree! {{ {main} }}"))]
    {
        let sandbox = Sandbox::new().with(name, text).with("t/lib/moves.btc", "tree wander = Walk");
        sandbox.bt("check t").quiet();
        sandbox.bt(&format!("check t/lib/moves.btc {name}")).quiet();
        sandbox.bt("check t/lib --infer").fails(0, "unused_tree");
        let sandbox = sandbox.with("t/spare.btc", "tree spare = AlwaysSuccess");
        sandbox.bt("check t").fails(0, "0 errors, 1 warning");
        sandbox.with("t/lib/moves.btc", "tree wander = Wolk").bt("check t").fails(1, "1 error, 1 warning");
    }
}

#[test]
fn no_include_hides_a_mistake() {
    let sandbox = Sandbox::new()
        .with("cycle/a.btc", "include \"b.btc\";")
        .with("cycle/b.btc", "include \"a.btc\"; pub tree b = Wolk")
        .with("rust/main.rs", "behavior_tree! { include \"./b.btc\"; include \"./gone.btc\"; }")
        .with("rust/b.btc", "pub tree b = Wolk")
        .with("nodes/a.btc", "tree main = AlwaysSuccess")
        .with("nodes/b.btc", "pub tree b = Wolk");
    sandbox.bt("check cycle").fails(1, "cycle");
    sandbox.bt("check rust").fails(1, "`Wolk`");
    sandbox.bt("check nodes --nodes nodes/b.btc").fails(1, "`Wolk`");
}

#[test]
fn undeclared_nodes_need_infer_or_nodes() {
    let sandbox = Sandbox::new().with("a.btc", "tree main = Sequence { SeeEnemy (at -> x)  Walk (to <- x) }");
    sandbox.bt("check a.btc").fails(1, "`SeeEnemy`");
    sandbox.bt("check a.btc --infer").quiet();
    sandbox.bt("check a.btc --nodes guard.btc").quiet();
}

#[test]
fn only_the_macro_asks_for_types() {
    let text = "node A { in n } tree main = A (n <- 1)";
    let sandbox = Sandbox::new().with("a.btc", text).with("a.rs", format!("behavior_tree! {{ {text} }}"));
    sandbox.bt("check a.btc").quiet();
    sandbox.bt("check a.btc --typed").fails(1, "the port `n` needs a type");
    sandbox.bt("check a.rs").fails(1, "the port `n` needs a type");
}

#[test]
fn each_macro_call_of_a_rust_file_is_checked() {
    let second = format!("{MAIN_RS}mod b {{\n    behavior_tree! {{ tree main = Walk }}\n}}");
    let sandbox = rust_project().with("src/two.rs", second).with("src/none.rs", "fn main() {}");
    sandbox.bt("check src/main.rs").quiet();
    sandbox.bt("check src/two.rs").fails(1, "src/two.rs:8:34");
    sandbox.bt("check src/none.rs").fails(1, "there is no `behavior_tree!` call in `src/none.rs`");
}

#[test]
fn declarations_come_from_rust_and_its_includes() {
    let sandbox = rust_project();
    sandbox.pipe("tree main = Walk (speed <- 2) && Rest", "check - --nodes src/main.rs").quiet();
    sandbox.pipe("tree main = Walk (speed <- true)", "check - --nodes src/main.rs").fails(1, "`i32`");
}

#[test]
fn text_that_is_not_unicode_is_refused_by_line() {
    let sandbox = Sandbox::new().with("a.btc", b"node A\n// \xFF\xFF\n");
    sandbox.bt("check a.btc").fails(1, "cannot read `a.btc`: line 2 is not valid UTF-8");
}

/// The macro's own tests hold what it prints. Errors with a code such as `E0277` are rustc's.
#[test]
fn the_diagnostics_are_the_macro_s() {
    let root = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let mut compared = 0;
    for entry in root.join("tests/ui").read_dir().unwrap() {
        let name = entry.unwrap().file_name().into_string().unwrap();
        let Some(stem) = name.strip_suffix(".stderr") else { continue };
        let expected = std::fs::read_to_string(root.join("tests/ui").join(&name)).unwrap();
        let expected = expected.replace("$DIR/", "");
        let file = format!("tests/ui/{stem}.rs");
        let output = Sandbox::new().command(&format!("check --json {file}")).current_dir(&root).output();
        let records = Outcome::from(output.unwrap()).json_lines();
        assert_eq!(
            records.len(),
            expected.lines().filter(|line| line.starts_with("error: ")).count(),
            "{name}"
        );
        for record in &records {
            assert!(expected.contains(record["message"].as_str().unwrap()), "{record}");
            let place = format!("{file}:{}:{}", record["line"], record["column"]);
            assert!(record["file"] != file || expected.contains(&place), "{record}");
        }
        compared += records.len();
    }
    assert!(compared > 30);
}
