//! What the words do that name nothing, where that is not plain from Rust.

use bracetree_project::{Analysis, Cursor};
use bracetree_syntax::ast::{ArmKind, ItemKind, MemberKind, Node, NodeKind};
use bracetree_syntax::source::Span;

const SELECT: &str = "Tries its guards from the top on every tick, and runs the first arm whose guard succeeds. \
    It halts the arm that was running before it starts another. With no arm to run, it fails.";
const WINDS_DOWN: &str = "A halt of this node takes time: after `halt_`, its `wind_down_` method is called for as \
    long as it gives `Running`. Nothing starts in its place until then.";
const SLEEPS: &str = "Another call of this would do nothing new until the tree is woken, so `poll` lets the tree \
    sleep. Without `sleeps`, the tree is due on every frame while this would be called again.";

fn arm(kind: ArmKind) -> &'static str {
    match kind {
        ArmKind::While => "This arm runs for as long as its guard holds, unless an earlier arm is chosen.",
        ArmKind::If => "This arm needs its guard only to start. Only an earlier arm can then interrupt it.",
        ArmKind::Otherwise => "This arm runs when no guard above it succeeds.",
    }
}

/// The word that the cursor touches, and what it does.
pub fn explain(analysis: &Analysis, cursor: &Cursor) -> Option<(Span, &'static str)> {
    let file = analysis.file(&cursor.unit.path)?;
    let point = Span::new(file, cursor.offset..cursor.offset);
    let item = analysis.syntax(file).items.iter().find(|item| item.span.contains(point))?;
    let mut words = Vec::new();
    if let ItemKind::Node(node) = &item.kind {
        let winding = node.members.iter().filter(|member| matches!(member.kind, MemberKind::WindsDown));
        words.extend(winding.map(|member| (member.span, WINDS_DOWN)));
        let sleeping = node.members.iter().filter(|member| matches!(member.kind, MemberKind::Sleeps));
        words.extend(sleeping.map(|member| (member.span, SLEEPS)));
    } else if let ItemKind::Query(query) = &item.kind {
        words.extend(query.sleeps.map(|span| (span, SLEEPS)));
    } else if let ItemKind::Tree(tree) = &item.kind {
        for node in tree.root.descendants() {
            let Node { kind: NodeKind::Select(select), .. } = node else { continue };
            words.push((node.first_token(analysis.lines(file).text()), SELECT));
            words.extend(select.arms.iter().map(|one| (one.keyword, arm(one.kind))));
        }
    }
    words.into_iter().find(|(span, _)| span.contains(point))
}
