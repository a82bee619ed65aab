//! What would be an error inside the Rust that the macro generates.

mod collisions;
mod derives;

use super::{Checker, Purpose};

impl Checker<'_> {
    pub(super) fn check_generated_names(&mut self) {
        if self.options.purpose != Purpose::Interpreter {
            collisions::check(&self.model, &mut self.report);
            derives::check(&self.model, &mut self.report);
        }
    }
}
