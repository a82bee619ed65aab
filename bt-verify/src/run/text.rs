//! A counterexample in the tree's own words and places.

use super::{Counterexample, Happening, Tick};
use bracetree_runtime::{Cause, Description, Event, NodeId, NodeKind, Status};
use bracetree_syntax::diagnostic::brief;
use std::fmt::Write;

/// A longer tick keeps the lines that the rule names, and those just before them.
const MOST_LINES: usize = 16;
/// A longer run keeps half of these from each end.
const MOST_TICKS: usize = 20;

/// The success that follows this is none.
const SKIPPED: &str = "is skipped";

#[derive(Clone, PartialEq)]
struct Line {
    node: u32,
    says: Vec<String>,
    is_breach: bool,
}

/// `is_named` says which nodes the rule speaks of, and `breach` what is wrong where the rule is broken.
pub fn narrate(run: &Counterexample, is_named: &[bool], breach: &str) -> String {
    let tree = run.description();
    let told: Vec<_> = run.ticks.iter().map(|tick| (heading(tick), lines(tick, &tree, is_named))).collect();
    let (mut groups, mut first) = (Vec::new(), 0);
    for alike in told.chunk_by(|a, b| a == b) {
        groups.push((first, alike.len(), &alike[0]));
        first += alike.len();
    }
    let place =
        |node| tree.node(NodeId::new(node)).map(|node| node.position().to_string()).unwrap_or_default();
    let is_timed = run.ticks.iter().any(|tick| !tick.time.is_zero());
    let mut text = String::new();
    for (position, &(first, count, (heading, lines))) in groups.iter().enumerate() {
        if (MOST_TICKS / 2..groups.len().saturating_sub(MOST_TICKS / 2)).contains(&position) {
            text += if position == MOST_TICKS / 2 { "\n..." } else { "" };
            continue;
        }
        let time = run.ticks[first].time;
        _ = match count {
            1 if is_timed && time.is_zero() => write!(text, "\ntick {first} at 0s{heading}"),
            1 if is_timed => write!(text, "\ntick {first} at {time:?}{heading}"),
            1 => write!(text, "\ntick {first}{heading}"),
            _ => write!(text, "\nticks {first} to {}, each{heading}", first + count - 1),
        };
        let kept = shortened(lines, is_named);
        let width = kept.iter().flatten().map(|line| place(line.node).chars().count()).max().unwrap_or(0);
        for line in kept {
            let Some(line) = line else {
                text += "\n  ...";
                continue;
            };
            let name = tree.node(NodeId::new(line.node)).map(|node| node.to_string()).unwrap_or_default();
            let name = if line.node == 0 && is_named[0] && !is_leaf(&tree, 0) { tree.name() } else { &name };
            _ = write!(text, "\n  {:width$}  {} {}", place(line.node), brief(name), line.says.join(", "));
            text.extend(line.is_breach.then(|| format!("    <-- {breach}")));
        }
    }
    let last = run.ticks.len() - 1;
    _ = match run.repeats_from {
        Some(first) if first == last => write!(text, "\nand tick {last} can repeat for ever"),
        Some(first) => write!(text, "\nand ticks {first} to {last} can repeat for ever"),
        None if told[last].1.iter().any(|line| line.is_breach) => Ok(()),
        None => write!(text, "\nand now {breach}"),
    };
    text.extend(run.unknowns.iter().map(|unknown| format!("\nthis run leans on an unknown: {unknown}")));
    text
}

fn heading(tick: &Tick) -> String {
    let set = |(name, value): &(String, Option<String>)| match value.as_deref() {
        Some("?") => format!("sets {name}"),
        Some(value) => format!("sets {name} = {value}"),
        None => format!("unsets {name}"),
    };
    let deeds: Vec<_> =
        tick.sets.iter().map(set).chain(tick.stops.then(|| "stops the tree".to_owned())).collect();
    if deeds.is_empty() { String::new() } else { format!(": the host {}", deeds.join(", ")) }
}

fn is_leaf(tree: &Description<'_>, node: u32) -> bool {
    use NodeKind::*;
    tree.node(NodeId::new(node))
        .is_some_and(|node| matches!(node.kind(), Leaf | BuiltinLeaf | Condition | Assignment))
}

fn lines(tick: &Tick, tree: &Description<'_>, is_named: &[bool]) -> Vec<Line> {
    let mut lines: Vec<Line> = Vec::new();
    for happening in &tick.happenings {
        let (node, says, is_always_told) = match happening {
            Happening::Event(event) => {
                let node = event.node().get();
                let is_new = lines.last().is_some_and(|last| last.node == node && last.says[0] == "starts");
                let Some(says) = saying(*event, is_leaf(tree, node), is_new) else { continue };
                (node, says, matches!(event, Event::Fault(..)))
            }
            Happening::Unset(node, name) => (*node, format!("finds {name} unset"), true),
            Happening::Write(_, value, Some((node, name))) => match value.as_deref() {
                Some("?") => (*node, format!("sets {name}"), true),
                Some(value) => (*node, format!("sets {name} = {}", brief(value)), true),
                None => (*node, format!("unsets {name}"), true),
            },
            Happening::WoundDown(node, Status::Failure) => (*node, "fails to wind down".to_owned(), true),
            Happening::Erred(node) => (*node, "gives an `Err`".to_owned(), true),
            Happening::Broke(node) => {
                lines
                    .iter_mut()
                    .rfind(|line| line.node == *node)
                    .into_iter()
                    .for_each(|line| line.is_breach = true);
                continue;
            }
            Happening::Write(_, _, None) | Happening::WoundDown(..) => continue,
        };
        match lines.last_mut() {
            Some(last)
                if last.node == node
                    && says == "succeeds"
                    && last.says.last().is_some_and(|last| last == SKIPPED) => {}
            Some(last) if last.node == node && says != "starts" => last.says.push(says),
            _ if is_always_told || is_named[node as usize] || is_leaf(tree, node) => {
                lines.push(Line { node, says: vec![says], is_breach: false })
            }
            Some(_) | None => {}
        }
    }
    for line in &mut lines {
        let has_ended = line.says.last().is_some_and(|last| last == "succeeds" || last == "fails");
        if has_ended && line.says[0] == "starts" && !is_named[line.node as usize] {
            line.says.remove(0);
        }
        // A halt is told after the wind-down that it begins.
        if let Some(halt) = line.says.iter().position(|says| says == "is halted").filter(|&halt| halt > 0)
            && line.says[halt - 1] == "fails to wind down"
        {
            line.says.swap(halt - 1, halt);
        }
    }
    lines
}

fn saying(event: Event<'_>, is_leaf: bool, is_new: bool) -> Option<String> {
    let says = match event {
        Event::Start(_) => "starts",
        Event::Result(_, Status::Success) => "succeeds",
        Event::Result(_, Status::Failure) => "fails",
        Event::Result(_, Status::Running) if is_leaf && is_new => "is running",
        Event::Result(_, Status::Running) if is_leaf => "is still running",
        Event::Skipped(_) => SKIPPED,
        Event::Halt(_) => "is halted",
        Event::Stopping(_) => "is stopping",
        Event::Stopped(_, Status::Failure) if is_leaf => "stays active",
        Event::Stopped(..) => "has stopped",
        Event::Fault(_, Cause::Timeout) => "runs out of time",
        Event::Fault(_, Cause::Cooldown) => "is cooling down",
        Event::Fault(_, cause) => return Some(format!("finds that {cause}")),
        _ => return None,
    };
    Some(says.to_owned())
}

/// `None` stands for lines that are left out.
fn shortened<'l>(lines: &'l [Line], is_named: &[bool]) -> Vec<Option<&'l Line>> {
    let end = lines.iter().position(|line| line.is_breach).map_or(lines.len(), |breach| breach + 1);
    let mut room = MOST_LINES / 2;
    let mut kept: Vec<_> = (lines.iter().enumerate().rev())
        .map(|(place, line)| {
            let is_near = place < end && end - place <= MOST_LINES / 2;
            let is_wanted = !is_near && place < end && is_named[line.node as usize] && room > 0;
            room -= usize::from(is_wanted);
            (lines.len() <= MOST_LINES || is_near || is_wanted).then_some(line)
        })
        .collect();
    kept.dedup_by(|a, b| a.is_none() && b.is_none());
    kept.reverse();
    kept
}
