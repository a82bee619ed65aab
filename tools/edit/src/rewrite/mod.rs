//! Turning a gesture on the canvas into the least change to the text.

mod arms;
mod conditions;
mod declarations;
mod draft;
mod fit;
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
use bracetree_syntax::ast::TreeDef;
use draft::{Draft, Splice};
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
    Paste { text: String, to: Target },
    Cut { nodes: Vec<Id> },
    Move { nodes: Vec<Id>, to: Target },
    Wrap { node: Id, text: String },
    Delete { nodes: Vec<Id> },
    Set { node: Id, property: properties::Property },
    SetParameter { tree: Id, index: Option<usize>, port: Option<declarations::Port> },
    SetChildren { tree: Id, takes: bool },
    SetConstant { name: String, text: String },
    Declare { declaration: declarations::Declaration },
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
        Edit::Paste { text, to } => draft.paste(Snippet::parse(text)?, to, model)?,
        Edit::Cut { nodes } => draft.cut(nodes)?,
        Edit::Move { nodes, to } => draft.put(Vec::new(), nodes, to, model)?,
        Edit::Wrap { node, text } => {
            let parent = draft.lift_rating(*node, Snippet::parse_one(text)?)?;
            draft.wrap(*node, parent, model)?;
        }
        Edit::Delete { nodes } => draft.delete(nodes)?,
        Edit::Set { node, property } => {
            let shape = draft.shape();
            let (step, path) =
                (properties::set(&draft.document, &shape, *node, property)?, shape.path(*node));
            draft.apply(step)?;
            if matches!(property, properties::Property::Name { .. }) {
                draft.fit_to_type(*node, model)?;
            }
            draft.select(&path);
        }
        Edit::SetParameter { tree, index, port } => {
            let tree = written_tree(&draft.document, *tree)?;
            draft.apply(items::set_parameter(&draft.document, tree, *index, port.as_ref())?)?;
        }
        Edit::SetChildren { tree, takes } => {
            draft.apply(items::set_children(
                &draft.document,
                written_tree(&draft.document, *tree)?,
                *takes,
            ))?;
        }
        Edit::SetConstant { name, text } => draft.apply(items::set_constant(&draft.document, name, text)?)?,
        Edit::Declare { declaration } => draft.apply(items::declare(&draft.document, declaration, model)?)?,
        Edit::AddTree { name } => draft.apply(items::add_tree(&draft.document, name, model)?)?,
    }
    let selection = draft.selected();
    if matches!(edit, Edit::Insert { .. } | Edit::Paste { .. } | Edit::Move { .. } | Edit::Wrap { .. }) {
        draft.fit_ratings(&selection, model)?;
    }
    if let (Edit::Wrap { .. }, [parent]) = (edit, &selection[..]) {
        draft.fit_children(*parent, model)?;
    }
    Ok(Edited { document: draft.document, changes: draft.changes, selection })
}

fn written_tree(document: &Document, id: Id) -> Result<&TreeDef, Refusal> {
    let Some(Syntax::Tree(tree)) = Shape::of(document).entries.get(id).map(|entry| entry.syntax) else {
        return Err("that tree is no longer there".into());
    };
    Ok(tree)
}

/// Makes edits that were worked out elsewhere. With `select`, the nodes at the first are selected.
pub fn splice(
    document: Document,
    edits: Vec<bracetree_refactor::Edit>,
    select: bool,
) -> Result<Edited, Refusal> {
    let first = edits.iter().position(|edit| !edit.range.is_empty()).filter(|_| select);
    let splices = (edits.into_iter().enumerate()).map(|(index, edit)| Splice {
        range: edit.range,
        text: edit.text,
        selected: Some(index) == first,
    });
    let mut draft = Draft::new(document);
    draft.splice(splices.collect())?;
    Ok(Edited { selection: draft.selected(), document: draft.document, changes: draft.changes })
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
