//! What the page is told of a frame. The types in tools/web/src/live/protocol.ts say what each field means.

use super::history::{History, Picture};
use super::json::{Text, list, or_null};
use super::messages;
use super::scene::Mark;
use super::state::State;
use crate::RecordedValue;
use bracetree_runtime::{Due, NodeId};

pub(super) fn whole(picture: &Picture) -> String {
    with_marks(picture, picture.scene.marks(picture.tree))
}

/// The last frames from `since` on, each with only the marks that differ from the one before it in the list.
/// A frame brings its tree, unless that is `known` or the last frame's.
pub(super) fn latest(history: &History, since: u64, most: usize, mut known: Option<u64>) -> String {
    let (mut updates, mut before) = (Vec::new(), Vec::new());
    history.replay(history.start_of_last(most).max(since), |picture| {
        let is_new_tree = known.replace(picture.tree_since) != Some(picture.tree_since);
        let is_whole = is_new_tree || updates.is_empty();
        let marks: Vec<_> = picture.scene.marks(picture.tree).collect();
        let is_told = |(node, mark): &(NodeId, Mark)| {
            let place = before.binary_search_by_key(node, |(node, _): &(NodeId, Mark)| *node);
            !is_whole && place.is_ok_and(|place| before[place].1 == *mark)
        };
        updates.push(format!(
            r#"{{"whole":{is_whole},"tree":{},"picture":{}}}"#,
            or_null(is_new_tree.then(|| messages::tree(picture.tree))),
            with_marks(picture, marks.iter().copied().filter(|mark| !is_told(mark))),
        ));
        before = marks;
    });
    list(updates)
}

fn with_marks(picture: &Picture, marks: impl Iterator<Item = (NodeId, Mark)>) -> String {
    let Picture { frame, tick, tree, tree_since, before, facts, .. } = picture;
    let values = tick.values(tree).map(|value| match value {
        RecordedValue::Unset => "null".to_owned(),
        shown => Text(shown).to_string(),
    });
    let earlier = before.iter().flat_map(|before| before.values(tree));
    let changes = (0..).zip(tick.values(tree).zip(earlier)).filter(|(_, (now, earlier))| now != earlier);
    let changes = changes.map(|(variable, (_, earlier))| format!("[{variable},{}]", Text(earlier)));
    format!(
        concat!(
            r#"{{"frame":{},"tick":{},"seconds":{},"status":{},"tree":{},"editHalted":{},"missed":{},"isChange":{},"due":{},"#,
            r#""marks":{},"values":{},"changes":{}}}"#
        ),
        frame,
        tick.number,
        tick.time.as_secs_f64(),
        State::of(tick.status),
        tree_since,
        picture.edit_halted,
        facts.missed,
        facts.changed,
        or_null(tick.due(tree).map(due)),
        list(marks.map(|(node, found)| mark(picture, node, found))),
        list(values),
        list(changes),
    )
}

fn due((due, node): (Due, Option<NodeId>)) -> String {
    let when = match due {
        Due::Now => r#""now""#.to_owned(),
        Due::At(time) => time.as_secs_f64().to_string(),
        Due::Woken => r#""woken""#.to_owned(),
    };
    format!(r#"{{"when":{when},"node":{}}}"#, or_null(node))
}

fn mark(picture: &Picture, node: NodeId, mark: Mark) -> String {
    let why = &picture.scene.why;
    let failure = mark.last_failed.zip(why.failure_of(node)).map(|(when, failure)| {
        let origin = failure.decider();
        format!(
            r#"{{{when},"origin":{},"originStatus":{},"cause":{},"wasStopping":{}}}"#,
            origin.node().id(),
            State::of(Some(origin.status())),
            or_null(origin.cause().map(Text)),
            origin.was_stopping(),
        )
    });
    let halt = mark.last_halted.zip(why.halt_of(node)).map(|(when, cause)| {
        format!(
            r#"{{{when},"by":{},"child":{},"cause":{},"stuck":{}}}"#,
            or_null(cause.by()),
            or_null(cause.child().map(|(child, _)| child)),
            Text(cause.describe(&picture.tree.description())),
            mark.is_stuck,
        )
    });
    let (state, when, failure, halt) = (mark.state, mark.when, or_null(failure), or_null(halt));
    format!(r#"{{"node":{node},"status":{state},{when},"failure":{failure},"halt":{halt}}}"#)
}
