//! What each node and each jump mean for sleeping. The compiler writes these tables, and the `Sleeper` reads them.
//!
//! The next tick calls again what is running, and what *repeats*: the guards and the earlier children of a
//! reactive node, for as long as something after them runs. So each reason to wake has a range of ids, and
//! counts only if the tick leaves a node in that range running.

use crate::table;

/// The ids of which one must be left running for a node to be called again.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Scope {
    /// The first.
    pub start: u32,
    /// One more than the last. It is 0 if there are none.
    pub end: u32,
}

impl Scope {
    /// Whether it has no ids.
    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.end == 0
    }

    /// The least scope that covers both.
    #[inline(always)]
    #[must_use]
    pub fn hull(self, other: Scope) -> Scope {
        match (self.is_empty(), other.is_empty()) {
            (true, _) => other,
            (_, true) => self,
            (false, false) => Scope { start: self.start.min(other.start), end: self.end.max(other.end) },
        }
    }

    #[inline(always)]
    pub(super) fn contains(self, node: u32) -> bool {
        (self.start..self.end).contains(&node)
    }
}

/// What one node means for sleeping. Its ids count from the root of the whole tree.
#[derive(Clone, Copy, Debug, Default)]
pub struct Habits {
    /// Those of the constants here that are true of it.
    pub flags: u32,
    /// One more than the last id beneath it.
    pub end: u32,
    /// Where a tick must rest for the next one to start this node again.
    pub repeats: Scope,
    /// It, an ancestor or a guard, if that must be called on every frame while this node is running.
    pub awake: Option<u32>,
    /// A bit for each variable that it would write again over what a later node has written.
    pub claims: u32,
    /// The bits of the variables for which it is such a later node.
    pub contests: u32,
}

impl Habits {
    /// Starting it again would do something new.
    pub const STIRS: u32 = 1;
    /// The same, once it has succeeded.
    pub const STIRS_AFTER_SUCCESS: u32 = 2;
    /// It is an earlier child: if it is resumed and ends, and a later one runs, it starts anew.
    pub const RESTARTS: u32 = 4;
    /// It writes a variable that a node before it has read, and would read again.
    pub const UNSETTLES: u32 = 8;
    /// Until its timer has run out, it is itself left running.
    pub const WAITS: u32 = 16;
    /// Its timer counts while its child runs.
    pub const LIMITS: u32 = 32;

    const WORDS: usize = 7;

    /// Its row.
    pub fn row(self) -> [[u8; 4]; Habits::WORDS] {
        let Habits { flags, end, repeats, awake, claims, contests } = self;
        let awake = awake.map_or(0, |node| node + 1);
        [flags, end, repeats.start, repeats.end, awake, claims, contests].map(u32::to_le_bytes)
    }

    #[inline(always)]
    pub(super) fn has(self, flag: u32) -> bool {
        self.flags & flag != 0
    }
}

/// What a jump does to a node, where that may matter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cue {
    /// It starts.
    Start,
    /// It succeeds.
    Success,
    /// It succeeds or fails.
    End,
    /// It resumes.
    Resume,
    /// It is left running.
    Rest,
    /// It is left running, to go on in the next tick.
    Yield,
}

impl Cue {
    /// The words of a row.
    pub const WORDS: usize = 3;

    /// Its row, when the cue in row `next` follows it.
    pub fn row(self, node: u32, next: u32) -> [[u8; 4]; Cue::WORDS] {
        [self as u32, node, next].map(u32::to_le_bytes)
    }
}

/// The tables of one tree, as little-endian `u32`s.
#[derive(Clone, Copy, Debug)]
pub struct Hints<'a> {
    /// For each row of the notes, the row of its first cue. Row 0 is no cue.
    pub firsts: &'a [u8],
    /// The cues.
    pub cues: &'a [u8],
    /// The habits of each node.
    pub habits: &'a [u8],
}

/// Gives a tree's tables. A compiled tree has them in a type, so that the optimiser reads them.
pub trait Hinted {
    /// Whether the tree has shared subtrees, whose notes count from their own root.
    const SHARES: bool;

    /// The tables.
    fn hints(&self) -> Hints<'_>;
}

impl Hinted for Hints<'_> {
    const SHARES: bool = true;

    #[inline(always)]
    fn hints(&self) -> Hints<'_> {
        *self
    }
}

impl Hints<'_> {
    #[inline(always)]
    pub(super) fn first(self, notes: u32) -> u32 {
        table::word(self.firsts, notes as usize)
    }

    /// The cue in a row, its node, and the row of the next.
    #[inline(always)]
    pub(super) fn cue(self, row: u32) -> (Cue, u32, u32) {
        let [cue, node, next] = table::row(self.cues, row as usize);
        let cue = match cue {
            0 => Cue::Start,
            1 => Cue::Success,
            2 => Cue::End,
            3 => Cue::Resume,
            4 => Cue::Rest,
            _ => Cue::Yield,
        };
        (cue, node, next)
    }

    #[inline(always)]
    pub(super) fn habits(self, node: u32) -> Habits {
        let [flags, end, first, after, awake, claims, contests] = table::row(self.habits, node as usize);
        let repeats = Scope { start: first, end: after };
        Habits { flags, end, repeats, awake: awake.checked_sub(1), claims, contests }
    }
}
