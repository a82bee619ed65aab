//! Records to nodes.

use super::graph::{self, Graph};
use super::records::{self, Field, Record};
use super::{BUILTINS, Role, WAIT_TIME, has_name};
use crate::draft::{Argument, Expr, Kind, Node, Nodes, Program, Tree};
use crate::report::{Report, quoted};
use bracetree_compiler::builtin::Builtin;
use bracetree_compiler::model::Model;
use bracetree_syntax::ast::Returns;
use bracetree_syntax::diagnostic::Diagnostic;
use bracetree_syntax::source::{FileId, Source, Span};
use serde_json::Value as Json;

struct Reader<'a> {
    records: &'a [Record<'a>],
    graph: &'a Graph,
    nodes: Nodes,
    declared: &'a Model,
    infer: bool,
    report: &'a mut Report,
}

/// Without `infer`, a control node must be known, and so must a leaf if any node is declared.
pub fn read(file: FileId, source: &Source, declared: &Model, infer: bool, report: &mut Report) -> Program {
    let records = records::parse(file, source, report);
    if report.has_errors() {
        return Program::default();
    }
    if records.is_empty() {
        report.warn(Span::new(file, 0..0), "the graph is empty, so it has no root and there is no tree");
        return Program::default();
    }
    let Some(graph) = &graph::check(&records, report) else { return Program::default() };
    let mut reader =
        Reader { records: &records, graph, nodes: Nodes::new(declared), declared, infer, report };
    let root = reader.node(&records[graph.root]);
    if !infer {
        reader.nodes.announce(
            "unknown nodes are taken as yours, with their ports inferred:",
            |_| true,
            reader.report,
        );
    }
    let (comments, parameters) = Default::default();
    let tree =
        Tree { name: "main".to_owned(), span: root.span, comments, parameters, root, is_called: false };
    Program { nodes: reader.nodes, trees: vec![tree], main: Some(0), ..Program::default() }
}

impl Reader<'_> {
    fn node(&mut self, record: &Record) -> Node {
        let mut children = Vec::new();
        for (position, link) in record.children.iter().enumerate() {
            children.push(match self.graph.positions.get(&link.id) {
                Some(&child) => self.node(&self.records[child]),
                None => self.open_pin(record, position),
            });
        }
        self.assemble(record, children)
    }

    fn open_pin(&mut self, branch: &Record, position: usize) -> Node {
        let key = if position == 0 { "true_child" } else { "false_child" };
        self.report
            .warn(branch.span, format!("{} has no `{key}`, so it succeeds in that case", branch.title()));
        Node::builtin(Builtin::AlwaysSuccess, branch.span, Vec::new())
    }

    // Kept out of `node`, whose frame is on the stack once for each level.
    #[inline(never)]
    fn assemble(&mut self, record: &Record, children: Vec<Node>) -> Node {
        let span = record.span;
        match (record.role, children.len()) {
            (Role::Branch, _) => {
                let condition = self.named(record, Vec::new());
                return Node::new(Kind::If, span, [condition].into_iter().chain(children).collect());
            }
            (Role::Leaf, 1..) => {
                self.report.error(span, format!("{} is a leaf, but has children", record.title()))
            }
            (Role::Decorator, count) if count != 1 => {
                self.report.error(
                    span,
                    format!("{} is a decorator, so it takes 1 child, but has {count}", record.title()),
                );
            }
            _ => {}
        }
        self.named(record, children)
    }

    fn named(&mut self, record: &Record, children: Vec<Node>) -> Node {
        let (name, span) = (record.name.as_str(), record.span);
        let arguments = record.parameters.iter().filter_map(|field| self.argument(field)).collect();
        let mut node = Node { arguments, ..Node::new(Kind::If, span, children) };
        let editors = BUILTINS.iter().find(|(known, _)| *known == name).map(|(_, builtin)| *builtin);
        let ours =
            Builtin::named(name).filter(|builtin| !self.nodes.is_given(name) && suits(*builtin, &node));
        let Some(builtin) = editors.or(ours) else {
            if !self.infer && !self.nodes.is_given(name) && self.nodes.named(name).is_none() {
                self.undeclared(record);
            }
            let returns = if record.role == Role::Branch { Returns::Bool } else { Returns::Status };
            return self.nodes.apply(name, node, returns, self.declared, self.report);
        };
        let is_wait = name == "WaitLeaf";
        node.arguments.retain(|argument| {
            let is_known =
                if is_wait { argument.port == WAIT_TIME } else { has_port(builtin, &argument.port) };
            if !is_known {
                self.report.warn(
                    argument.span,
                    format!("`{name}` has no parameter {}, so that is left out", quoted(&argument.port)),
                );
            }
            is_known
        });
        if is_wait {
            self.wait(record, &mut node);
        }
        Node { kind: Kind::Builtin(builtin.name()), ..node }
    }

    fn undeclared(&mut self, record: &Record) {
        let declared = self.declared.declarations.iter().map(|declaration| declaration.name.text.as_str());
        let near = self.report.nearest(&record.name, BUILTINS.iter().map(|(name, _)| *name).chain(declared));
        let name = quoted(&record.name);
        if matches!(record.role, Role::Composite | Role::Decorator) || !self.declared.declarations.is_empty()
        {
            let error = Diagnostic::error(record.span, format!("unknown node {name}")).suggest(near);
            self.report.push(error.help("declare it in a file for `--nodes`, or pass `--infer`"));
        } else if near.is_some() {
            self.report.push(Diagnostic::warning(record.span, format!("unknown node {name}")).suggest(near));
        }
    }

    fn argument(&mut self, field: &Field) -> Option<Argument> {
        let scalar = |value: &Json| match value {
            Json::String(text) if !text.contains(';') => Some(text.clone()),
            Json::Number(_) | Json::Bool(_) => Some(value.to_string()),
            Json::Null | Json::String(_) | Json::Array(_) | Json::Object(_) => None,
        };
        let value = match serde_json::from_str(field.json) {
            Ok(Json::Null) => return None,
            Ok(Json::Bool(value)) => Expr::Bool(value),
            Ok(Json::String(text)) => Expr::String(text),
            Ok(Json::Number(_)) => Expr::Number(field.json.to_owned()),
            other => {
                let message = format!(
                    "{} is not a number, a bool or a string, so it is passed as text",
                    quoted(&field.key)
                );
                self.report.warn(field.span, message);
                let parts = other
                    .as_ref()
                    .ok()
                    .and_then(|value| value.as_array()?.iter().map(scalar).collect::<Option<Vec<_>>>());
                let whole = || other.as_ref().map_or_else(|_| field.json.to_owned(), ToString::to_string);
                Expr::String(parts.map_or_else(whole, |parts| parts.join(";")))
            }
        };
        Some(Argument { port: field.key.clone(), value, span: field.span })
    }

    /// The editor keeps a count of ticks as a float.
    fn wait(&mut self, record: &Record, node: &mut Node) {
        let Some(argument) = node.arguments.first_mut() else {
            return self
                .report
                .error(record.span, format!("{} is missing its `{WAIT_TIME}`", record.title()));
        };
        let time = if let Expr::Number(text) | Expr::String(text) = &argument.value {
            text.parse::<f64>().ok()
        } else {
            None
        };
        let Some(time) = time else {
            return self.report.error(argument.span, format!("`{WAIT_TIME}` takes a number"));
        };
        let ticks = if time > 0.0 { time.ceil() } else { 0.0 };
        if ticks != time {
            self.report
                .warn(argument.span, format!("a wait is a whole number of ticks, so {time} becomes {ticks}"));
        }
        (argument.port, argument.value) = ("n".to_owned(), Expr::Number(ticks.to_string()));
    }
}

fn has_port(builtin: Builtin, name: &str) -> bool {
    let mut ports = builtin.info().ports.iter().filter(|port| !port.is_addition);
    ports.any(|port| port.name == name || port.alias == Some(name))
}

/// Whether a node is one of our built-ins, and not a game's own that happens to have the name.
fn suits(builtin: Builtin, node: &Node) -> bool {
    let info = builtin.info();
    let required = info.ports.iter().filter(|port| port.default.is_none()).count();
    info.children.allows(node.children.len())
        && has_name(builtin)
        && node.arguments.len() >= required
        && node.arguments.iter().all(|argument| has_port(builtin, &argument.port))
}
