//! A document that is changed in steps, each checked by parsing it again.

use super::Refusal;
use crate::document::Document;
use crate::shape::{Id, Shape};
use bracetree_project::Utf16;
use std::ops::Range;

/// Text to put in place of a range of bytes.
#[derive(Debug)]
pub struct Splice {
    pub range: Range<usize>,
    pub text: String,
    /// Whether the nodes in this text are selected afterwards.
    pub selected: bool,
}

impl Splice {
    pub fn replace(range: Range<usize>, text: impl Into<String>) -> Splice {
        Splice { range, text: text.into(), selected: false }
    }

    pub fn insert(offset: usize, text: impl Into<String>) -> Splice {
        Splice::replace(offset..offset, text)
    }

    pub fn delete(range: Range<usize>) -> Splice {
        Splice::replace(range, "")
    }

    #[must_use]
    pub fn selected(self) -> Splice {
        Splice { selected: true, ..self }
    }
}

/// A [`Splice`] as the page's text editor takes it.
#[derive(Debug, serde::Serialize)]
pub struct Change {
    pub from: usize,
    pub to: usize,
    pub insert: String,
}

/// Changes to one text, and how many nodes they add.
pub struct Step {
    pub splices: Vec<Splice>,
    pub growth: isize,
}

impl Step {
    pub fn new(splices: Vec<Splice>, growth: isize) -> Step {
        Step { splices, growth }
    }
}

pub struct Draft {
    pub document: Document,
    /// The changes of each step, to the text that the step before left.
    pub changes: Vec<Vec<Change>>,
    /// The bytes whose nodes are to be selected.
    pub selection: Option<Range<usize>>,
}

impl Draft {
    pub fn new(document: Document) -> Draft {
        Draft { document, changes: Vec::new(), selection: None }
    }

    pub fn shape(&self) -> Shape<'_> {
        Shape::of(&self.document)
    }

    /// The outermost nodes in the selection.
    pub fn selected(&self) -> Vec<Id> {
        let (shape, range) = (self.shape(), self.selection.clone().unwrap_or_default());
        let is_inside = |&id: &Id| {
            let inner = shape.entries[id].node().map(|node| node.ungrouped().span.range());
            inner.is_some_and(|inner| range.start <= inner.start && inner.end <= range.end)
        };
        shape.topmost((0..shape.entries.len()).filter(is_inside))
    }

    /// Refuses a step that would be read as another number of nodes than was meant.
    pub fn apply(&mut self, Step { splices, growth }: Step) -> Result<(), Refusal> {
        let meant = self.shape().entries.len().checked_add_signed(growth);
        self.splice(splices)?;
        if meant != Some(self.shape().entries.len()) {
            return Err("that would not be read as it was meant here; make this change in the text".into());
        }
        Ok(())
    }

    /// Refuses changes that would not parse.
    pub fn splice(&mut self, mut splices: Vec<Splice>) -> Result<(), Refusal> {
        splices.sort_by_key(|splice| (splice.range.start, splice.range.end));
        let old = &self.document.text;
        let utf16 = Utf16::new(old);
        let mut selection = self.selection.clone().map(|range| shifted(range, &splices));
        let (mut text, mut copied, mut changes) = (String::new(), 0, Vec::new());
        for Splice { range, text: insert, selected } in splices {
            text += old.get(copied..range.start).ok_or("these nodes cannot be changed together")?;
            if selected {
                selection = Some(text.len()..text.len() + insert.len());
            }
            text += &insert;
            copied = range.end;
            changes.push(Change { from: utf16.offset(range.start), to: utf16.offset(range.end), insert });
        }
        let next = Document::new(text + &old[copied..]);
        if let Some(error) = next.syntax_errors.first() {
            return Err(error.message.clone());
        }
        (self.document, self.selection) = (next, selection);
        self.changes.push(changes);
        Ok(())
    }
}

/// Where what remains of a range lies after some splices.
fn shifted(range: Range<usize>, splices: &[Splice]) -> Range<usize> {
    let shift = |offset: usize, before: &dyn Fn(&Splice) -> bool| {
        let earlier = || splices.iter().filter(|splice| before(splice));
        let added: usize = earlier().map(|splice| splice.text.len()).sum();
        offset + added
            - earlier().map(|splice| splice.range.end.min(offset) - splice.range.start).sum::<usize>()
    };
    let start = shift(range.start, &|splice| splice.range.start <= range.start);
    start..shift(range.end, &|splice| splice.range.start < range.end).max(start)
}
