//! Moving a node's text from one place to another.

use bracetree_syntax::ast::{ExprKind, Node, NodeKind};
use bracetree_syntax::lexer::{Dialect, Lexer, TokenKind};
use bracetree_syntax::source::FileId;
use bracetree_syntax::{literal, print};

/// The spaces that start the line of an offset.
pub(crate) fn indent_at(text: &str, offset: usize) -> &str {
    let line = &text[line_start(text, offset)..];
    &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]
}

pub(crate) fn line_start(text: &str, offset: usize) -> usize {
    text[..offset].rfind(['\n', '\r']).map_or(0, |at| at + 1)
}

/// Nodes with up to `indent` spaces taken from each line but the first, and line feeds between the lines.
pub fn dedented(nodes: &str, indent: usize) -> String {
    let (mut text, mut copied) = (String::new(), 0);
    // Indenting a string that spans lines would change its value, so it is written with escapes.
    let tokens = Lexer::new(FileId::default(), nodes, 0..nodes.len(), Dialect::File);
    for token in tokens.filter(|token| token.kind == TokenKind::String) {
        let written = &nodes[token.span.range()];
        if let Some(value) = written.contains('\n').then(|| literal::string(written).ok()).flatten() {
            text += &nodes[copied..token.span.start as usize];
            text += &print::string(&value);
            copied = token.span.end as usize;
        }
    }
    text += &nodes[copied..];
    let lines = text.split('\n').map(|line| {
        let spaces = line.len() - line.trim_start_matches([' ', '\t']).len();
        line[spaces.min(indent)..].trim_end_matches('\r')
    });
    lines.collect::<Vec<_>>().join("\n")
}

/// Starts each line but the first with `indent`.
pub fn indented(text: &str, indent: &str) -> String {
    let mut lines = text.split('\n');
    let first = lines.next().unwrap_or_default();
    let rest = lines.flat_map(|line| ["\n", if line.is_empty() { indent.trim_end() } else { indent }, line]);
    std::iter::once(first).chain(rest).collect()
}

/// `parent { lines }`, with the lines one step in.
pub(crate) fn beneath(parent: &str, lines: &str, step: &str) -> String {
    format!("{parent} {{\n{step}{}\n}}", indented(lines, step))
}

/// Whether a node needs no parentheses as an operand.
pub fn is_tight(node: &Node) -> bool {
    let is_name = matches!(&node.kind, NodeKind::Use(used) if used.block.is_none());
    let is_negation = matches!(&node.kind, NodeKind::Not(inner) if is_tight(inner));
    node.attributes.is_empty() && (is_name || is_negation || matches!(node.kind, NodeKind::Group(_)))
}

/// Whether a node is a `let`, or a chain with one. It stands only as a condition, and never in parentheses.
pub fn has_let(node: &Node) -> bool {
    if let NodeKind::And(parts) | NodeKind::Or(parts) = &node.kind {
        return parts.iter().any(has_let);
    }
    matches!(&node.kind, NodeKind::Condition(test) if matches!(test.kind, ExprKind::Let(..)))
}

/// `usual`, or `;` where `next` would otherwise be read as the ports or the rest of the node before it.
pub fn separator_before<'a>(next: &str, usual: &'a str) -> &'a str {
    if usual.is_empty() && next.starts_with(['(', '-']) { ";" } else { usual }
}
