//! The ports of a call in which some port is bound to a field, which the node then borrows where it lies.

use super::evaluate::Reader;
use super::rich::{self, Operations, Pure};
use super::{Call, Inputs};
use crate::code::{Argument, Rich};
use crate::value::{Lent, Slot, Stored, Values};
use bracetree_runtime::engine::Probe;

/// The field that a port borrows.
fn field(argument: &Argument) -> Option<&Rich> {
    argument.rich.as_deref().and_then(|(field, is_lent)| is_lent.then_some(field))
}

/// What is moved out for an `inout` port: its value, or the whole variable that it is a field of.
pub enum Taken<'r, V, T> {
    #[doc(hidden)]
    Value(Option<T>),
    #[doc(hidden)]
    Within(Slot<V>, Chain<'r>),
}

/// The way from a variable to one of its fields.
pub struct Chain<'r>(&'r Rich);

impl<V: Values, T: Stored<V>> Taken<'_, V, T> {
    /// The port's value, unless it is unset or left out.
    pub fn get_mut(&mut self) -> Option<&mut T> {
        match self {
            Taken::Value(value) => value.as_mut(),
            Taken::Within(root, Chain(chain)) => T::regain(rich::lend_field(chain, root, &Pure)?)?.unique(),
        }
    }
}

impl<'a, V: Values> Inputs<'a, V> {
    /// Like [`Inputs::get`], for a port that may be bound to a field.
    pub fn lent<T: Stored<V>>(&self, port: usize) -> Option<&'a T> {
        self.lend(port).map_or_else(|| self.get(port), Lent::shared)
    }

    /// The field that a port is bound to.
    fn lend<T: Stored<V>>(&self, port: usize) -> Option<Lent<'a, T>> {
        let field = field(&self.op.activity().arguments[port])?;
        let ask: &dyn Operations<V> = &Pure;
        T::regain(Reader { code: self.code, slots: self.slots, ask }.value(field).ok()?)
    }
}

impl<'r, V: Values, P: Probe> Call<'_, 'r, V, P> {
    /// Like [`Call::take`], for a port that may be bound to a field.
    pub fn take_lent<T: Stored<V>>(
        &mut self,
        port: usize,
        clone: impl FnOnce(Lent<'_, T>) -> Option<T>,
    ) -> Taken<'r, V, T> {
        if self.arguments()[port].is_copied {
            return Taken::Value(self.inputs().lend(port).and_then(clone));
        }
        match (field(&self.arguments()[port]), self.variable(port)) {
            (Some(chain), Some(root)) => Taken::Within(root.take(), Chain(chain)),
            _ => Taken::Value(self.take(port)),
        }
    }

    /// Puts back what [`Call::take_lent`] has moved out. The probe is told unless the node has panicked.
    pub fn return_lent<T: Stored<V>>(&mut self, port: usize, taken: Taken<'_, V, T>, has_panicked: bool) {
        let is_copied = self.arguments()[port].is_copied;
        match (taken, self.variable(port)) {
            (Taken::Value(_), _) if has_panicked && is_copied => {}
            (Taken::Value(value), _) if has_panicked => self.put_back(port, value),
            (Taken::Value(value), _) => self.write_lent(port, value),
            (Taken::Within(root, _), Some(slot)) => {
                *slot = root;
                if !has_panicked {
                    self.tell_of_write(port);
                }
            }
            (Taken::Within(..), None) => {}
        }
    }

    /// Like [`Call::write`], for a port that may be bound to a field.
    pub fn write_lent<T: Stored<V>>(&mut self, port: usize, value: Option<T>) {
        let Some(chain) = field(&self.arguments()[port]) else { return self.write(port, value) };
        let lent =
            self.variable(port).and_then(|root| T::regain(rich::lend_field(chain, root, &Pure)?)?.unique());
        if let Some((field, value)) = lent.zip(value) {
            *field = value;
            self.tell_of_write(port);
        }
    }
}
