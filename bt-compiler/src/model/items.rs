//! Declarations and trees.

use super::expr::Expr;
use super::node::Node;
use bracetree_syntax::ast::{Arity, Direction, Name, Returns};
use bracetree_syntax::source::Span;
use bracetree_syntax::types::Type;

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
    /// Whether a halt of it may take time.
    pub winds_down: bool,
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
