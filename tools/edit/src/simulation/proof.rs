//! The verdicts on a file's rules, with the runs that break them.

use super::board::{Board, Report};
use crate::document::Document;
use bracetree_compiler::check::Checked;
use bracetree_runtime::observe::LastTick;
use bracetree_runtime::{Event, Inspect, NodeKind};
use bracetree_simulate::{self as simulate, Summary, Tick};
use bracetree_syntax::source::Span;
use bracetree_verify::{Counterexample, Verdict, Verifier};
use serde::Serialize;

/// Of a longer run, only so many at its end can be stepped through.
const MOST_TICKS: usize = 200;

#[derive(Debug, Serialize)]
pub struct Finding {
    rule: String,
    tree: String,
    verdict: &'static str,
    /// What `bt verify` says of it.
    message: Option<String>,
    help: Option<String>,
    /// One for each tick of the run that breaks it.
    run: Vec<Report>,
}

pub fn prove(document: &Document, checked: &Checked) -> Result<Vec<Finding>, String> {
    if checked.has_errors() {
        return Err("mend the errors to prove the rules".into());
    }
    // The panel has no room for folders.
    let locate = |span: Span| {
        let name = checked.sources[span.file].name().rsplit(['/', '\\']).next().unwrap_or_default();
        (name.to_owned(), checked.sources.position(span))
    };
    let report = Verifier::new(&checked.model, &checked.sources).locating(&locate).run();
    if let Some(unkept) = report.errors.first() {
        return Err(format!("line {}: {}", checked.sources.position(unkept.span).line, unkept.message));
    }
    let findings = report.outcomes.into_iter().map(|outcome| {
        let (message, help) = outcome.diagnostic.map(|found| (found.message, found.help)).unzip();
        Finding {
            rule: outcome.rule,
            tree: checked.model.trees[outcome.tree].path.clone(),
            verdict: outcome.verdict.word(),
            message,
            help: help.flatten(),
            run: match &outcome.verdict {
                Verdict::Broken(run) => played(run, Board::new(document, checked, outcome.tree)),
                Verdict::Holds | Verdict::Undecided => Vec::new(),
            },
        }
    });
    Ok(findings.collect())
}

fn played(run: &Counterexample, mut board: Board) -> Vec<Report> {
    let (mut player, mut reports, tree) = (run.player(), Vec::new(), run.description());
    for (number, tick) in run.ticks.iter().enumerate() {
        let mut last = LastTick::new();
        let status = simulate::letter(player.step(&mut last));
        let summary = Summary { status, events: leaves_events(&last, &player), stop: tick.stops };
        let (time, visits) = (simulate::clock_text(tick.time), simulate::visits(&last, &tree));
        board.take(Tick { number: number as u64, time, summary, visits }, tree);
        if number + MOST_TICKS >= run.ticks.len() {
            reports.push(board.report(simulate::variables(&player), tree));
        }
    }
    reports
}

/// In the words of a scripted run.
fn leaves_events(last: &LastTick, tree: &impl Inspect) -> Vec<String> {
    let (mut lines, mut verb) = (Vec::new(), "start");
    for event in last.events() {
        let Some(leaf) = tree.description().node(event.node()).filter(|node| node.kind() == NodeKind::Leaf)
        else {
            continue;
        };
        if let Event::Start(_) | Event::Resume(_) = event {
            verb = if matches!(event, Event::Start(_)) { "start" } else { "resume" };
        } else if let Event::Result(_, status) = event {
            lines.push(format!("{} {verb} {}", leaf.title(), simulate::letter(status)));
        } else if let Event::Halt(_) = event {
            lines.push(format!("{} halt", leaf.title()));
        }
    }
    lines
}
