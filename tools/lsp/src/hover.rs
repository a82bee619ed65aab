//! The signature and the docs of a symbol.

use super::client::Client;
use super::keywords;
use super::position::range_of;
use super::workspace::Workspace;
use bracetree_compiler::builtin::{BuiltinInfo, BuiltinPort, PortKind};
use bracetree_compiler::model::{Model, Operation, RustType, Symbol, Tree};
use bracetree_project::Analysis;
use bracetree_syntax::types::Type;
use lsp_types::{Hover, HoverContents, TextDocumentPositionParams};
use std::path::Path;

/// A symbol as it is or would be declared, and its docs in Markdown.
pub struct Description {
    pub signature: String,
    pub docs: String,
}

pub fn hover(workspace: &mut Workspace, at: &TextDocumentPositionParams, client: &Client) -> Option<Hover> {
    let cursor = workspace.cursor(at)?;
    let analysis = workspace.programs.analysis_of(&cursor.unit);
    let named = analysis.symbol_at(&cursor).map(|(span, symbol)| (span, describe(&analysis, symbol)));
    let (span, Description { signature, docs }) = named.or_else(|| {
        let (span, docs) = keywords::explain(&analysis, &cursor)?;
        let signature = analysis.checked.sources.text(span).to_owned();
        Some((span, Description { signature, docs: docs.to_owned() }))
    })?;
    Some(Hover {
        contents: HoverContents::Markup(client.markup("hover", "/contentFormat", Some(&signature), &docs)),
        range: Some(range_of(&analysis, span)),
    })
}

pub fn describe(analysis: &Analysis, symbol: Symbol) -> Description {
    let model = analysis.model();
    let (signature, docs) = match symbol {
        Symbol::Declaration(id) => {
            (model.declaration_text(&model.declarations[id]), joined(&model.declarations[id].docs))
        }
        Symbol::Port(id, port) => {
            let port = &model.declarations[id].ports[port];
            (model.port_text(port), joined(&port.docs))
        }
        Symbol::Builtin(builtin) => {
            (builtin_text(builtin.info()), format!("Built in. {}", builtin.info().doc))
        }
        Symbol::BuiltinPort(builtin, port) => {
            let port = &builtin.info().ports[port];
            let unit = if port.kind == PortKind::Time { ", in whole milliseconds" } else { "" };
            let alias = port.alias.map(|alias| format!("\n\nAlso spelled `{alias}`{unit}."));
            (builtin_port_text(port), format!("{}{}", builtin.info().doc, alias.unwrap_or_default()))
        }
        Symbol::Tree(id) => (tree_text(model, &model.trees[id]), joined(&model.trees[id].docs)),
        Symbol::Variable(tree, id) => {
            match (model.trees[tree].parameters.get(id), &model.trees[tree].variables[id]) {
                (Some(parameter), _) => (model.port_text(parameter), joined(&parameter.docs)),
                (None, variable) if variable.ty == Type::Unknown => {
                    (format!("var {}", variable.written_name()), String::new())
                }
                (None, variable) => {
                    (format!("var {}: {}", variable.written_name(), variable.ty), String::new())
                }
            }
        }
        Symbol::Enum(id) => {
            let known = &model.enums[id];
            let variants: Vec<_> = known.variants.iter().map(|variant| variant.name.text.as_str()).collect();
            (format!("enum {} {{ {} }}", known.name.text, variants.join(", ")), joined(&known.docs))
        }
        Symbol::Variant(id, variant) => {
            let variant = &model.enums[id].variants[variant];
            (format!("{}::{}", model.enums[id].name.text, variant.name.text), joined(&variant.docs))
        }
        Symbol::Constant(id) => (model.constants[id].text().trim_end_matches(';').to_owned(), String::new()),
        Symbol::Operation(id) => {
            (operation_text(model, &model.operations[id]), joined(&model.operations[id].docs))
        }
        Symbol::File(file) => {
            let source = &analysis.checked.sources[file];
            let path = source.path().map_or(Path::new(source.name()), |_| analysis.path(file));
            (format!("include {path:?}"), String::new())
        }
    };
    Description { signature, docs }
}

fn joined(docs: &[String]) -> String {
    docs.iter().map(|line| line.strip_prefix(' ').unwrap_or(line)).collect::<Vec<_>>().join("\n")
}

/// A member stands in the declaration of its type.
fn operation_text(model: &Model, operation: &Operation) -> String {
    match model.rust_types.iter().find(|known| operation.owner.as_ref() == Some(&known.ty)) {
        Some(owner) => model.type_text(&RustType { is_open: false, ..owner.clone() }, &[operation]),
        None => operation.text(),
    }
    .replace(", }", " }")
}

fn tree_text(model: &Model, tree: &Tree) -> String {
    let parameters: Vec<_> = tree.parameters.iter().map(|parameter| model.port_text(parameter)).collect();
    let parameters =
        if parameters.is_empty() { String::new() } else { format!("({})", parameters.join(", ")) };
    format!("tree {}{parameters}", tree.path)
}

fn builtin_text(info: &BuiltinInfo) -> String {
    let mut members: Vec<_> = info.ports.iter().map(builtin_port_text).collect();
    let children = Some(info.children).filter(|arity| arity.max != Some(0));
    members.extend(
        bracetree_compiler::model::Declaration { children, ..Default::default() }.other_members_text(),
    );
    let members = if members.is_empty() { String::new() } else { format!(" {{ {} }}", members.join(", ")) };
    format!("node {}{members}", info.names[0])
}

fn builtin_port_text(port: &BuiltinPort) -> String {
    let ty = match port.kind {
        PortKind::Rounds | PortKind::Ticks | PortKind::Threshold => ": integer",
        PortKind::Number => ": number",
        PortKind::Rate => ": f64",
        PortKind::Position => ": i32",
        PortKind::Time => ": Duration",
        PortKind::Flag | PortKind::FlagOutput => ": bool",
        PortKind::Comparable => "",
    };
    let default = port.default.map(|default| format!(" = {default}")).unwrap_or_default();
    format!("{} {}{ty}{default}", port.direction().keyword(), port.name)
}
