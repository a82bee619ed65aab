//! A program as another tool's file gives it, and the stages that complete it as `.btc`.
//!
//! Those files leave out what `.btc` must say. `calls` connects each subtree to its callers,
//! `directions` decides which ports write, `parameters` gives each tree its header, `typing` finds
//! the types, and `emit` writes the text. The checker then has the last word.

mod budget;
mod calls;
mod directions;
mod emit;
mod expression;
mod names;
mod nodes;
mod parameters;
mod sets;
mod typing;

use super::report::Report;
use bracetree_compiler::builtin::Builtin;
use bracetree_compiler::check::{self, Input, Options};
use bracetree_compiler::model::Model;
use bracetree_syntax::ast::{Direction, Operator};
use bracetree_syntax::diagnostic::Diagnostic;
use bracetree_syntax::files::Disk;
use bracetree_syntax::print;
use bracetree_syntax::source::{Source, Span};
use bracetree_syntax::types::Type;

pub use nodes::{Declaration, Nodes, Origin};

/// Marks a variable of the root tree, from any subtree.
pub const GLOBAL: char = '@';
const TEMPORARY: &str = "_\0";

#[derive(Default)]
pub struct Program {
    /// The comments that open the file.
    pub header: Vec<String>,
    pub nodes: Nodes,
    pub trees: Vec<Tree>,
    pub main: Option<usize>,
    /// The comments that no item follows.
    pub footer: Vec<String>,
}

#[derive(Clone, Debug)]
pub struct Port {
    pub name: String,
    pub span: Span,
    pub docs: Vec<String>,
    /// Unknown until it is inferred.
    pub direction: Option<Direction>,
    pub ty: Type,
    pub optional: bool,
    pub default: Option<Expr>,
    /// Whether its uses decide its type.
    pub inferred: bool,
}

impl Port {
    pub fn inferred(name: &str, span: Span) -> Port {
        let (name, docs, ty) = (name.to_owned(), Vec::new(), Type::Unknown);
        Port { name, span, docs, direction: None, ty, optional: false, default: None, inferred: true }
    }
}

pub struct Tree {
    pub name: String,
    pub span: Span,
    pub comments: Vec<String>,
    /// At first only those that a model gives.
    pub parameters: Vec<Port>,
    pub root: Node,
    pub is_called: bool,
}

#[derive(Clone, Debug)]
pub struct Node {
    pub kind: Kind,
    pub span: Span,
    pub label: Option<String>,
    pub comments: Vec<String>,
    /// The comments that follow it, when no sibling does.
    pub comments_after: Vec<String>,
    pub arguments: Vec<Argument>,
    pub children: Vec<Node>,
}

#[derive(Clone, Debug)]
pub enum Kind {
    /// A built-in node, under one of its names.
    Builtin(&'static str),
    /// An index into [`Nodes`].
    User(usize),
    /// A subtree. One that `shares` sees the caller's variables under their own names.
    Call {
        tree: usize,
        shares: bool,
    },
    /// A condition and one or two branches.
    If,
    /// A child for each literal, and one for any other value.
    Match(Expr, Vec<Expr>),
    Condition(Expr),
    Assign(String, Expr),
}

#[derive(Clone, Debug)]
pub struct Argument {
    pub port: String,
    pub value: Expr,
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Expr {
    /// An attribute's text, which has whatever type its place wants.
    Text(String),
    /// A string in quotes.
    String(String),
    Number(String),
    Bool(bool),
    Variable(String),
    /// `.btc` text from the user's own declarations.
    Written(String),
    Not(Box<Expr>),
    Negate(Box<Expr>),
    Binary(Operator, Box<Expr>, Box<Expr>),
}

impl Expr {
    pub fn binary(operator: Operator, left: Expr, right: Expr) -> Expr {
        Expr::Binary(operator, Box::new(left), Box::new(right))
    }

    pub fn negated(self) -> Expr {
        match self {
            Expr::Not(inner) => *inner,
            other => Expr::Not(Box::new(other)),
        }
    }

    pub fn is_blank(&self) -> bool {
        matches!(self, Expr::Text(text) if text.is_empty())
    }

    pub fn variable(&self) -> Option<&str> {
        if let Expr::Variable(name) = self { Some(name) } else { None }
    }

    /// Each variable that it reads, from left to right.
    pub fn variables(&self) -> Vec<&str> {
        let (mut found, mut pending) = (Vec::new(), vec![self]);
        while let Some(expr) = pending.pop() {
            match expr {
                Expr::Not(inner) | Expr::Negate(inner) => pending.push(inner),
                Expr::Binary(_, left, right) => pending.extend([&**right, left]),
                other => found.extend(other.variable()),
            }
        }
        found
    }

    fn rename(&mut self, rename: &impl Fn(&mut String)) {
        match self {
            Expr::Variable(name) => rename(name),
            Expr::Not(inner) | Expr::Negate(inner) => inner.rename(rename),
            Expr::Binary(_, left, right) => [left, right].into_iter().for_each(|side| side.rename(rename)),
            _ => {}
        }
    }
}

impl Node {
    pub fn new(kind: Kind, span: Span, children: Vec<Node>) -> Node {
        let (comments, comments_after, arguments) = Default::default();
        Node { kind, span, label: None, comments, comments_after, arguments, children }
    }

    pub fn builtin(builtin: Builtin, span: Span, children: Vec<Node>) -> Node {
        Node::new(Kind::Builtin(builtin.name()), span, children)
    }

    pub fn condition(condition: Expr, span: Span) -> Node {
        Node::new(Kind::Condition(condition), span, Vec::new())
    }

    pub fn assign(variable: &str, value: Expr, span: Span) -> Node {
        Node::new(Kind::Assign(variable.to_owned(), value), span, Vec::new())
    }

    /// The nodes one after another: a Sequence, unless there is exactly one.
    pub fn series(mut nodes: Vec<Node>, span: Span) -> Node {
        if nodes.len() == 1 { nodes.remove(0) } else { Node::builtin(Builtin::Sequence, span, nodes) }
    }

    #[must_use]
    pub fn bind(mut self, port: &str, value: Expr) -> Node {
        self.arguments.push(Argument { port: port.to_owned(), value, span: self.span });
        self
    }

    pub fn is(&self, builtin: Builtin) -> bool {
        matches!(self.kind, Kind::Builtin(name) if Builtin::named(name) == Some(builtin))
    }

    /// This node and all beneath it, parents first.
    pub fn descendants(&self) -> impl Iterator<Item = &Node> {
        let mut pending = vec![self];
        std::iter::from_fn(move || {
            let node = pending.pop()?;
            pending.extend(node.children.iter().rev());
            Some(node)
        })
    }

    /// Visits this node and all beneath it, children first.
    fn edit(&mut self, visit: &mut impl FnMut(&mut Node)) {
        self.children.iter_mut().for_each(|child| child.edit(visit));
        visit(self);
    }

    /// The variables that its own expressions read, apart from its arguments.
    fn reads(&self) -> Vec<&str> {
        match &self.kind {
            Kind::Match(value, _) | Kind::Condition(value) | Kind::Assign(_, value) => value.variables(),
            _ => Vec::new(),
        }
    }

    fn assigned(&self) -> Option<&str> {
        if let Kind::Assign(variable, _) = &self.kind { Some(variable) } else { None }
    }

    /// Every variable that it names.
    fn variables(&self) -> impl Iterator<Item = &str> {
        let bound = self.arguments.iter().flat_map(|argument| argument.value.variables());
        self.reads().into_iter().chain(self.assigned()).chain(bound)
    }
}

impl Tree {
    /// Its parameters and then its other variables, each once and with its first place.
    fn variables(&self) -> Vec<(&str, Span)> {
        let parameters = self.parameters.iter().map(|port| (port.name.as_str(), port.span));
        let used = self.root.descendants().flat_map(|node| node.variables().map(|name| (name, node.span)));
        let mut seen = std::collections::HashSet::new();
        parameters.chain(used).filter(|(name, _)| seen.insert(*name)).collect()
    }
}

/// Completes a program and writes it. `declared` has the enums and constants of the user's own declarations.
pub fn finish(mut program: Program, declared: &Model, report: &mut Report) -> Option<String> {
    if report.has_errors() {
        return None;
    }
    let callees_first = calls::connect(&mut program, report)?;
    directions::infer(&mut program, &callees_first, report);
    parameters::settle(&mut program, &callees_first, report);
    let types = typing::infer(&mut program, report);
    let emitted = emit::program(&program, &types, declared, report);
    let source = Source::new("", emitted.text.as_str());
    let checked = check::check(vec![Input::file(source)], &mut Disk, Options::default());
    for error in checked.diagnostics.into_iter().filter(Diagnostic::is_error) {
        let mut moved = Diagnostic::error(emitted.origin(error.span), error.message);
        moved.help = error.help;
        report.push(moved);
    }
    if report.has_errors() {
        return None;
    }
    let formatted = print::format(&emitted.text);
    formatted.map_err(|errors| errors.into_iter().for_each(|e| report.error(Span::default(), e.message))).ok()
}

/// A name for a variable of the translation's own. No file can name it, and no subtree shares it.
pub fn temporary(purpose: &str, number: usize) -> String {
    format!("{TEMPORARY}{purpose}_{number}")
}
