//! Keeps the reason for an error, which the format's own error type may drop.

use crate::snapshot_error::Error;
use core::cell::Cell;
use serde::de;

#[derive(Default)]
pub(super) struct Refusal(Cell<Option<Error>>);

impl Refusal {
    pub fn raise<E: de::Error>(&self, error: Error) -> E {
        let raised = E::custom(&error);
        self.0.set(Some(error));
        raised
    }

    pub fn take(&self) -> Option<Error> {
        self.0.take()
    }
}
