//! The lints on interrupting a branch, `never_read` and `idle_rate`.

use crate::support::*;

/// Each of `found` gets one warning of `lint`, which `#[allow]` silences, and each of `sound` none.
#[track_caller]
fn lint(lint: &str, found: &[(&str, &str, &str)], sound: &[&str]) {
    for &(text, at, part) in found {
        let checked_text = checked(text);
        reports(&checked_text, &[(at, part)]);
        assert_eq!(
            (checked_text.diagnostics[0].lint, checked_text.has_errors()),
            (Some(lint), false),
            "{text}"
        );
        reports(&checked(&text.replace("tree ", &format!("#[allow({lint})] tree "))), &[]);
    }
    sound.iter().for_each(|text| reports(&checked(text), &[]));
}

#[test]
fn starts_before_halt() {
    lint(
        "starts_before_halt",
        &[
            (
                "tree main = ReactiveFallback { Ready && Walk (to <- HOME)  Walk (to <- HOME, speed <- 2) }",
                "Walk",
                "`select { if Ready => Walk (to <- HOME), _ => Walk (to <- HOME, speed <- 2) }`",
            ),
            (
                "tree main = ReactiveFallback { ReactiveSequence { Ready A }  B  C && A }",
                "A",
                "`select { while Ready => A, _ => C && A }`",
            ),
            ("tree main = ReactiveSequence { Ready || A  A }", "A", "`select { if !(Ready) => A, _ => A }`"),
            (
                "tree main = ReactiveFallback { flee  work }  tree flee = Ready && A  tree work = B && A",
                "flee",
                "can start `A`",
            ),
        ],
        &[
            "tree main = ReactiveFallback { Ready && A  Ready && B }",
            "tree main = Fallback { Ready && A  A }",
            "tree main = ReactiveSequence { RunOnce { A }  A }",
            "tree main = ReactiveSequence { Ready  A && A }",
            "tree main = ReactiveFallback { Throttle { A }  Throttle { B } }",
            "tree main = select { while Ready => A, _ => A }",
        ],
    );
}

#[test]
fn restarting_guard() {
    lint(
        "restarting_guard",
        &[
            (
                "tree main = ReactiveSequence { Wait (time <- 1s)  A }",
                "Wait",
                "`Sequence { Wait (time <- 1s)  ReactiveSequence { ... } }`",
            ),
            (
                "tree main = ReactiveSequence { Delay (time <- 1s) { Ready }  Ready  A }",
                "Delay",
                "whenever it starts",
            ),
            ("tree main = ReactiveSequence { Repeat (n <- 2) { Ready }  A }", "Repeat", "whenever it starts"),
            (
                "tree main = ReactiveFallback { Timeout (time <- 1s) { AlwaysRunning }  A }",
                "Timeout",
                "`Fallback { Timeout",
            ),
            (
                "tree main = ReactiveSequence { pause  A }  tree pause = Ready && WaitTicks (n <- 1)",
                "pause",
                "whenever it starts",
            ),
        ],
        &[
            "tree main = ReactiveSequence { Wait (time <- 1s)  Shoot }",
            "tree main = ReactiveSequence { Ready  Wait (time <- 1s) }",
            "tree main = ReactiveSequence { Wait (time <- 0s)  A }",
            "tree main = ReactiveSequence { RunOnce { Wait (time <- 1s) }  A }",
            "tree main = ReactiveSequence { Ready || Wait (time <- 1s)  A }",
            "tree main = ReactiveFallback { Ready && Wait (time <- 1s)  A }",
        ],
    );
}

#[test]
fn open_guard() {
    lint(
        "open_guard",
        &[
            (
                "tree main(in estop: bool) = ReactiveSequence { !estop  A }",
                "!estop",
                "write `estop == false` or `select { while !estop => A }`",
            ),
            ("tree main(in n: u8) = if (!(n > 3 || Ready)) { A }", "!(n > 3 || Ready)", "while `n` is unset"),
            (
                "node Near { in at: Spot } -> bool  tree main(in at: Spot) = (Ready || !Near (at)) && A",
                "!Near (at)",
                "lets `A` run",
            ),
            ("tree main = Sequence { !done  A  done = true }", "!done", "a value to start with"),
            ("tree main(in e: bool) = go (e)  tree go(in e) = !e && A", "!e", "while `e` is unset"),
            ("tree main(in e: bool) = safe (e) && A  tree safe(in e) = !e", "!e", "lets the next node run"),
        ],
        &[
            "tree main(in estop: bool = true) = ReactiveSequence { !estop  A }",
            "tree main(in estop: bool) = ReactiveSequence { estop == false  A }",
            "tree main(in estop: bool) = select { while !estop && Ready => A }",
            "tree main(in e: bool) = select { while safe (e) => A }  tree safe(in e) = !e && Ready",
            "tree main(in estop: bool) = Fallback { !estop  A }",
            "tree main = Sequence { Count (n);  !(n > 3)  A }",
            "tree main = Sequence { !(Count (n) && n > 3)  A }",
            "tree main(in n: u8) = Sequence { n > 0;  !(n > 3)  A }",
            "node Near { in at: Spot } -> bool  tree main(in at: Spot) = !Near (at) && Walk (to <- at)",
            "tree main = go (e <- true)  tree go(in e) = !e && A",
        ],
    );
}

#[test]
fn overwritten_before_cleanup() {
    let work = "Finally { A  Walk (to <- at) }";
    let found = [
        format!("tree main = select {{ while See (at) => B, _ => {work} }}"),
        format!("tree main = select {{ while See (at) => {work} }}"),
        format!("tree main = select {{ while Ready => {work}, if See (at) => B }}"),
        format!("tree main = ReactiveFallback {{ See (at) && B  {work} }}"),
        format!("tree main = WhileDoElse {{ See (at)  B  {work} }}"),
        format!("tree main = ReactiveSequence {{ See (at)  job (at) }}  tree job(in at) = {work}"),
        "tree main = ReactiveSequence { See (at)  TryCatch (catch_on_halt <- true) { A  Walk (to <- at) } }"
            .to_owned(),
    ];
    let sound = [
        format!("tree main = select {{ while Ready => B, if See (at) => {work} }}"),
        format!("tree main = select {{ while Ready => See (at), _ => {work} }}"),
        format!("tree main = Sequence {{ See (at)  {work} }}"),
        format!("tree main = WhileDoElse {{ Ready  See (at)  {work} }}"),
        format!("tree main = select {{ while See (at -> seen) => {{ var at = seen  {work} }} }}"),
        "tree main = ReactiveSequence { See (at)  Finally { Walk (to <- at)  A } }".to_owned(),
        "tree main = ReactiveSequence { See (at)  Finally { A  See (at) && Walk (to <- at) } }".to_owned(),
    ];
    let found: Vec<_> =
        found.iter().map(|text| (text.as_str(), "at", "put `var held = at` before")).collect();
    lint("overwritten_before_cleanup", &found, &sound.each_ref().map(String::as_str));
}

#[test]
fn never_read() {
    lint(
        "never_read",
        &[
            (
                "tree main = Sequence { See (at -> enemy)  See (at -> enemey)  Walk (to <- enemy) }",
                "enemey",
                "did you mean `enemy`?",
            ),
            ("tree main(out found: Spot) = See (at -> fonud)", "fonud", "did you mean `found`?"),
        ],
        &[
            "tree main = See (at -> enemy)",
            "tree main = See (at -> selected_path_handler) && See (at -> selected_planner) && Walk (to <- selected_planner)",
            "tree main = Sequence { See (at -> foe1)  See (at -> foe2)  Walk (to <- foe1) }",
            "tree main = Sequence { Split (left -> near, right -> rear)  near > 1 }",
            "tree main = Sequence { Count (n -> pos_x)  Count (n -> pos_y)  pos_x > 1 }",
            "tree main = Sequence { Count (n -> spots)  See (at -> spot)  Walk (to <- spot) }",
            "tree main = Sequence { var goals  See (at -> goal)  See (at -> goals)  Walk (to <- goal) }",
        ],
    );
}

#[test]
fn idle_rate() {
    lint(
        "idle_rate",
        &[
            ("tree main = RateController { A }", "RateController", "limits nothing"),
            (
                "tree main = PipelineSequence { ForceSuccess { RateController { A } } B }",
                "RateController",
                "`Every (",
            ),
        ],
        &[
            "tree main = PipelineSequence { RateController { A } B }",
            "tree main = NonblockingSequence { A RateController { B } }",
        ],
    );
}
