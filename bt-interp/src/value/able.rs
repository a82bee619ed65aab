//! The type whose constants and functions say what another type can do.

use std::marker::PhantomData;

/// Asks what `T` can do.
pub struct Able<V, T>(PhantomData<(V, T)>);
