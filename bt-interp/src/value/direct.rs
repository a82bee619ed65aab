//! What a host can do straight from slot to slot.

/// One such thing, for which [`Host::call`](crate::engine::Host::call) has a number.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Direct {
    /// The declared operation with this place, on the ports.
    Apply(u32),
    /// Whether a value is the variant with this place. If so, each field is copied to its port.
    Unpack(u32),
    /// The same for the `Some` of the type with this place.
    Unwrap(u32),
}
