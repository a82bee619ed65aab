//! What is known of one value, and the type that suits it best.

use super::Expr;
use bracetree_syntax::types::{IntType, Type};

// What scripts show.
const STRING: u16 = 1;
pub const NUMBER: u16 = 1 << 1;
pub const BOOL: u16 = 1 << 2;
/// A number or a bool in quotes, which converts.
const QUOTED: u16 = 1 << 3;
pub const COMPUTED: u16 = 1 << 4;
pub const FRACTION: u16 = 1 << 5;
pub const TESTED: u16 = 1 << 6;
// What the text of attributes looks like.
const LIKE_TEXT: u16 = 1 << 7;
const LIKE_NUMBER: u16 = 1 << 8;
const LIKE_FRACTION: u16 = 1 << 9;
const LIKE_BOOL: u16 = 1 << 10;
const LARGE: u16 = 1 << 11;
/// It is on a port, whose type the user has yet to write.
pub const ON_PORT: u16 = 1 << 12;

#[derive(Clone, Default)]
pub struct Evidence {
    pub firm: Option<Type>,
    pub signs: u16,
}

impl Evidence {
    pub fn has(&self, signs: u16) -> bool {
        self.signs & signs != 0
    }

    pub fn best(&self) -> Type {
        let number = if self.has(FRACTION | LIKE_FRACTION) {
            Type::F64
        } else {
            Type::Int(if self.has(COMPUTED | LARGE) { IntType::I64 } else { IntType::I32 })
        };
        match &self.firm {
            Some(ty) => ty.clone(),
            None if self.has(STRING) => Type::String,
            None if self.has(NUMBER) => number,
            None if self.has(BOOL) => Type::Bool,
            None if self.has(QUOTED | LIKE_TEXT) => Type::String,
            None if self.has(LIKE_NUMBER) && self.has(LIKE_BOOL) && !self.has(TESTED) => Type::String,
            None if self.has(LIKE_NUMBER) => number,
            None if self.has(COMPUTED) => Type::F64,
            None if self.has(LIKE_BOOL | TESTED) => Type::Bool,
            None if self.has(ON_PORT) => Type::Unknown,
            None => Type::String,
        }
    }

    /// Whether its best type suits everything in it.
    pub fn is_consistent(&self) -> bool {
        // Where a declared type refuses an attribute's text, the mistake is in the text.
        let guessed = |signs| if self.firm.is_none() { signs } else { 0 };
        !self.has(match self.best() {
            Type::Bool => STRING | COMPUTED | FRACTION | guessed(LIKE_TEXT | LIKE_NUMBER),
            Type::Int(_) => STRING | FRACTION | guessed(LIKE_TEXT),
            Type::F32 | Type::F64 => STRING | guessed(LIKE_TEXT),
            Type::Duration => STRING | BOOL | COMPUTED | TESTED,
            Type::Char
            | Type::String
            | Type::Enum(_)
            | Type::Array(..)
            | Type::Opaque { .. }
            | Type::DynDebug
            | Type::Unknown => NUMBER | BOOL | COMPUTED | TESTED,
        })
    }
}

fn look(text: &str) -> u16 {
    let digits = text.strip_prefix('-').unwrap_or(text);
    // `007` and `1.` are more likely names than numbers.
    let is_plain = digits.starts_with(|c: char| c.is_ascii_digit())
        && digits.ends_with(|c: char| c.is_ascii_digit())
        && (!digits.starts_with('0') || !digits[1..].starts_with(|c: char| c.is_ascii_digit()));
    match text {
        "" => 0,
        "true" | "false" | "True" | "False" | "TRUE" | "FALSE" => LIKE_BOOL,
        _ if !is_plain => LIKE_TEXT,
        _ if text.parse::<i32>().is_ok() => LIKE_NUMBER,
        _ if text.parse::<i64>().is_ok() => LIKE_NUMBER | LARGE,
        _ if digits.contains(['.', 'e', 'E']) && text.parse().is_ok_and(f64::is_finite) => {
            LIKE_NUMBER | LIKE_FRACTION
        }
        _ => LIKE_TEXT,
    }
}

pub fn signs(literal: &Expr) -> u16 {
    match literal {
        Expr::Text(text) => look(text),
        Expr::String(text) if look(text) & (LIKE_NUMBER | LIKE_BOOL) == 0 => STRING,
        Expr::String(text) => QUOTED | look(text),
        Expr::Number(text) if text.parse::<i64>().is_ok() => NUMBER | look(text) & LARGE,
        Expr::Number(_) => NUMBER | FRACTION,
        Expr::Bool(_)
        | Expr::Variable(_)
        | Expr::Written(_)
        | Expr::Not(_)
        | Expr::Negate(_)
        | Expr::Binary(..) => BOOL,
    }
}

/// The type of literals that are compared with one another.
pub fn of_literals<'a>(literals: impl IntoIterator<Item = &'a Expr>) -> Type {
    let signs = literals.into_iter().map(signs).fold(0, |all, more| all | more);
    Evidence { firm: None, signs: signs | FRACTION }.best()
}
