//! An agent's side of the runtime's snapshot format.

mod values;

use crate::agent::Agent;
use crate::code::{Code, Holding, PROGRESS, Place};
use crate::declarations::AnyProgram;
use crate::engine::Machine;
use crate::moment;
use crate::value::{Slot, Values};
use bracetree_runtime::engine::stopping::Duty;
use bracetree_runtime::snapshot::engine::{Declared, Key, Orphan, Read, Saved, Walker, WalkerMut, serde};
use bracetree_runtime::snapshot::{Restore, Save, save};
use bracetree_runtime::{Inspect, Status};
use std::marker::PhantomData;
use std::time::Duration;
use values::{PlainSeed, SavedPlain};

pub use values::Unsaved;

/// Saves and restores the values of the host's types.
#[diagnostic::on_unimplemented(
    message = "the agents of this program cannot be saved",
    note = "add `serde` to the trait line's attribute, as in `#[dynamic(serde)]`"
)]
pub trait Saves: Values {
    /// Shows `walker` a slot of the type `ty`.
    fn save(ty: u32, slot: &Slot<Self>, key: Key<'_>, walker: &mut impl Walker);

    /// Lends `walker` a slot of the type `ty`.
    fn restore(ty: u32, slot: &mut Slot<Self>, key: Key<'_>, is_optional: bool, walker: &mut impl WalkerMut);
}

impl Code {
    fn key(&self, holding: &Holding) -> Key<'_> {
        let (node, name) = self.key_of(holding);
        Key { node, name }
    }

    /// The holdings that a walk must visit: those of one key, and the progress of its node, which has keys of its own.
    fn wanted(&self, key: Option<Key<'_>>) -> impl Iterator<Item = &Holding> + use<'_> {
        let all = &*self.holdings;
        let Some(key) = key else { return all.iter().chain(&[]) };
        let named = |key| {
            let at = all.partition_point(|holding| self.key(holding) < key);
            &all[at..at + usize::from(all.get(at).is_some_and(|holding| self.key(holding) == key))]
        };
        let own = named(key);
        own.iter().chain(if own.is_empty() { named(Key { name: PROGRESS, ..key }) } else { &[] })
    }
}

impl<V: Saves> Machine<V> {
    /// `instead` may show the walker a variable that is kept elsewhere, and says whether it did.
    pub(crate) fn walk<W: Walker>(
        &self,
        walker: &mut W,
        mut instead: impl FnMut(u32, Key<'_>, &mut W) -> bool,
    ) {
        let code = &*self.code;
        if walker.wanted().is_none() {
            self.resume_points(&mut |node| {
                if code.point_of(node).is_some_and(|point| code.points[point as usize].is_threshold) {
                    walker.starting(node);
                }
            });
        }
        for holding in code.wanted(walker.wanted()).filter(|holding| self.holds(holding)) {
            let (key, words) = (code.key(holding), &self.words[holding.place.words()]);
            match holding.place {
                Place::Variable(slot) if instead(slot, key, walker) => {}
                Place::Variable(slot) => {
                    match (code.variables[slot as usize].operand.ty, &self.slots[slot as usize]) {
                        (None, value @ Slot::Plain(plain)) => {
                            walker.value(key, (!value.is_unset()).then_some(&SavedPlain(plain, &code.enums)));
                        }
                        (Some(ty), value) => V::save(ty, value, key, walker),
                        (None, Slot::Host(_)) => {}
                    }
                }
                Place::Kept { ty: None, .. } => {}
                Place::Kept { slot, ty: Some(ty) } => V::save(ty, &self.slots[slot as usize], key, walker),
                Place::Count(_) => walker.count(key, &words[0]),
                Place::Stop { at, control, .. } => {
                    let stop = [self.words[at as usize], self.words[at as usize + 1]];
                    walker.stop(key.node.unwrap_or(0), &stop, control.map(|control| (control, words)));
                }
                Place::Moment { .. } => walker.value(key, moment::read(words).as_ref()),
                Place::Progress(progress, _) => walker.progress(key.node.unwrap_or(0), progress, words),
            }
        }
    }

    pub(crate) fn walk_mut(&mut self, walker: &mut impl WalkerMut) {
        let code = self.code.clone();
        for holding in code.wanted(walker.wanted()) {
            if !self.holds(holding) {
                continue;
            }
            let (key, words) = (code.key(holding), &mut self.words[holding.place.words()]);
            match holding.place {
                Place::Variable(slot) => {
                    let (variable, slot) = (&code.variables[slot as usize], &mut self.slots[slot as usize]);
                    let seed = PlainSeed(&code.types[variable.ty as usize], &code);
                    match variable.operand.ty {
                        None => walker.seeded(key, !variable.is_always_set, seed, |value| {
                            *slot = value.map_or(Slot::UNSET, Slot::Plain);
                        }),
                        Some(ty) => V::restore(ty, slot, key, !variable.is_always_set, walker),
                    }
                }
                Place::Kept { ty: None, .. } => {}
                Place::Kept { slot, ty: Some(ty) } => {
                    V::restore(ty, &mut self.slots[slot as usize], key, false, walker)
                }
                Place::Count(_) => walker.count(key, &mut words[0]),
                Place::Stop { control, .. } => {
                    let (place, node) = (&holding.place, key.node.unwrap_or(0));
                    let (before, words) = self.words[..place.words().end].split_at_mut(place.words().start);
                    if let Some(stop) = before[place.stop_words()].first_chunk_mut() {
                        walker.stop(node, stop, control.map(|control| (control, words)));
                    }
                    self.note_stop();
                }
                Place::Moment { is_optional, .. } => {
                    // A migration may have no moment to give.
                    if !is_optional && moment::read(words).is_none() {
                        moment::write(words, Duration::ZERO);
                    }
                    walker.seeded(key, is_optional, PhantomData::<Duration>, |moment| match moment {
                        Some(moment) => moment::write(words, moment),
                        None => words.fill(0),
                    });
                }
                Place::Progress(progress, _) => walker.progress(key.node.unwrap_or(0), progress, words),
            }
        }
    }

    pub(crate) fn enter(&mut self, saved: &Saved<'_>) {
        self.successor = 0;
        if saved.innermost().iter().any(|&node| saved.is_at_threshold(node)) {
            *self = Machine::new(self.code.with_thresholds().clone());
        } else {
            self.clear();
        }
        let code = self.code.clone();
        for (id, point) in (0..).zip(&code.points).skip(1) {
            let has_regions =
                point.op.is_some_and(|op| !self.code.ops[op as usize].activity().children.is_empty());
            let is_entered = match (has_regions, point.is_threshold) {
                (true, _) => saved.is_running(point.node),
                (false, true) => saved.is_at_threshold(point.node),
                (false, false) => saved.is_innermost(point.node),
            };
            if is_entered {
                *self.running_in(point.base) = id;
            }
        }
    }
}

impl<P: AnyProgram<Values: Saves>> Save for Agent<P> {
    fn walk(&self, walker: &mut impl Walker) {
        self.machine.walk(walker, |_, _, _| false);
    }
}

impl<P: AnyProgram<Values: Saves>> Restore for Agent<P> {
    fn enter(&mut self, saved: &Saved<'_>) {
        self.machine.enter(saved);
    }

    fn walk_mut(&mut self, walker: &mut impl WalkerMut) {
        self.machine.walk_mut(walker);
    }
}

impl<P: AnyProgram<Values: Saves>> serde::Serialize for Agent<P> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        save(self, serializer)
    }
}

impl<P: AnyProgram<Values: Declared<E>>, E: ?Sized> Declared<E> for Agent<P> {
    fn read<'de, D: serde::Deserializer<'de>>(ty: &str, from: D) -> Read<'de, D> {
        P::Values::read(ty, from)
    }

    fn end(node: &str, duty: Duty, orphan: &mut Orphan<'_>, env: &mut E) -> Option<Status> {
        P::Values::end(node, duty, orphan, env)
    }
}
