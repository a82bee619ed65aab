//! A tree's variable, as a host is shown it.

use crate::{NodeId, Value};

/// Takes a variable's call, its name, and its value as a `T` or, if it may be unset, perhaps as an `Option<T>`.
pub type Lend<'a> = dyn FnMut(Option<u32>, &str, &mut dyn core::any::Any) + 'a;

/// One variable of a tree.
#[derive(Clone, Copy, Debug)]
pub struct Variable<'a> {
    pub(crate) call: Option<NodeId>,
    pub(crate) name: &'a str,
    pub(crate) value: Value<'a>,
}

impl<'a> Variable<'a> {
    /// The call of the subtree that it belongs to, or `None` if it is the tree's own.
    #[must_use]
    pub fn call(&self) -> Option<NodeId> {
        self.call
    }

    /// Its name.
    #[must_use]
    pub fn name(&self) -> &'a str {
        self.name
    }

    /// Its value.
    #[must_use]
    pub fn value(&self) -> Value<'a> {
        self.value
    }
}
