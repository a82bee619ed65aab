//! What the page is told. The types in tools/web/src/live/protocol.ts say what each field means.

use super::history::Picture;
use super::json::{Text, list, or_null};
use super::{History, Source};
use crate::RecordedValue;
use crate::format::outline::{Outline, Texts};
use bracetree_runtime::Status;
use std::time::SystemTime;

const AGENTS_A_PAGE: usize = 100;
/// How many stretches the history is drawn in.
const STRETCHES: u64 = 400;

/// `None` is a halt.
fn status(status: Option<Status>) -> Text<&'static str> {
    Text(match status {
        Some(Status::Success) => "success",
        Some(Status::Failure) => "failure",
        Some(Status::Running) => "running",
        None => "halted",
    })
}

/// Some of the agents that have every word of `search` in their name or their tree's. One that has
/// exactly that name comes first.
pub(super) fn agents(source: &dyn Source, search: &str, skip: u64) -> String {
    let search = search.trim().to_lowercase();
    let (mut total, mut found, mut exact, mut others) = (0u64, 0u64, Vec::new(), Vec::new());
    source.agents(&mut |agent| {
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
            let (id, name, tree, status) =
                (agent.id, Text(agent.name), Text(agent.tree), status(agent.status));
            let row = format!(r#"{{"id":{id},"name":{name},"tree":{tree},"status":{status}}}"#);
            if is_exact { &mut exact } else { &mut others }.push(row);
        }
    });
    let about = source.about();
    let started = about.started.and_then(|time| time.duration_since(SystemTime::UNIX_EPOCH).ok());
    format!(
        r#"{{"title":{},"started":{},"ending":{},"total":{total},"found":{found},"agents":{}}}"#,
        Text(&about.title),
        or_null(started.map(|time| time.as_millis())),
        or_null(about.ending.map(|ending| Text(format!("{ending:?}")))),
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
    let variables = outline
        .variables
        .iter()
        .map(|(call, name)| format!(r#"{{"call":{},"name":{}}}"#, or_null(*call), Text(name)));
    format!(
        r#"{{"name":{},"texts":{},"nodes":{nodes},"variables":{}}}"#,
        Text(description.name()),
        list(texts.all.iter().map(Text)),
        list(variables),
    )
}

pub(super) fn picture(picture: &Picture) -> String {
    let Picture { frame, tick, tree, tree_since, scene } = picture;
    let marks = scene.marks(*frame, tree).map(|(node, mark)| {
        let failure = mark.last_failed.zip(scene.why.failure_of(node)).map(|(when, failure)| {
            let origin = failure.decider();
            format!(
                r#"{{"frame":{},"tick":{},"origin":{},"originStatus":{},"cause":{}}}"#,
                when.frame,
                when.tick,
                origin.node().id(),
                status(Some(origin.status())),
                or_null(origin.cause().map(Text)),
            )
        });
        let (status, frame, tick) = (status(mark.status), mark.when.frame, mark.when.tick);
        format!(
            r#"{{"node":{node},"status":{status},"frame":{frame},"tick":{tick},"failure":{}}}"#,
            or_null(failure)
        )
    });
    let values = tick.values(tree).map(|value| match value {
        RecordedValue::Unset => "null".to_owned(),
        shown => Text(shown).to_string(),
    });
    format!(
        r#"{{"frame":{frame},"tick":{},"seconds":{},"status":{},"tree":{tree_since},"marks":{},"values":{}}}"#,
        tick.number,
        tick.time.as_secs_f64(),
        status(tick.status),
        list(marks),
        list(values),
    )
}

pub(super) fn news(history: &History, open: bool) -> String {
    let span = history.span();
    let frames = span.end - span.start;
    let mut strip = vec![b' '; frames.min(STRETCHES) as usize];
    for (index, frame) in history.frames() {
        let stretch = &mut strip[((index - span.start) * frames.min(STRETCHES) / frames) as usize];
        if frame.status == Some(Status::Failure) {
            *stretch = b'f';
        } else if frame.changed && *stretch == b' ' {
            *stretch = b'c';
        }
    }
    let newest = history.picture(u64::MAX).filter(|_| !history.held);
    format!(
        r#"{{"first":{},"end":{},"open":{open},"strip":{},"newest":{}}}"#,
        span.start,
        span.end,
        Text(String::from_utf8_lossy(&strip)),
        or_null(newest.as_ref().map(picture)),
    )
}
