//! The types of ports and variables, and the values of literals.

use std::fmt;
use std::time::Duration;

/// One of Rust's integer types.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct IntType {
    is_signed: bool,
    /// `None` for `usize` and `isize`.
    width: Option<u8>,
}

const WIDTHS: [(Option<u8>, &str, &str); 6] = [
    (Some(8), "i8", "u8"),
    (Some(16), "i16", "u16"),
    (Some(32), "i32", "u32"),
    (Some(64), "i64", "u64"),
    (Some(128), "i128", "u128"),
    (None, "isize", "usize"),
];

impl IntType {
    /// `i32`, the type of a whole number that nothing else types.
    pub const I32: IntType = IntType { is_signed: true, width: Some(32) };
    /// `i64`, in which built-in nodes take counts.
    pub const I64: IntType = IntType { is_signed: true, width: Some(64) };
    /// `u32`, in which built-in nodes count.
    pub const U32: IntType = IntType { is_signed: false, width: Some(32) };
    /// `usize`, the type of a length.
    pub const USIZE: IntType = IntType { is_signed: false, width: None };

    /// The type of that name.
    pub fn named(name: &str) -> Option<IntType> {
        let &(width, signed, _) =
            WIDTHS.iter().find(|&&(_, signed, unsigned)| name == signed || name == unsigned)?;
        Some(IntType { is_signed: name == signed, width })
    }

    /// Its name in Rust.
    pub fn name(self) -> &'static str {
        let names = WIDTHS.iter().find(|(width, ..)| *width == self.width);
        names.map_or("", |&(_, signed, unsigned)| if self.is_signed { signed } else { unsigned })
    }

    /// Its width; for `usize` and `isize`, on the machine that checks the tree.
    pub fn bits(self) -> u32 {
        self.width.map_or(usize::BITS, u32::from)
    }

    /// Whether it holds negative numbers.
    pub fn is_signed(self) -> bool {
        self.is_signed
    }

    /// Its least value.
    pub fn min(self) -> i128 {
        if self.is_signed() { i128::MIN >> (128 - self.bits()) } else { 0 }
    }

    /// Its greatest value.
    pub fn max(self) -> u128 {
        u128::MAX >> (128 - self.bits() + u32::from(self.is_signed()))
    }

    /// The number with that sign and magnitude, if this type holds it.
    pub fn value(self, negative: bool, magnitude: u128) -> Option<Value> {
        if magnitude > if negative { self.min().unsigned_abs() } else { self.max() } {
            None
        } else if self.is_signed() {
            let value = magnitude as i128;
            Some(Value::Signed(if negative { value.wrapping_neg() } else { value }))
        } else {
            Some(Value::Unsigned(magnitude))
        }
    }
}

/// A type, as far as the checker understands it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Type {
    /// `bool`
    Bool,
    /// An integer type.
    Int(IntType),
    /// `f32`
    F32,
    /// `f64`
    F64,
    /// `char`
    Char,
    /// `Duration`, under any path.
    Duration,
    /// `String`
    String,
    /// A declared enum, by name.
    Enum(String),
    /// `[T; N]`
    Array(Box<Type>, usize),
    /// Any other Rust type.
    Opaque {
        /// The type as written, with regular spacing.
        text: String,
        /// What `for` takes from it, if it is a `Vec` or an array.
        element: Option<Box<Type>>,
    },
    /// `dyn Debug`: an input that takes any type.
    DynDebug,
    /// Not written and not inferred, or in error. It agrees with every type.
    Unknown,
}

impl Type {
    /// The built-in type of that name.
    pub fn primitive(name: &str) -> Option<Type> {
        Some(match name {
            "bool" => Type::Bool,
            "f32" => Type::F32,
            "f64" => Type::F64,
            "char" => Type::Char,
            "Duration" => Type::Duration,
            "String" => Type::String,
            _ => Type::Int(IntType::named(name)?),
        })
    }

    /// Whether an input of this type is passed by value.
    pub fn is_scalar(&self) -> bool {
        self.is_number() || matches!(self, Type::Bool | Type::Char | Type::Duration | Type::Enum(_))
    }

    /// Whether it is an integer or a float.
    pub fn is_number(&self) -> bool {
        matches!(self, Type::Int(_) | Type::F32 | Type::F64)
    }

    /// What `for` takes from a list of this type.
    pub fn element(&self) -> Option<&Type> {
        match self {
            Type::Array(element, _) | Type::Opaque { element: Some(element), .. } => Some(element),
            Type::Bool
            | Type::Int(_)
            | Type::F32
            | Type::F64
            | Type::Char
            | Type::Duration
            | Type::String
            | Type::Enum(_)
            | Type::Opaque { element: None, .. }
            | Type::DynDebug
            | Type::Unknown => None,
        }
    }

    /// Whether it is a `Vec`.
    pub fn is_vec(&self) -> bool {
        matches!(self, Type::Opaque { text, element: Some(_) } if !text.starts_with('['))
    }

    /// Whether no part of it is `Unknown`.
    pub fn is_known(&self) -> bool {
        *self != Type::Unknown && self.element().is_none_or(Type::is_known)
    }

    /// Whether a value of one type may stand for the other.
    pub fn agrees_with(&self, other: &Type) -> bool {
        self == other || !self.is_known() || !other.is_known()
    }
}

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Type::Bool => "bool",
            Type::Int(int) => int.name(),
            Type::F32 => "f32",
            Type::F64 => "f64",
            Type::Char => "char",
            Type::Duration => "Duration",
            Type::String => "String",
            Type::Enum(text) | Type::Opaque { text, .. } => text,
            Type::Array(element, length) => return write!(f, "[{element}; {length}]"),
            Type::DynDebug => "dyn Debug",
            Type::Unknown => "_",
        })
    }
}

/// The value of a literal that has been fitted to a type.
#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    /// A `bool`.
    Bool(bool),
    /// A value of a signed integer type.
    Signed(i128),
    /// A value of an unsigned integer type.
    Unsigned(u128),
    /// A finite `f32`.
    F32(f32),
    /// A finite `f64`.
    Float(f64),
    /// A `Duration`.
    Duration(Duration),
    /// A string.
    String(String),
    /// A variant of a declared enum.
    Variant(Box<VariantValue>),
    /// An array.
    Array(Vec<Value>),
}

/// A [`Value::Variant`].
#[derive(Clone, Debug, PartialEq)]
pub struct VariantValue {
    /// The enum's name.
    pub of: String,
    /// The variant's name.
    pub name: String,
    /// The variant's place in the enum.
    pub index: usize,
}

impl Value {
    /// The variant `name`, at `index` of the enum `of`.
    pub fn variant(of: String, name: String, index: usize) -> Value {
        Value::Variant(Box::new(VariantValue { of, name, index }))
    }

    /// The order of two numbers or durations of one type.
    pub fn compare(&self, other: &Value) -> Option<std::cmp::Ordering> {
        match (self, other) {
            (Value::Signed(a), Value::Signed(b)) => a.partial_cmp(b),
            (Value::Unsigned(a), Value::Unsigned(b)) => a.partial_cmp(b),
            (Value::F32(a), Value::F32(b)) => a.partial_cmp(b),
            (Value::Float(a), Value::Float(b)) => a.partial_cmp(b),
            (Value::Duration(a), Value::Duration(b)) => a.partial_cmp(b),
            _ => None,
        }
    }

    /// An integer's value, clamped to `i64`.
    pub fn as_i64(&self) -> Option<i64> {
        match *self {
            Value::Signed(value) => Some(value.clamp(i64::MIN.into(), i64::MAX.into()) as i64),
            Value::Unsigned(value) => Some(value.try_into().unwrap_or(i64::MAX)),
            Value::Bool(_)
            | Value::F32(_)
            | Value::Float(_)
            | Value::Duration(_)
            | Value::String(_)
            | Value::Variant(_)
            | Value::Array(_) => None,
        }
    }
}
