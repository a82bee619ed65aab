//! The user's nodes: taken from `--nodes` or from the file's own model, or inferred from their uses.

use super::budget::Budget;
use super::{Argument, Expr, Kind, Node, Port};
use crate::report::{Report, quoted};
use bracetree_compiler::model::{self, Model};
use bracetree_syntax::ast::{Arity, Direction, Returns};
use bracetree_syntax::source::Span;
use bracetree_syntax::types::Type;
use std::collections::{HashMap, HashSet};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    /// The user's own declarations, which are copied as they are.
    Given,
    /// A model in the file.
    Model,
    Inferred,
}

#[derive(Clone, Debug)]
pub struct Declaration {
    pub name: String,
    pub span: Span,
    pub origin: Origin,
    /// Whether it is given by an XML model, whose nodes are called even when an input is unset.
    pub is_modelled: bool,
    pub comments: Vec<String>,
    pub docs: Vec<String>,
    pub ports: Vec<Port>,
    pub children: Option<Arity>,
    pub returns: Returns,
    /// The `E` of a `Result`.
    pub error: Option<Type>,
    /// Its `state` and `memory`, as written.
    pub storage: Vec<String>,
}

impl Declaration {
    pub fn new(name: &str, span: Span, origin: Origin) -> Declaration {
        let (comments, docs, ports, storage) = Default::default();
        let (name, returns) = (name.to_owned(), Returns::Status);
        Declaration {
            name,
            span,
            origin,
            is_modelled: false,
            comments,
            docs,
            ports,
            children: None,
            returns,
            error: None,
            storage,
        }
    }

    fn given(given: &model::Declaration, declared: &Model, span: Span) -> Declaration {
        let written = |value| Expr::Written(declared.expression_text(&model::Tree::default(), value));
        let ports = given.ports.iter().map(|port| Port {
            docs: port.docs.clone(),
            direction: Some(port.direction),
            ty: port.ty.clone(),
            optional: port.optional,
            default: port.default.as_ref().map(written),
            inferred: false,
            ..Port::inferred(&port.name.text, span)
        });
        Declaration {
            docs: given.docs.clone(),
            ports: ports.collect(),
            children: given.children,
            returns: given.returns,
            error: given.error.clone(),
            storage: model::Declaration { children: None, ..given.clone() }.other_members_text(),
            ..Declaration::new(&given.name.text, span, Origin::Given)
        }
    }
}

#[derive(Default)]
pub struct Nodes {
    pub all: Vec<Declaration>,
    by_name: HashMap<String, usize>,
    ports: Vec<HashMap<String, usize>>,
    /// For each node, the ports that are bound to a variable unless a use says otherwise.
    default_bindings: Vec<Vec<(String, Expr)>>,
    /// The index of each of the user's own declarations.
    given: HashMap<String, usize>,
    budget: Budget,
}

impl Nodes {
    pub fn new(declared: &Model) -> Nodes {
        let names = declared.declarations.iter().map(|declaration| declaration.name.text.clone());
        Nodes { given: names.zip(0..).collect(), ..Nodes::default() }
    }

    pub fn is_given(&self, name: &str) -> bool {
        self.given.contains_key(name)
    }

    pub fn named(&self, name: &str) -> Option<&Declaration> {
        self.by_name.get(name).map(|&id| &self.all[id])
    }

    pub fn add(&mut self, mut declaration: Declaration) -> usize {
        self.by_name.insert(declaration.name.clone(), self.all.len());
        self.ports.push(declaration.ports.iter().map(|port| port.name.clone()).zip(0..).collect());
        let bindings = declaration.ports.iter_mut().filter_map(|port| {
            Some((port.name.clone(), port.default.take_if(|default| default.variable().is_some())?))
        });
        self.default_bindings.push(bindings.collect());
        self.all.push(declaration);
        self.all.len() - 1
    }

    pub fn port_index(&self, node: usize, port: &str) -> usize {
        self.ports[node][port]
    }

    pub fn port(&self, node: usize, port: &str) -> &Port {
        &self.all[node].ports[self.port_index(node, port)]
    }

    /// Makes `node` a use of the node `name`, which is declared or widened to allow it.
    ///
    /// `returns` is what this use says of its result.
    pub fn apply(
        &mut self,
        name: &str,
        mut node: Node,
        returns: Returns,
        declared: &Model,
        report: &mut Report,
    ) -> Node {
        let count = node.children.len();
        let id = match (self.by_name.get(name), self.given.get(name)) {
            (Some(&id), _) => id,
            (None, Some(&given)) => {
                self.add(Declaration::given(&declared.declarations[given], declared, node.span))
            }
            (None, None) => {
                let children = (count > 0).then_some(Arity { min: 1, max: Some(1) });
                self.add(Declaration {
                    children,
                    returns,
                    ..Declaration::new(name, node.span, Origin::Inferred)
                })
            }
        };
        let declaration = &mut self.all[id];
        if declaration.origin == Origin::Inferred {
            if declaration.returns != returns {
                declaration.returns = Returns::Status;
            }
            if declaration.children.map_or(count > 0, |arity| !arity.allows(count)) {
                let min = declaration.children.map_or(0, |arity| arity.min.min(count));
                declaration.children = Some(Arity { min, max: None });
            }
        }
        for Argument { port, span, .. } in &node.arguments {
            if self.ports[id].contains_key(port) {
                continue;
            }
            if declaration.origin != Origin::Inferred {
                let message = format!("the declaration of {} has no port {}", quoted(name), quoted(port));
                report.warn_with(
                    *span,
                    message,
                    "the port is added to it, with its direction and type inferred",
                );
            }
            self.ports[id].insert(port.clone(), declaration.ports.len());
            declaration.ports.push(Port::inferred(port, *span));
        }
        let bound: HashSet<_> = node.arguments.iter().map(|argument| argument.port.clone()).collect();
        for (port, variable) in self.default_bindings[id].iter().filter(|(port, _)| !bound.contains(port)) {
            if !self.budget.bind(&mut node, port, Some(variable), report) {
                break;
            }
        }
        Node { kind: Kind::User(id), ..node }
    }

    /// Names the inferred nodes that `is_notable` picks, after `lead`.
    pub fn announce(&self, lead: &str, is_notable: fn(&Declaration) -> bool, report: &mut Report) {
        const MOST: usize = 40;
        let mut inferred: Vec<_> =
            self.all.iter().filter(|node| node.origin == Origin::Inferred && is_notable(node)).collect();
        inferred.sort_by_key(|node| node.span);
        let mut names: Vec<_> = inferred.iter().take(MOST).map(|node| quoted(&node.name)).collect();
        if inferred.len() > MOST {
            names.push(format!("and {} more", inferred.len() - MOST));
        }
        if let Some(first) = inferred.first() {
            let help =
                "check the declarations that `bt convert` writes, or give the real ones with `--nodes FILE`";
            report.warn_with(first.span, format!("{lead} {}", names.join(", ")), help);
        }
    }

    /// Warns of what a file of declarations alone cannot hand on to the trees that use it.
    pub fn warn_of_default_bindings(&self, report: &mut Report) {
        for (id, bindings) in self.default_bindings.iter().enumerate() {
            for (port, _) in bindings {
                let message = "a port cannot have a variable as its default, so this default is left out";
                report.warn_with(self.port(id, port).span, message, "bind the port in each use of the node");
            }
        }
    }

    /// Turns the `inout` ports of nodes with children, which the language refuses, into inputs.
    pub fn limit_controls(&mut self, report: &mut Report) {
        let controls = self.all.iter_mut().filter(|declaration| declaration.children.is_some());
        for port in controls.flat_map(|declaration| &mut declaration.ports) {
            if port.direction == Some(Direction::InOut) {
                let message = "a node with children cannot have an `inout` port, so this one is only read";
                report.warn_with(port.span, message, "give the node an `out` port for what it writes");
                port.direction = Some(Direction::In);
            }
        }
    }
}
