//! The methods that end a halted node.

use crate::context::ident;
use bracetree_compiler::model::Declaration;
use proc_macro2::{Ident, Span};

/// A method that a halted node is given its state and its memory in.
#[derive(Clone, Copy)]
pub enum Ender {
    Halt,
    WindDown,
}

impl Ender {
    pub fn method(self, node: &Declaration) -> Ident {
        let name = match self {
            Ender::Halt => node.halt_method_name(),
            Ender::WindDown => node.wind_down_method_name(),
        };
        ident(&name, Span::call_site())
    }

    pub fn takes_wake(self, node: &Declaration) -> bool {
        matches!(self, Ender::WindDown) && node.sleeps
    }
}
