//! The result of a tick.

/// What a node or a tree gives for one tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Status {
    /// It ended and did its job.
    Success,
    /// It ended and did not do its job.
    Failure,
    /// It has not ended, and goes on at the next tick.
    Running,
}

impl Status {
    /// Whether this is [`Status::Success`].
    #[inline]
    #[must_use]
    pub const fn is_success(self) -> bool {
        matches!(self, Status::Success)
    }

    /// Whether this is [`Status::Failure`].
    #[inline]
    #[must_use]
    pub const fn is_failure(self) -> bool {
        matches!(self, Status::Failure)
    }

    /// Whether this is [`Status::Running`].
    #[inline]
    #[must_use]
    pub const fn is_running(self) -> bool {
        matches!(self, Status::Running)
    }
}

/// `true` is success, and `false` is failure.
impl From<bool> for Status {
    #[inline]
    fn from(succeeded: bool) -> Status {
        if succeeded { Status::Success } else { Status::Failure }
    }
}

/// Success.
impl From<()> for Status {
    #[inline]
    fn from((): ()) -> Status {
        Status::Success
    }
}

impl core::fmt::Display for Status {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.pad(match self {
            Status::Success => "Success",
            Status::Failure => "Failure",
            Status::Running => "Running",
        })
    }
}
