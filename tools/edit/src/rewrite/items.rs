//! Adding declarations and trees, and changing a tree's parameters.

use super::Refusal;
use super::draft::{Splice, Step};
use super::properties::{one_line, set_item};
use crate::document::Document;
use bracetree_compiler::model::Model;
use bracetree_refactor::new_item_name;
use bracetree_syntax::ast::{self, ItemKind};
use bracetree_syntax::keyword::Keyword;
use bracetree_syntax::lexer::is_name;
use bracetree_syntax::print;

/// A port or a parameter, as a form gives it.
#[derive(Debug, serde::Deserialize)]
pub struct Port {
    direction: String,
    name: String,
    #[serde(rename = "type")]
    ty: String,
    default: String,
    optional: bool,
}

/// A node's declaration, as a form gives it. Empty texts are left out.
#[derive(Debug, Default, serde::Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Declaration {
    name: String,
    doc: String,
    ports: Vec<Port>,
    children: String,
    returns: String,
    winds_down: bool,
}

fn identifier(name: &str) -> Result<String, Refusal> {
    let name = name.trim();
    if is_name(name) {
        return Ok(print::name(name));
    }
    Err(format!("`{name}` is not a name: use letters, digits and `_`, and start with a letter"))
}

/// `text` after `lead`, or nothing if it is empty.
fn clause(lead: &str, text: &str) -> Result<String, Refusal> {
    one_line(text).map(|text| if text.is_empty() { String::new() } else { format!("{lead}{text}") })
}

impl Port {
    fn text(&self) -> Result<String, Refusal> {
        let (direction, name) = (one_line(&self.direction)?, identifier(&self.name)?);
        let (ty, default) = (clause(": ", &self.ty)?, clause(" = ", &self.default)?);
        Ok(format!("{direction} {name}{}{ty}{default}", if self.optional { "?" } else { "" }))
    }
}

/// Writes a declaration after the last one, or else before the first tree.
pub fn declare(document: &Document, node: &Declaration, model: &Model) -> Result<Step, Refusal> {
    let mut members = node.ports.iter().map(Port::text).collect::<Result<Vec<_>, _>>()?;
    members.extend(Some(clause("children: ", &node.children)?).filter(|member| !member.is_empty()));
    members.extend(node.winds_down.then(|| Keyword::WindsDown.text().to_owned()));
    let docs: String = node
        .doc
        .split(['\n', '\r'])
        .filter(|line| !line.trim().is_empty())
        .flat_map(|line| ["/// ", line.trim(), "\n"])
        .collect();
    let braces = if members.is_empty() { String::new() } else { format!(" {{ {} }}", members.join(", ")) };
    let text =
        format!("{docs}node {}{braces}{}", new_item_name(model, &node.name)?, clause(" -> ", &node.returns)?);

    let items = &document.syntax.items;
    let last_node = items.iter().rfind(|item| matches!(item.kind, ItemKind::Node(_)));
    let first_tree = items.iter().find(|item| matches!(item.kind, ItemKind::Tree(_)));
    let splice = match (last_node, first_tree) {
        (Some(node), _) => Splice::insert(after(document, node), format!("\n{text}")),
        (None, Some(tree)) => {
            Splice::insert(document.comments_above(tree.span.start as usize), text + "\n\n")
        }
        (None, None) => append(document, &text),
    };
    Ok(Step::new(vec![splice], 0))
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
    let items: Vec<_> = tree.parameters.iter().map(|parameter| parameter.span).collect();
    if index.is_some_and(|index| index >= items.len()) {
        return Err("that parameter is no longer there".into());
    }
    let new = port.map(Port::text).transpose()?;
    Ok(Step::new(set_item(document, tree.name.span, "", tree.parens, &items, index, new), 0))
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
