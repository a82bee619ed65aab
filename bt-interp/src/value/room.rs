//! Where a slot keeps a value of one of the host's types.
//!
//! All slots have one size. So that a large type does not swell every agent, only the slots that have that type
//! get room for it, apart. The room is made with the agent and outlasts its values, so a tick does not allocate.

/// The most bytes that a value has and still lies in its slot.
pub const LARGEST_INLINE: usize = 32;

/// What holds a `T`.
pub trait Room<T>: Sized {
    /// Whether it stays when its value goes.
    const IS_APART: bool;

    /// One that holds `value`, unless there is none and it cannot be empty.
    fn holding(value: Option<T>) -> Option<Self>;

    /// The value.
    fn get(&self) -> Option<&T>;

    /// The value, to change.
    fn get_mut(&mut self) -> Option<&mut T>;

    /// The value, moved out.
    fn into_value(self) -> Option<T>;

    /// The place of the value, if it is apart.
    fn apart(&mut self) -> Option<&mut Option<T>>;
}

/// The room of a small type.
#[derive(Clone)]
pub struct Inline<T>(T);

/// The room of a large type.
#[derive(Clone)]
pub struct Apart<T>(Box<Option<T>>);

impl<T> Room<T> for Inline<T> {
    const IS_APART: bool = false;

    #[inline(always)]
    fn holding(value: Option<T>) -> Option<Self> {
        value.map(Inline)
    }

    #[inline(always)]
    fn get(&self) -> Option<&T> {
        Some(&self.0)
    }

    #[inline(always)]
    fn get_mut(&mut self) -> Option<&mut T> {
        Some(&mut self.0)
    }

    #[inline(always)]
    fn into_value(self) -> Option<T> {
        Some(self.0)
    }

    #[inline(always)]
    fn apart(&mut self) -> Option<&mut Option<T>> {
        None
    }
}

impl<T> Room<T> for Apart<T> {
    const IS_APART: bool = true;

    fn holding(value: Option<T>) -> Option<Self> {
        Some(Apart(Box::new(value)))
    }

    #[inline]
    fn get(&self) -> Option<&T> {
        Option::as_ref(&self.0)
    }

    #[inline]
    fn get_mut(&mut self) -> Option<&mut T> {
        Option::as_mut(&mut self.0)
    }

    fn into_value(self) -> Option<T> {
        *self.0
    }

    #[inline]
    fn apart(&mut self) -> Option<&mut Option<T>> {
        Some(&mut self.0)
    }
}

/// Stands for whether a type is larger than [`LARGEST_INLINE`].
pub struct IsLarge<const ANSWER: bool>;

/// Chooses the room for a type.
pub trait Rooms {
    /// That room.
    type For<T>: Room<T>;
}

impl Rooms for IsLarge<false> {
    type For<T> = Inline<T>;
}

impl Rooms for IsLarge<true> {
    type For<T> = Apart<T>;
}
