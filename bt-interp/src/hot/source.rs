//! The files of one macro call, watched for all of its agents.

use super::Reloads;
use crate::admit;
use crate::code::Code;
use crate::error::Error;
use crate::program::Program;
use crate::watch::{Contents, INTERVAL, Watch};
use bracetree_compiler::check::{Input, Purpose};
use bracetree_compiler::model::{Model, Tree};
use bracetree_compiler::outline::Outline;
use bracetree_runtime::Description;
use bracetree_syntax::diagnostic::Diagnostic;
use bracetree_syntax::files::Files;
use bracetree_syntax::source;
use std::collections::{BTreeMap, BTreeSet};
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
    /// Whether agents are updated, and not reloaded.
    pub keeps_running: bool,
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

/// One tree of one text. It is freed with its last agent.
pub(super) struct Version {
    pub code: Arc<Code>,
    /// The slot of each field of the blackboard.
    pub places: Box<[Option<u32>]>,
    description: OnceLock<Description<'static>>,
}

impl Version {
    /// A description that outlasts it, as a compiled tree's does. Each one that is asked for so stays in memory.
    pub fn lasting_description(&self) -> Description<'static> {
        static KEPT: Mutex<BTreeMap<(u64, u64), Description<'static>>> = Mutex::new(BTreeMap::new());
        *self.description.get_or_init(|| {
            let Outline { rows, text, fingerprint, revision } = &*self.code.outline;
            let leak = || {
                Description::from_outline(rows.clone().leak(), text.clone().leak(), *fingerprint, *revision)
            };
            *KEPT
                .lock()
                .unwrap_or_else(PoisonError::into_inner)
                .entry((*fingerprint, *revision))
                .or_insert_with(leak)
        })
    }
}

type Hook = Arc<dyn Fn(Result<(), &Error>) + Send + Sync>;

static HOOK: RwLock<Option<Hook>> = RwLock::new(None);

/// Has `hook` told of each edit that `#[dynamic(hot_reload)]` takes or refuses, in place of any earlier hook.
///
/// The undo of a refused edit counts as taken. Without a hook, a refusal and its end are printed to stderr. In a release build it is never called.
pub fn on_hot_reload(hook: impl Fn(Result<(), &Error>) + Send + Sync + 'static) {
    *HOOK.write().unwrap_or_else(PoisonError::into_inner) = Some(Arc::new(hook));
}

/// `mends` says that the edit before was refused, so that even an undo is news.
fn report(outcome: &Result<bool, Error>, mends: bool) {
    let hook = HOOK.read().unwrap_or_else(PoisonError::into_inner).clone();
    // A closed stderr is no reason to stop the game.
    let print = |text: &str| drop(writeln!(std::io::stderr(), "{text}"));
    match (outcome, hook) {
        (Ok(is_new), Some(hook)) if *is_new || mends => hook(Ok(())),
        (Ok(_), None) if mends => print("The behavior tree follows its files again."),
        (Err(error), Some(hook)) => hook(Err(error)),
        (Err(error), None) => print(&format!("{error}\n\nThe behavior tree was not reloaded.")),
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
    versions: Vec<Arc<Version>>,
    /// For each tree, the versions that were last saved, the latest first.
    #[cfg(feature = "serde")]
    saved: BTreeMap<usize, Vec<Arc<Version>>>,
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

    /// The latest version of a tree, unless that is `current`.
    #[inline]
    pub(super) fn newer(&self, tree: usize, current: &Arc<Version>) -> Option<Arc<Version>> {
        if self.now() < self.due.load(Ordering::Relaxed)
            && current.code.program == self.serial.load(Ordering::Relaxed)
        {
            return None;
        }
        Some(self.latest(tree)).filter(|latest| !Arc::ptr_eq(latest, current))
    }

    fn now(&self) -> u64 {
        self.epoch.get_or_init(Instant::now).elapsed().as_millis() as u64
    }

    pub(super) fn latest(&self, tree: usize) -> Arc<Version> {
        let mut guard = self.state.lock().unwrap_or_else(PoisonError::into_inner);
        let (is_first, now) = (guard.is_none(), self.now());
        let State { watch, versions, .. } = guard.get_or_insert_with(State::compiled);
        let (mut outcome, was_refused) = (Ok(false), watch.is_refused());
        if now >= self.due.load(Ordering::Relaxed) {
            self.due.store(now + INTERVAL.as_millis() as u64, Ordering::Relaxed);
            outcome = if is_first { watch.refresh() } else { watch.poll() };
        }
        if self.serial.swap(watch.program().serial(), Ordering::Relaxed) != watch.program().serial() {
            *versions = V::ORIGIN.trees.iter().map(|tree| version(watch.program(), tree)).collect();
        }
        let (latest, mends) = (versions[tree].clone(), was_refused && !watch.is_refused());
        drop(guard);
        report(&outcome, mends);
        latest
    }
}

/// An agent goes over to an edit on its next tick, so a snapshot may be of a version that is no longer the latest.
#[cfg(feature = "serde")]
impl<V: Reloads> Source<V> {
    /// How many versions of each tree are kept for the sake of their snapshots.
    const MOST_SAVED: usize = 4;

    pub(super) fn note_saved(&self, tree: usize, version: &Arc<Version>) {
        let mut guard = self.state.lock().unwrap_or_else(PoisonError::into_inner);
        let saved = guard.get_or_insert_with(State::compiled).saved.entry(tree).or_default();
        let fingerprint = version.code.description().fingerprint();
        saved.retain(|known| known.code.description().fingerprint() != fingerprint);
        saved.insert(0, version.clone());
        saved.truncate(Self::MOST_SAVED);
    }

    pub(super) fn saved(&self, tree: usize, fingerprint: u64) -> Option<Arc<Version>> {
        let guard = self.state.lock().unwrap_or_else(PoisonError::into_inner);
        let saved = guard.as_ref()?.saved.get(&tree)?;
        saved.iter().find(|known| known.code.description().fingerprint() == fingerprint).cloned()
    }
}

impl<V: Reloads> State<V> {
    fn compiled() -> Self {
        let files = V::ORIGIN.files.iter().map(|&(path, text)| (path.into(), text.to_owned()));
        match Watch::new(Box::new(load::<V>), Contents::of(files)) {
            Ok(watch) => State {
                watch: watch
                    .with_interval(Duration::ZERO)
                    .needing(V::ORIGIN.trees.iter().map(|tree| tree.path.to_owned())),
                versions: Vec::new(),
                #[cfg(feature = "serde")]
                saved: BTreeMap::new(),
            },
            Err(error) => panic!("`hot_reload` cannot run the trees of {}:\n{error}", V::ORIGIN.name),
        }
    }
}

fn version<V>(program: &Program<V>, tree: &HotTree) -> Arc<Version> {
    let code = program.code(tree.path).expect("a text that lacks the tree is refused");
    let place = |field: &Field| {
        code.root_variables()
            .find(|(name, _)| *name == field.name)
            .map(|(_, found)| found.operand.at.slot() as u32)
    };
    Arc::new(Version { places: tree.fields.iter().map(place).collect(), code, description: OnceLock::new() })
}

fn load<V: Reloads>(files: &mut dyn Files) -> Result<Program<V>, Error> {
    let Origin { name, path, crate_dir, text, trees, .. } = V::ORIGIN;
    let call = Input::macro_call(source::Source::new(name, text).at(path), 0..text.len(), crate_dir.into());
    // The macro's rules, so that an edit that is taken will also compile.
    let checked = Program::<V>::check(call, files, Purpose::Macro);
    Program::admit(checked, |model: &Model| {
        let found: Vec<_> =
            trees.iter().filter_map(|tree| Some((tree, model.tree_named(tree.path)?))).collect();
        let reached: BTreeSet<_> = found.iter().flat_map(|&(_, id)| model.reached_from(id)).collect();
        let retyped = found.iter().flat_map(|&(tree, id)| retyped_fields(tree, &model.trees[id]));
        admit::unrunnable::<V>(model, reached.into_iter()).into_iter().chain(retyped).collect()
    })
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
