//! The checked, typed model of a program: names resolved, types known, sugar reduced to a few kinds.
//!
//! A model is built even for a program with mistakes. It then holds `Error` nodes and `Unknown`
//! types, and must not be lowered.

use crate::builtin::Builtin;
use bracetree_syntax::ast::{Arity, Direction, Name, Operator, Returns};
use bracetree_syntax::source::{FileId, Span};
use bracetree_syntax::types::{Type, Value};
use std::collections::HashMap;

/// An index into [`Model::trees`].
pub type TreeId = usize;
/// An index into [`Model::declarations`].
pub type DeclarationId = usize;
/// An index into [`Tree::variables`].
pub type VariableId = usize;
/// An index into [`Tree::nodes`].
pub type NodeIndex = usize;

/// A whole program.
#[derive(Clone, Debug, Default)]
pub struct Model {
    /// The trait line.
    pub api: Api,
    /// The declared enums.
    pub enums: Vec<Enum>,
    /// The declared constants.
    pub constants: Vec<Constant>,
    /// The declared nodes, and then the inferred ones.
    pub declarations: Vec<Declaration>,
    /// The trees, once for each namespace that their file is included in.
    pub trees: Vec<Tree>,
    /// Where each type was first written.
    pub written_types: HashMap<Type, Span>,
    /// Each place where a type is taken for `core`'s `Duration`, which only rustc can confirm.
    pub written_durations: Vec<WrittenDuration>,
    /// Each name written in the program and what it stands for, definitions included.
    pub references: Vec<(Span, Symbol)>,
}

/// A path that ends in `Duration`.
#[derive(Clone, Debug)]
pub struct WrittenDuration {
    /// The path.
    pub span: Span,
    /// The `Vec` or the like that holds it. That reaches Rust as written, so only a `for` depends on its element.
    pub list: Option<Type>,
}

/// The trait that the environment implements.
#[derive(Clone, Debug, Default)]
pub struct Api {
    /// The name on the trait line, if there is one.
    pub name: Option<Name>,
    /// For `use trait`, the whole path.
    pub reused: Option<bracetree_syntax::ast::Path>,
    /// The Rust tokens of the supertraits.
    pub supertraits: Option<Span>,
    /// The Rust tokens of its visibility.
    pub visibility: Option<Span>,
    /// Its doc comments.
    pub docs: Vec<String>,
    /// The options of `#[dynamic]`, if it has that attribute.
    pub dynamic: Option<Vec<Name>>,
}

impl Api {
    /// The trait's name.
    pub fn trait_name(&self) -> &str {
        self.name.as_ref().map_or("Nodes", |name| &name.text)
    }
}

/// A declared enum.
#[derive(Clone, Debug)]
pub struct Enum {
    /// Its name.
    pub name: Name,
    /// Its doc comments.
    pub docs: Vec<String>,
    /// Its variants.
    pub variants: Vec<bracetree_syntax::ast::Variant>,
    /// The derives written on it.
    pub derives: Vec<bracetree_syntax::ast::Path>,
}

/// A declared Rust constant.
#[derive(Clone, Debug)]
pub struct Constant {
    /// Its name.
    pub name: Name,
    /// Its type.
    pub ty: Type,
}

/// A user's node.
#[derive(Clone, Debug, Default)]
pub struct Declaration {
    /// Its name.
    pub name: Name,
    /// Its doc comments.
    pub docs: Vec<String>,
    /// Its ports.
    pub ports: Vec<Port>,
    /// The type of its `state`.
    pub state: Option<Type>,
    /// The type of its `memory`.
    pub memory: Option<Type>,
    /// How many children it takes, if it is a control node.
    pub children: Option<Arity>,
    /// What its method returns.
    pub returns: Returns,
    /// Whether it was inferred from its uses and not written.
    pub inferred: bool,
    /// Whether a syntax error may have hidden part of it.
    pub damaged: bool,
}

impl Declaration {
    /// Whether its method takes a `Ports` struct.
    pub fn takes_ports(&self) -> bool {
        !self.ports.is_empty() || self.state.is_some() || self.memory.is_some()
    }
}

/// A node's port or a tree's parameter.
#[derive(Clone, Debug)]
pub struct Port {
    /// Its name.
    pub name: Name,
    /// Its doc comments.
    pub docs: Vec<String>,
    /// Its direction.
    pub direction: Direction,
    /// Its type.
    pub ty: Type,
    /// Whether it is marked `?`.
    pub optional: bool,
    /// Its default: a value or a constant.
    pub default: Option<Expr>,
}

impl Port {
    /// Whether every use must bind it.
    pub fn is_required(&self) -> bool {
        self.direction != Direction::Out && !self.optional && self.default.is_none()
    }
}

/// A tree.
#[derive(Clone, Debug, Default)]
pub struct Tree {
    /// Its name as written.
    pub name: Name,
    /// Its name with its namespaces, such as `red::main`.
    pub path: String,
    /// Its doc comments.
    pub docs: Vec<String>,
    /// Whether it gets a Rust type: it is `pub`, or named `main`.
    pub exported: bool,
    /// The derives on it and on the includes that lead to it.
    pub derives: Vec<bracetree_syntax::ast::Path>,
    /// Its parameters. Parameter `i` is variable `i`.
    pub parameters: Vec<Port>,
    /// Its parameters, and then its other variables.
    pub variables: Vec<Variable>,
    /// Its nodes, parents before children. The root is first.
    pub nodes: Vec<Node>,
    /// Whether it or a subtree has a timed node.
    pub needs_clock: bool,
    /// Whether it or a subtree has a random node.
    pub needs_random: bool,
}

/// The namespaces that a path such as `red::main` or `red::` lies in, innermost first: `red::`, then the empty one.
pub fn namespaces(path: &str) -> impl Iterator<Item = &str> {
    let ends = (2..=path.len()).rev().filter(|&end| path.as_bytes()[..end].ends_with(b"::"));
    ends.chain([0]).map(|end| &path[..end])
}

/// A variable of a tree.
#[derive(Clone, Debug)]
pub struct Variable {
    /// Its name, where it is declared or else first written.
    pub name: Name,
    /// Its type.
    pub ty: Type,
    /// The value or constant that it holds from the start.
    pub initial: Option<Expr>,
}

/// A node of a tree. Its expressions are boxed, since the size of this decides how fast a large tree loads.
#[derive(Clone, Debug)]
pub struct Node {
    /// What it does.
    pub kind: NodeKind,
    /// Its children. An `if` has its condition and one or two branches; a `while` its condition and body.
    pub children: Vec<NodeIndex>,
    /// The ports or parameters that it binds, in the order written.
    pub arguments: Vec<Argument>,
    /// Its `#[name = ...]`.
    pub label: Option<String>,
    /// Its `#[weight = ...]` or `#[score = ...]`.
    pub rating: Option<Box<Expr>>,
    /// Its whole text.
    pub span: Span,
    /// Its name or its first token.
    pub head: Span,
    /// Its id when this tree is the root: its place in preorder, with subtrees expanded.
    pub id: u32,
    /// How many ids it covers: its own and those of everything beneath it.
    pub size: u32,
}

impl Node {
    /// What is bound to a port.
    pub fn argument(&self, port: usize) -> Option<&Expr> {
        self.arguments.iter().find(|argument| argument.port == port).map(|argument| &argument.value)
    }
}

/// The kinds of [`Node`].
#[derive(Clone, Debug)]
pub enum NodeKind {
    /// A user's node.
    Declared(DeclarationId),
    /// A built-in node, or the sugar for one. It has an argument for every port with a default.
    Builtin(Builtin),
    /// A call of a subtree.
    Call(TreeId),
    /// `if`
    If,
    /// `while`
    While,
    /// `for`, with its variable and its list.
    For(VariableId, Box<Expr>),
    /// `match`, with the values of each arm. An arm with none matches anything.
    Match(Box<Expr>, Vec<Vec<Expr>>),
    /// An expression as a condition.
    Condition(Box<Expr>),
    /// An assignment. `x += 1` is `x = x + 1`.
    Assign(VariableId, Box<Expr>),
    /// A leaf written in Rust.
    Do(bracetree_syntax::ast::Do),
    /// A node that could not be read or resolved.
    Error,
}

/// A bound port or parameter.
#[derive(Clone, Debug)]
pub struct Argument {
    /// The index of the port or parameter.
    pub port: usize,
    /// What is bound: a variable, unless the port is an input.
    pub value: Expr,
}

/// A typed expression.
#[derive(Clone, Debug)]
pub struct Expr {
    /// What it is.
    pub kind: ExprKind,
    /// Its type.
    pub ty: Type,
    /// Its place.
    pub span: Span,
}

/// The kinds of [`Expr`].
#[derive(Clone, Debug)]
pub enum ExprKind {
    /// A literal.
    Value(Value),
    /// A variable.
    Variable(VariableId),
    /// An index into [`Model::constants`].
    Constant(usize),
    /// `!a`
    Not(Box<Expr>),
    /// `-a`
    Negate(Box<Expr>),
    /// `a + b`. Both sides have one type, except that a `Duration` is scaled by a `u32` on its right.
    Binary(Operator, Box<Expr>, Box<Expr>),
    /// A whole number of milliseconds as a `Duration`.
    Milliseconds(Box<Expr>),
    /// An expression with a mistake.
    Error,
}

impl Expr {
    /// The variable, if the expression is no more than one.
    pub fn variable(&self) -> Option<VariableId> {
        if let ExprKind::Variable(variable) = self.kind { Some(variable) } else { None }
    }

    /// The value, if the expression is a literal.
    pub fn value(&self) -> Option<&Value> {
        if let ExprKind::Value(value) = &self.kind { Some(value) } else { None }
    }

    /// Whether it is a literal or a constant.
    pub fn is_fixed(&self) -> bool {
        matches!(self.kind, ExprKind::Value(_) | ExprKind::Constant(_))
    }

    /// Calls `visit` on this expression and each one inside it.
    pub fn walk<'a>(&'a self, visit: &mut impl FnMut(&'a Expr)) {
        visit(self);
        match &self.kind {
            ExprKind::Not(inner) | ExprKind::Negate(inner) | ExprKind::Milliseconds(inner) => {
                inner.walk(visit)
            }
            ExprKind::Binary(_, left, right) => {
                left.walk(visit);
                right.walk(visit);
            }
            _ => {}
        }
    }
}

/// What a name stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Symbol {
    /// A user's node.
    Declaration(DeclarationId),
    /// A port of a user's node.
    Port(DeclarationId, usize),
    /// A built-in node.
    Builtin(Builtin),
    /// A port of a built-in node.
    BuiltinPort(Builtin, usize),
    /// A tree.
    Tree(TreeId),
    /// A variable or a parameter.
    Variable(TreeId, VariableId),
    /// An index into [`Model::enums`].
    Enum(usize),
    /// An enum and one of its variants.
    Variant(usize, usize),
    /// An index into [`Model::constants`].
    Constant(usize),
    /// An included file.
    File(FileId),
}

impl Model {
    /// The tree with that name and namespaces.
    pub fn tree_named(&self, path: &str) -> Option<TreeId> {
        self.trees.iter().position(|tree| tree.path == path)
    }

    /// The name and direction of one of a node's ports or parameters.
    pub fn port_of(&self, node: &Node, port: usize) -> Option<(&str, Direction)> {
        let port = match node.kind {
            NodeKind::Declared(id) => self.declarations[id].ports.get(port)?,
            NodeKind::Call(id) => self.trees[id].parameters.get(port)?,
            NodeKind::Builtin(builtin) => {
                return builtin.info().ports.get(port).map(|port| (port.name, port.direction()));
            }
            _ => return None,
        };
        Some((&port.name.text, port.direction))
    }
}
