//! Files, and what stands at their top level.

use super::expr::Expr;
use super::name::{Name, Path};
use super::node::{Attribute, Direction, Node};
use super::rule::Rule;
use super::rust::{Function, TypeDecl};
use super::ty::Type;
use crate::source::Span;

/// One file or macro call.
#[derive(Clone, Debug, Default)]
pub struct File {
    /// Its items, in order.
    pub items: Vec<Item>,
    /// Every comment, doc comments too, in order.
    pub comments: Vec<Span>,
    /// Whether a syntax error may have hidden a whole item.
    pub damaged: bool,
}

/// Something written at the top level.
#[derive(Clone, Debug)]
pub struct Item {
    /// Its doc comments, a line each, without the `///`.
    pub docs: Vec<String>,
    /// Its attributes, other than `doc`.
    pub attributes: Vec<Attribute>,
    /// `pub`, with any restriction.
    pub visibility: Option<Span>,
    /// What it is.
    pub kind: ItemKind,
    /// From its first attribute to its last token.
    pub span: Span,
}

/// The kinds of [`Item`].
#[derive(Clone, Debug)]
pub enum ItemKind {
    /// `trait Guard: MyApi;`
    Trait {
        /// The trait's name.
        name: Name,
        /// The Rust tokens after the colon.
        supertraits: Option<Span>,
    },
    /// `use trait path::Guard;`
    UseTrait(Path),
    /// `include "file.btc" as name;`
    Include(Include),
    /// `enum Gear { Forward, Backward }`
    Enum {
        /// The enum's name.
        name: Name,
        /// Its variants.
        variants: Vec<Variant>,
    },
    /// `const HOME: Spot;`
    Const {
        /// The constant's name.
        name: Name,
        /// Its type.
        ty: Type,
        /// Its value, if it has that here and not in Rust.
        value: Option<Expr>,
    },
    /// `use struct Vec3 { x: f32 }`
    UseType(TypeDecl),
    /// `fn hp() -> i32;`
    Query(Function),
    /// `node Walk { in to: Spot } -> bool`
    Node(NodeDecl),
    /// `tree main(in hp: i32) = Sequence { }`
    Tree(TreeDef),
    /// `rule safe = never running(Drive);` or `assume never stuck(Drive);`
    Rule(Box<Rule>),
}

/// An `include` item.
#[derive(Clone, Debug)]
pub struct Include {
    /// The path, with escapes resolved.
    pub path: String,
    /// The string that gives the path.
    pub path_span: Span,
    /// The name after `as`.
    pub namespace: Option<Name>,
}

/// A variant of an enum.
#[derive(Clone, Debug)]
pub struct Variant {
    /// Its doc comments.
    pub docs: Vec<String>,
    /// Its name.
    pub name: Name,
}

/// A `node` item.
#[derive(Clone, Debug, Default)]
pub struct NodeDecl {
    /// The node's name.
    pub name: Name,
    /// What stands in its braces, in order.
    pub members: Vec<Member>,
    /// Its braces, if it has any.
    pub braces: Option<Span>,
    /// What follows `->`.
    pub returns: Option<(Returns, Span)>,
    /// The `E` of `-> Result<Status, E>`.
    pub error: Option<Type>,
    /// Whether a syntax error may have hidden part of it.
    pub damaged: bool,
}

/// One entry in the braces of a [`NodeDecl`].
#[derive(Clone, Debug)]
pub struct Member {
    /// What it is.
    pub kind: MemberKind,
    /// Its place, without a comma.
    pub span: Span,
}

/// The kinds of [`Member`].
#[derive(Clone, Debug)]
pub enum MemberKind {
    /// `in to: Spot`
    Port(Port),
    /// `state: T`
    State(Type),
    /// `memory: T`
    Memory(Type),
    /// `children: 1..`
    Children(Arity),
    /// `winds_down`
    WindsDown,
    /// `sleeps`
    Sleeps,
}

/// How many children a node takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Arity {
    /// The fewest.
    pub min: usize,
    /// The most, if there is a bound.
    pub max: Option<usize>,
}

impl Arity {
    /// Whether a node may have `count` children.
    pub fn allows(self, count: usize) -> bool {
        self.min <= count && self.max.is_none_or(|max| count <= max)
    }
}

/// What a node's method returns.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Returns {
    /// `Status`: it may run on.
    #[default]
    Status,
    /// `bool`: it ends at once.
    Bool,
    /// `()`: it succeeds at once.
    Unit,
}

impl Returns {
    /// The type, as written after `->`.
    pub fn text(self) -> &'static str {
        match self {
            Returns::Status => "Status",
            Returns::Bool => "bool",
            Returns::Unit => "()",
        }
    }
}

/// A node's port or a tree's parameter.
#[derive(Clone, Debug)]
pub struct Port {
    /// Its doc comments.
    pub docs: Vec<String>,
    /// Its direction.
    pub direction: Direction,
    /// Its name.
    pub name: Name,
    /// Whether `?` follows the name.
    pub optional: bool,
    /// Its type.
    pub ty: Option<Type>,
    /// Its default.
    pub default: Option<Expr>,
    /// From the direction to the last token.
    pub span: Span,
}

/// A `tree` item.
#[derive(Clone, Debug)]
pub struct TreeDef {
    /// The tree's name.
    pub name: Name,
    /// Its parameters.
    pub parameters: Vec<Port>,
    /// The word `children` among them, if it is there.
    pub children: Option<Span>,
    /// The parentheses around them, if any.
    pub parens: Option<Span>,
    /// Its root.
    pub root: Node,
    /// Whether a syntax error may have hidden part of it.
    pub damaged: bool,
}
