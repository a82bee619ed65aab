//! How each type of a [`Scalar`] is stored.

use super::scalar::with_scalars;
use super::{Lent, Plain, Primitive, Scalar, ScalarMut, Slot, Stored, Val, Values};
use std::time::Duration;

macro_rules! stored {
    (integers: $($int:ident $int_ty:ident)*; floats: $($float:ident $float_ty:ident)*; others: $($other:ident $other_ty:ident)*) => {
        stored!(@all $($int $int_ty)* $($float $float_ty)* $($other $other_ty)*);
    };
    (@all $($variant:ident $ty:ident)*) => {
        $(
            impl Primitive for $ty {}

            impl<V> Stored<V> for $ty {
                const NAME: &'static str = stringify!($ty);

                #[inline]
                fn literal(plain: &Plain) -> Option<&Self> {
                    if let Plain::Scalar(Scalar::$variant(value)) = plain { Some(value) } else { None }
                }

                #[inline]
                fn get(slot: &Slot<V>) -> Option<&Self> {
                    if let Slot::Plain(Plain::Scalar(Scalar::$variant(value))) = slot { Some(value) } else { None }
                }

                #[inline]
                fn get_mut(slot: &mut Slot<V>) -> Option<&mut Self> {
                    if let Slot::Plain(Plain::Scalar(Scalar::$variant(value))) = slot { Some(value) } else { None }
                }

                #[inline]
                fn from_slot(slot: Slot<V>) -> Option<Self> {
                    Self::get(&slot).copied()
                }

                #[inline]
                fn into_slot(self) -> Slot<V> {
                    Slot::Plain(Plain::Scalar(Scalar::$variant(self)))
                }

                #[inline]
                fn lend<'a>(value: Lent<'a, Self>) -> Val<'a, V> where V: Values {
                    if let Lent::Unique(value) = value { Val::ScalarMut(ScalarMut::$variant(value)) } else { Val::Scalar(Scalar::$variant(*value)) }
                }

                #[inline]
                fn regain<'a>(value: Val<'a, V>) -> Option<Lent<'a, Self>> where V: Values {
                    match value {
                        Val::Scalar(Scalar::$variant(value)) => Some(Lent::Own(value)),
                        Val::ScalarMut(ScalarMut::$variant(value)) => Some(Lent::Unique(value)),
                        _ => None,
                    }
                }
            }
        )*
    };
}

with_scalars!(stored);
