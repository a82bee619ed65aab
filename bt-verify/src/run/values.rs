//! Choosing the values that a run shows. What a leaf or the host gave is found out only when it is read.

use crate::machine::log::Entry;
use crate::value::{Known, Slot, duration};
use crate::world::World;
use bracetree_compiler::ir::VariableId;
use bracetree_syntax::types::Type;
use rustc_hash::FxHashMap;

/// All that was found out about each value, by the entry that gave it and its variable.
pub type Findings<'m> = FxHashMap<(usize, VariableId), Slot<'m>>;

pub fn findings<'m>(world: &World<'m>, entries: &[Entry<'m>], inputs: &[VariableId]) -> Findings<'m> {
    let mut findings = Findings::default();
    // For each variable, the last entry that may have given it its value.
    let mut givers: FxHashMap<VariableId, usize> = FxHashMap::default();
    // For each parameter that has not been assigned since, the host's last call.
    let mut hosts: FxHashMap<VariableId, usize> = FxHashMap::default();
    for (place, entry) in entries.iter().enumerate() {
        if let Entry::Call { .. } = entry {
            for &input in inputs {
                givers.insert(input, place);
                hosts.insert(input, place);
                findings.insert((place, input), world.anything(input));
            }
        } else if let Entry::Assigned(variable, slot, _) = entry {
            hosts.remove(variable);
            givers.insert(*variable, place);
            findings.insert((place, *variable), *slot);
        } else if let Entry::Offered(variable, _) = entry {
            givers.insert(*variable, place);
            // Unless it is read, the run is plainer without this write.
            findings.insert((place, *variable), Slot::UNSET);
        } else if let Entry::Narrowed(variable, slot) = entry {
            // It is unset only if the host has not set it either.
            let host = hosts.get(variable).filter(|_| *slot == Slot::UNSET);
            findings.extend(
                givers.get(variable).into_iter().chain(host).map(|&giver| ((giver, *variable), *slot)),
            );
        }
    }
    findings
}

/// One value of those that a slot allows, where any will do, and otherwise the slot.
pub fn example(slot: Slot<'_>) -> Option<Known<'_>> {
    (slot != Slot::UNSET).then_some(match slot.value {
        Known::Range(low, high) if slot.is_free => Known::exactly(0.clamp(low, high)),
        known @ (Known::Range(..) | Known::Literal(_) | Known::Opaque) => known,
    })
}

/// Whether the host may leave a parameter as it is.
pub fn allows(slot: Slot<'_>, held: Option<Known<'_>>) -> bool {
    match (held, slot.value) {
        _ if slot.is_set.is_some_and(|is_set| is_set != held.is_some()) => false,
        (Some(Known::Range(least, most)), Known::Range(low, high)) => low <= least && most <= high,
        (_, Known::Range(..) | Known::Literal(_) | Known::Opaque) => true,
    }
}

pub fn text(world: &World<'_>, ty: &Type, known: Known<'_>) -> String {
    let variants = |name: &str| {
        world.model.enums.iter().find(|known| known.name.text == name).map(|known| &known.variants)
    };
    match (known.number(), ty) {
        (Some(number), Type::Bool) => (number == 1).to_string(),
        (Some(number), Type::Duration) => format!("{:?}", duration(number)),
        (Some(number), Type::Enum(name)) => {
            variants(name).map_or("?", |all| &all[number as usize].name.text).to_owned()
        }
        (Some(number), _) => number.to_string(),
        (None, _) => known.literal().map_or_else(|| "?".to_owned(), ToString::to_string),
    }
}
