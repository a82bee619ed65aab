//! Values that a format such as JSON would change without a word.
//!
//! JSON writes NaN, infinity, `None` and `()` as `null`, and `Some(x)` as `x`, so a `Some` of any of those comes back
//! as `None`. A serializer cannot be asked whether it does so. Such a value is saved with a check of the same kind
//! beside it, and a snapshot whose check comes back as `None` is refused.

use core::fmt;
use serde::ser::{self, Serialize, Serializer};

/// What the key of a check ends in.
pub(super) const CHECK: &str = " (check)";

/// A `Some` of what the format must keep apart from `None`.
pub(super) type Check = Option<Option<f64>>;

/// The check that a value needs, or `None`.
pub(super) fn check_for<T: Serialize>(value: &T) -> Check {
    value.serialize(Scan { is_in_some: false }).err().and_then(|Found(check)| check)
}

#[derive(Clone, Copy)]
struct Scan {
    is_in_some: bool,
}

/// Ends a scan. It has no check if the value could not be serialized.
#[derive(Debug)]
struct Found(Check);

impl fmt::Display for Found {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the scan has ended")
    }
}

impl ser::StdError for Found {}

impl ser::Error for Found {
    fn custom<T: fmt::Display>(_: T) -> Found {
        Found(None)
    }
}

impl Scan {
    const INNER: Scan = Scan { is_in_some: false };

    fn null(self, like: Option<f64>) -> Result<(), Found> {
        if self.is_in_some { Err(Found(Some(like))) } else { Ok(()) }
    }
}

macro_rules! answer {
    ($output:ty = $value:expr; $($method:ident($($parameter:ty),*))*) => {
        $(fn $method(self $(, _: $parameter)*) -> Result<$output, Found> { Ok($value) })*
    };
}

impl Serializer for Scan {
    type Ok = ();
    type Error = Found;
    type SerializeSeq = Scan;
    type SerializeTuple = Scan;
    type SerializeTupleStruct = Scan;
    type SerializeTupleVariant = Scan;
    type SerializeMap = Scan;
    type SerializeStruct = Scan;
    type SerializeStructVariant = Scan;

    answer! {
        () = ();
        serialize_bool(bool) serialize_char(char) serialize_str(&str) serialize_bytes(&[u8])
        serialize_i8(i8) serialize_i16(i16) serialize_i32(i32) serialize_i64(i64) serialize_i128(i128)
        serialize_u8(u8) serialize_u16(u16) serialize_u32(u32) serialize_u64(u64) serialize_u128(u128)
        serialize_unit_variant(&'static str, u32, &'static str)
    }

    answer! {
        Scan = Scan::INNER;
        serialize_seq(Option<usize>) serialize_map(Option<usize>) serialize_tuple(usize)
        serialize_struct(&'static str, usize) serialize_tuple_struct(&'static str, usize)
        serialize_tuple_variant(&'static str, u32, &'static str, usize)
        serialize_struct_variant(&'static str, u32, &'static str, usize)
    }

    fn serialize_f32(self, value: f32) -> Result<(), Found> {
        self.serialize_f64(value.into())
    }

    fn serialize_f64(self, value: f64) -> Result<(), Found> {
        if value.is_finite() { Ok(()) } else { self.null(Some(f64::INFINITY)) }
    }

    fn serialize_none(self) -> Result<(), Found> {
        self.null(None)
    }

    fn serialize_unit(self) -> Result<(), Found> {
        self.null(None)
    }

    fn serialize_unit_struct(self, _: &'static str) -> Result<(), Found> {
        self.null(None)
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Result<(), Found> {
        value.serialize(Scan { is_in_some: true })
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(
        self,
        _: &'static str,
        value: &T,
    ) -> Result<(), Found> {
        value.serialize(self)
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(
        self,
        _: &'static str,
        _: u32,
        _: &'static str,
        value: &T,
    ) -> Result<(), Found> {
        value.serialize(Scan::INNER)
    }
}

macro_rules! compounds {
    ($($compound:ident: $($method:ident($($key:ty)?)),*;)*) => {$(
        impl ser::$compound for Scan {
            type Ok = ();
            type Error = Found;

            $(fn $method<T: Serialize + ?Sized>(&mut self, $(_: $key,)? value: &T) -> Result<(), Found> {
                value.serialize(Scan::INNER)
            })*

            fn end(self) -> Result<(), Found> {
                Ok(())
            }
        }
    )*};
}

compounds! {
    SerializeSeq: serialize_element();
    SerializeTuple: serialize_element();
    SerializeTupleStruct: serialize_field();
    SerializeTupleVariant: serialize_field();
    SerializeMap: serialize_key(), serialize_value();
    SerializeStruct: serialize_field(&'static str);
    SerializeStructVariant: serialize_field(&'static str);
}
