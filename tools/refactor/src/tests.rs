use super::*;
use bracetree_compiler::check::{self, Checked, Input};
use bracetree_syntax::files::Files;
use bracetree_syntax::source::{FileId, Source};
use std::path::Path;

const NODES: &str = "node A\nnode B\nnode Near -> bool\nnode See { out at: f32 }\nnode Go { in to: f32, in speed: f32 = 1.0 }\n";

struct Library;

impl Files for Library {
    fn read(&mut self, _: &Path) -> std::io::Result<String> {
        Ok("tree flee(in to) = Sequence { hide Go (to) }\ntree hide = A".to_owned())
    }
}

fn check(text: String) -> Checked {
    check::check(vec![Input::file(Source::file("/trees/main.btc", text))], &mut Library, Default::default())
}

/// Runs a refactoring on the text between `«` and `»`.
fn refactored(
    marked: &str,
    refactor: impl Fn(&Subject, std::ops::Range<usize>) -> Result<Vec<Edit>, String>,
) -> Result<String, String> {
    let marked = format!("{NODES}{marked}");
    let range = marked.find('«').unwrap()..marked.find('»').unwrap() - '«'.len_utf8();
    let text = marked.replace(['«', '»'], "");
    let edits =
        refactor(&Subject { checked: &check(text.clone()), file: FileId(0), recheck: &check }, range)?;
    Ok(applied(&text, &edits)[NODES.len()..].to_owned())
}

fn made(marked: &str) -> Result<String, String> {
    refactored(marked, |subject, range| make_subtree(subject, range, "sub"))
}

fn inlined(marked: &str, is_last: bool) -> Result<String, String> {
    refactored(marked, |subject, range| inline_subtree(subject, range.start, is_last))
}

#[test]
fn a_subtree_gets_the_variables_that_it_shares_and_keeps_its_own() {
    let before = "tree main(in goal: f32) = Sequence {
\tvar tries = 0
\t«Fallback {
\t\t// Look first.
\t\tSee (at -> own) && Go (to <- own + goal)
\t\ttries += 1
\t\tSee (at -> seen)
\t}»
\tGo (to <- seen)
} // The end.
";
    let after = "tree main(in goal: f32) = Sequence {
\tvar tries = 0
\tsub (goal, tries, seen)
\tGo (to <- seen)
} // The end.

tree sub(in goal: f32, inout tries: i32, out seen: f32) = Fallback {
\t// Look first.
\tSee (at -> own) && Go (to <- own + goal)
\ttries += 1
\tSee (at -> seen)
}
";
    for ending in ["\n", "\r\n"] {
        let after = after.replace('\n', ending);
        assert_eq!(made(&before.replace('\n', ending)).unwrap(), after);
        let back = inlined(&after.replacen("sub", "«sub»", 1), true).unwrap();
        assert_eq!(back, before.replace(['«', '»'], "").replace('\n', ending));
    }
}

#[test]
fn a_subtree_fits_its_place() {
    for (before, call, root) in [
        ("Fallback { A «B A» }", "Fallback { A sub }", "Fallback {\n    B A\n}"),
        ("if Near { «A; B» }", "if Near { sub }", "Sequence {\n    A; B\n}"),
        ("A || «B || Near»", "A || sub", "B || Near"),
        ("Sequence { «Race { A }» (A || B) }", "Sequence { sub; (A || B) }", "Race { A }"),
        ("Utility { «#[score = 2] #[name = \"a\"] A» }", "Utility { #[score = 2] sub }", "#[name = \"a\"] A"),
        ("select { while «!Near» => A }", "select { while sub => A }", "!Near"),
    ] {
        let after = format!("tree main = {call}\n\ntree sub = {root}");
        assert_eq!(made(&format!("tree main = {before}")).unwrap(), after);
    }
}

#[test]
fn a_subtree_that_would_mean_something_else_is_refused() {
    for (root, reason) in [
        ("Parallel { A «B A» }", "one by one"),
        ("if Near { «A } else { B» }", "one by one"),
        ("Sequence { Race { A «B } A» }", "select one node"),
        ("Sequence { «var x = 1.0» Go (to <- x) }", "move `var x` out"),
        ("Sequence { «A» Missing }", "mend the errors in `main`"),
        ("Sequence { «A» sub }\ntree sub = B", "already a tree"),
    ] {
        let refusal = made(&format!("tree main = {root}")).unwrap_err();
        assert!(refusal.contains(reason), "{root}: {refusal}");
    }
    let hiding = refactored("tree main = «A»", |subject, range| make_subtree(subject, range, "Race"));
    assert_eq!(hiding.unwrap_err(), "there is already a built-in node named `Race`");
}

#[test]
fn an_inlined_subtree_takes_its_arguments_and_keeps_its_variables_apart() {
    let sub = "\ntree sub(in to, in speed = 0.5) = See (at) && Go (to, speed) && Go (to <- at)";
    for (before, after) in [
        ("«sub» (to <- x)", "See (at) && Go (to <- x, speed <- 0.5) && Go (to <- at)"),
        ("!«sub» (to <- 2.0, speed <- x)", "!(See (at) && Go (to <- 2.0, speed <- x) && Go (to <- at))"),
        (
            "Race { See (at) «sub» (to <- at) }",
            "Race { See (at) See (at -> at_2) && Go (to <- at, speed <- 0.5) && Go (to <- at_2) }",
        ),
        (
            "«sub» (to <- x + 1.0)",
            "Sequence {\n    var to = x + 1.0\n    See (at) && Go (to, speed <- 0.5) && Go (to <- at)\n}",
        ),
    ] {
        let main = |root| format!("tree main(in x: f32) = {root}{sub}");
        assert_eq!(inlined(&main(before), false).unwrap(), main(after));
    }
}

#[test]
fn an_inlined_subtree_fits_its_place() {
    for (before, after) in [
        ("/// Docs.\ntree sub = (A)\n\ntree main = Race { B «sub» }", "tree main = Race { B; (A) }"),
        ("pub tree sub = A\ntree main = «sub»", "pub tree sub = A\ntree main = A"),
        (
            "include \"lib.btc\" as lib;\ntree main = «lib::flee» (to <- 1.0)",
            "include \"lib.btc\" as lib;\ntree main = Sequence { lib::hide Go (to <- 1.0) }",
        ),
    ] {
        assert_eq!(inlined(before, true).unwrap().trim_start(), after);
    }
    assert_eq!(inlined("tree main = «A»", true).unwrap_err(), "select a call of a subtree");
}

const VALUES: &str = "use struct Spot { x: f32 }
use enum Job { Haul(f32), Build { at: f32 }, .. }
";

#[test]
fn a_subtree_takes_bound_names_and_fields_as_they_are_written() {
    for (before, call, sub) in [
        (
            "Race { See (at) match job { Job::Build { at } => «Go (to <- at)», _ => A } }",
            "Race { See (at) match job { Job::Build { at } => sub (at), _ => A } }",
            "sub(in at: f32) = Go (to <- at)",
        ),
        (
            "«if let Job::Haul(to) = job { Go (to) }»",
            "sub (job)",
            "sub(in job: Job) = if let Job::Haul(to) = job { Go (to) }",
        ),
        ("«See (at -> spot.x)»", "sub (spot)", "sub(inout spot: Spot) = See (at -> spot.x)"),
    ] {
        let main = |root| format!("{VALUES}tree main(in job: Job, inout spot: Spot) = {root}");
        assert_eq!(made(&main(before)).unwrap(), format!("{}\n\ntree {sub}", main(call)));
    }
    let guard = format!("{VALUES}tree main(in job: Job) = if «let Job::Haul(to) = job» {{ Go (to) }}");
    assert!(made(&guard).unwrap_err().contains("a `let` stays"));
}

#[test]
fn an_inlined_subtree_keeps_its_bound_names_and_short_fields_apart() {
    let sub = "\ntree sub(in job: Job, in at: f32) = match job {
    Job::Build { at } => Go (to <- at),
    Job::Haul(at) => Go (to <- at),
    _ => Sequence { next = Job::Build { at }; at.abs() > 1.0 }
}";
    let after = "match work {
    Job::Build { at: at_2 } => Go (to <- at_2),
    Job::Haul(at_2) => Go (to <- at_2),
    _ => Sequence { next = Job::Build { at: -2.0 }; (-2.0).abs() > 1.0 }
}";
    let main = |root| format!("{VALUES}tree main(in work: Job, in at: f32) = {root}{sub}");
    assert_eq!(inlined(&main("«sub» (job <- work, at <- -2.0)"), false).unwrap(), main(after));
}

const GUARDED: &str = "tree guarded(children) = Near && Finally { children  B }\n";

#[test]
fn subtrees_are_made_among_children_and_around_them() {
    let main = |root| format!("{GUARDED}tree main(in far: f32) = {root}");
    assert_eq!(
        made(&main("guarded { guarded { «See (at) at < far» } Go (to <- at) }")).unwrap(),
        main("guarded { guarded { sub (far, at) } Go (to <- at) }")
            + "\n\ntree sub(in far: f32, inout at: f32) = Sequence {\n    See (at) at < far\n}"
    );
    assert_eq!(
        made("tree main = guarded { A }\ntree guarded(children) = Near && «Finally { children  B }»")
            .unwrap(),
        "tree main = guarded { A }\ntree guarded(children) = Near && sub { children }\n\ntree sub(children) = Finally { children  B }"
    );
}

#[test]
fn an_inlined_subtree_gets_the_children_of_its_call() {
    let main = |root| format!("{GUARDED}tree main(in to: f32) = {root}");
    for (before, after) in [
        ("«guarded» { A Go (to) }", "Near && Finally { Sequence { A Go (to) }  B }"),
        ("guarded { «guarded» { Go (to) } }", "guarded { Near && Finally { Sequence { Go (to) }  B } }"),
    ] {
        assert_eq!(inlined(&main(before), false).unwrap(), main(after));
    }
}
