//! What the random trees do not reach: unknowns, budgets, warnings and the wording.

use crate::checked;
use bracetree_verify::{Report, Verdict, Verifier};

fn report(text: &str, budget: f64) -> (Report, String) {
    let program = checked(text);
    let report = Verifier::new(&program.model, &program.sources).budget(budget).run();
    let said = report.diagnostics().map(|found| found.render(&program.sources, false)).collect();
    (report, said)
}

/// A word for each rule.
fn verdicts(text: &str) -> Vec<&'static str> {
    let word = |outcome: &bracetree_verify::Outcome| match &outcome.verdict {
        Verdict::Holds if outcome.diagnostic.is_some() => "vacuous",
        Verdict::Broken(run) if !run.unknowns.is_empty() => "unknown",
        verdict => verdict.word(),
    };
    report(text, 0.02).0.outcomes.iter().map(word).collect()
}

#[test]
fn a_counterexample_is_told_tick_by_tick() {
    let text = "tree main(in hp: i32) = ReactiveFallback {
    hp < 20 && A
    Wait (time <- 2s) && B
}
rule one = at_most 1 active(A | B);";
    let (report, _) = report(text, 1.0);
    assert_eq!(
        report.outcomes[0].diagnostic.as_ref().unwrap().help.as_deref().unwrap(),
        "this is the shortest run that breaks it:
tick 0 at 0s: the host sets hp = 20
  t.btc:2:5  hp < 20 fails
  t.btc:3:5  Wait starts, is running
tick 1 at 2s
  t.btc:2:5   hp < 20 fails
  t.btc:3:5   Wait succeeds
  t.btc:3:26  B starts, is running
tick 2 at 2s: the host sets hp = 0
  t.btc:2:5   hp < 20 succeeds
  t.btc:2:16  A starts, is running    <-- that makes 2 active at once
  t.btc:3:26  B is halted"
    );
}

#[test]
fn what_cannot_be_known_may_do_anything_and_is_named() {
    for tree in [
        "tree main(in f: f32) = f > 1.0 && f < 0.0 && A",
        "const N: u8;  tree main = N > 1 && N < 1 && A",
        "fn hp() -> i32;  tree main = self.hp() > 1 && self.hp() < 1 && A",
        "use enum Job { Idle, Haul(u8) }  tree main(in job: Job) = match job { Job::Idle => B, Job::Haul(_) => A }",
        "tree main(in list: Vec<u8>) = list != None && !(list[0] >= 0) && A",
        "tree main = Boss { A }",
        "tree main = Timeout (time <- 1s) { Wait (time <- 2s) && A }",
    ] {
        assert_eq!(verdicts(&format!("{tree}  rule r = never start(A);")), ["unknown"], "{tree}");
    }
}

#[test]
fn whole_numbers_and_variants_are_exact() {
    let tree = "enum Gear { Low, High }
        tree main(in hp: i64, in gear: Gear) = select { while hp < 20 => A, while gear == Gear::Low => W, _ => B }";
    let rules = "rule a = never running(B) && hp < 20;  rule b = never running(B) && hp < 21;
        rule c = never running(B) && gear != Gear::High;";
    assert_eq!(verdicts(&format!("{tree} {rules}")), ["holds", "broken", "holds"]);
    let overflow =
        "tree main = Sequence { var n: u8 = 250  Repeat (n <- 6) { n += 1 } }  rule r = never failure(main);";
    assert_eq!(verdicts(overflow), ["broken"]);
}

#[test]
fn ends_counts_on_leaves_timers_counts_and_lists() {
    for (body, verdict) in [
        ("Retry (n <- 1000000) { Repeat (n <- 1000000) { A && Wait (time <- 1s) } }", "holds"),
        ("Timeout (time <- 1s) { while (P) { A } }", "holds"),
        ("Route (list) && for item in list { A }", "holds"),
        ("Route (list) && for item in list { Route (list) }", "unknown"),
        ("while (P) { A }", "broken"),
        ("ReactiveSequence { Wait (time <- 1s)  A }", "broken"),
        ("Finally { A  AlwaysRunning }", "broken"),
    ] {
        let text = format!("node Route {{ out list: Vec<u8> }}  tree main = {body}  rule r = ends(main);");
        assert_eq!(verdicts(&text), [verdict], "{body}");
    }
    let assumed =
        "tree main = inner && B  tree inner = while (P) { A }  rule r = ends(main);  assume ends(inner);";
    assert_eq!(verdicts(assumed), ["holds"]);
}

#[test]
fn a_rule_whose_subject_never_happens_gets_a_warning() {
    let tree = "tree main = Sequence { var on = false  on && A || B }";
    let rules = "rule a = start(A) needs start(B);  rule b = never start(A);  rule c = never running(A) && running(B);
        rule d = failure(B) needs start(A);  assume never failure(B);";
    assert_eq!(verdicts(&format!("{tree} {rules}")), ["vacuous", "holds", "vacuous", "vacuous"]);
}

#[test]
fn assumptions_that_no_run_keeps_are_one_error() {
    let text = "tree main = P && A\nrule a = ends(A);  rule b = ends(main);
assume never success(P);\nassume never failure(P);\nassume never halt(A);";
    let (report, said) = report(text, 1.0);
    assert_eq!((report.errors.len(), report.outcomes.len()), (1, 0));
    assert!(said.contains("keep this assumption together with those before it\n --> t.btc:4:1"), "{said}");
}

#[test]
fn what_the_rule_cannot_see_costs_little() {
    let wide = format!("Parallel {{ P && A  {} }}", "B ".repeat(40));
    let many: String =
        (0..40).map(|at| format!("ForceSuccess {{ Get (v -> v{at}) && Use (v <- v{at}) }} ")).collect();
    for body in [wide, format!("Sequence {{ {many} P A }}")] {
        assert_eq!(
            verdicts(&format!("tree main = {body}  rule r = start(A) needs success(P) since end(A);")),
            ["holds"]
        );
    }
}

#[test]
fn a_search_past_its_budget_is_undecided_and_names_the_cause() {
    let wide = format!("tree main = Parallel {{ {} }}  rule r = at_most 30 active(A);", "A ".repeat(30));
    for (text, cause) in [
        (&*wide, "the 30 children of `Parallel`"),
        ("tree main = Sequence { var n = 0  while (P) { n += 1 } }  rule r = never n < 0;", "`n` takes"),
        ("tree main = WaitTicks (n <- 1000000) && A  rule r = never start(A);", "the count of `WaitTicks`"),
        (
            "tree main = RecoveryNode (number_of_retries <- 2000000000) { false  true } || A  rule r = never start(A);",
            "the retries of `RecoveryNode`",
        ),
    ] {
        let ((first, said), (_, again)) = (report(text, 0.002), report(text, 0.002));
        assert_eq!((first.outcomes[0].verdict.word(), &said), ("undecided", &again));
        assert!(said.contains(cause), "{said}");
    }
}
