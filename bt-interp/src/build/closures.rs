//! Running a tree whose leaves are closures.

use super::{Halt, Head, Node, Sources, Tick};
use crate::admit;
use crate::declarations::Declarations;
use crate::engine::{self, Audience, Call, Host, Kept, Machine, Outcome};
use crate::error::{Error, ErrorKind};
use crate::program::Program;
use crate::value::NoValues;
use bracetree_compiler::builtin::Builtin;
use bracetree_compiler::check::{Input, Options, Purpose, check};
use bracetree_compiler::model::Model;
use bracetree_runtime::engine::{Alarm, Probe, polled, polled_stop};
use bracetree_runtime::{Description, Due, Inspect, Observer, Running, Status, Tree, Variable, Wake};
use bracetree_syntax::diagnostic::Diagnostic;
use bracetree_syntax::files::Disk;
use bracetree_syntax::lexer::is_word;
use bracetree_syntax::source::Source;
use std::collections::HashSet;
use std::fmt;
use std::task::Waker;
use std::time::Duration;

/// The closures are declared for each tree, and its environment is checked by [`lacking_sources`].
impl Declarations for NoValues {
    const TEXT: &'static str = "";
    const HAS_CLOCK: bool = true;
    const HAS_RANDOM: bool = true;
}

/// A tree whose leaves are closures, with the same methods as a compiled one.
pub struct BuiltTree<'a, E: ?Sized> {
    machine: Machine<NoValues>,
    closures: Closures<'a, E>,
}

struct Closures<'a, E: ?Sized> {
    /// In the order of their declarations.
    leaves: Vec<Leaf<'a, E>>,
    sources: Sources<E>,
}

struct Leaf<'a, E: ?Sized> {
    tick: Tick<'a, E>,
    halt: Option<Halt<'a, E>>,
    wind_down: Option<Tick<'a, E>>,
}

/// Leaves could have these names before any built-in node did, so they keep them in a tree that has no such node.
const HIDDEN_BY_LEAVES: [Builtin; 9] = {
    use Builtin::*;
    [
        Every,
        Finally,
        Skip,
        RecoveryNode,
        PipelineSequence,
        NonblockingSequence,
        RoundRobin,
        PersistentSequence,
        RateController,
    ]
};

/// The leaves that have been taken out of a tree.
struct Harvest<'a, E: ?Sized> {
    leaves: Vec<Leaf<'a, E>>,
    declarations: String,
    names: HashSet<String>,
}

impl<'a, E: ?Sized> Harvest<'a, E> {
    /// Keeps leaves from hiding the built-in nodes that a tree names.
    fn reserve(&mut self, node: &Node<'a, E>) {
        let (Head::Name(text) | Head::Text(text)) = &node.head;
        let named = HIDDEN_BY_LEAVES
            .map(Builtin::name)
            .into_iter()
            .filter(|name| node.tick.is_none() && text.contains(name));
        self.names.extend(named.map(str::to_owned));
        node.children.iter().for_each(|child| self.reserve(child));
    }

    /// Declares a node for each closure, under its own name if that is free, and otherwise with a label.
    fn take(&mut self, node: &mut Node<'a, E>) -> Result<(), Error> {
        let (Head::Name(name) | Head::Text(name)) = &mut node.head;
        match (node.tick.take(), node.halt.take(), node.wind_down.take()) {
            (Some(tick), halt, wind_down) => {
                let is_usable =
                    is_word(name) && name.starts_with(char::is_uppercase) && !name.starts_with("Leaf");
                let may_hide = Builtin::named(name).is_none_or(|builtin| HIDDEN_BY_LEAVES.contains(&builtin));
                if !(is_usable && may_hide && self.names.insert(name.clone())) {
                    let label = std::mem::replace(name, format!("Leaf{}", self.leaves.len()));
                    if !node.attributes.iter().any(|attribute| attribute.starts_with("#[name")) {
                        node.attributes.push(format!("#[name = {label:?}]"));
                    }
                }
                self.declarations +=
                    &format!("node {name}{}\n", if wind_down.is_some() { " { winds_down }" } else { "" });
                self.leaves.push(Leaf { tick, halt, wind_down });
            }
            (None, None, None) => {}
            (None, halt, _) => {
                let method = if halt.is_some() { "on_halt" } else { "on_wind_down" };
                return Err(Error::new(
                    ErrorKind::Mistakes,
                    format!("`{method}` is for a `leaf`, which `{name}` is not"),
                ));
            }
        }
        node.children.iter_mut().try_for_each(|child| self.take(child))
    }
}

impl<'a, E: ?Sized> Node<'a, E> {
    /// Checks the tree, and makes it ready to run.
    ///
    /// # Errors
    /// If it has mistakes, which are shown in the text that it stands for.
    pub fn build(mut self) -> Result<BuiltTree<'a, E>, Error> {
        let mut harvest = Harvest { leaves: Vec::new(), declarations: String::new(), names: HashSet::new() };
        harvest.reserve(&self);
        harvest.take(&mut self)?;
        let texts = [("<closures>", harvest.declarations), ("<built tree>", format!("tree main = {self}"))];
        let inputs = texts.map(|(name, text)| Input::file(Source::new(name, text)));
        let checked =
            check(inputs.into(), &mut Disk, Options { purpose: Purpose::Interpreter, infer: false });
        let program = Program::<NoValues>::admit(checked, |model| {
            let unrunnable = admit::unrunnable::<NoValues>(model, 0..model.trees.len());
            unrunnable.into_iter().chain(lacking_sources(model, &self.sources)).collect()
        })?;
        let closures = Closures { leaves: harvest.leaves, sources: self.sources };
        Ok(BuiltTree { machine: Machine::new(program.code("main")?), closures })
    }
}

fn lacking_sources<E: ?Sized>(model: &Model, sources: &Sources<E>) -> Option<Diagnostic> {
    model.trees.iter().flat_map(|tree| &tree.nodes).find_map(|node| {
        let builtin = node.builtin()?;
        let (what, method) = if builtin.needs_clock() && sources.clock.is_none() {
            ("a clock", "with_clock")
        } else if builtin.needs_random() && sources.random.is_none() {
            ("a random source", "with_random")
        } else {
            return None;
        };
        let name = builtin.name();
        Some(
            Diagnostic::error(node.head, format!("`{name}` needs {what}"))
                .help(format!("call `{method}()` on it")),
        )
    })
}

struct Scene<'s, 'a, E: ?Sized>(&'s mut Closures<'a, E>, &'s mut E);

impl<E: ?Sized> Host<Scene<'_, '_, E>> for NoValues {
    #[inline]
    fn call<P: Probe>(
        callee: u32,
        _: Call<'_, '_, Self, P>,
        Scene(closures, env): &mut Scene<'_, '_, E>,
    ) -> Outcome {
        closures
            .leaves
            .get_mut(callee as usize)
            .map_or(Outcome::BuiltIn, |leaf| Outcome::status((leaf.tick)(env)))
    }

    fn halt(callee: u32, _: Kept<'_, Self>, Scene(closures, env): &mut Scene<'_, '_, E>) {
        if let Some(halt) = &mut closures.leaves[callee as usize].halt {
            halt(env);
        }
    }

    fn wind_down(
        callee: u32,
        _: Kept<'_, Self>,
        _: Wake<'_>,
        Scene(closures, env): &mut Scene<'_, '_, E>,
    ) -> Status {
        closures.leaves[callee as usize].wind_down.as_mut().map_or(Status::Success, |step| step(env))
    }

    fn now(Scene(closures, env): &Scene<'_, '_, E>) -> Duration {
        closures.sources.clock.map_or(Duration::ZERO, |now| now(env))
    }

    fn random(Scene(closures, env): &mut Scene<'_, '_, E>) -> u32 {
        closures.sources.random.map_or(0, |next| next(env))
    }
}

impl<E: ?Sized> BuiltTree<'_, E> {
    /// Runs the tree until it ends or a node is left running.
    pub fn tick(&mut self, env: &mut E) -> Status {
        self.machine.tick(&mut Scene(&mut self.closures, env))
    }

    /// Like `tick`, and tells `observer` what happens.
    pub fn tick_with(&mut self, env: &mut E, observer: &mut dyn Observer) -> Status {
        self.tick_before(env, Audience::observed(observer))
    }

    /// Halts every running node. The variables, and what nodes remember, are kept.
    pub fn halt(&mut self, env: &mut E) {
        self.stop_before(env, Audience::none());
    }

    /// Like `halt`, and tells `observer` what happens.
    pub fn halt_with(&mut self, env: &mut E, observer: &mut dyn Observer) {
        self.stop_before(env, Audience::observed(observer));
    }

    fn tick_before(&mut self, env: &mut E, audience: Audience<'_>) -> Status {
        self.machine.tick_before(&mut Scene(&mut self.closures, env), audience)
    }

    fn poll_unobserved(&mut self, env: &mut E, waker: &Waker) -> (Status, Due) {
        self.machine.poll(&mut Scene(&mut self.closures, env), waker)
    }

    fn stop_before(&mut self, env: &mut E, audience: Audience<'_>) -> Status {
        self.machine.stop(&mut Scene(&mut self.closures, env), audience)
    }

    /// Halts the tree, then makes it as new, but for what its closures have captured.
    pub fn reset(&mut self, env: &mut E) {
        Self::halt(self, env);
        self.machine.clear();
    }

    /// The tree's nodes.
    #[must_use]
    pub fn description(&self) -> Description<'_> {
        self.machine.description()
    }

    /// The running nodes that have no running child.
    #[must_use]
    pub fn running(&self) -> Running<'_, Self> {
        Running::of(self)
    }
}

impl<E: ?Sized> Tree<E> for BuiltTree<'_, E> {
    crate::forward::forward_tree!(E);
}

impl<E: ?Sized> Inspect for BuiltTree<'_, E> {
    crate::forward::forward_inspect!();
}

impl<E: ?Sized> fmt::Debug for BuiltTree<'_, E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        engine::debug("BuiltTree", self, f)
    }
}
