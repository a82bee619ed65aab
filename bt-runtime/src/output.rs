//! An `out` port.

/// Where a node puts the value of an `out` port.
///
/// The value reaches the variable after the node's method returns, whatever its status. If the method
/// sets none, the variable keeps its old value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Output<T>(Option<T>);

impl<T> Output<T> {
    /// An output with no value, for calling a node's method in a test.
    #[inline]
    #[must_use]
    pub const fn new() -> Self {
        Output(None)
    }

    /// Sets the value, in place of any that this call set before.
    #[inline]
    pub fn set(&mut self, value: T) {
        self.0 = Some(value);
    }

    /// The value that was set, if any.
    #[inline]
    pub fn into_inner(self) -> Option<T> {
        self.0
    }
}

impl<T> Default for Output<T> {
    fn default() -> Self {
        Output::new()
    }
}
