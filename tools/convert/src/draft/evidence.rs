//! What is known of one value, and the type that suits it best.

use super::Expr;
use bracetree_syntax::types::{IntType, Type};

pub type Signs = u32;

// What scripts show.
pub const STRING: Signs = 1;
pub const NUMBER: Signs = 1 << 1;
pub const BOOL: Signs = 1 << 2;
/// A number or a bool in quotes, which converts.
pub const QUOTED: Signs = 1 << 3;
pub const SCALED: Signs = 1 << 4;
/// A `+`, which strings have too.
pub const ADDED: Signs = 1 << 13;
const COMPUTED: Signs = SCALED | ADDED;
/// It is compared with or added to something that may be a text.
pub const PAIRED: Signs = 1 << 14;
pub const SET_AS_TEXT: Signs = 1 << 15;
/// It may have values that the file does not spell out.
pub const OPEN: Signs = 1 << 16;
pub const FRACTION: Signs = 1 << 5;
pub const TESTED: Signs = 1 << 6;
// What the text of attributes looks like.
pub const LIKE_TEXT: Signs = 1 << 7;
pub const LIKE_NUMBER: Signs = 1 << 8;
pub const LIKE_FRACTION: Signs = 1 << 9;
pub const LIKE_BOOL: Signs = 1 << 10;
pub const LARGE: Signs = 1 << 11;
/// It is on a port, whose type the user has yet to write.
pub const ON_PORT: Signs = 1 << 12;

#[derive(Clone, Default)]
pub struct Evidence {
    pub firm: Option<Type>,
    pub signs: Signs,
}

impl Evidence {
    pub fn has(&self, signs: Signs) -> bool {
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
            None if self.has(SET_AS_TEXT) && self.has(PAIRED) && !self.has(SCALED | TESTED) => Type::String,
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
            Type::String => NUMBER | BOOL | SCALED | TESTED,
            Type::Char
            | Type::Enum(_)
            | Type::Array(..)
            | Type::Opaque { .. }
            | Type::DynDebug
            | Type::Unknown => NUMBER | BOOL | COMPUTED | TESTED,
        })
    }
}

fn look(text: &str) -> Signs {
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

pub fn signs(literal: &Expr) -> Signs {
    match literal {
        Expr::Text(text) => look(text),
        Expr::String(text) if look(text) & (LIKE_NUMBER | LIKE_BOOL) == 0 => STRING,
        Expr::String(text) => QUOTED | look(text),
        Expr::Number(text) if text.parse::<i64>().is_ok() => NUMBER | look(text) & LARGE,
        Expr::Number(_) => NUMBER | FRACTION,
        Expr::Join(..) => STRING | OPEN,
        Expr::Bits(..) => NUMBER,
        Expr::Unset | Expr::Variant(..) => 0,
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

/// What the elements of a `Loop` node's queue show.
pub fn signs_of_type(ty: &Type) -> Signs {
    let known = [(Type::F64, NUMBER | FRACTION), (Type::Bool, BOOL), (Type::String, QUOTED | OPEN)];
    known.into_iter().find(|(known, _)| known == ty).map_or(NUMBER, |(_, signs)| signs)
}

/// The number that a Switch takes a text for.
pub fn numeral(text: &str) -> Option<f64> {
    text.parse().ok().filter(|number: &f64| number.is_finite() && !text.starts_with('+'))
}

pub fn vec_of(element: Type) -> Type {
    Type::Opaque { text: format!("Vec<{element}>"), element: Some(Box::new(element)) }
}
