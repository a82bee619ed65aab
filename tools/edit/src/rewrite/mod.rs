//! Turning a gesture on the canvas into the least change to the text.

mod draft;
mod items;
mod list;
mod properties;
mod separator;
mod snippet;
mod structure;
#[cfg(test)]
mod tests;

use super::document::Document;
use super::shape::{Id, Shape, Syntax};
use bracetree_compiler::model::Model;
use bracetree_refactor::layout::separator_before;
use draft::Draft;
use snippet::Snippet;
use structure::Target;

pub use draft::Change;

/// Why an edit was not made, in the user's terms.
pub type Refusal = String;

/// What the page asks for.
#[derive(Debug, serde::Deserialize)]
#[serde(tag = "do", rename_all = "camelCase")]
pub enum Edit {
    Insert { text: String, to: Target },
    Move { nodes: Vec<Id>, to: Target },
    Wrap { node: Id, text: String },
    Delete { nodes: Vec<Id> },
    Set { node: Id, property: properties::Property },
    SetParameter { tree: Id, index: Option<usize>, port: Option<items::Port> },
    Declare { declaration: items::Declaration },
    AddTree { name: String },
}

/// The result of an edit.
pub struct Edited {
    pub document: Document,
    /// In steps, each to the text that the one before left.
    pub changes: Vec<Vec<Change>>,
    /// The nodes that were added, moved or changed.
    pub selection: Vec<Id>,
}

/// Makes an edit, or none of it. `model` is the check of the same text.
pub fn apply(document: Document, model: &Model, edit: &Edit) -> Result<Edited, Refusal> {
    if !document.syntax_errors.is_empty() {
        return Err("mend the syntax error in the text first".into());
    }
    let mut draft = Draft::new(document);
    match edit {
        Edit::Insert { text, to } => draft.put(Snippet::parse(text)?, &[], to, model)?,
        Edit::Move { nodes, to } => draft.put(Vec::new(), nodes, to, model)?,
        Edit::Wrap { node, text } => draft.wrap(*node, Snippet::parse_one(text)?, model)?,
        Edit::Delete { nodes } => draft.delete(nodes)?,
        Edit::Set { node, property } => {
            let shape = draft.shape();
            let (step, path) =
                (properties::set(&draft.document, &shape, *node, property)?, shape.path(*node));
            draft.apply(step)?;
            draft.select(&path);
        }
        Edit::SetParameter { tree, index, port } => {
            let Some(Syntax::Tree(tree)) = draft.shape().entries.get(*tree).map(|entry| entry.syntax) else {
                return Err("that tree is no longer there".into());
            };
            draft.apply(items::set_parameter(&draft.document, tree, *index, port.as_ref())?)?;
            draft.selection = None;
        }
        Edit::Declare { declaration } => draft.apply(items::declare(&draft.document, declaration, model)?)?,
        Edit::AddTree { name } => draft.apply(items::add_tree(&draft.document, name, model)?)?,
    }
    let (shape, range) = (draft.shape(), draft.selection.clone().unwrap_or_default());
    let is_inside = |&id: &Id| {
        let inner = shape.entries[id].node().map(|node| node.ungrouped().span.range());
        inner.is_some_and(|inner| range.start <= inner.start && inner.end <= range.end)
    };
    let selection = shape.topmost((0..shape.entries.len()).filter(is_inside));
    Ok(Edited { document: draft.document, changes: draft.changes, selection })
}

/// The text of some nodes with their comments, as [`Edit::Insert`] takes it.
pub fn copy(document: &Document, nodes: &[Id]) -> String {
    let shape = Shape::of(document);
    let lifted =
        shape.topmost(nodes.iter().copied()).into_iter().filter_map(|id| Snippet::lift(document, &shape, id));
    let snippets: Vec<_> = lifted.map(|(snippet, _)| snippet).collect();
    let following = snippets.iter().skip(1).map(|next| next.body.as_str()).chain([""]);
    snippets.iter().zip(following).map(|(one, next)| one.lines(separator_before(next, "")) + "\n").collect()
}
