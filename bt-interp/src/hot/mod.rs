//! What a generated tree type holds in a debug build under `#[dynamic(hot_reload)]`.
//!
//! Its public `blackboard` stays a plain struct. The fields are swapped into their slots for the length of
//! each call, so they need not be `Clone`.

#[cfg(feature = "serde")]
mod saving;
mod source;

use crate::declarations::Declarations;
use crate::engine::{Audience, Host, Machine};
use crate::value::{Slot, Stored, Values};
use bracetree_runtime::{Description, Inspect, Status, Value, Variable};
use source::Version;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

pub use source::{Field, HotTree, Origin, Source, on_hot_reload};

/// The values of a macro call whose trees are reloaded.
pub trait Reloads: Declarations {
    /// The call, as it was compiled.
    const ORIGIN: Origin;

    /// What all its agents share.
    fn source() -> &'static Source<Self>;
}

/// A generated blackboard. Its fields are numbered as in its [`HotTree`].
pub trait Blackboard {
    /// The host's values.
    type Values: Reloads;
    /// Its place among [`Origin::trees`].
    const TREE: usize;

    /// Passes each field to `slots`.
    fn exchange(&mut self, slots: &mut Exchange<'_, Self::Values>);

    /// The value of a field.
    fn show(&self, field: usize) -> Value<'_>;
}

/// Swaps fields with their slots. A field whose variable an edit has removed stays as it is.
pub struct Exchange<'a, V> {
    slots: &'a mut [Slot<V>],
    places: &'a [Option<u32>],
}

impl<V> Exchange<'_, V> {
    /// Swaps a field that is always set.
    pub fn value<T: Stored<V>>(&mut self, field: usize, value: &mut T) {
        if let Some(held) = self.places[field].and_then(|slot| T::get_mut(&mut self.slots[slot as usize])) {
            std::mem::swap(held, value);
        }
    }

    /// Swaps a field that may be unset.
    pub fn optional<T: Stored<V>>(&mut self, field: usize, value: &mut Option<T>) {
        if let Some(slot) = self.places[field].map(|slot| &mut self.slots[slot as usize])
            && let Some(value) = std::mem::replace(value, slot.take_value())
        {
            slot.put(value);
        }
    }
}

/// An agent that follows its files, but for its blackboard.
pub struct Hot<B: Blackboard> {
    machine: Machine<B::Values>,
    version: Arc<Version>,
}

/// An agent with its blackboard swapped in. It is swapped back even if a node panics.
struct Whole<'a, B: Blackboard>(&'a mut Hot<B>, &'a mut B);

impl<B: Blackboard> Drop for Whole<'_, B> {
    fn drop(&mut self) {
        self.0.exchange(self.1);
    }
}

impl<B: Blackboard> Hot<B> {
    /// An agent of the latest text, whose initial values it gives to `blackboard`.
    pub fn new(blackboard: &mut B) -> Self {
        let version = B::Values::source().latest(B::TREE);
        let mut hot = Hot { machine: Machine::new(version.code.clone()), version };
        hot.exchange(blackboard);
        hot
    }

    fn exchange(&mut self, blackboard: &mut B) {
        blackboard.exchange(&mut Exchange { slots: &mut self.machine.slots, places: &self.version.places });
    }

    fn whole<R>(&mut self, blackboard: &mut B, run: impl FnOnce(&mut Machine<B::Values>) -> R) -> R {
        self.exchange(blackboard);
        let whole = Whole(self, blackboard);
        run(&mut whole.0.machine)
    }

    /// Goes over to the latest text once it is quiet, and ticks.
    pub fn tick<E: ?Sized>(&mut self, blackboard: &mut B, env: &mut E, mut audience: Audience<'_>) -> Status
    where
        B::Values: Host<E>,
    {
        if let Some(latest) = B::Values::source().newer(B::TREE, &self.version) {
            let stopped = self.go_over(latest, blackboard, env, audience.reborrow());
            if !stopped.is_success() {
                return stopped;
            }
        }
        self.whole(blackboard, |machine| machine.tick_before(env, audience))
    }

    /// Halts what must not go on, and takes the version unless that gives running.
    #[cold]
    fn go_over<E: ?Sized>(
        &mut self,
        version: Arc<Version>,
        blackboard: &mut B,
        env: &mut E,
        audience: Audience<'_>,
    ) -> Status
    where
        B::Values: Host<E>,
    {
        // An edit of a comment, a constant or another tree is no reason to halt anything.
        let is_same_tree = version.code.description().fingerprint() == self.description().fingerprint();
        let planned =
            (B::Values::ORIGIN.keeps_running || is_same_tree).then(|| self.machine.plan_move(&version.code));
        let stopped = self.whole(blackboard, |machine| match &planned {
            Some(planned) => machine.halt_for(planned, env, audience),
            None => machine.stop(env, audience),
        });
        if !stopped.is_running() {
            match &planned {
                Some(planned) => drop(self.machine.make_move(planned, version.code.clone())),
                None => self.machine.move_to(version.code.clone()),
            }
            self.version = version;
        }
        stopped
    }

    /// Halts every running node, and gives what is stopping its step.
    pub fn stop<E: ?Sized>(&mut self, blackboard: &mut B, env: &mut E, audience: Audience<'_>) -> Status
    where
        B::Values: Host<E>,
    {
        self.whole(blackboard, |machine| machine.stop(env, audience))
    }

    /// The nodes of the text that it runs.
    #[must_use]
    pub fn description(&self) -> Description<'_> {
        self.version.code.description()
    }

    /// The same, for as long as the program runs.
    #[must_use]
    pub fn lasting_description(&self) -> Description<'static> {
        self.version.lasting_description()
    }

    /// The text of its outline.
    #[must_use]
    pub fn outline_text(&self) -> &str {
        self.version.code.outline_text()
    }

    fn field_in(&self, slot: u32) -> Option<usize> {
        self.version.places.iter().position(|place| *place == Some(slot))
    }

    /// See [`Inspect::variables`].
    pub fn variables(&self, blackboard: &B, visit: &mut dyn FnMut(Variable<'_>)) {
        let mut slots = 0..;
        self.machine.variables(&mut |variable| match slots.next().and_then(|slot| self.field_in(slot)) {
            Some(field) => {
                visit(bracetree_runtime::engine::variable(None, variable.name(), blackboard.show(field)))
            }
            None => visit(variable),
        });
    }

    /// See [`Inspect::resume_points`].
    pub fn resume_points(&self, visit: &mut dyn FnMut(u32)) {
        self.machine.resume_points(visit);
    }

    fn points(&self) -> Vec<u32> {
        let mut points = Vec::new();
        self.resume_points(&mut |point| points.push(point));
        points
    }
}

// A compiled tree's derives ask only for the types that it holds, so these ask each value as they meet it.

/// A value whose type an edit has brought in, and which is not `Clone`, is left unset.
impl<B: Blackboard> Clone for Hot<B> {
    fn clone(&self) -> Self {
        let Machine { code, slots, words, .. } = &self.machine;
        let slots = slots.iter().map(|slot| match slot {
            Slot::Plain(plain) => Slot::Plain(plain.clone()),
            Slot::Host(_) => B::Values::TYPES.iter().find_map(|ty| ty.clone?(slot)).unwrap_or(Slot::UNSET),
        });
        let machine =
            Machine { code: code.clone(), slots: slots.collect(), words: words.clone(), ..self.machine };
        Hot { machine, version: self.version.clone() }
    }
}

impl<B: Blackboard> PartialEq for Hot<B> {
    fn eq(&self, other: &Self) -> bool {
        let (this, that) = (&self.machine, &other.machine);
        let is_same_slot = |slot: usize| match (&this.slots[slot], &that.slots[slot]) {
            (a, b) if a.is_unset() && b.is_unset() => true,
            (Slot::Plain(a), Slot::Plain(b)) => a == b,
            (a, b) => B::Values::TYPES.iter().any(|ty| ty.equal.is_some_and(|equal| equal(a, b))),
        };
        let mut held =
            this.code.holdings.iter().filter(|holding| this.holds(holding)).map(|holding| &holding.place);
        Arc::ptr_eq(&self.version, &other.version)
            && self.points() == other.points()
            && held.all(|place| {
                place.slot().is_none_or(|slot| self.field_in(slot as u32).is_some() || is_same_slot(slot))
                    && [place.words(), place.stop_words()]
                        .into_iter()
                        .all(|words| this.words[words.clone()] == that.words[words])
            })
    }
}

impl<B: Blackboard> Eq for Hot<B> {}

impl<B: Blackboard> Hash for Hot<B> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.points().hash(hasher);
    }
}

impl<B: Blackboard> fmt::Debug for Hot<B> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Inspect::running(&self.machine).fmt(f)
    }
}
