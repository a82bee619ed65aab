//! What a poll needs to know of a tree. It is made for the first, since a plain tick has no use for it.

use bracetree_compiler::sleep::SleepTables;
use std::sync::LazyLock;
use std::sync::atomic::{AtomicBool, Ordering};

pub(crate) struct Sleep {
    tables: LazyLock<SleepTables, Box<dyn FnOnce() -> SleepTables + Send>>,
    /// It is apart from the tables, so that the poll of such a tree makes one test and is then a tick.
    never: AtomicBool,
}

impl Sleep {
    pub fn new(survey: impl FnOnce() -> SleepTables + Send + 'static) -> Sleep {
        Sleep { tables: LazyLock::new(Box::new(survey)), never: AtomicBool::new(false) }
    }

    /// Whether the tables have been made, and say that every poll is due again at once.
    #[inline(always)]
    pub fn is_known_never_to(&self) -> bool {
        self.never.load(Ordering::Relaxed)
    }

    #[inline]
    pub fn tables(&self) -> &SleepTables {
        let tables = &*self.tables;
        if !tables.can_sleep() {
            self.never.store(true, Ordering::Relaxed);
        }
        tables
    }
}
