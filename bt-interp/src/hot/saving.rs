//! Snapshots of a hot tree.

use super::{Blackboard, Hot, Reloads};
use crate::engine::Machine;
use crate::snapshot::Saves;
use bracetree_runtime::snapshot::engine::{Key, SPARE, Saved, Walker, WalkerMut};

impl<B: Blackboard<Values: Saves>> Hot<B> {
    /// The number and the key of each field whose variable an edit has removed. It is saved in case that is undone.
    fn spare_fields(&self) -> Vec<(usize, String)> {
        let fields = B::Values::ORIGIN.trees[B::TREE].fields.iter().zip(&self.version.places).enumerate();
        fields
            .filter(|(_, (_, place))| place.is_none())
            .map(|(at, (field, _))| (at, format!("{}{SPARE}", field.name)))
            .collect()
    }

    /// Shows `walker` every value. `field` shows it one of the blackboard's.
    pub fn walk<W: Walker>(&self, walker: &mut W, mut field: impl FnMut(usize, Key<'_>, &mut W)) {
        if walker.wanted().is_none() {
            B::Values::source().note_saved(B::TREE, &self.version);
        }
        self.machine
            .walk(walker, |slot, key, walker| self.field_in(slot).map(|at| field(at, key, walker)).is_some());
        self.spare_fields().iter().for_each(|(at, name)| field(*at, Key { node: None, name }, walker));
    }

    /// Goes back to the version with this fingerprint, if that was saved of late.
    pub fn choose(&mut self, fingerprint: u64) {
        if self.description().fingerprint() != fingerprint
            && let Some(version) = B::Values::source().saved(B::TREE, fingerprint)
        {
            *self = Hot { machine: Machine::new(version.code.clone()), version };
        }
    }

    /// Enters the points that were running.
    pub fn enter(&mut self, blackboard: &mut B, saved: &Saved<'_>) {
        self.whole(blackboard, |machine| machine.enter(saved));
    }

    /// Lends `walker` every value. `field` lends it one of the blackboard's.
    pub fn walk_mut<W: WalkerMut>(
        &mut self,
        blackboard: &mut B,
        walker: &mut W,
        mut field: impl FnMut(&mut B, usize, Key<'_>, &mut W),
    ) {
        self.whole(blackboard, |machine| machine.walk_mut(walker));
        self.spare_fields()
            .iter()
            .for_each(|(at, name)| field(blackboard, *at, Key { node: None, name }, walker));
    }
}
