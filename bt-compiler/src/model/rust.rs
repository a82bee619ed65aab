//! What a program declares of Rust's own types and functions. rustc holds it to each.

use bracetree_syntax::ast::{Infix, Name, VariantShape};
use bracetree_syntax::source::Span;
use bracetree_syntax::types::Type;

/// An index into `Model::operations`.
pub type OperationId = usize;

/// A type that has a `use struct` or a `use enum`, or several.
#[derive(Clone, Debug)]
pub struct RustType {
    /// The type.
    pub ty: Type,
    /// Where it is first named so.
    pub span: Span,
    /// Its doc comments.
    pub docs: Vec<String>,
    /// Whether it is an enum.
    pub is_enum: bool,
    /// Whether it may have variants that are not listed.
    pub is_open: bool,
    /// Its operators and members.
    pub operations: Vec<OperationId>,
}

/// Something that an expression may ask of Rust.
#[derive(Clone, Debug)]
pub struct Operation {
    /// The type that has it. A query has none.
    pub owner: Option<Type>,
    /// Its name where it is declared. An operator has its trait's.
    pub name: Name,
    /// Its doc comments.
    pub docs: Vec<String>,
    /// What it is.
    pub kind: OperationKind,
    /// What it takes, with any receiver first. A variant takes its fields.
    pub parameters: Vec<Passed>,
    /// What it gives.
    pub result: Passed,
    /// Whether it is a query whose answer stays the same until the tree is woken.
    pub sleeps: bool,
}

/// The kinds of [`Operation`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum OperationKind {
    /// `a.x`
    Field,
    /// `Vec3::ZERO`
    Const,
    /// `Vec3::new(x, y, z)`
    Function,
    /// `a.length()`
    Method,
    /// `self.hp()`, a method of the trait.
    Query,
    /// `a + b`
    Infix(Infix),
    /// `-a`
    Negate,
    /// `!a`
    Not,
    /// `Job::Haul(item)`
    Variant(VariantShape),
}

/// A value that goes into or out of an [`Operation`].
#[derive(Clone, Debug, PartialEq)]
pub struct Passed {
    /// Its name, or nothing if it has none.
    pub name: String,
    /// Its type. `&str` is a `String` by reference.
    pub ty: Type,
    /// Whether Rust has a reference there.
    pub by_ref: bool,
}

impl Operation {
    /// What stands before `::` in a path to it.
    pub fn owner_path(&self) -> String {
        self.owner.as_ref().map_or_else(String::new, path_of)
    }
}

/// A type's name without its arguments.
pub fn path_of(ty: &Type) -> String {
    let text = ty.to_string();
    text.split('<').next().unwrap_or_default().to_owned()
}
