//! Checked text, from which agents are made.

use crate::admit;
use crate::agent::Agent;
use crate::code::{Callee, Code};
use crate::compile::{Catalog, compile};
use crate::declarations::{AnyProgram, Declarations};
use crate::engine::Machine;
use crate::error::{Diagnostic, Error, ErrorKind};
use crate::value::{Slot, TypeInfo, Values};
use bracetree_compiler::check::{Checked, Input, Options, PackedSets, Purpose, check_model};
use bracetree_compiler::model::{Model, TreeId};
use bracetree_compiler::pack::Packed;
use bracetree_syntax::files::{Disk, Files};
use bracetree_syntax::source::{FileId, Source, Sources};
use std::collections::HashMap;
use std::fmt;
use std::marker::PhantomData;
use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, OnceLock};

impl<V: Declarations> AnyProgram for Program<V> {
    type Values = V;
}

/// Trees that were loaded while the program runs, and checked against the compiled declarations.
///
/// `#[dynamic] pub trait Guard;` names one `GuardProgram`. It is cheap to clone, `Send` and `Sync`.
pub struct Program<V> {
    loaded: Arc<Loaded>,
    values: PhantomData<fn() -> V>,
}

struct Loaded {
    serial: u64,
    model: Arc<Model>,
    sources: Arc<Sources>,
    warnings: Vec<Diagnostic>,
    catalog: Catalog,
    trees: HashMap<String, TreeId>,
    /// Each tree is compiled when it is first wanted, since all of them together could be huge.
    codes: Vec<OnceLock<Arc<Code>>>,
}

impl<V: Declarations> Program<V> {
    /// Loads the text of a `.btc` file. Its includes are relative to the current directory.
    ///
    /// # Errors
    /// If the text has mistakes.
    pub fn parse(text: impl AsRef<str>) -> Result<Self, Error> {
        let text = text.as_ref();
        Self::load(Source::new("<text>", text.strip_prefix('\u{feff}').unwrap_or(text)), &mut Disk)
    }

    /// Loads a `.btc` file and its includes.
    ///
    /// # Errors
    /// If a file cannot be read, or has mistakes.
    pub fn from_file(path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::read(path.as_ref(), path.as_ref(), &mut Disk)
    }

    /// Loads the file at `path`, which messages call `name`.
    pub(crate) fn read(name: &Path, path: &Path, files: &mut dyn Files) -> Result<Self, Error> {
        let name = name.display().to_string();
        if path.extension().is_some_and(|extension| extension == "xml" || extension == "json") {
            let message =
                format!("`{name}` is not a `.btc` file; convert it with `bt convert {name} -o FILE.btc`");
            return Err(Error::new(ErrorKind::Unreadable, message));
        }
        match files.read(path) {
            Ok(text) => Self::load(Source::new(name, text).at(path), files),
            Err(error) => Err(Error::new(ErrorKind::Unreadable, format!("cannot read `{name}`: {error}"))),
        }
    }

    fn load(source: Source, files: &mut dyn Files) -> Result<Self, Error> {
        let checked = Self::check(Input::file(source), files, Purpose::Interpreter);
        Self::admit(checked, |model| admit::unrunnable::<V>(model, admit::reachable(model)))
    }

    pub(crate) fn check(input: Input, files: &mut dyn Files, purpose: Purpose) -> Checked {
        let compiled = Input::file(Source::new(Input::COMPILED, V::TEXT));
        let unpack = |&(path, set): &(&str, _)| Some((path.to_owned(), Arc::new(Packed::read(set)?)));
        let compiled = match V::SETS {
            [] => compiled,
            sets => {
                compiled.with_sets(Arc::new(PackedSets(sets.iter().filter_map(unpack).collect()))).composing()
            }
        };
        check_model(vec![compiled, input], files, Options { purpose, infer: false })
    }

    /// `faults` finds what else is wrong with a model that has no errors.
    pub(crate) fn admit(
        checked: Checked,
        faults: impl FnOnce(&Model) -> Vec<bracetree_syntax::diagnostic::Diagnostic>,
    ) -> Result<Self, Error> {
        let has_errors = checked.has_errors();
        let Checked { sources, model, mut diagnostics, .. } = checked;
        if !has_errors {
            diagnostics.extend(admit::oversized(&model).map_or_else(|| faults(&model), |error| vec![error]));
            if !diagnostics.iter().any(|found| found.is_error()) {
                #[cfg(feature = "verify")]
                diagnostics
                    .extend(bracetree_verify::Verifier::new(&model, &sources).run().diagnostics().cloned());
                #[cfg(not(feature = "verify"))]
                diagnostics.extend(bracetree_compiler::unproved::warnings(&model));
            }
            diagnostics.sort_by_key(|diagnostic| diagnostic.span);
        }
        let sources = Arc::new(sources);
        let diagnostics = Diagnostic::all(diagnostics, &sources);
        if diagnostics.iter().any(Diagnostic::is_error) {
            return Err(Error::mistakes(diagnostics));
        }
        static PROGRAMS: AtomicU64 = AtomicU64::new(1);
        let loaded = Loaded {
            serial: PROGRAMS.fetch_add(1, Ordering::Relaxed),
            catalog: catalog::<V>(&model),
            trees: own_trees(&model).map(str::to_owned).zip(0..).collect(),
            codes: model.trees.iter().map(|_| OnceLock::new()).collect(),
            warnings: diagnostics,
            model: Arc::new(model),
            sources,
        };
        Ok(Program { loaded: Arc::new(loaded), values: PhantomData })
    }

    /// A new agent of any tree, such as `main` or `red::main`. All agents of a tree share its code.
    ///
    /// # Errors
    /// If there is no such tree.
    pub fn instantiate(&self, tree: &str) -> Result<Agent<Self>, Error> {
        Ok(Agent { machine: Machine::new(self.code(tree)?) })
    }
}

impl<V> Program<V> {
    /// The names of its trees, in the order that they were read.
    pub fn trees(&self) -> impl Iterator<Item = &str> + Clone {
        own_trees(&self.loaded.model)
    }

    /// The warnings about its text.
    #[must_use]
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.loaded.warnings
    }

    /// Differs from that of every other program, and is never 0.
    pub(crate) fn serial(&self) -> u64 {
        self.loaded.serial
    }

    pub(crate) fn tree_named(&self, name: &str) -> Result<TreeId, Error> {
        self.loaded.trees.get(name).copied().ok_or_else(|| {
            let message = format!("`{}` has no tree `{name}`", self.loaded.sources[FileId(1)].name());
            Error::unknown(ErrorKind::UnknownTree, message, name, self.trees())
        })
    }

    pub(crate) fn code(&self, name: &str) -> Result<Arc<Code>, Error> {
        let (tree, Loaded { serial, model, sources, catalog, codes, .. }) =
            (self.tree_named(name)?, &*self.loaded);
        let compile = || Arc::new(Code { program: *serial, ..compile(model, sources, tree, catalog) });
        Ok(codes[tree].get_or_init(compile).clone())
    }

    pub(crate) fn model(&self) -> (&Model, &Sources) {
        (&self.loaded.model, &self.loaded.sources)
    }

    /// The trees that agents have been made of.
    pub(crate) fn instantiated(&self) -> impl Iterator<Item = &str> {
        self.trees().zip(&self.loaded.codes).filter_map(|(name, code)| code.get().and(Some(name)))
    }
}

/// The outline of a tree in the text of a `.btc` file, for migrating snapshots that were saved without one. The text
/// declares its own nodes, which need not exist any more. Its includes are relative to the current directory.
///
/// # Errors
/// If the text has mistakes, or no such tree.
#[cfg(feature = "serde")]
pub fn outline_of(text: &str, tree: &str) -> Result<bracetree_runtime::snapshot::Outline, Error> {
    use bracetree_compiler::lower::{Engine, lower_editable};
    let source = Source::new("<text>", text.strip_prefix('\u{feff}').unwrap_or(text));
    let checked = check_model(vec![Input::file(source)], &mut Disk, Options::default());
    if checked.has_errors() {
        return Err(Error::mistakes(Diagnostic::all(checked.diagnostics, &Arc::new(checked.sources))));
    }
    let model = &checked.model;
    let unknown = || {
        Error::unknown(
            ErrorKind::UnknownTree,
            format!("the text has no tree `{tree}`"),
            tree,
            own_trees(model),
        )
    };
    let program = lower_editable(model, model.tree_named(tree).ok_or_else(unknown)?, Engine::Compiled);
    let text = bracetree_compiler::shape::outline_text(model, &program);
    text.parse().map_err(|error| Error::new(ErrorKind::Mistakes, format!("{error}")))
}

/// The names of the trees that are not a set's, which come first.
fn own_trees(model: &Model) -> impl Iterator<Item = &str> + Clone {
    model.trees.iter().take_while(|tree| model.is_own(tree.name.span)).map(|tree| tree.path.as_str())
}

fn catalog<V: Values>(model: &Model) -> Catalog {
    let constant = |index| match V::constant(index) {
        Slot::Plain(plain) => Some(plain),
        Slot::Host(_) => None,
    };
    let places = |is_wanted: fn(&TypeInfo<V>) -> bool| {
        (0..).zip(V::TYPES).filter(|(_, ty)| is_wanted(ty)).map(|(place, _)| place).collect()
    };
    Catalog {
        types: V::TYPES.iter().map(|ty| ty.text).zip(0..).collect(),
        constants: (0..model.constants.len()).map(constant).collect(),
        associated: HashMap::new(),
        large: places(|ty| ty.lending.room.is_some()),
        light: places(|ty| ty.is_copy && ty.lending.room.is_none()),
        direct: V::DIRECT.iter().map(|&(direct, callee)| (direct, Callee::host(callee as usize))).collect(),
        lends: admit::lends(model),
    }
}

impl<V> Clone for Program<V> {
    fn clone(&self) -> Self {
        Program { loaded: self.loaded.clone(), values: PhantomData }
    }
}

impl<V> fmt::Debug for Program<V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Program").field("trees", &self.trees().collect::<Vec<_>>()).finish_non_exhaustive()
    }
}

impl<V: Declarations> std::str::FromStr for Program<V> {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::parse(text)
    }
}
