//! Where all that an agent holds has ended up, for what looks at it between ticks.

use super::Compiler;
use crate::code::{Address, Holding, IDLE, Initial, Operand, PROGRESS, Place, Source, Variable};
use bracetree_compiler::ir::{self, IndexVec, Life, RegisterKind};
use std::ops::Range;

impl Compiler<'_, '_> {
    /// Runs once every slot and word has its place.
    pub(super) fn holdings(&mut self, variables: &[Variable]) -> Box<[Holding]> {
        let mut all: Vec<_> = (variables.iter().zip(0..))
            .map(|(variable, slot)| Holding {
                node: variable.call,
                name: variable.operand.name,
                place: Place::Variable(slot),
                points: None,
            })
            .collect();
        let mut bases: IndexVec<ir::RegionId, u32> = vec![0; self.regions.len()].into();
        let mut keepers: IndexVec<ir::RegisterId, Range<u32>> = vec![0..0; self.registers.len()].into();
        for (id, region) in self.unit.regions.iter_enumerated().rev() {
            bases[id] = self.regions[id].home.map_or(0, |(outer, at)| bases[outer] + at);
            for point in &region.points {
                let number = self.point(point);
                self.points[number as usize].base = bases[id];
                for &register in point.registers.iter() {
                    let Range { start, end } = keepers[register];
                    keepers[register] =
                        if end == 0 { number..number + 1 } else { start.min(number)..end.max(number + 1) };
                }
            }
            for &register in &region.registers {
                all.extend(self.register_holding(register, bases[id], keepers[register].clone()));
            }
            for activity in region.activities() {
                self.activity_holdings(activity, bases[id], &mut all);
            }
        }
        all.sort_unstable_by_key(|holding| (holding.node, self.names.list[holding.name as usize]));
        all.into()
    }

    fn register_holding(&mut self, id: ir::RegisterId, base: u32, keepers: Range<u32>) -> Option<Holding> {
        let (ir::Register { node, name, kind, life }, at) =
            (self.unit.registers[id], base + self.registers[id]?);
        let points = match life {
            Life::Tick => return None,
            Life::Run => Some(keepers),
            Life::Tree => None,
        };
        let place = match kind {
            RegisterKind::Moment => Place::Moment { at, is_optional: life == Life::Tree },
            RegisterKind::Count | RegisterKind::Flag => Place::Count(at),
        };
        Some(Holding { node: Some(node), name: self.names.number(name), place, points })
    }

    fn activity_holdings(&mut self, id: ir::ActivityId, base: u32, all: &mut Vec<Holding>) {
        let (activity, op) = (&self.unit.activities[id], &self.ops[self.activity_ops[id] as usize]);
        let (point, state, memory, first) = (op.point, op.state, op.memory, base + op.activity().words.start);
        let (words, mut control) = (first..first + op.activity().progress_words, None);
        for &holding in
            activity.holdings.iter().filter(|holding| holding.life() == Life::Tree || point != IDLE)
        {
            if let ir::Holding::Progress(progress, _) = holding {
                self.points[point as usize].progress = Some(progress);
            }
            let place = match holding {
                ir::Holding::State(ty) => {
                    let room = Operand { at: Address::of_slot(state), ty: self.host_type(ty), name: 0 };
                    if self.is_large(ty) {
                        self.initial.push((room, Initial::Room));
                    }
                    Place::Kept { slot: state, ty: room.ty }
                }
                ir::Holding::Memory(ty) => {
                    let ty = self.host_type(ty);
                    self.initial.push((
                        Operand { at: Address::of_slot(memory), ty, name: 0 },
                        Initial::Value(Source::Default),
                    ));
                    Place::Kept { slot: memory, ty }
                }
                ir::Holding::Progress(progress, _) if activity.ending.is_some() => {
                    control = Some(progress);
                    continue;
                }
                ir::Holding::Progress(progress, _) => Place::Progress(progress, words.clone()),
            };
            let points = (holding.life() == Life::Run).then(|| point..point + 1);
            all.push(Holding {
                node: Some(activity.node),
                name: self.names.number(holding.name()),
                place,
                points,
            });
        }
        if activity.ending.is_some() {
            let (name, place) = (self.names.number(PROGRESS), Place::Stop { at: base, control, words });
            all.push(Holding { node: Some(activity.node), name, place, points: Some(point..point + 1) });
        }
    }
}
