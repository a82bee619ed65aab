//! What a text declares of Rust's own types and functions.

use super::name::Name;
use super::ty::Type;
use crate::source::Span;

/// `use struct Vec3: Add { x: f32 }` or `use enum Job { Idle, .. }`
#[derive(Clone, Debug)]
pub struct TypeDecl {
    /// The type.
    pub ty: Type,
    /// Whether it is an enum.
    pub is_enum: bool,
    /// The traits after its colon.
    pub bounds: Vec<Bound>,
    /// What stands in its braces, in order.
    pub members: Vec<TypeMember>,
    /// Its braces, if it has any.
    pub braces: Option<Span>,
    /// Whether a syntax error may have hidden part of it.
    pub damaged: bool,
}

/// `Add`, `Mul<f32>` or `Sub<Output = Duration>`
#[derive(Clone, Debug)]
pub struct Bound {
    /// The trait, without its path.
    pub name: Name,
    /// The type of the right side, if that is another.
    pub right: Option<Passed>,
    /// The type of the result, if that is another.
    pub output: Option<Type>,
    /// Its place.
    pub span: Span,
}

/// One entry in the braces of a [`TypeDecl`].
#[derive(Clone, Debug)]
pub struct TypeMember {
    /// Its doc comments.
    pub docs: Vec<String>,
    /// What it is.
    pub kind: TypeMemberKind,
}

/// The kinds of [`TypeMember`].
#[derive(Clone, Debug)]
pub enum TypeMemberKind {
    /// `x: f32`
    Field(Name, Type),
    /// `const ZERO: Vec3`
    Const(Name, Type),
    /// `fn length(self) -> f32`
    Function(Function),
    /// `Idle`, `Haul(Id)` or `Build { at: Vec3 }`
    Variant(Name, VariantShape, Vec<Passed>),
    /// `..`, for the variants that are not listed.
    Rest,
}

/// How a variant holds its data.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum VariantShape {
    /// `Idle`
    Unit,
    /// `Haul(Id)`
    Tuple,
    /// `Build { at: Vec3 }`
    Named,
}

/// `fn distance(self, to: Vec3) -> f32`
#[derive(Clone, Debug)]
pub struct Function {
    /// Its name.
    pub name: Name,
    /// Its parameters, with any `self` first.
    pub parameters: Vec<Parameter>,
    /// What it returns.
    pub result: Passed,
    /// The word in `{ sleeps }`, if that follows.
    pub sleeps: Option<Span>,
}

/// A parameter of a [`Function`].
#[derive(Clone, Debug)]
pub enum Parameter {
    /// `self` or `&self`
    Receiver {
        /// Whether it has `&`.
        by_ref: bool,
        /// The word `self`.
        span: Span,
    },
    /// `to: Vec3`
    Typed(Passed),
}

/// A value that goes into or out of Rust: `to: &Vec3`, or just `Vec3`.
#[derive(Clone, Debug)]
pub struct Passed {
    /// Its name, if it has one.
    pub name: Option<Name>,
    /// Whether `&` comes before its type.
    pub by_ref: bool,
    /// Its type, without that `&`.
    pub ty: Type,
}
