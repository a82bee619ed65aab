//! An agent's side of the runtime's snapshot format.

mod values;

use crate::agent::Agent;
use crate::code::{Code, Control, IDLE, PLAIN};
use crate::engine::{Machine, moment, stamp};
use crate::holdings::{Holding, Place};
use crate::program::AnyProgram;
use crate::value::{Slot, Values};
use bracetree_runtime::snapshot::engine::{self, Key, Saved, Walker, WalkerMut, serde};
use bracetree_runtime::snapshot::{Restore, Save, save};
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

impl Holding {
    fn key(&self) -> Key<'_> {
        Key { node: self.node, name: &self.name }
    }
}

impl Code {
    /// The holdings that a walk must visit. A control's progress is found by its node alone.
    fn wanted(&self, key: Option<Key<'_>>) -> &[Holding] {
        let all = self.holdings();
        let Some(key) = key else { return all };
        let at = all.partition_point(|holding| holding.key() <= key);
        &all[at.saturating_sub(1)..at]
    }

    fn control_at(&self, op: u32) -> engine::Control {
        match self.activity(&self.ops[op as usize]).control {
            Some(Control::Parallel(..) | Control::ParallelAll(_)) => engine::Control::Parallel,
            Some(Control::TryCatch(_)) => engine::Control::TryCatch,
            Some(Control::Random { .. }) => engine::Control::Random,
            Some(Control::Utility(..)) => engine::Control::Utility,
            Some(Control::Race) | None => engine::Control::Race,
        }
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
        for holding in code.wanted(walker.wanted()).iter().filter(|holding| self.holds(holding)) {
            let (key, words) = (holding.key(), &self.words[holding.place.words()]);
            match holding.place {
                Place::Variable(slot) if instead(slot, key, walker) => {}
                Place::Variable(slot) => {
                    match (code.variables[slot as usize].operand.ty, &self.slots[slot as usize]) {
                        (PLAIN, value @ Slot::Plain(plain)) => {
                            walker.value(key, (!value.is_unset()).then_some(&SavedPlain(plain, &code.enums)));
                        }
                        (ty, value) => V::save(ty, value, key, walker),
                    }
                }
                Place::Kept { slot, ty } => V::save(ty, &self.slots[slot as usize], key, walker),
                Place::Count(_) => walker.value(key, words.first()),
                Place::Moment { .. } => walker.value(key, moment(words).as_ref()),
                Place::Progress { op, .. } => {
                    walker.progress(code.ops[op as usize].node, code.control_at(op), words)
                }
            }
        }
    }

    pub(crate) fn walk_mut(&mut self, walker: &mut impl WalkerMut) {
        let code = self.code.clone();
        for holding in code.wanted(walker.wanted()) {
            if !self.holds(holding) {
                continue;
            }
            let (key, words) = (holding.key(), &mut self.words[holding.place.words()]);
            match holding.place {
                Place::Variable(slot) => {
                    let (variable, slot) = (&code.variables[slot as usize], &mut self.slots[slot as usize]);
                    let seed = PlainSeed(&code.types[variable.ty as usize], &code);
                    match variable.operand.ty {
                        PLAIN => walker.seeded(key, !variable.is_always_set, seed, |value| {
                            *slot = value.map_or(Slot::UNSET, Slot::Plain);
                        }),
                        ty => V::restore(ty, slot, key, !variable.is_always_set, walker),
                    }
                }
                Place::Kept { slot, ty } => {
                    V::restore(ty, &mut self.slots[slot as usize], key, false, walker)
                }
                Place::Count(_) => walker.count(key, &mut words[0]),
                Place::Moment { is_optional, .. } => {
                    walker.seeded(key, is_optional, PhantomData::<Duration>, |moment| match moment {
                        Some(moment) => stamp(words, moment),
                        None => words.fill(0),
                    });
                }
                Place::Progress { op, .. } => {
                    walker.progress(code.ops[op as usize].node, code.control_at(op), words)
                }
            }
        }
    }

    pub(crate) fn enter(&mut self, saved: &Saved<'_>) {
        self.running = IDLE;
        self.clear();
        for (id, point) in (0..).zip(&self.code.points).skip(1) {
            let has_regions = point
                .op
                .is_some_and(|op| !self.code.activity(&self.code.ops[op as usize]).children.is_empty());
            if if has_regions { saved.is_running(point.node) } else { saved.is_innermost(point.node) } {
                *point.base.checked_sub(1).map_or(&mut self.running, |at| &mut self.words[at as usize]) = id;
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
