//! Opening a snapshot in a tree that has been edited since.
//!
//! The new tree is entered where the route leads, and filled under its own keys. All is read and checked before the
//! first halt, so a refusal has called no node.

use super::declared::{Declared, Orphan};
use super::engine::{Key, Restore, Saved};
use super::key::OwnedKey;
use super::read::{Fields, Reading, Snapshot, enter, read_fingerprint, read_position};
use super::refusal::Refusal;
use super::transfer::{Salvage, Transfer};
use super::values::{Filler, put};
use super::{Error, ErrorKind, FIELDS, NAME, Outline};
use crate::description::kept::Kept;
use crate::edit::engine::{Matching, Position, Shape};
use crate::edit::{Loss, Report};
use crate::engine::Phase;
use crate::engine::outline::Trait;
use crate::engine::stopping::Duty;
use crate::outline::passage::{Passage, Passages};
use crate::{Status, Tree};
use alloc::{borrow::Cow, format};
use core::marker::PhantomData;
use serde::Deserializer;
use serde::de::DeserializeSeed;

/// A tree that snapshots can be migrated to, in an environment of type `E`. Each tree that can be restored is one.
pub trait Migrate<E: ?Sized>: Restore + Tree<E> + Declared<E> {}

impl<E: ?Sized, T: Restore + Tree<E> + Declared<E>> Migrate<E> for T {}

/// Makes a new tree, of either engine, go on from a snapshot of the tree that `old` outlines.
///
/// What the edit leaves alone goes on, and what it undermines is halted in `env` with its saved state. If such a halt
/// takes time, the tree comes back stopping, and its next ticks finish that.
///
/// # Errors
/// If the snapshot is not of the outline's tree, is of a later version or is damaged; or if it holds a value of a type
/// that is no longer known, in a format that cannot pass over one. No node has then been called.
pub fn migrate<'de, T: Migrate<E>, E: ?Sized, D: Deserializer<'de>>(
    tree: T,
    old: &Outline,
    deserializer: D,
    env: &mut E,
) -> Result<(T, Report), Error> {
    let refusal = Refusal::default();
    let migrated = Migrating::new(tree, old, env).run(deserializer, &refusal);
    migrated.map_err(|error| refusal.take().unwrap_or_else(|| Error::damaged(error)))
}

/// [`migrate`] as a `DeserializeSeed`, for a snapshot that lies within other data.
#[derive(Debug)]
pub struct Migrating<'a, T, E: ?Sized> {
    tree: T,
    old: &'a Outline,
    env: &'a mut E,
}

impl<'a, T: Migrate<E>, E: ?Sized> Migrating<'a, T, E> {
    /// A seed that gives `tree`, migrated, and the report.
    pub fn new(tree: T, old: &'a Outline, env: &'a mut E) -> Self {
        Migrating { tree, old, env }
    }

    fn run<'de, D: Deserializer<'de>>(
        self,
        deserializer: D,
        refusal: &Refusal,
    ) -> Result<(T, Report), D::Error> {
        let Migrating { tree, old, env } = self;
        let passages = old.passages(tree.outline_text()).map_err(|error| refusal.raise::<D::Error>(error))?;
        let reading = Migration::<T, E> { tree, passages, env: PhantomData };
        let (mut tree, passage, salvage) =
            deserializer.deserialize_struct(NAME, &FIELDS, Snapshot { reading, refusal })?;
        let report = halt(&mut tree, &passages.matching, &passage, salvage, env);
        Ok((tree, report))
    }
}

impl<'de, T: Migrate<E>, E: ?Sized> DeserializeSeed<'de> for Migrating<'_, T, E> {
    type Value = (T, Report);

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(T, Report), D::Error> {
        self.run(deserializer, &Refusal::default())
    }
}

struct Migration<'a, T, E: ?Sized> {
    tree: T,
    passages: &'a Passages,
    env: PhantomData<fn(&E)>,
}

impl<'a, T: Migrate<E>, E: ?Sized> Reading for Migration<'a, T, E> {
    type Value = (T, Cow<'a, Passage>, Salvage);

    fn read<'de, F: Fields<'de>>(self, fields: &mut F, refusal: &Refusal) -> Result<Self::Value, F::Error> {
        let (Migration { mut tree, passages, .. }, raise) = (self, |error| refusal.raise::<F::Error>(error));
        let (old, fingerprint) = (&*passages.matching.old, read_fingerprint(fields, refusal)?);
        if fingerprint != old.fingerprint {
            let message = format!(
                "the outline is not that of the snapshot's tree: the snapshot's fingerprint is {fingerprint:016x}, and \
                 that of the outline of `{}` is {:016x}",
                old.name, old.fingerprint
            );
            return Err(raise(Error::new(ErrorKind::OtherTree, message)));
        }
        let (from, unset) = read_position(fields, old.node_count() as usize, refusal)?;
        check_position(old, &from).map_err(raise)?;
        let passage = passages.from(&from);
        let route = &passage.route;

        let mut description = Kept::default();
        description.follow(&tree.description());
        let saved =
            Saved { tree: description.get(), innermost: &route.to.innermost, starting: &route.to.starting };
        enter(&mut tree, &saved).map_err(raise)?;
        let filler = Filler::new(&mut tree, &saved, refusal).map_err(raise)?;
        let mut transfer = Transfer::<T, E>::new(filler, &passages.matching, &from, route);
        unset.iter().try_for_each(|key| transfer.unset(key)).map_err(raise)?;
        let salvage = fields.next(FIELDS[4], transfer)?;
        Ok((tree, passage, salvage))
    }
}

fn check_position(old: &Shape, from: &Position) -> Result<(), Error> {
    let refuse = |node: u32, how: &str| {
        Err(Error::damaged(format!("node {node} {} cannot be left running {how}", old.name_of(node))))
    };
    for &node in &from.innermost {
        let is_starting = old.is(node, Trait::Threshold) && from.starting.contains(&node);
        if !old.is(node, Trait::Point) && !is_starting {
            return refuse(node, "by itself");
        }
    }
    for pair in from.innermost.windows(2) {
        let above =
            core::iter::successors(Some(pair[1]), |&node| old.parent(node)).find(|&node| node <= pair[0]);
        if above.is_none_or(|above| above == pair[0] || !old.is(above, Trait::Regions)) {
            return refuse(pair[1], "together with the other nodes in `running`");
        }
    }
    Ok(())
}

/// Halts by their names the nodes that the new tree has no place for, and then the tree if all of it must stop.
fn halt<T: Migrate<E>, E: ?Sized>(
    tree: &mut T,
    matching: &Matching,
    Passage { route, orphans, report }: &Passage,
    mut salvage: Salvage,
    env: &mut E,
) -> Report {
    let (old, upsets_stop) = (&*matching.old, !route.is_intact && !salvage.stops.is_empty());
    let mut report = if upsets_stop { matching.report(&route.stopping_all()) } else { report.clone() };
    salvage.lost.iter().for_each(|&value| report.add_lost_value(old, old.value(value)));
    for &node in orphans {
        let phase = salvage.stops.iter().find(|(stopping, _)| *stopping == node).map(|&(_, phase)| phase);
        let [state, memory] = ["state", "memory"].map(|name| old.value_named(Some(node), name));
        let [saved_state, saved_memory] = [state, memory].map(|held| salvage.values.remove(&held?.index));
        let state_type = state.map_or("", |state| state.ty());
        let mut orphan = Orphan { state_type, state: saved_state, memory: saved_memory };
        let mut end = |duty| T::end(old.name_of(node), duty, &mut orphan, env);
        let loss = match (old.is(node, Trait::Told), phase) {
            (_, Some(Phase::Leftovers | Phase::Quiet)) => None,
            (false, _) => old.is(node, Trait::Slow).then_some(Loss::Cleanup),
            (true, None | Some(Phase::Children)) if end(Duty::Tell).is_none() => Some(Loss::Halt),
            (true, _) => {
                let is_cut_short =
                    old.is(node, Trait::Slow) && end(Duty::WindDown).is_none_or(Status::is_running);
                is_cut_short.then_some(Loss::WindDown)
            }
        };
        loss.into_iter().for_each(|loss| report.add_lost(old, Some(node), loss, ""));
        if let Some((memory, value)) = memory.zip(orphan.memory)
            && let Some(heir) = matching.heir(memory)
        {
            put(tree, &OwnedKey::new(Key { node: heir.node, name: heir.name() }), value);
        }
    }
    if route.stops_all || upsets_stop {
        tree.halt(env);
    }
    report
}
