//! Handing out a program's comments, each once, to the elements that they stand before.

use bracetree_compiler::check::Checked;
use bracetree_syntax::source::{Sources, Span};
use std::collections::BTreeSet;

pub struct Comments<'a> {
    sources: &'a Sources,
    left: BTreeSet<Span>,
    items: Vec<Span>,
}

impl<'a> Comments<'a> {
    pub fn new(checked: &'a Checked) -> Self {
        let left = checked.syntax.iter().flat_map(|file| &file.comments).copied().collect();
        let mut items: Vec<_> =
            checked.syntax.iter().flat_map(|file| &file.items).map(|item| item.span).collect();
        items.sort();
        Comments { sources: &checked.sources, left, items }
    }

    /// The item that holds a place, from the end of the item before it.
    pub fn item_around(&self, place: Span) -> Span {
        let after = self.items.partition_point(|item| (item.file, item.start) <= (place.file, place.start));
        let Some((item, earlier)) = self.items[..after].split_last() else { return place };
        let previous = earlier.last().filter(|previous| previous.file == item.file);
        Span { start: previous.map_or(0, |previous| previous.end.min(item.start)), ..*item }
    }

    /// The comments that start in a range, a line each.
    pub fn take(&mut self, range: Span) -> Vec<String> {
        let bounds = Span { end: 0, ..range }..Span { start: range.end.max(range.start), end: 0, ..range };
        let spans: Vec<_> = self.left.range(bounds).copied().collect();
        spans
            .into_iter()
            .filter(|span| self.left.remove(span))
            .flat_map(|span| lines(self.sources.text(span)))
            .collect()
    }

    /// Those of the first file that are left. The others describe what was not written.
    pub fn rest(&mut self) -> Vec<String> {
        self.take(Span { end: u32::MAX, ..Span::default() })
    }
}

fn lines(comment: &str) -> Vec<String> {
    let text = match comment.strip_prefix("/*") {
        Some(block) => block.trim_end_matches("*/").trim(),
        None => ["///", "//", "#"].iter().find_map(|mark| comment.strip_prefix(mark)).unwrap_or(comment),
    };
    text.lines().map(|line| line.trim().to_owned()).collect()
}
