//! Adding to and removing from anything written between brackets, in the style of what is there.

use super::draft::Splice;
use super::separator::separator_after;
use super::snippet::Snippet;
use crate::document::Document;
use bracetree_refactor::layout::{indented, separator_before};
use bracetree_syntax::ast;
use bracetree_syntax::source::Span;
use std::ops::Range;

/// Children, match arms, bindings or parameters.
pub struct List<'a> {
    document: &'a Document,
    /// The offsets of the two brackets.
    open: usize,
    close: usize,
    items: Vec<Range<usize>>,
    /// Whether items get commas even if their neighbours have none.
    commas: bool,
}

impl<'a> List<'a> {
    pub fn with_commas(document: &'a Document, brackets: Span, items: impl Iterator<Item = Span>) -> Self {
        let (open, close) = (brackets.start as usize, brackets.end as usize - 1);
        List { document, open, close, items: items.map(Span::range).collect(), commas: true }
    }

    pub fn of_block(document: &'a Document, block: &ast::Block) -> Self {
        List {
            commas: false,
            ..List::with_commas(document, block.span, block.nodes.iter().map(|node| node.span))
        }
    }

    /// The end of an item with its separator.
    fn end(&self, item: &Range<usize>) -> usize {
        separator_after(self.document, item.end).map_or(item.end, |separator| separator.end)
    }

    /// Puts `new` before the item at `index`, or last.
    pub fn insert(&self, index: usize, new: &[Snippet]) -> Vec<Splice> {
        let document = self.document;
        let (before, after) = (self.items[..index].last(), self.items.get(index));
        let written = self.items.iter().find_map(|item| separator_after(document, item.end));
        let separator = written.map_or(if self.commas { "," } else { "" }, |range| &document.text[range]);
        let mut splices = Vec::new();
        let mut lead = "";
        if let Some(before) = before.filter(|before| self.end(before) == before.end) {
            lead = separator_before(&new[0].body, separator);
            splices.push(Splice::insert(before.end, lead));
        }
        let following = after.map_or("", |after| &document.masked[after.clone()]);
        let bodies = new.iter().skip(1).map(|next| next.body.as_str()).chain([following]);
        let separated =
            new.iter().zip(bodies).map(|(one, next)| one.lines(separator_before(next, separator)));
        let (lines, in_line) =
            (separated.clone().collect::<Vec<_>>().join("\n"), separated.collect::<Vec<_>>());
        let as_line = |indent: &str| format!("{indent}{}", indented(&lines, indent));

        match (before, after) {
            (_, Some(after)) if document.starts_line(after.start) => {
                let at = document.line_start(document.comments_above(after.start));
                splices.push(Splice::insert(at, as_line(document.indent(after.start)) + "\n").selected());
            }
            (_, None) if document.starts_line(self.close) => {
                let level = before.filter(|before| document.starts_line(before.start));
                let indent = level.map_or(self.inner_indent(), |item| document.indent(item.start).to_owned());
                splices.push(
                    Splice::insert(document.line_start(self.close), as_line(&indent) + "\n").selected(),
                );
            }
            (_, Some(after)) if new.iter().all(Snippet::fits_in_a_line) => {
                splices.push(Splice::insert(after.start, in_line.join(" ") + " ").selected());
            }
            (Some(before), None) if new.iter().all(Snippet::fits_in_a_line) => {
                let joined = in_line.join(" ");
                let unended = self.end(before) == before.end || !lead.is_empty();
                let text = if unended { joined.strip_suffix(separator).unwrap_or(&joined) } else { &joined };
                splices.push(Splice::insert(self.end(before), format!(" {text}")).selected());
            }
            _ => splices.extend(self.spread(index, &lines)),
        }
        splices
    }

    fn inner_indent(&self) -> String {
        format!("{}{}", self.document.indent(self.open), self.document.indent_unit())
    }

    /// Gives every item a line of its own, with `lines` before the item at `index`.
    fn spread(&self, index: usize, lines: &str) -> Vec<Splice> {
        let (document, inner) = (self.document, self.inner_indent());
        let starts = self.items.iter().map(|item| (item.start, inner.as_str()));
        let mut splices = Vec::new();
        for (position, (start, indent)) in
            starts.chain([(self.close, document.indent(self.open))]).enumerate()
        {
            let gap = document.skip_back(start)..start;
            if position == index {
                splices.push(
                    Splice::insert(gap.start, format!("\n{inner}{}", indented(lines, &inner))).selected(),
                );
            }
            if !document.starts_line(start) {
                splices.push(Splice::replace(gap, format!("\n{indent}")));
            }
        }
        splices
    }

    /// Removes an item and its separator. The comments around it stay.
    pub fn remove(&self, index: usize) -> Vec<Splice> {
        let (document, item) = (self.document, &self.items[index]);
        let (before, after) = (self.items[..index].last(), self.items.get(index + 1));
        let next = document.skip_spaces(self.end(item));
        let last_in_line = next == document.line_end(next);
        let mut splices = vec![Splice::delete(match (document.starts_line(item.start), last_in_line) {
            (true, true) => document.line_start(item.start)..next + 1,
            (false, true) => document.skip_back(item.start)..next,
            (false, false) if after.is_none() && before.is_some() => {
                document.skip_back(item.start)..self.end(item)
            }
            (_, false) => item.start..next,
        })];
        let separator = before.and_then(|before| separator_after(document, before.end));
        match (before, separator, after) {
            (_, Some(separator), None) if self.end(item) == item.end => {
                splices.push(Splice::delete(separator))
            }
            (Some(before), None, Some(after)) => {
                splices
                    .push(Splice::insert(before.end, separator_before(&document.masked[after.clone()], "")));
            }
            _ => {}
        }
        splices
    }
}
