//! Rust types, as they are written.

use super::name::Path;
use crate::source::Span;

/// A Rust type.
#[derive(Clone, Debug)]
pub struct Type {
    /// Its structure, as far as the checker looks.
    pub kind: TypeKind,
    /// Its text with regular spacing, which is how types are compared.
    pub text: String,
    /// Its place.
    pub span: Span,
}

/// The kinds of [`Type`].
#[derive(Clone, Debug)]
pub enum TypeKind {
    /// A path and the type arguments of its last name.
    Path(Path, Vec<Type>),
    /// `[T; N]`, with its length if that is a literal.
    Array(Box<Type>, Option<usize>),
    /// `dyn Debug`
    DynDebug,
    /// A tuple, or a type argument that only rustc reads.
    Other,
}
