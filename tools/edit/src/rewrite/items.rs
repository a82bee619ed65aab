//! Adding declarations and trees, and changing a constant or a tree's parameters.

use super::Refusal;
use super::declarations::{Declaration, Port};
use super::draft::{Splice, Step};
use super::properties::{expression, set_item};
use crate::document::Document;
use bracetree_compiler::model::Model;
use bracetree_refactor::new_item_name;
use bracetree_syntax::ast::{self, ItemKind};
use bracetree_syntax::source::Span;
use std::mem::discriminant;

/// Writes a declaration after the last of its kind, or else before the first tree.
pub fn declare(document: &Document, declaration: &Declaration, model: &Model) -> Result<Step, Refusal> {
    let text = declaration.text(model, document.indent_unit())?;
    let alone = Document::new(text.clone());
    if let Some(error) = alone.syntax_errors.first() {
        return Err(error.message.clone());
    }
    let [new] = &alone.syntax.items[..] else { return Err("that is more than one declaration".into()) };
    let items = &document.syntax.items;
    let last_alike = items.iter().rfind(|item| discriminant(&item.kind) == discriminant(&new.kind));
    let first_tree = items.iter().find(|item| matches!(item.kind, ItemKind::Tree(_)));
    let splice = match (last_alike, first_tree) {
        (Some(last), _) => Splice::insert(after(document, last), format!("\n{text}")),
        (None, Some(tree)) => {
            Splice::insert(document.comments_above(tree.span.start as usize), text + "\n\n")
        }
        (None, None) => append(document, &text),
    };
    Ok(Step::new(vec![splice], 0))
}

/// Changes the value of a constant that has one in this file.
pub fn set_constant(document: &Document, constant: &str, text: &str) -> Result<Step, Refusal> {
    let old = document.syntax.items.iter().find_map(|item| {
        let ItemKind::Const { name, value, .. } = &item.kind else { return None };
        value.as_ref().filter(|_| name.text == constant)
    });
    let old = old.ok_or("that constant is no longer there")?;
    let new = Some(expression(text)?).filter(|new| !new.is_empty()).ok_or("a constant needs a value")?;
    Ok(Step::new(vec![Splice::replace(old.span.range(), new)], 0))
}

pub fn add_tree(document: &Document, name: &str, model: &Model) -> Result<Step, Refusal> {
    let text = format!("tree {} = Sequence {{\n}}", new_item_name(model, name)?);
    Ok(Step::new(vec![append(document, &text).selected()], 2))
}

/// Changes the parameter at `index`, or adds one; without a `port`, removes it.
pub fn set_parameter(
    document: &Document,
    tree: &ast::TreeDef,
    index: Option<usize>,
    port: Option<&Port>,
) -> Result<Step, Refusal> {
    let gone = "that parameter is no longer there";
    let old = index.map(|index| tree.parameters.get(index).map(|old| old.span).ok_or(gone)).transpose()?;
    let new = port.map(Port::text).transpose()?;
    // A new one goes before the word `children`.
    if let (None, Some(new), Some(word)) = (old, &new, tree.children) {
        return Ok(Step::new(vec![Splice::insert(word.start as usize, format!("{new}, "))], 0));
    }
    Ok(set_in_head(document, tree, old, new))
}

/// Adds or removes the word `children` among a tree's parameters.
pub fn set_children(document: &Document, tree: &ast::TreeDef, takes: bool) -> Step {
    set_in_head(document, tree, tree.children, takes.then(|| "children".to_owned()))
}

fn set_in_head(document: &Document, tree: &ast::TreeDef, old: Option<Span>, new: Option<String>) -> Step {
    let mut items: Vec<_> = tree.parameters.iter().map(|port| port.span).chain(tree.children).collect();
    items.sort_by_key(|span| span.start);
    let index = items.iter().position(|&item| Some(item) == old);
    Step::new(set_item(document, tree.name.span, "", tree.parens, &items, index, new), 0)
}

/// The end of an item, and of any comment beside it.
fn after(document: &Document, item: &ast::Item) -> usize {
    let end = item.span.end as usize;
    if document.ends_line(end) { document.line_end(end) } else { end }
}

fn append(document: &Document, item: &str) -> Splice {
    match document.syntax.items.last() {
        Some(last) => Splice::insert(after(document, last), format!("\n\n{item}")),
        None if document.text.is_empty() => Splice::insert(0, format!("{item}\n")),
        None => Splice::insert(document.text.len(), format!("\n{item}\n")),
    }
}
