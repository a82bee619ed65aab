//! What generated code asks of the user's types, with messages in the user's terms.

/// Holds Rust to the type `T` that the text declares for a field.
#[diagnostic::on_unimplemented(
    message = "this is declared as `{T}`, but in Rust it is `{Self}`",
    label = "declare it with the type that it has in Rust"
)]
pub trait Declared<T> {
    /// A value for the field.
    fn value(value: T) -> Self;
    /// The field, to read.
    fn shared(field: &Self) -> &T;
    /// The field, to change.
    fn unique(field: &mut Self) -> &mut T;
}

#[diagnostic::do_not_recommend]
impl<T> Declared<T> for T {
    #[inline(always)]
    fn value(value: T) -> T {
        value
    }

    #[inline(always)]
    fn shared(field: &T) -> &T {
        field
    }

    #[inline(always)]
    fn unique(field: &mut T) -> &mut T {
        field
    }
}

/// A value that a tree copies.
#[diagnostic::on_unimplemented(
    message = "`{Self}` must be `Clone`",
    label = "the tree copies it here",
    note = "derive `Clone` for it, or declare what takes it with `&`"
)]
pub trait Copied: Sized {
    /// `Clone::clone`
    fn copied(value: &Self) -> Self;
}

#[diagnostic::do_not_recommend]
impl<T: Clone> Copied for T {
    #[inline(always)]
    fn copied(value: &T) -> T {
        value.clone()
    }
}
