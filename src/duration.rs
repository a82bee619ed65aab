//! The check that a type which the macro took for `core`'s `Duration` is that.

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
