//! A node's text, lifted out of its place with its comments so that it can be written in another.

use super::Refusal;
use super::separator::separator_after;
use crate::document::Document;
use crate::line_endings::with_line_feeds;
use crate::shape::{self, Id, Shape};
use bracetree_refactor::layout::{dedented, has_let, is_tight};
use bracetree_syntax::ast::{self, NodeKind};
use std::ops::Range;

/// Its texts have lost their place's indentation.
#[derive(Clone, Debug, Default)]
pub struct Snippet {
    /// The comments on the lines above it.
    pub above: Option<String>,
    pub body: String,
    /// The comments after it on its last line.
    pub beside: Option<String>,
    /// How many nodes it holds.
    pub size: isize,
    /// Whether it needs no parentheses as an operand.
    pub tight: bool,
    /// Whether it can follow `else` without braces.
    pub is_if: bool,
    /// Whether it can stand only as a condition.
    pub has_let: bool,
}

/// Where the parts of a [`Snippet`] were written.
pub struct Extent {
    /// From the comments above to the end of the body.
    pub main: Range<usize>,
    /// With the space before it.
    pub beside: Option<Range<usize>>,
}

impl Snippet {
    /// Something that is no node, such as a binding.
    pub fn plain(body: String) -> Snippet {
        Snippet { body, ..Snippet::default() }
    }

    /// Reads any number of nodes, as they would stand between braces.
    pub fn parse(text: &str) -> Result<Vec<Snippet>, Refusal> {
        let text = with_line_feeds(text);
        let branch = Document::new(format!("tree t = if\n{text}\n{{}}"));
        let condition = Some(Shape::of(&branch)).filter(|_| branch.syntax_errors.is_empty());
        if let Some(shape) = condition.filter(|_| branch.syntax.items.len() == 1)
            && let Some((condition, _)) = Snippet::lift(&branch, &shape, 2).filter(|(one, _)| one.has_let)
            && shape.entries[1].size == 1 + shape.entries[2].size
        {
            return Ok(vec![condition]);
        }
        let document = Document::new(format!("tree t = Sequence {{\n{text}\n}}"));
        if let Some(error) = document.syntax_errors.first() {
            return Err(error.message.clone());
        }
        let shape = Shape::of(&document);
        // A stray `}` in the text could close the Sequence early.
        match shape.entries[1].kind() {
            Some(NodeKind::Use(_)) if document.syntax.items.len() == 1 && shape.entries.len() > 2 => {
                let lift = |&id| Some(Snippet::lift(&document, &shape, id)?.0);
                Ok(shape.entries[1].pins[0].children.iter().filter_map(lift).collect())
            }
            _ => Err("that text is not a list of nodes".into()),
        }
    }

    pub fn parse_one(text: &str) -> Result<Snippet, Refusal> {
        let [snippet] = Snippet::parse(text)?.try_into().map_err(|_| "that text is more than one node")?;
        Ok(snippet)
    }

    /// Gives nothing for a tree.
    pub fn lift(document: &Document, shape: &Shape, id: Id) -> Option<(Snippet, Extent)> {
        let outer = shape.entries[id].node()?;
        let node = bare(document, outer);
        let body = node.span.range();
        // A comment belongs to the largest node that starts or ends its line.
        let in_list = !matches!(shape.slot_of(id), Some(shape::Slot::Operand(_) | shape::Slot::Chain(..)));
        let alone = in_list && document.starts_line(body.start);
        let start = if alone { document.comments_above(body.start) } else { body.start };
        let end = separator_after(document, body.end).map_or(body.end, |separator| separator.end);
        let beside = Some(end..document.line_end(end))
            .filter(|rest| alone && document.ends_line(end) && document.has_comments(rest.clone()));
        let indent = document.indent(body.start).len();
        let lifted = |range: Range<usize>| dedented(&document.masked[range], indent);
        let snippet = Snippet {
            above: (start < body.start).then(|| lifted(start..document.skip_back(body.start))),
            body: lifted(body.clone()),
            beside: beside.clone().map(|range| document.masked[range].trim().to_owned()),
            size: shape.entries[id].size as isize,
            tight: is_tight(node),
            is_if: node.attributes.is_empty() && matches!(node.kind, NodeKind::If(_)),
            has_let: has_let(node),
        };
        Some((snippet, Extent { main: start..body.end, beside }))
    }

    pub fn has_comments(&self) -> bool {
        self.above.is_some() || self.beside.is_some()
    }

    pub fn fits_in_a_line(&self) -> bool {
        !self.has_comments() && !self.body.contains('\n')
    }

    /// Its text with its comments, and `separator` straight after the body.
    pub fn lines(&self, separator: &str) -> String {
        let above = self.above.as_ref().map(|above| format!("{above}\n")).unwrap_or_default();
        let beside = self.beside.as_ref().map(|beside| format!(" {beside}")).unwrap_or_default();
        format!("{above}{}{separator}{beside}", self.body)
    }

    pub fn as_operand(&self) -> String {
        if self.tight || self.has_let { self.body.clone() } else { format!("({})", self.body) }
    }
}

/// A node without the parentheses that hold nothing else.
pub fn bare<'a>(document: &Document, node: &'a ast::Node) -> &'a ast::Node {
    let is_bare = |layer: &&ast::Node| {
        let NodeKind::Group(inner) = &layer.kind else { return true };
        let (outer, inner) = (layer.span.range(), inner.span.range());
        let mut around = [outer.start..inner.start, inner.end..outer.end].into_iter();
        !layer.attributes.is_empty() || around.any(|side| document.has_comments(side))
    };
    node.layers().find(is_bare).unwrap_or(node)
}
