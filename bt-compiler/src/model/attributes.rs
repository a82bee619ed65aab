//! The attributes of a tree or an enum that reach Rust.

use bracetree_syntax::ast::Path;
use bracetree_syntax::source::Span;

/// One name in a `#[derive(...)]`.
#[derive(Clone, Debug)]
pub struct Derive {
    /// The trait.
    pub path: Path,
    /// The Rust tokens of the condition of each `cfg_attr` around it.
    pub conditions: Vec<Span>,
}

impl Derive {
    /// The trait, without its path.
    pub fn name(&self) -> &str {
        &self.path.last().text
    }
}

/// An attribute that is not ours.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct RustAttribute {
    /// Its Rust tokens, without `#[` and `]`.
    pub tokens: Span,
    /// The Rust tokens of the condition of each `cfg_attr` around it.
    pub conditions: Vec<Span>,
}
