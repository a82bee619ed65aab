//! How much of a tree a search follows.
//!
//! What it does not follow may be anything each time that it is read. That only adds runs, so a rule that holds
//! with little followed holds with all.

use crate::claims::Claims;
use crate::world::World;
use bracetree_compiler::ir::{
    ActivityId, ActivityKind, Control, IndexVec, Life, RegionId, RegisterId, VariableId,
};

/// Something that a search may leave out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Detail {
    Variable(VariableId),
    Register(RegisterId),
    /// What a `Parallel` or a random node does, and those of its children that the rule cannot see.
    Control(ActivityId),
}

pub struct Precision {
    pub variables: IndexVec<VariableId, bool>,
    pub registers: IndexVec<RegisterId, bool>,
    controls: IndexVec<ActivityId, bool>,
    /// For a control that is left out, the places of the children that still run.
    pub sketches: IndexVec<ActivityId, Option<Vec<usize>>>,
}

impl Precision {
    pub fn full(world: &World<'_>) -> Self {
        let unit = world.unit();
        Precision {
            variables: unit.variables.iter().map(|_| true).collect(),
            registers: unit.registers.iter().map(|_| true).collect(),
            controls: unit.activities.iter().map(|_| true).collect(),
            sketches: unit.activities.iter().map(|_| None).collect(),
        }
    }

    /// Follows what the claims read, and what costs nothing.
    pub fn least(world: &World<'_>, claims: &Claims<'_>) -> Self {
        let (unit, mut precision) = (world.unit(), Precision::full(world));
        let inputs = unit.variables.indices().filter(|&variable| world.is_input(variable));
        for variable in world.writes.iter().flatten().copied().chain(inputs) {
            precision.variables[variable] = unit.variables[variable].is_scratch;
        }
        precision.registers = unit.registers.iter().map(|register| register.life == Life::Tick).collect();
        // A sketch may run for ever.
        precision.controls.iter_mut().for_each(|is_followed| *is_followed = claims.is_eventual());
        precision.add(world, claims, claims.read.iter().map(|&variable| Detail::Variable(variable)));
        precision
    }

    pub fn add(&mut self, world: &World<'_>, claims: &Claims<'_>, details: impl IntoIterator<Item = Detail>) {
        let mut variables = Vec::new();
        for detail in details {
            match detail {
                Detail::Variable(variable) => variables.push(variable),
                Detail::Register(register) => self.registers[register] = true,
                Detail::Control(activity) => self.controls[activity] = true,
            }
        }
        while let Some(variable) = variables.pop() {
            if !std::mem::replace(&mut self.variables[variable], true) {
                variables.extend(&world.sources[variable]);
            }
        }
        self.sketch(world, claims);
    }

    fn sketch(&mut self, world: &World<'_>, claims: &Claims<'_>) {
        let unit = world.unit();
        let mut writes: IndexVec<RegionId, bool> = IndexVec::new();
        for (region, own) in unit.regions.iter().zip(&world.writes) {
            let mut inner = region.activities().flat_map(|activity| &unit.activities[activity].children);
            let is_seen =
                |variable: &VariableId| self.variables[*variable] || claims.watched.contains(variable);
            writes.push(own.iter().any(is_seen) || inner.any(|&child| writes[child]));
        }
        let named: Vec<_> = (0..).zip(&claims.is_named).filter_map(|(id, is)| is.then_some(id)).collect();
        for (id, activity) in unit.activities.iter_enumerated() {
            self.sketches[id] = None;
            let ActivityKind::Control(control) = &activity.kind else { continue };
            let is_random = matches!(**control, Control::Random { .. });
            let is_parallel = matches!(**control, Control::Parallel(..) | Control::ParallelAll(_));
            if self.controls[id] || activity.ending.is_some() || !is_random && !is_parallel {
                continue;
            }
            let (mut seen, mut first) = (Vec::new(), activity.node + 1);
            for (place, &child) in activity.children.iter().enumerate() {
                let end = first + world.nodes[first as usize].size;
                if writes[child]
                    || named.get(named.partition_point(|&id| id < first)).is_some_and(|&id| id < end)
                {
                    seen.push(place);
                }
                first = end;
            }
            // A few random children cost less as they are.
            let is_worth_it = seen.len() + if is_random { 4 } else { 0 } < activity.children.len();
            self.sketches[id] = is_worth_it.then_some(seen);
        }
    }
}
