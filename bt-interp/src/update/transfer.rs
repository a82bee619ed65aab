//! Copying one thing from an old machine to a new one.

use crate::code::arrivals::Transfer;
use crate::code::{Code, Place};
use crate::engine::Machine;
use crate::reload::translate;
use crate::value::{Slot, Values};
use bracetree_runtime::edit::Report;
use bracetree_runtime::edit::engine::{Held, Matching};
use bracetree_runtime::engine::progress::is_place;
use bracetree_syntax::types::Type;

impl Transfer {
    /// The transfer of a value that has an heir.
    pub fn of(matching: &Matching, held: Held<'_>, old: &Code, new: &Code) -> Option<Transfer> {
        let heir = matching.heir(held)?;
        let (from, to) =
            (&old.holding(held.node, held.name())?.place, &new.holding(heir.node, heir.name())?.place);
        Some(match (from, from.slot().zip(to.slot())) {
            (Place::Variable(_), Some((from, to))) if names_variants(old, from) => {
                Transfer::Variants { from, to, value: held.index }
            }
            (_, Some((from, to))) => Transfer::Slot { from, to },
            (_, None) if is_place(held.name()) => {
                Transfer::Place { from: from.words().start, to: to.words().start, node: held.node? }
            }
            (_, None) => Transfer::Words { from: from.words(), to: to.words().start },
        })
    }

    #[inline]
    pub fn apply<V: Values>(
        &self,
        matching: &Matching,
        old: &mut Machine<V>,
        new: &mut Machine<V>,
        report: &mut Report,
    ) {
        match *self {
            Transfer::Slot { from, .. } | Transfer::Variants { from, .. } if old.slots[from].is_unset() => {}
            Transfer::Slot { from, to } => std::mem::swap(&mut old.slots[from], &mut new.slots[to]),
            Transfer::Variants { from, to, value } => {
                let Slot::Plain(plain) = old.slots[from].take() else { return };
                match translate(plain, &old.code, &new.code) {
                    Some(plain) => new.slots[to] = Slot::Plain(plain),
                    None => report.add_lost_value(&matching.old, matching.old.value(value)),
                }
            }
            Transfer::Words { ref from, to } => {
                new.words[to..][..from.len()].copy_from_slice(&old.words[from.clone()])
            }
            Transfer::Place { from, to, node } => new.words[to] = matching.place(node, old.words[from]),
            Transfer::Control { ref from, ref to, ref busy } => {
                let stop = from.as_ref().map(|(_, from)| from.stop_words()).filter(|words| !words.is_empty());
                if let Some(stop) =
                    stop.map(|words| old.stop_at(words.start as u32)).filter(|stop| stop.is_set())
                {
                    new.words[to.stop_words()].copy_from_slice(&matching.stop(stop).0);
                } else if let Some(progress) = to.progress() {
                    let from = from
                        .as_ref()
                        .and_then(|(node, from)| Some((*node, from.progress()?, &old.words[from.words()])));
                    matching.fill_progress((progress, &mut new.words[to.words()]), busy, from);
                }
            }
        }
    }
}

fn names_variants(code: &Code, slot: usize) -> bool {
    let variable = &code.variables[slot];
    variable.operand.ty.is_none()
        && matches!(code.types[variable.ty as usize], Type::Enum(_) | Type::Array(..))
}
