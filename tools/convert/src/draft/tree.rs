//! The trees and nodes of a draft.

use super::expr::Expr;
use bracetree_compiler::builtin::Builtin;
use bracetree_syntax::ast::{ArmKind, Direction};
use bracetree_syntax::source::Span;
use bracetree_syntax::types::Type;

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
    /// For an assignment or a match, whether its value may meet an unset variable or overflow.
    pub may_fault: bool,
}

#[derive(Clone, Debug)]
pub enum Kind {
    /// A built-in node, under one of its names.
    Builtin(&'static str),
    /// An index into the program's `nodes`.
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
    /// A guard, its node, and perhaps one for when it fails.
    Select(ArmKind),
    /// Its one child is a Sequence. The list is a variable, or the text of its elements.
    For {
        variable: String,
        list: Expr,
        element: Type,
    },
    Condition(Expr),
    Assign(String, Expr),
}

#[derive(Clone, Debug)]
pub struct Argument {
    pub port: String,
    pub value: Expr,
    pub span: Span,
}

impl Node {
    pub fn new(kind: Kind, span: Span, children: Vec<Node>) -> Node {
        let (comments, comments_after, arguments) = Default::default();
        Node { kind, span, label: None, comments, comments_after, arguments, children, may_fault: false }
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
    pub fn edit(&mut self, visit: &mut impl FnMut(&mut Node)) {
        self.children.iter_mut().for_each(|child| child.edit(visit));
        visit(self);
    }

    /// The expression that its kind holds.
    fn value(&self) -> Option<&Expr> {
        match &self.kind {
            Kind::Match(value, _)
            | Kind::Condition(value)
            | Kind::Assign(_, value)
            | Kind::For { list: value, .. } => Some(value),
            Kind::Builtin(_) | Kind::User(_) | Kind::Call { .. } | Kind::If | Kind::Select(_) => None,
        }
    }

    pub fn expressions(&self) -> impl Iterator<Item = &Expr> {
        self.value().into_iter().chain(self.arguments.iter().map(|argument| &argument.value))
    }

    pub fn expressions_mut(&mut self) -> impl Iterator<Item = &mut Expr> {
        let value = match &mut self.kind {
            Kind::Match(value, _)
            | Kind::Condition(value)
            | Kind::Assign(_, value)
            | Kind::For { list: value, .. } => Some(value),
            Kind::Builtin(_) | Kind::User(_) | Kind::Call { .. } | Kind::If | Kind::Select(_) => None,
        };
        value.into_iter().chain(self.arguments.iter_mut().map(|argument| &mut argument.value))
    }

    /// The variables that its own expressions read, apart from its arguments.
    pub fn reads(&self) -> Vec<&str> {
        self.value().map(Expr::variables).unwrap_or_default()
    }

    pub fn assigned(&self) -> Option<&str> {
        if let Kind::Assign(variable, _) | Kind::For { variable, .. } = &self.kind {
            Some(variable)
        } else {
            None
        }
    }

    /// Every variable that it names.
    pub fn variables(&self) -> impl Iterator<Item = &str> {
        let bound = self.arguments.iter().flat_map(|argument| argument.value.variables());
        self.reads().into_iter().chain(self.assigned()).chain(bound)
    }
}

impl Tree {
    /// Its parameters and then its other variables, each once and with its first place.
    pub fn variables(&self) -> Vec<(&str, Span)> {
        let parameters = self.parameters.iter().map(|port| (port.name.as_str(), port.span));
        let used = self.root.descendants().flat_map(|node| node.variables().map(|name| (name, node.span)));
        let mut seen = std::collections::HashSet::new();
        parameters.chain(used).filter(|(name, _)| seen.insert(*name)).collect()
    }
}
