//! `<TreeNodesModel>`: the ports of nodes and of subtrees.

use super::cpp_types;
use super::document::{Element, unindent};
use super::vocabulary::port_value;
use crate::draft::{Declaration, Expr, Origin, Port};
use crate::report::{Report, quoted};
use bracetree_syntax::ast::{Arity, Direction, Returns};
use bracetree_syntax::types::Type;
use std::collections::HashSet;

/// One entry of a model, as a declaration.
pub fn entry(element: &Element, report: &mut Report) -> Option<Declaration> {
    let (children, returns) = match element.name.as_str() {
        "Action" | "SubTree" | "SubTreePlus" | "Subtree" => (None, Returns::Status),
        "Condition" => (None, Returns::Bool),
        "Decorator" => (Some(Arity { min: 1, max: Some(1) }), Returns::Status),
        "Control" => (Some(Arity { min: 1, max: None }), Returns::Status),
        _ => {
            report.warn(element.span, format!("{} is not a kind of node, and is left out", element.tag()));
            return None;
        }
    };
    let Some(name) = element.value("ID") else {
        report.error(element.span, format!("{} needs an `ID`", element.tag()));
        return None;
    };
    let mut declaration =
        Declaration { children, returns, ..Declaration::new(name, element.span, Origin::Model) };
    for inner in element.descendants() {
        declaration.comments.extend(inner.comments.iter().chain(&inner.last_comments).cloned());
    }
    declaration.docs.extend(description(element));
    let mut ports = Vec::new();
    // The oldest files give each port as an attribute, with its default. `editable` is Groot's own.
    for attribute in
        element.attributes.iter().filter(|known| !matches!(known.name.as_str(), "ID" | "editable"))
    {
        ports.push(Port {
            default: default(&attribute.name, &attribute.value),
            ..Port::inferred(&attribute.name, attribute.span)
        });
    }
    for child in &element.children {
        let direction = match child.name.as_str() {
            "input_port" | "Parameter" => Direction::In,
            "output_port" => Direction::Out,
            "inout_port" | "bidirectional_port" => Direction::InOut,
            "description" | "MetadataFields" => {
                declaration.docs.extend(description(child));
                let fields = child.children.iter().flat_map(|field| &field.attributes);
                declaration.docs.extend(fields.map(|field| format!("{}: {}", field.name, field.value)));
                continue;
            }
            _ => {
                report.warn(child.span, format!("{} is not a kind of port, and is left out", child.tag()));
                continue;
            }
        };
        ports.extend(port(child, direction, report));
    }
    let mut seen = HashSet::new();
    for port in ports {
        if seen.insert(port.name.clone()) {
            declaration.ports.push(port);
        } else {
            report.warn(port.span, format!("the port {} is repeated; the first is kept", quoted(&port.name)));
        }
    }
    Some(declaration)
}

/// Whether two entries describe one node.
pub fn agree(first: &Declaration, second: &Declaration) -> bool {
    let same = |(a, b): (&Port, &Port)| a.name == b.name && a.direction == b.direction && a.ty == b.ty;
    first.children == second.children
        && first.ports.len() == second.ports.len()
        && first.ports.iter().zip(&second.ports).all(same)
}

fn description(element: &Element) -> Option<String> {
    Some(unindent(&element.text)).filter(|text| !text.is_empty())
}

fn default(port: &str, text: &str) -> Option<Expr> {
    // Models that people write put a string's default in quotes.
    match text.strip_prefix('"').and_then(|text| text.strip_suffix('"')) {
        Some(inner) => Some(Expr::Text(inner.to_owned())),
        None => (!text.is_empty()).then(|| port_value(port, text)),
    }
}

fn port(element: &Element, direction: Direction, report: &mut Report) -> Option<Port> {
    let Some(name) = element.value("name").or(element.value("label")) else {
        report.error(element.span, format!("{} needs a `name`", element.tag()));
        return None;
    };
    let written = element.attribute("type").filter(|ty| !cpp_types::is_any(&ty.value));
    let ty = written.and_then(|ty| {
        let rust = cpp_types::to_rust(&ty.value);
        if rust.is_none() {
            let message =
                format!("{} has no Rust twin, so the port is left without a type", quoted(&ty.value));
            report.warn(ty.span, message);
        }
        rust
    });
    Some(Port {
        docs: description(element).into_iter().chain(element.value("description").map(unindent)).collect(),
        direction: Some(direction),
        ty: ty.unwrap_or(Type::Unknown),
        default: element.value("default").and_then(|text| default(name, text)),
        inferred: element.attribute("type").is_none(),
        ..Port::inferred(name, element.span)
    })
}
