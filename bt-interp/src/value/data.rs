//! Structs, variants and options in a simulation, which has no Rust to hold them.

use super::Plain;
use std::sync::Arc;

/// A value with parts.
#[derive(Clone, Debug, PartialEq)]
pub struct Data {
    /// Its variant, or its struct.
    pub(crate) name: String,
    /// Its fields. Those of a tuple have empty names.
    pub(crate) fields: Vec<(String, Plain)>,
}

impl Plain {
    pub(crate) fn data(name: &str, fields: Vec<(String, Plain)>) -> Plain {
        Plain::Data(Arc::new(Data { name: name.to_owned(), fields }))
    }

    pub(crate) fn option(held: Option<Plain>) -> Plain {
        held.map_or_else(
            || Plain::data("None", Vec::new()),
            |held| Plain::data("Some", vec![(String::new(), held)]),
        )
    }

    /// The elements of a list, or the fields of a value with parts.
    pub(crate) fn part(&self, index: usize) -> Option<&Plain> {
        match self {
            Plain::List(items) => items.get(index),
            Plain::Data(data) => data.fields.get(index).map(|(_, value)| value),
            Plain::Unset | Plain::Scalar(_) | Plain::Text(_) => None,
        }
    }
}
