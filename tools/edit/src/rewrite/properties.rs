//! Changing what is written on one node: its name, bindings, attributes, formula and arms.

use super::Refusal;
use super::arms;
use super::conditions::opened_for_let;
use super::draft::{Splice, Step};
use super::list::List;
use super::snippet::{Snippet, bare};
use crate::document::{Document, is_comment, lex};
use crate::shape::{self, Id, Shape, Slot};
use bracetree_refactor::layout::has_let;
use bracetree_syntax::ast::{self, Direction, ExprKind, ItemKind, Literal, NodeKind, Subject};
use bracetree_syntax::source::{FileId, Span};
use bracetree_syntax::{parser, print};

/// A change to one node. An empty text removes what it would set.
#[derive(Debug, serde::Deserialize)]
#[serde(tag = "set", rename_all = "camelCase")]
pub enum Property {
    Name {
        text: String,
    },
    Binding {
        port: String,
        arrow: String,
        text: String,
    },
    Label {
        text: String,
    },
    Weight {
        text: String,
    },
    Score {
        text: String,
    },
    Formula {
        text: String,
    },
    /// The pattern of an arm, or of a new one.
    Arm {
        index: Option<usize>,
        text: String,
    },
    /// The word that starts an arm of a `select`, or a new one.
    Guard {
        index: Option<usize>,
        text: String,
    },
    /// Exchanges an arm of a `select` with the one before it.
    Earlier {
        index: usize,
    },
}

/// Text from a field, which must not reach past its place.
pub fn one_line(text: &str) -> Result<&str, Refusal> {
    if text.contains(['\n', '\r']) || lex(text).any(|token| is_comment(&token)) {
        return Err("write comments and line breaks in the text".into());
    }
    Ok(text.trim())
}

pub fn expression(text: &str) -> Result<&str, Refusal> {
    let text = one_line(text)?;
    match parser::parse_expression(FileId::default(), text).diagnostics.first() {
        Some(error) if !text.is_empty() => Err(error.message.clone()),
        _ => Ok(text),
    }
}

pub fn set(document: &Document, shape: &Shape, id: Id, property: &Property) -> Result<Step, Refusal> {
    let node = shape.entries.get(id).and_then(shape::Entry::node).ok_or("that node is no longer there")?;
    let in_operator = !matches!(node.kind, NodeKind::Group(_))
        && matches!(shape.slot_of(id), Some(Slot::Operand(_) | Slot::Chain(..)));
    let attribute = |name, value: &str| {
        let enclosure = match shape.slot_of(id) {
            Some(Slot::Unbraced(_)) if matches!(node.kind, NodeKind::If(_)) => ["{ ", " }"],
            _ if in_operator => ["(", ")"],
            _ => ["", ""],
        };
        set_attribute(document, node, name, value, enclosure)
    };
    let splices = match (property, &node.ungrouped().kind) {
        (Property::Name { text }, NodeKind::Use(used)) => {
            vec![Splice::replace(used.path.span.range(), one_line(text)?)]
        }
        (Property::Binding { port, arrow, text }, NodeKind::Use(used)) => {
            let direction =
                [Direction::In, Direction::Out, Direction::InOut].into_iter().find(|d| d.arrow() == arrow);
            bind(document, used, one_line(port)?, direction.ok_or("that is no arrow")?, expression(text)?)
        }
        (Property::Label { text }, _) if text.is_empty() => attribute("name", ""),
        (Property::Label { .. }, _) if has_let(node) => return Err("a `let` takes no label".into()),
        (Property::Label { text }, _) => {
            let new = print::string(text);
            attribute("name", &new).into_iter().chain(relabelled(document, shape, node, &new)).collect()
        }
        (Property::Weight { text }, _) => attribute("weight", expression(text)?),
        (Property::Score { text }, _) => attribute("score", expression(text)?),
        (Property::Formula { text }, kind) => {
            let range = shape::formula(node, &document.masked).ok_or("this node has no formula")?.range();
            if matches!(kind, NodeKind::For(_) | NodeKind::Match(_)) {
                vec![Splice::replace(range, one_line(text)?)]
            } else {
                let new = Snippet::parse_one(one_line(text)?)?;
                let mut splices = if new.has_let { opened_for_let(document, shape, id)? } else { Vec::new() };
                splices.push(Splice::replace(range, if in_operator { new.as_operand() } else { new.body }));
                return Ok(Step::new(splices, new.size - 1));
            }
        }
        (Property::Arm { index, text }, NodeKind::Match(choice)) => {
            return arms::set_pattern(document, shape, id, choice, *index, one_line(text)?);
        }
        (Property::Guard { index, text }, NodeKind::Select(select)) => {
            return arms::set_guard(document, select, *index, text);
        }
        (Property::Earlier { index }, NodeKind::Select(select)) => arms::raise(document, select, *index)?,
        _ => return Err("this node has no such property".into()),
    };
    Ok(Step::new(splices, 0))
}

/// Gives a node's new label to the rules that name its old one, unless another node has that too.
fn relabelled(document: &Document, shape: &Shape, node: &ast::Node, new: &str) -> Vec<Splice> {
    fn label(node: &ast::Node) -> Option<&str> {
        let value = node.attributes.iter().find(|one| one.name.text == "name")?.value.as_ref()?;
        if let ExprKind::Literal(Literal::String(text)) = &value.kind { Some(text) } else { None }
    }
    let Some(old) = label(node) else { return Vec::new() };
    if shape.entries.iter().filter_map(shape::Entry::node).filter(|other| label(other) == Some(old)).count()
        > 1
    {
        return Vec::new();
    }
    let rules = document
        .syntax
        .items
        .iter()
        .filter_map(|item| if let ItemKind::Rule(rule) = &item.kind { Some(rule) } else { None });
    let subjects = rules.flat_map(|rule| rule.claim.parts().0).flat_map(|subjects| &subjects.names);
    let renamed = |subject: &Subject| match subject {
        Subject::Label(name) => (name.text == old).then(|| Splice::replace(name.span.range(), new)),
        Subject::Path(_) => None,
    };
    subjects.filter_map(renamed).collect()
}

fn bind(document: &Document, used: &ast::Use, port: &str, direction: Direction, value: &str) -> Vec<Splice> {
    let text = format!("{} {} {value}", print::name(port), direction.arrow());
    let items: Vec<_> =
        used.bindings.iter().map(|binding| binding.port.span.to(binding.value.span)).collect();
    let index = used.bindings.iter().position(|binding| binding.port.text == port);
    let new = (!value.is_empty()).then_some(text);
    set_item(document, used.path.span, " ", used.parens, &items, index, new)
}

/// Replaces, adds or removes an item of the list in parentheses after `name`, which come and go with it.
pub fn set_item(
    document: &Document,
    name: Span,
    space: &str,
    parens: Option<Span>,
    items: &[Span],
    index: Option<usize>,
    new: Option<String>,
) -> Vec<Splice> {
    let all = name.end as usize..parens.unwrap_or(name).end as usize;
    let plain = !document.has_comments(all.clone());
    let list = parens.map(|parens| List::with_commas(document, parens, items.iter().copied()));
    match (index, new, list) {
        (Some(index), Some(new), _) => vec![Splice::replace(items[index].range(), new)],
        (Some(_), None, _) if items.len() == 1 && plain => vec![Splice::delete(all)],
        (Some(index), None, Some(list)) => list.remove(index),
        (None, Some(new), Some(list)) if !items.is_empty() || !plain => {
            list.insert(items.len(), &[Snippet::plain(new)])
        }
        (None, Some(new), _) => vec![Splice::replace(all, format!("{space}({new})"))],
        (_, None, _) => Vec::new(),
    }
}

/// `enclosure` goes around a node whose place allows no attributes.
fn set_attribute(
    document: &Document,
    node: &ast::Node,
    name: &str,
    value: &str,
    enclosure: [&str; 2],
) -> Vec<Splice> {
    let text = format!("#[{name} = {value}]");
    match shape::attribute(node, name).map(|attribute| attribute.span.range()) {
        Some(old) if value.is_empty() => {
            let next = document.masked.len() - document.masked[old.end..].trim_start().len();
            vec![Splice::delete(old.start..next)]
        }
        Some(old) => vec![Splice::replace(old, text)],
        None if value.is_empty() => Vec::new(),
        None => {
            let (range, [open, close]) = (bare(document, node).span.range(), enclosure);
            vec![Splice::insert(range.start, format!("{open}{text} ")), Splice::insert(range.end, close)]
        }
    }
}
