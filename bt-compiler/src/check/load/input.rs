//! The texts that are checked, and where their node sets come from.

use crate::pack::Packed;
use bracetree_syntax::files::Files;
use bracetree_syntax::source::Source;
use std::fmt::Debug;
use std::ops::Range;
use std::path::PathBuf;
use std::sync::Arc;

/// A text to check.
#[derive(Clone, Debug)]
pub struct Input {
    pub(super) source: Source,
    pub(super) macro_call: Option<(Range<usize>, PathBuf)>,
    pub(super) declarations_only: bool,
    pub(super) sets: Option<Arc<dyn FindSets>>,
    pub(super) always_composes: bool,
    /// Where its includes are, if not in files.
    pub(super) packed: Option<Arc<Packed>>,
}

impl Input {
    /// The name of the first input, if that is what a running program was compiled with.
    pub const COMPILED: &str = "<compiled declarations>";

    /// The text of a `.btc` file.
    pub fn file(source: Source) -> Self {
        Input {
            source,
            macro_call: None,
            declarations_only: false,
            sets: None,
            always_composes: false,
            packed: None,
        }
    }

    /// The inside of a macro call, at `range` of Rust source, in the crate whose `Cargo.toml` is in `crate_dir`.
    pub fn macro_call(source: Source, range: Range<usize>, crate_dir: PathBuf) -> Self {
        Input { macro_call: Some((range, crate_dir)), ..Input::file(source) }
    }

    /// Takes only nodes, enums and constants from this text and its includes.
    #[must_use]
    pub fn declarations_only(self) -> Self {
        Input { declarations_only: true, ..self }
    }

    /// Has `sets` find what its `use trait` lines name. Inputs without a finder share the first one.
    #[must_use]
    pub fn with_sets(self, sets: Arc<dyn FindSets>) -> Self {
        Input { sets: Some(sets), ..self }
    }

    /// Takes a `use trait` line for a node set even if it is the only one.
    #[must_use]
    pub fn composing(self) -> Self {
        Input { always_composes: true, ..self }
    }
}

/// Finds the macro call that made a trait.
pub trait FindSets: Debug + Send + Sync {
    /// The call behind a path such as `ailib::Movement`, or else why there is none.
    fn find(&self, path: &str, files: &mut dyn Files) -> Result<FoundSet, String>;
}

/// A macro call that another composes.
#[derive(Clone, Debug)]
pub struct FoundSet {
    /// The same for all the ways to one call.
    pub identity: String,
    /// The call, with a finder of its own.
    pub call: Input,
}

/// Sets that came from their own macro calls, each with the path that was asked for.
#[derive(Clone, Debug, Default)]
pub struct PackedSets(pub Vec<(String, Arc<Packed>)>);

impl FindSets for PackedSets {
    fn find(&self, path: &str, _: &mut dyn Files) -> Result<FoundSet, String> {
        let found = self.0.iter().find(|(asked, _)| asked == path);
        let (set, (name, text)) =
            found.and_then(|(_, set)| Some((set, set.files.first()?))).ok_or(NOT_COMPILED)?;
        let call = Input::macro_call(Source::new(name, text), 0..text.len(), PathBuf::new());
        let call =
            Input { packed: Some(set.clone()), ..call.with_sets(Arc::new(PackedSets(set.uses.clone()))) };
        Ok(FoundSet { identity: set.identity.clone(), call })
    }
}

const NOT_COMPILED: &str = "name it in the `behavior_tree!` call, and build the program again";
