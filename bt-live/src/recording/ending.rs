//! Why a recording stops, for its writer and its reader.

/// How a recording ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ending {
    /// Its recorder was finished or dropped.
    Finished,
    /// It reached its limit, and later ticks were not recorded.
    Full,
    /// It reached its limit, and later ticks went to a new file.
    Rotated,
    /// It has no end: the program crashed or still runs, or the file was cut.
    CutOff,
}

impl Ending {
    /// Those that a file can state, each at the place that is its number there.
    pub(super) const WRITTEN: [Ending; 3] = [Ending::Finished, Ending::Full, Ending::Rotated];
}
