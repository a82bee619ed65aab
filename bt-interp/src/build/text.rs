//! A built node as text. What is no name or literal is written as a string, for the checker to refuse.

use super::{Head, Node};
use bracetree_syntax::lexer::is_word;
use bracetree_syntax::literal::duration_text;
use std::borrow::Cow;
use std::fmt;
use std::time::Duration;

/// The value of an input: a number, a `bool`, a `Duration`, a string, or an [`expression`].
#[derive(Clone, Debug)]
pub struct Argument(pub(super) String);

/// A variable, a constant, a variant or an expression, as it is written: `enemy`, `hp / 2`.
pub fn expression(text: impl Into<String>) -> Argument {
    Argument(text.into())
}

macro_rules! arguments {
    ($($($ty:ty),* => $write:expr;)*) => {$($(
        impl From<$ty> for Argument {
            fn from(value: $ty) -> Self {
                Argument($write(value))
            }
        }
    )*)*};
}

arguments! {
    bool, i8, i16, i32, i64, i128, isize, u8, u16, u32, u64, u128, usize, &str, String => literal;
    f32, f64 => float;
    Duration => duration_text;
}

fn literal(value: impl fmt::Debug) -> String {
    format!("{value:?}")
}

/// `NaN` and `inf` would be read as names.
fn float(value: impl Into<f64> + Copy + fmt::Debug) -> String {
    if value.into().is_finite() { literal(value) } else { literal(literal(value)) }
}

pub(super) fn name(text: &str) -> Cow<'_, str> {
    if text.split("::").all(is_word) { text.into() } else { literal(text).into() }
}

impl<E: ?Sized> Node<'_, E> {
    fn write(&self, f: &mut fmt::Formatter<'_>, indent: usize) -> fmt::Result {
        self.attributes.iter().try_for_each(|attribute| write!(f, "{attribute} "))?;
        match &self.head {
            Head::Name(written) => f.write_str(&name(written))?,
            Head::Text(text) => f.write_str(text)?,
        }
        if !self.bindings.is_empty() {
            write!(f, " ({})", self.bindings.join(", "))?;
        }
        if self.children.is_empty() {
            return Ok(());
        }
        f.write_str(" {")?;
        for (position, child) in self.children.iter().enumerate() {
            // Text could otherwise be read as part of its neighbour.
            let is_text = |node: &Self| matches!(node.head, Head::Text(_));
            let separator = if position > 0 && (is_text(child) || is_text(&self.children[position - 1])) {
                ";"
            } else {
                ""
            };
            write!(f, "{separator}\n{:1$}", "", indent + 4)?;
            child.write(f, indent + 4)?;
        }
        write!(f, "\n{:indent$}}}", "")
    }
}

impl<E: ?Sized> fmt::Display for Node<'_, E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write(f, 0)
    }
}

impl<E: ?Sized> fmt::Debug for Node<'_, E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write(f, 0)
    }
}
