//! Values as literals.

use super::quote::inner_name;
use crate::literal::duration_text;
use crate::types::Value;
use std::fmt;

/// Writes the literal that gives this value.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Value::Bool(value) => write!(f, "{value}"),
            Value::Signed(value) => write!(f, "{value}"),
            Value::Unsigned(value) => write!(f, "{value}"),
            Value::F32(value) => write!(f, "{value:?}"),
            Value::Float(value) => write!(f, "{value:?}"),
            Value::Duration(value) => f.write_str(&duration_text(*value)),
            Value::String(value) => write!(f, "{value:?}"),
            Value::Variant(variant) => {
                write!(f, "{}::{}", inner_name(&variant.of), inner_name(&variant.name))
            }
            Value::Array(values) => {
                let texts: Vec<_> = values.iter().map(Value::to_string).collect();
                write!(f, "[{}]", texts.join(", "))
            }
        }
    }
}
