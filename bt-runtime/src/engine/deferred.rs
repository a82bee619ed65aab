//! What must be done even if a leaf panics.

/// Gives its parts to a closure when it is dropped, as it is by a panic.
pub struct Deferred<T, F: FnOnce(T)>(Option<(T, F)>);

impl<T, F: FnOnce(T)> Deferred<T, F> {
    /// Takes the parts.
    #[inline(always)]
    pub fn new(parts: T, rescue: F) -> Self {
        Deferred(Some((parts, rescue)))
    }

    /// Lends them.
    #[inline(always)]
    pub fn parts(&mut self) -> &mut T {
        &mut self.0.as_mut().expect("it has its parts until it is gone").0
    }

    /// Gives them back, and calls nothing.
    #[inline(always)]
    pub fn cancel(mut self) -> T {
        self.0.take().expect("it has its parts until it is gone").0
    }
}

impl<T, F: FnOnce(T)> Drop for Deferred<T, F> {
    #[inline(always)]
    fn drop(&mut self) {
        if let Some((parts, rescue)) = self.0.take() {
            rescue(parts);
        }
    }
}
