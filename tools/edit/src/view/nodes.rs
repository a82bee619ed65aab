//! What a card and the inspector show of one node.

use super::catalog::{Kind, Template};
use crate::known::capacity;
use crate::shape::{self, Entry, HOLE, Id, Syntax};
use bracetree_compiler::model::{Model, Tree, namespaces};
use bracetree_refactor::layout::has_let;
use bracetree_syntax::ast::{self, ExprKind, Literal, NodeKind};
use bracetree_syntax::source::Span;
use serde::Serialize;
use std::collections::HashMap;

#[derive(Debug, Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Node {
    pub kind: Kind,
    pub title: String,
    pins: Vec<Pin>,
    /// Its whole text and its name, as offsets, if it is in the opened file.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub range: Option<[usize; 4]>,
    /// An index into the palette.
    #[serde(skip_serializing_if = "Option::is_none")]
    template: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    bindings: Option<Vec<Binding>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    formula: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    label: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    weight: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    score: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    parameters: Option<Vec<Parameter>>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    has_arms: bool,
    /// The word that starts each arm of a `select`.
    #[serde(skip_serializing_if = "Option::is_none")]
    guards: Option<Vec<&'static str>>,
    #[serde(skip)]
    pub head: Span,
}

#[derive(Debug, Serialize)]
struct Pin {
    label: String,
    children: Vec<Id>,
    capacity: Option<usize>,
}

#[derive(Debug, Serialize)]
struct Binding {
    port: String,
    /// Empty in the short form.
    arrow: &'static str,
    value: String,
}

#[derive(Debug, Serialize)]
struct Parameter {
    direction: &'static str,
    name: String,
    #[serde(rename = "type")]
    ty: String,
    default: String,
    optional: bool,
}

/// What is needed to describe the nodes of one tree.
pub struct Context<'a> {
    pub text: &'a str,
    pub model: &'a Model,
    pub tree: Option<&'a Tree>,
    pub templates: &'a [Template],
    pub by_name: &'a HashMap<&'a str, usize>,
}

impl Context<'_> {
    /// Source text on one line.
    fn text(&self, span: Span) -> String {
        self.text[span.range()].split('\n').map(str::trim).collect::<Vec<_>>().join(" ")
    }

    pub fn describe(&self, entry: &Entry) -> Node {
        let (mut node, labels) = match entry.syntax {
            Syntax::Tree(tree) => (self.tree_head(tree), Vec::new()),
            Syntax::Node(node) => (self.node(node), self.pin_labels(node)),
        };
        let pin = |(index, pin): (usize, &shape::Pin)| Pin {
            label: labels.get(index).cloned().unwrap_or_default(),
            children: pin.children.clone(),
            capacity: capacity(entry, pin.slot, self.model),
        };
        let is_shown = |pin: &Pin| pin.capacity != Some(0) || !pin.children.is_empty();
        node.pins = entry.pins.iter().enumerate().map(pin).filter(is_shown).collect();
        node
    }

    fn tree_head(&self, tree: &ast::TreeDef) -> Node {
        let parameter = |port: &ast::Port| Parameter {
            direction: port.direction.keyword(),
            name: port.name.text.clone(),
            ty: port.ty.as_ref().map(|ty| ty.text.clone()).unwrap_or_default(),
            default: port.default.as_ref().map(|value| self.text(value.span)).unwrap_or_default(),
            optional: port.optional,
        };
        let title = self.tree.map_or(&tree.name.text, |tree| &tree.path).clone();
        Node {
            kind: Kind::Root,
            template: self.by_name.get(title.as_str()).copied(),
            title,
            parameters: Some(tree.parameters.iter().map(parameter).collect()),
            head: tree.name.span,
            ..Node::default()
        }
    }

    fn node(&self, outer: &ast::Node) -> Node {
        let inner = outer.ungrouped();
        let value = |name| shape::attribute(outer, name)?.value.as_ref();
        let formula = shape::formula(inner, self.text).map(|span| self.text(span));
        let written = formula.clone().unwrap_or_default();
        let base = Node {
            formula,
            label: value("name").map(|label| {
                if let ExprKind::Literal(Literal::String(text)) = &label.kind {
                    text.clone()
                } else {
                    self.text(label.span)
                }
            }),
            weight: value("weight").map(|value| self.text(value.span)),
            score: value("score").map(|value| self.text(value.span)),
            has_arms: matches!(inner.kind, NodeKind::Match(_)),
            guards: if let NodeKind::Select(select) = &inner.kind {
                Some(select.arms.iter().map(|arm| arm.kind.text()).collect())
            } else {
                None
            },
            head: inner.first_token(self.text),
            ..Node::default()
        };
        let (kind, title, form) = match &inner.kind {
            NodeKind::Use(used) => return self.used(used, base),
            NodeKind::Not(_) => (Kind::Decorator, "not".into(), "not"),
            NodeKind::And(_) => (Kind::Control, "and".into(), "Sequence"),
            NodeKind::Or(_) => (Kind::Control, "or".into(), "Fallback"),
            NodeKind::If(_) | NodeKind::BareIf(_) => (Kind::Branch, "if".into(), "if"),
            NodeKind::While(..) => (Kind::Branch, "while".into(), "while"),
            NodeKind::For(_) => (Kind::Branch, format!("for {written}"), "for"),
            NodeKind::Match(_) => (Kind::Branch, format!("match {written}"), "match"),
            NodeKind::Select(_) => (Kind::Branch, "select".into(), "select"),
            NodeKind::Var(_) => (Kind::Data, written, "var"),
            NodeKind::Assign(_) => (Kind::Data, written, "assign"),
            NodeKind::Condition(_) if has_let(inner) => (Kind::Condition, written, "let"),
            NodeKind::Condition(_) => (Kind::Condition, written, "expression"),
            NodeKind::Do(_) => (Kind::Action, "do".into(), ""),
            NodeKind::Group(_) | NodeKind::Error => (Kind::Unknown, "syntax error".into(), ""),
        };
        Node { kind, title, template: self.form(form), ..base }
    }

    fn form(&self, name: &str) -> Option<usize> {
        self.templates.iter().rposition(|template| template.name == name)
    }

    /// Looks the name up, since the model has nothing on unconnected nodes.
    fn used(&self, used: &ast::Use, base: Node) -> Node {
        let title = used.path.text();
        let path = self.tree.map_or("", |tree| &tree.path);
        let mut namespaces = namespaces(path);
        let template =
            namespaces.find_map(|namespace| self.by_name.get(&*format!("{namespace}{title}")).copied());
        let is_variable = base.formula.is_some()
            && self
                .tree
                .is_some_and(|tree| tree.variables.iter().any(|variable| variable.written_name() == title));
        if title == HOLE {
            return Node { kind: Kind::Empty, title: "Drop a node here".into(), formula: None, ..base };
        }
        let is_parent = self.by_name.get(path).is_some_and(|&own| self.templates[own].takes_children);
        if is_parent && used.is_bare() && title == "children" {
            return Node {
                kind: Kind::Control,
                title,
                template: self.form("children"),
                formula: None,
                ..base
            };
        }
        if is_variable && template.is_none_or(|template| !self.templates[template].own) {
            return Node { kind: Kind::Condition, title, template: self.form("expression"), ..base };
        }
        let binding = |binding: &ast::Binding| Binding {
            port: binding.port.text.clone(),
            arrow: binding.arrow.map_or("", |(direction, _)| direction.arrow()),
            value: self.text(binding.value.span),
        };
        Node {
            kind: template.map_or(Kind::Unknown, |template| self.templates[template].kind),
            title,
            template,
            bindings: Some(used.bindings.iter().map(binding).collect()),
            formula: None,
            head: used.path.span,
            ..base
        }
    }

    fn pin_labels(&self, node: &ast::Node) -> Vec<String> {
        match &node.ungrouped().kind {
            NodeKind::If(_) => ["condition", "true", "false"].map(String::from).into(),
            NodeKind::While(..) => ["condition", "body"].map(String::from).into(),
            NodeKind::Match(choice) => choice.arms.iter().map(|arm| self.text(arm.pattern.span)).collect(),
            NodeKind::Select(select) => (select.arms.iter())
                .flat_map(
                    |arm| if arm.kind.has_guard() { vec![arm.kind.text(), "run"] } else { vec!["otherwise"] },
                )
                .map(String::from)
                .collect(),
            NodeKind::Use(_)
            | NodeKind::Not(_)
            | NodeKind::And(_)
            | NodeKind::Or(_)
            | NodeKind::Group(_)
            | NodeKind::BareIf(_)
            | NodeKind::For(_)
            | NodeKind::Var(_)
            | NodeKind::Assign(_)
            | NodeKind::Condition(_)
            | NodeKind::Do(_)
            | NodeKind::Error => Vec::new(),
        }
    }
}
