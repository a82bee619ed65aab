//! The lints by name, and their levels.

use bracetree_syntax::diagnostic::{Diagnostic, Report, Severity};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Level {
    Allow,
    Warn,
    Deny,
}

macro_rules! lints {
    ($($id:ident $name:literal $level:ident,)*) => {
        /// An index into [`LINTS`].
        #[derive(Clone, Copy)]
        pub(super) enum Lint {
            $($id,)*
        }

        /// The lints, which `#[allow]`, `#[warn]` and `#[deny]` adjust.
        pub const LINTS: [&str; DEFAULTS.len()] = [$($name),*];
        const DEFAULTS: &[Level] = &[$(Level::$level),*];
    };
}

// A new lint warns or allows, since it must not refuse a tree that was accepted.
lints! {
    NeverWritten "never_written" Deny,
    MissingArgument "missing_argument" Deny,
    UnusedTree "unused_tree" Warn,
    Unreachable "unreachable" Warn,
    StartsBeforeHalt "starts_before_halt" Warn,
    RestartingGuard "restarting_guard" Warn,
    OpenGuard "open_guard" Warn,
    OverwrittenBeforeCleanup "overwritten_before_cleanup" Warn,
    NeverRead "never_read" Warn,
    IdleRate "idle_rate" Warn,
}

/// The level of each lint, where an attribute sets it.
#[derive(Clone, Copy, Default)]
pub(super) struct Levels(pub [Option<Level>; LINTS.len()]);

impl Levels {
    fn of(self, lint: Lint) -> Level {
        self.0[lint as usize].unwrap_or(DEFAULTS[lint as usize])
    }

    /// For nodes that are written in two trees.
    pub fn or_milder(self, other: Levels) -> Levels {
        Levels(std::array::from_fn(|lint| self.0[lint].into_iter().chain(other.0[lint]).min()))
    }

    pub fn allows(self, lint: Lint) -> bool {
        self.of(lint) == Level::Allow
    }

    pub fn denies(self, lint: Lint) -> bool {
        self.of(lint) == Level::Deny
    }

    pub fn raise(self, lint: Lint, mut diagnostic: Diagnostic, report: &mut Report) {
        diagnostic.severity = match self.of(lint) {
            Level::Allow => return,
            Level::Warn => Severity::Warning,
            Level::Deny => Severity::Error,
        };
        diagnostic.lint = Some(LINTS[lint as usize]);
        report.push(diagnostic);
    }
}
