//! What the macro takes for granted about types, for rustc to confirm.

#[diagnostic::on_unimplemented(
    message = "in a tree, a type named `Duration` must be `core::time::Duration`",
    label = "this is `{Self}`, another type",
    note = "give it another name, as in `type Span = chrono::Duration;`, and write that in the tree"
)]
pub trait IsDuration {}

#[diagnostic::do_not_recommend]
impl IsDuration for core::time::Duration {}

/// Compiles only if `T` is `core`'s `Duration`.
pub const fn is_duration<T: IsDuration + ?Sized>() {}

#[diagnostic::on_unimplemented(
    message = "one name stands for two types: `{Self}`, and `{T}` in a node set",
    label = "trees compare types by their names",
    note = "write one of them with its module, or under an alias"
)]
pub trait SameType<T: ?Sized> {}

#[diagnostic::do_not_recommend]
impl<T: ?Sized> SameType<T> for T {}

/// Compiles only if the two are one type.
pub const fn same_type<A: SameType<B> + ?Sized, B: ?Sized>() {}
