//! What the IR says of each node of one unit.

use crate::builtin::Holds;
use crate::ir::{Activity, ActivityKind, Holding, Life, Register, RegisterKind, Unit};
use crate::model::{Node, Tree, Variable};
use bracetree_runtime::engine::outline::Mark;
use std::collections::{HashMap, HashSet};

pub(super) struct Facts<'a> {
    unit: &'a Unit<'a>,
    activities: HashMap<u32, &'a Activity<'a>>,
    points: HashSet<u32>,
    /// Those that outlast a tick, and whether a point other than their node's keeps them.
    registers: HashMap<u32, Vec<(Register, bool)>>,
    /// The call and the name of each variable.
    variables: HashSet<(u32, &'a str)>,
}

impl<'a> Facts<'a> {
    pub fn of(unit: &'a Unit<'a>) -> Self {
        // Groups, and the points of shared calls, are the compiled engine's own.
        let activities =
            unit.activities.iter().filter(|activity| !matches!(activity.kind, ActivityKind::Group));
        let (mut points, mut keepers) = (HashSet::new(), vec![None; unit.registers.len()]);
        for point in unit.regions.iter().flat_map(|region| &region.points) {
            let kind = point.activity.map(|activity| &unit.activities[activity].kind);
            if !matches!(kind, Some(ActivityKind::Group | ActivityKind::Call(..))) {
                points.insert(point.node);
            }
            for &register in point.registers.iter() {
                *keepers[register.index()].get_or_insert(false) |=
                    point.node != unit.registers[register].node;
            }
        }
        let mut registers = HashMap::<_, Vec<_>>::new();
        for (&register, keepers) in unit.registers.iter().zip(keepers) {
            if register.life == Life::Tree || keepers.is_some() {
                registers.entry(register.node).or_default().push((register, keepers != Some(false)));
            }
        }
        let owned = unit.variables.iter().filter(|variable| variable.is_owned() && !variable.is_scratch);
        Facts {
            unit,
            activities: activities.map(|activity| (activity.node, activity)).collect(),
            points,
            registers,
            variables: owned.filter_map(|variable| Some((variable.call?, variable.name))).collect(),
        }
    }

    pub fn activity(&self, node: u32) -> Option<&'a Activity<'a>> {
        self.activities.get(&node).copied()
    }

    pub fn has_threshold(&self, node: u32) -> bool {
        self.unit.thresholds.contains(&node)
    }

    pub fn has_point(&self, node: u32) -> bool {
        self.points.contains(&node) && !self.has_threshold(node)
    }

    /// The name, the type and the marks of each value that a node has, but for variables.
    pub fn held(&self, id: u32, node: &Node) -> Vec<(&'static str, String, Vec<Mark>)> {
        let holds = node.builtin().map(|builtin| builtin.info().holds);
        let register = |&(register, is_kept_beneath): &(Register, bool)| {
            let ty = if register.kind == RegisterKind::Moment { "Duration" } else { "u32" };
            let marks = match register.life {
                Life::Tree if holds == Some(Holds::History) => vec![],
                Life::Tree => vec![Mark::Quiet],
                Life::Run | Life::Tick if is_kept_beneath => vec![Mark::Run],
                Life::Run | Life::Tick => vec![Mark::Run, Mark::Innermost],
            };
            (register.name, ty.to_owned(), marks)
        };
        let holding = |&holding: &Holding<'_>| match holding {
            Holding::State(ty) => Some((holding.name(), ty.to_string(), vec![Mark::Run])),
            Holding::Memory(ty) => Some((holding.name(), ty.to_string(), vec![])),
            Holding::Progress(progress, _) => {
                Some((progress.name()?, String::new(), vec![Mark::Run, Mark::Progress]))
            }
        };
        let holdings = self.activity(id).into_iter().flat_map(|activity| &activity.holdings);
        self.registers
            .get(&id)
            .into_iter()
            .flatten()
            .map(register)
            .chain(holdings.filter_map(holding))
            .collect()
    }

    /// The parameters of a subtree that are variables at one call, and their positions.
    pub fn parameters<'t>(&self, call: u32, callee: &'t Tree) -> Vec<(usize, &'t Variable)> {
        let parameters = callee.variables.iter().take(callee.parameters.len()).enumerate();
        parameters.filter(|(_, variable)| self.variables.contains(&(call, &*variable.name.text))).collect()
    }
}
