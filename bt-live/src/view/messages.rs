//! What the page is told. The types in tools/web/src/live/protocol.ts say what each field means.

use super::command::Setting;
use super::json::{Text, list, or_null};
use super::point::Point;
use super::source::{Source, Vitals};
use super::views::View;
use crate::format::outline::{Outline, Texts};
use bracetree_runtime::Status;
use std::collections::BTreeSet;

const AGENTS_A_PAGE: usize = 100;
/// How many stretches the history is drawn in.
const STRETCHES: u64 = 400;

/// Some of the agents that have every word of `search` in their name or their tree's. One that has
/// exactly that name comes first.
pub(super) fn agents(
    source: &dyn Source,
    search: &str,
    skip: u64,
    at: Option<Point>,
    may_control: Option<bool>,
) -> String {
    let search = search.trim().to_lowercase();
    let (mut total, mut found, mut exact, mut others) = (0u64, 0u64, Vec::new(), Vec::new());
    source.agents(at, &mut |agent| {
        total += 1;
        let mut is_exact = false;
        if !search.is_empty() {
            let (name, tree) = (agent.name.to_lowercase(), agent.tree.to_lowercase());
            if !search.split_whitespace().all(|word| name.contains(word) || tree.contains(word)) {
                return;
            }
            is_exact = name == search && exact.is_empty();
        }
        found += 1;
        let skipped = found - exact.len() as u64 <= skip;
        if is_exact || (!skipped && others.len() < AGENTS_A_PAGE) {
            let (id, name, tree, status) = (agent.id, Text(agent.name), Text(agent.tree), agent.state);
            let row = format!(r#"{{"id":{id},"name":{name},"tree":{tree},"status":{status}}}"#);
            if is_exact { &mut exact } else { &mut others }.push(row);
        }
    });
    let about = source.about();
    format!(
        r#"{{"title":{},"started":{},"ending":{},"mayControl":{},"refusals":{},"total":{total},"found":{found},"agents":{}}}"#,
        Text(&about.title),
        or_null(about.run()),
        or_null(about.ending.map(|ending| Text(format!("{ending:?}")))),
        or_null(may_control),
        list(source.refusals().iter().map(Text)),
        list(exact.iter().filter(|_| skip == 0).chain(&others)),
    )
}

pub(super) fn tree(outline: &Outline) -> String {
    let (description, mut texts) = (outline.description(), Texts::default());
    let nodes = list(description.nodes().map(|node| {
        let position = node.position();
        let (label, role) = (node.label().unwrap_or_default(), node.role().unwrap_or_default());
        let [title, bindings, label, role, file] =
            [node.title(), node.bindings(), label, role, position.file].map(|text| texts.place(text));
        format!(
            r#"[{},"{:?}",{title},{bindings},{label},{role},{file},{},{}]"#,
            or_null(node.parent().map(|parent| parent.id())),
            node.kind(),
            position.line,
            position.column,
        )
    }));
    let variables = outline.variables.iter().enumerate().map(|(place, (call, name))| {
        let ty = or_null(outline.plain_types.get(place).copied().flatten().map(Text));
        format!(r#"{{"call":{},"name":{},"type":{ty}}}"#, or_null(*call), Text(name))
    });
    format!(
        r#"{{"name":{},"fingerprint":"{}","texts":{},"nodes":{nodes},"variables":{}}}"#,
        Text(description.name()),
        description.fingerprint(),
        list(texts.all.iter().map(Text)),
        list(variables),
    )
}

pub(super) fn opened(view: u64, agent: u64, namesakes: usize, run: Option<u64>) -> String {
    format!(r#"{{"view":"{view}","agent":{agent},"namesakes":{namesakes},"run":{}}}"#, or_null(run))
}

/// `pictures` is the JSON of the field named `field`.
pub(super) fn news(view: &View, field: &str, pictures: &str) -> String {
    let span = view.history.span();
    let frames = span.end - span.start;
    let mut strip = vec![b' '; frames.min(STRETCHES) as usize];
    let (mut halts, mut gaps) = (BTreeSet::new(), BTreeSet::new());
    for (index, frame) in view.history.frames() {
        let place = ((index - span.start) * frames.min(STRETCHES) / frames) as usize;
        if frame.status == Some(Status::Failure) {
            strip[place] = b'f';
        } else if frame.changed && strip[place] == b' ' {
            strip[place] = b'c';
        }
        halts.extend(frame.halts.then_some(place));
        gaps.extend((frame.missed > 0).then_some(place));
    }
    format!(
        r#"{{"first":{},"end":{},"open":{},"strip":{},"halts":{},"gaps":{},"isFull":{},"vitals":{},"{field}":{pictures}}}"#,
        span.start,
        span.end,
        view.open,
        Text(String::from_utf8_lossy(&strip)),
        list(halts),
        list(gaps),
        view.history.is_full(),
        vitals(view.feed.vitals()),
    )
}

fn vitals(Vitals { seconds_in_tick, paused, asleep, hit, settings }: Vitals) -> String {
    let settings = settings.iter().map(|Setting { call, name, text }| {
        format!(r#"{{"call":{},"name":{},"text":{}}}"#, or_null(*call), Text(name), Text(text))
    });
    format!(
        r#"{{"secondsInTick":{seconds_in_tick},"paused":{paused},"asleep":{asleep},"hit":{},"settings":{}}}"#,
        or_null(hit.map(|(node, trigger)| format!(r#"{{"node":{node},"trigger":"{}"}}"#, trigger.word()))),
        list(settings),
    )
}
