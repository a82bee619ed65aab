//! Leaving an op whose expression has no value.

use bracetree_compiler::ir::Place;
use proc_macro2::{Literal, TokenStream};
use quote::quote;
use std::cell::Cell;

/// What an op does when an expression cannot be evaluated.
pub struct Fault {
    node: u32,
    /// Statements that leave the op.
    exit: TokenStream,
    /// Statements to run in their place when a variable is unset, if that is no fault.
    on_unset: Option<TokenStream>,
    used: Cell<bool>,
}

impl Fault {
    pub fn new(node: u32, exit: TokenStream) -> Self {
        Fault { node, exit, on_unset: None, used: Cell::new(false) }
    }

    pub fn unless_unset(self, on_unset: TokenStream) -> Self {
        Fault { on_unset: Some(on_unset), ..self }
    }

    /// Whether any code has been given its exit.
    pub fn is_used(&self) -> bool {
        self.used.get()
    }

    /// Statements that leave the op, for a fault that the probe has been told of.
    pub fn leave(&self) -> &TokenStream {
        self.used.set(true);
        &self.exit
    }

    fn raise(&self, cause: &TokenStream) -> TokenStream {
        let (node, exit) = (Literal::u32_unsuffixed(self.node), self.leave());
        quote!({ __probe.fault(#node, #cause); #exit })
    }

    /// The value in a `Checked`.
    pub fn checked(&self, result: &TokenStream) -> TokenStream {
        let raise = self.raise(&quote!(__cause));
        quote!((match #result { __bt::Ok(__value) => __value, __bt::Err(__cause) => #raise }))
    }

    /// The value in an `Option` that is `None` while `place` is unset.
    pub fn required(&self, place: Place<'_>, option: &TokenStream) -> TokenStream {
        let name = place.name;
        let unset = self.on_unset.clone().unwrap_or_else(|| self.raise(&quote!(__bt::Cause::Unset(#name))));
        quote!((match #option { __bt::Some(__value) => __value, __bt::None => #unset }))
    }
}
