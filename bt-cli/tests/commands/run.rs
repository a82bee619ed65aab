use crate::sandbox::{GUARD, Sandbox};

/// For each tick, the root's status and the events.
fn ticks(tree: &str, flags: &str) -> Vec<String> {
    let outcome = Sandbox::new().pipe(tree, &format!("run - --infer --json {flags}"));
    assert_eq!(outcome.code, Some(0), "{}", outcome.stderr);
    let describe = |tick: &serde_json::Value| {
        let events: Vec<_> =
            tick["events"].as_array().unwrap().iter().map(|event| event.as_str().unwrap()).collect();
        format!("{}: {}", tick["status"].as_str().unwrap(), events.join(", "))
    };
    outcome.json_lines().iter().map(describe).collect()
}

#[test]
fn json_is_one_line_a_tick() {
    let printed = Sandbox::new().pipe("node A tree main = A", "run - --script A=RF --json").quiet();
    let expected =
        "{\"status\":\"R\",\"events\":[\"A start R\"]}\n{\"status\":\"F\",\"events\":[\"A resume F\"]}\n";
    assert_eq!(printed, expected);
}

#[test]
fn text_shows_each_tick_as_a_tree() {
    let expected = "\
tick 0 at 0s
Running  ReactiveFallback
Failure  ├─ Sequence
Failure  │  ├─ hp < 20
         │  └─ Flee
Failure  ├─ Sequence
Failure  │  ├─ SeeEnemy (at -> enemy)
";
    let printed =
        Sandbox::new().bt("run guard.btc --script SeeEnemy=FS --script Patrol=R --script Walk=R").quiet();
    assert!(printed.starts_with(expected.trim_end()), "{printed}");
    assert!(
        printed.contains("\n\ntick 1 at 100ms\n") && printed.ends_with("\nhalted   └─ Patrol\n"),
        "{printed}"
    );
}

#[test]
fn a_script_follows_the_tick_s_number_and_other_leaves_succeed() {
    let expected =
        ["F: A start F", "S: A start S, B start S, C start S", "F: A start F", "F: A start S, B start F"];
    assert_eq!(ticks("tree main = A && B && C", "--script A=fs --script B=FSFF"), expected);
}

#[test]
fn a_label_s_script_wins_over_a_name_s() {
    let tree = "tree main = Fallback { A  #[name = \"last\"] A }";
    assert_eq!(ticks(tree, "--script last=R --script A=F"), ["R: A start F, A start R"]);
}

#[test]
fn a_halt_comes_first_in_its_tick() {
    let expected = ["R: A start R", "R: A resume R", "R: A halt, A start R"];
    assert_eq!(ticks("tree main = A", "--script A=R --halt-before 0,2"), expected);
}

#[test]
fn the_clock_moves_by_dt() {
    let tree = "tree main = Timeout (time <- 1s) { A }";
    let expected = ["R: A start R", "R: A resume R", "F: A halt"];
    assert_eq!(ticks(tree, "--script A=R --dt 0.5s --ticks 3"), expected);
    assert_eq!(ticks(tree, "--script A=R --ticks 11")[9..], expected[1..]);
}

#[test]
fn variables_are_set_at_the_start_or_before_a_tick() {
    let expected = ["S: Flee start S", "R: SeeEnemy start S, Walk start R", "S: Flee start S, Walk halt"];
    assert_eq!(ticks(GUARD, "--script Walk=R --set hp=5 --set 1:hp=50 --set 2:hp=-1"), expected);
}

#[test]
fn a_seed_decides_the_random_order() {
    let run =
        |seed: u32| ticks("tree main = RandomFallback { A B C D }", &format!("--ticks 12 --seed {seed}"));
    assert_eq!(run(1), run(1));
    assert_ne!(run(1), run(2));
}

#[test]
fn what_a_run_cannot_know_is_told_on_stderr() {
    let tree = "node Go { in to }\ntree main(in goal) = Recovery { Plan  Go (to <- goal) }";
    let outcome = Sandbox::new().pipe(tree, "run - --infer --why");
    outcome.fails(0, "the logic of `Recovery` is unknown, so it runs as a Sequence");
    outcome.fails(0, "`--set goal=VALUE`");
    assert!(outcome.stdout.contains("Go (to <- goal) failed because `goal` is unset, at <stdin>:2:39"));
    assert_eq!(ticks(tree, "--set goal=dock"), ["S: Plan start S, Go start S"]);
}

#[test]
fn a_macro_call_runs_with_its_do_leaves_scripted() {
    let rust = "behavior_tree! { node A }\nbehavior_tree! { pub tree Lunch = Fallback { do { false } } }";
    let printed = Sandbox::new().with("a.rs", rust).bt("run a.rs --script do=F --json").quiet();
    assert_eq!(printed, "{\"status\":\"F\",\"events\":[\"do start F\"]}\n");
}

#[test]
fn wrong_flags_are_named_before_any_tick() {
    for (flags, code, message) in [
        ("--script Walk", 2, "Walk=RRS"),
        ("--script Walk=", 2, "S, F and R"),
        ("--script Walk=RX", 2, "S, F and R"),
        ("--dt 100", 2, "100ms"),
        ("--halt-before 1,x", 2, "`x` is not the number of a tick"),
        ("--set hp", 2, "hp=5"),
        ("--script Wlak=R", 1, "did you mean `Walk`?"),
        ("--script Timeout=R", 1, "`Timeout` is not one of your leaves"),
        ("--script SeeEnemy=R", 1, "`-> bool`"),
        ("--set 3:hp=lots", 1, "`lots` is not a value for `hp`"),
        ("--set hq=1", 1, "`hp`"),
    ] {
        let outcome = Sandbox::new().bt(&format!("run guard.btc {flags}"));
        outcome.fails(code, message);
        assert_eq!(outcome.stdout, "");
    }
}

#[test]
fn nesting_at_the_limit_runs() {
    let deep = format!("tree main = {}A{}", "if true {".repeat(254), "}".repeat(254));
    assert_eq!(ticks(&deep, "--script A=RS"), ["R: A start R", "S: A resume S"]);
    assert_eq!(Sandbox::new().pipe(&deep, "run - --infer").ok().lines().count(), 2 + 3 * 254);
}

const ARM: &str = "node Low -> bool  node Drive { winds_down }  node Dock  node Release
tree main = select { if Low => Dock, _ => Finally { Drive  Release } }";

/// Each tick's events and status.
fn arm(flags: &str) -> Vec<String> {
    let lines = Sandbox::new().pipe(ARM, &format!("run - --json --script Drive=R {flags}")).json_lines();
    let tick = |line: &serde_json::Value| {
        let events = line["events"].as_array().unwrap().iter().map(|event| event.as_str().unwrap());
        let events: Vec<_> = events.filter(|event| !event.starts_with("Low")).collect();
        format!(
            "{} = {}{}",
            events.join(", "),
            line["status"].as_str().unwrap(),
            if line["stop"] == true { "!" } else { "" }
        )
    };
    lines.iter().map(tick).collect()
}

#[test]
fn a_wind_down_plays_its_script_from_each_halt() {
    let ticks = arm("--script Low=FSS --wind-down Drive=RS --ticks 6");
    let interrupted = [
        "Drive start R = R",
        "Drive halt, Drive wind_down R = R",
        "Drive wind_down S, Release start S, Dock start S = S",
    ];
    assert_eq!(ticks, [interrupted, interrupted].concat());
    Sandbox::new().pipe(ARM, "run - --wind-down Dock=S").fails(1, "`Dock` is not declared `winds_down`");
}

#[test]
fn a_stop_is_called_until_it_ends() {
    let ticks = arm("--script Low=F --wind-down Drive=RF --stop-at 1");
    assert_eq!(ticks[1..], ["Drive halt, Drive wind_down R = R!", "Drive wind_down F, Release start S = F!"]);
    assert_eq!(arm("--script Low=F --stop-at 0 --ticks 2"), [" = S!", "Drive start R = R"]);
    assert_eq!(arm("--script Low=F --wind-down Drive=R --stop-at 1").len(), 102);
}

#[test]
fn text_and_pictures_show_stopping_and_its_cause() {
    let run = |command| {
        Sandbox::new()
            .pipe(ARM, &format!("{command} - --script Drive=R --script Low=FS --wind-down Drive=RS"))
            .ok()
    };
    let text = run("run --why");
    assert!(
        text.contains("stopping    ├─ body: Drive")
            && text.contains("Finally was halted by select because Low"),
        "{text}"
    );
    let chart = run("graph --format dot");
    assert!(chart.contains(r"Drive\nstopping") && chart.contains("halted by select because Low"), "{chart}");
    assert!(run("graph").contains(">stopping</text>"));
}
