//! Declarations and trees.

use super::attributes::{Derive, RustAttribute};
use super::expr::Expr;
use super::ids::TreeId;
use super::node::Node;
use bracetree_syntax::ast::{Arity, Direction, Name, Returns};
use bracetree_syntax::source::Span;
use bracetree_syntax::types::{Type, Value};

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
    pub derives: Vec<Derive>,
    /// The attributes on it that are not ours.
    pub passed_on: Vec<RustAttribute>,
}

/// A declared constant.
#[derive(Clone, Debug)]
pub struct Constant {
    /// Its name.
    pub name: Name,
    /// Its type.
    pub ty: Type,
    /// Its value, if it has that in the text and not in Rust. It is no part of a fingerprint.
    pub value: Option<Value>,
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
    /// Whether another call would do nothing new until the tree is woken. It is no part of a fingerprint.
    pub sleeps: bool,
    /// What its method returns.
    pub returns: Returns,
    /// The `E` of `-> Result<_, E>`. Its last port is then the output `error`.
    pub error: Option<Type>,
    /// Whether it was inferred from its uses and not written.
    pub inferred: bool,
    /// Whether a syntax error may have hidden part of it.
    pub damaged: bool,
}

impl Declaration {
    /// The place of the output `error`, if it returns a `Result`.
    pub fn error_port(&self) -> Option<usize> {
        self.error.as_ref().map(|_| self.ports.len() - 1)
    }

    /// The ports in its braces, which its method is given.
    pub fn written_ports(&self) -> &[Port] {
        &self.ports[..self.error_port().unwrap_or(self.ports.len())]
    }

    /// Whether its method takes a `Ports` struct.
    pub fn takes_ports(&self) -> bool {
        !self.written_ports().is_empty() || self.state.is_some() || self.memory.is_some() || self.sleeps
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
    pub derives: Vec<Derive>,
    /// The attributes there that are not ours.
    pub passed_on: Vec<RustAttribute>,
    /// Its parameters. Parameter `i` is variable `i`.
    pub parameters: Vec<Port>,
    /// Its parameters, and then its other variables.
    pub variables: Vec<Variable>,
    /// Its nodes, parents before children. The root is first.
    pub nodes: Vec<Node>,
    /// If it is the copy of a subtree that one call with children runs, that subtree. Its parameters after
    /// that one's are the caller's variables which the children name.
    pub instance_of: Option<TreeId>,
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
    /// If a pattern binds it or it stands for a caller's, its name as written. `name` is then unique in its tree.
    pub shown: Option<String>,
    /// If a pattern binds it, the text that can name it.
    pub scope: Option<Span>,
}

impl Variable {
    /// The name that the text knows it by.
    pub fn written_name(&self) -> &str {
        self.shown.as_ref().unwrap_or(&self.name.text)
    }
}
