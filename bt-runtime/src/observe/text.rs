//! What the observers' reports share.

use crate::{Node, NodeKind, Status};
use core::fmt::{self, Write};

/// Displays a value with its control characters escaped, so that it stays on its line.
pub(super) struct OneLine<T>(pub T);

impl<T: fmt::Display> fmt::Display for OneLine<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(Escaping(f), "{}", self.0)
    }
}

struct Escaping<'a, 'f>(&'a mut fmt::Formatter<'f>);

impl Write for Escaping<'_, '_> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        text.chars().try_for_each(|c| match c.is_control() {
            true => write!(self.0, "{}", c.escape_default()),
            false => self.0.write_char(c),
        })
    }
}

/// Says what a node gave.
pub(super) fn verb(node: Node<'_>, status: Status, has_fault: bool) -> &'static str {
    match (node.kind(), status) {
        (_, Status::Running) => "is running",
        (NodeKind::Condition, Status::Success) => "was true",
        (NodeKind::Condition, Status::Failure) if !has_fault => "was false",
        (_, Status::Success) => "succeeded",
        (_, Status::Failure) => "failed",
    }
}

/// Displays a node in full: `then: Walk "go home" (to <- HOME)`.
pub(super) struct Heading<'a>(pub Node<'a>);

impl fmt::Display for Heading<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (node, mut out) = (self.0, Escaping(f));
        if let Some(role) = node.role() {
            write!(out, "{role}: ")?;
        }
        out.write_str(node.title())?;
        if let Some(label) = node.label() {
            write!(out, " \"{label}\"")?;
        }
        if !node.bindings().is_empty() {
            write!(out, " ({})", node.bindings())?;
        }
        Ok(())
    }
}

/// Calls `line` with the nodes in order, each with the branches that are drawn before it. It gives
/// whether to go on to that node's children.
pub(super) fn draw<'a>(
    root: Node<'a>,
    mut line: impl FnMut(Node<'a>, &str) -> Result<bool, fmt::Error>,
) -> fmt::Result {
    use alloc::{format, string::String, vec::Vec};
    let mut open = Vec::new();
    if line(root, "")? {
        open.push((root.children().peekable(), String::new()));
    }
    while let Some((siblings, margin)) = open.last_mut() {
        let Some(node) = siblings.next() else {
            open.pop();
            continue;
        };
        let (branch, beneath) =
            if siblings.peek().is_some() { ("├─ ", "│  ") } else { ("└─ ", "   ") };
        if line(node, &format!("{margin}{branch}"))? {
            let margin = format!("{margin}{beneath}");
            open.push((node.children().peekable(), margin));
        }
    }
    Ok(())
}
