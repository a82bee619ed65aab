//! The files of one macro call, watched for all of its agents.

use super::Reloads;
use crate::admit;
use crate::code::Code;
use crate::error::Error;
use crate::program::Program;
use crate::watch::{Contents, INTERVAL, Watch};
use bracetree_compiler::check::{Input, Purpose};
use bracetree_compiler::model::{Model, Tree};
use bracetree_syntax::diagnostic::Diagnostic;
use bracetree_syntax::files::Files;
use bracetree_syntax::source;
use std::collections::BTreeSet;
use std::io::Write;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, OnceLock, PoisonError, RwLock};
use std::time::{Duration, Instant};

/// A macro call as it was compiled. A program starts from this, so it runs even if its files are gone.
pub struct Origin {
    /// What messages call the Rust file.
    pub name: &'static str,
    /// The Rust file.
    pub path: &'static str,
    /// The folder of its crate.
    pub crate_dir: &'static str,
    /// The inside of the call.
    pub text: &'static str,
    /// The path and the text of each included file.
    pub files: &'static [(&'static str, &'static str)],
    /// The trees that are reloaded.
    pub trees: &'static [HotTree],
}

/// A tree that has a generated type.
pub struct HotTree {
    /// Its name with its namespaces.
    pub path: &'static str,
    /// The fields of its blackboard.
    pub fields: &'static [Field],
}

/// A field of a blackboard.
pub struct Field {
    /// The variable's name.
    pub name: &'static str,
    /// The variable's type.
    pub ty: &'static str,
    /// Whether it is a `T` and not an `Option<T>`.
    pub is_always_set: bool,
}

/// One tree of one text. It is never freed, so that a description is `'static` as a compiled tree's is.
pub(super) struct Version {
    pub code: Arc<Code>,
    /// The slot of each field of the blackboard.
    pub places: Box<[Option<u32>]>,
}

type Hook = Arc<dyn Fn(Result<(), &Error>) + Send + Sync>;

static HOOK: RwLock<Option<Hook>> = RwLock::new(None);

/// Has `hook` told of each edit that `#[dynamic(hot_reload)]` takes or refuses, in place of any earlier hook.
///
/// Without one, a refused edit is printed to stderr. In a release build it is never called.
pub fn on_hot_reload(hook: impl Fn(Result<(), &Error>) + Send + Sync + 'static) {
    *HOOK.write().unwrap_or_else(PoisonError::into_inner) = Some(Arc::new(hook));
}

fn report(outcome: &Result<bool, Error>) {
    let hook = HOOK.read().unwrap_or_else(PoisonError::into_inner).clone();
    match (outcome, hook) {
        (Ok(true), Some(hook)) => hook(Ok(())),
        (Err(error), Some(hook)) => hook(Err(error)),
        // A closed stderr is no reason to stop the game.
        (Err(error), None) => {
            drop(writeln!(std::io::stderr(), "{error}\n\nThe behavior tree was not reloaded."))
        }
        (Ok(_), _) => {}
    }
}

/// What the agents of one macro call share.
pub struct Source<V> {
    state: Mutex<Option<State<V>>>,
    epoch: OnceLock<Instant>,
    /// The milliseconds from `epoch` to the next look at the files. Until then a tick takes no lock.
    due: AtomicU64,
    /// The serial number of the latest program.
    serial: AtomicU64,
}

struct State<V> {
    watch: Watch<Program<V>>,
    versions: Vec<&'static Version>,
}

impl<V: Reloads> Source<V> {
    /// A source that has not been loaded.
    #[expect(clippy::new_without_default, reason = "it is made only in a static")]
    #[must_use]
    pub const fn new() -> Self {
        Source {
            state: Mutex::new(None),
            epoch: OnceLock::new(),
            due: AtomicU64::new(0),
            serial: AtomicU64::new(0),
        }
    }

    /// The latest version of a tree, for an agent that has `current`.
    pub(super) fn latest(&self, tree: usize, current: Option<&'static Version>) -> &'static Version {
        let now = self.epoch.get_or_init(Instant::now).elapsed().as_millis() as u64;
        let is_due = || now >= self.due.load(Ordering::Relaxed);
        let is_latest = |version: &&Version| version.code.program == self.serial.load(Ordering::Relaxed);
        if let Some(current) = current.filter(is_latest).filter(|_| !is_due()) {
            return current;
        }
        let mut guard = self.state.lock().unwrap_or_else(PoisonError::into_inner);
        let is_first = guard.is_none();
        let State { watch, versions } = guard.get_or_insert_with(State::compiled);
        let mut outcome = Ok(false);
        if is_due() {
            self.due.store(now + INTERVAL.as_millis() as u64, Ordering::Relaxed);
            outcome = if is_first { watch.refresh() } else { watch.poll() };
        }
        if self.serial.swap(watch.program().serial(), Ordering::Relaxed) != watch.program().serial() {
            *versions = V::ORIGIN.trees.iter().map(|tree| version(watch.program(), tree)).collect();
        }
        let latest = versions[tree];
        drop(guard);
        report(&outcome);
        latest
    }
}

impl<V: Reloads> State<V> {
    fn compiled() -> Self {
        let files = V::ORIGIN.files.iter().map(|&(path, text)| (path.into(), text.to_owned()));
        match Watch::new(Box::new(load::<V>), Contents::of(files)) {
            Ok(watch) => State { watch: watch.with_interval(Duration::ZERO), versions: Vec::new() },
            Err(error) => panic!("`hot_reload` cannot run the trees of {}:\n{error}", V::ORIGIN.name),
        }
    }
}

fn version<V>(program: &Program<V>, tree: &HotTree) -> &'static Version {
    let code = program.code(tree.path).expect("a text that lacks the tree is refused");
    let place = |field: &Field| {
        code.root_variables()
            .find(|(name, _)| *name == field.name)
            .map(|(_, found)| found.operand.at.slot() as u32)
    };
    Box::leak(Box::new(Version { places: tree.fields.iter().map(place).collect(), code }))
}

fn load<V: Reloads>(files: &mut dyn Files) -> Result<Program<V>, Error> {
    let Origin { name, path, crate_dir, text, trees, .. } = V::ORIGIN;
    let call = Input::macro_call(source::Source::new(name, text).at(path), 0..text.len(), crate_dir.into());
    // The macro's rules, so that an edit that is taken will also compile.
    let checked = Program::<V>::check(call, files, Purpose::Macro);
    let program = Program::admit(checked, |model: &Model| {
        let found: Vec<_> =
            trees.iter().filter_map(|tree| Some((tree, model.tree_named(tree.path)?))).collect();
        let reached: BTreeSet<_> = found.iter().flat_map(|&(_, id)| model.reached_from(id)).collect();
        let retyped = found.iter().flat_map(|&(tree, id)| retyped_fields(tree, &model.trees[id]));
        admit::unrunnable::<V>(model, reached.into_iter()).into_iter().chain(retyped).collect()
    })?;
    trees.iter().try_for_each(|tree| program.tree_named(tree.path).map(drop))?;
    Ok(program)
}

fn retyped_fields(compiled: &HotTree, edited: &Tree) -> impl Iterator<Item = Diagnostic> {
    let rust = |ty: &str, is_always_set| if is_always_set { ty.to_owned() } else { format!("Option<{ty}>") };
    edited.variables.iter().filter_map(move |variable| {
        let field = compiled.fields.iter().find(|field| field.name == variable.name.text)?;
        let [old, new] =
            [rust(field.ty, field.is_always_set), rust(&variable.ty.to_string(), variable.initial.is_some())];
        let message = format!(
            "the blackboard's field `{}` is `{old}`, and this edit would make it `{new}`",
            field.name
        );
        (old != new || field.is_always_set != variable.initial.is_some()).then(|| {
            Diagnostic::error(variable.name.span, message)
                .help("build the program again, or use another name")
        })
    })
}
