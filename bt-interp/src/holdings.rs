//! Everything that an agent holds between ticks, by node id and name. Snapshots and comparisons go by it.

use crate::code::{Action, Code, IDLE, Op};
use crate::engine::{MOMENT_WORDS, Machine};
use crate::value::Values;
use bracetree_compiler::ir::{Life, RegisterKind};
use std::ops::Range;

pub(crate) struct Holding {
    pub node: Option<u32>,
    pub name: Box<str>,
    pub place: Place,
    /// If it is held only during a run, the points of one region that keep it.
    points: Option<Range<u32>>,
}

#[cfg_attr(
    not(feature = "serde"),
    expect(dead_code, reason = "only snapshots need to know what a place holds")
)]
pub(crate) enum Place {
    /// The variable with this slot.
    Variable(u32),
    /// A node's state or memory, and its type among the host's.
    Kept {
        slot: u32,
        ty: u32,
    },
    Count(u32),
    Moment {
        at: u32,
        is_optional: bool,
    },
    /// The words of the built-in control at an op.
    Progress {
        op: u32,
        words: Range<u32>,
    },
}

impl Place {
    pub fn slot(&self) -> Option<usize> {
        if let Place::Variable(slot) | Place::Kept { slot, .. } = self { Some(*slot as usize) } else { None }
    }

    pub fn words(&self) -> Range<usize> {
        match *self {
            Place::Variable(_) | Place::Kept { .. } => 0..0,
            Place::Count(at) => at as usize..at as usize + 1,
            Place::Moment { at, .. } => at as usize..at as usize + MOMENT_WORDS,
            Place::Progress { ref words, .. } => words.start as usize..words.end as usize,
        }
    }
}

impl Code {
    /// All that an agent can hold, in order of node and then of name.
    pub fn holdings(&self) -> &[Holding] {
        self.holdings.get_or_init(|| {
            let variables = self.variables.iter().map(|variable| Holding {
                node: variable.call,
                name: self.name(variable.operand.name).into(),
                place: Place::Variable(variable.operand.slot),
                points: None,
            });
            let registers =
                self.registers.iter().filter(|register| register.life != Life::Tick).map(|register| {
                    let lasts = register.life == Life::Tree;
                    let place = match register.kind {
                        RegisterKind::Moment => Place::Moment { at: register.at, is_optional: lasts },
                        RegisterKind::Count | RegisterKind::Flag => Place::Count(register.at),
                    };
                    let points = (!lasts).then(|| register.points.clone());
                    Holding { node: Some(register.node), name: register.name.into(), place, points }
                });
            let mut all: Vec<_> = variables.chain(registers).collect();
            (0..).zip(&self.ops).for_each(|(at, op)| self.holdings_of(at, op, &mut all));
            all.sort_by(|a, b| (a.node, &a.name).cmp(&(b.node, &b.name)));
            all.into()
        })
    }

    fn holdings_of(&self, at: u32, op: &Op, all: &mut Vec<Holding>) {
        let Some(Action::Run(activity)) = self.action(op) else { return };
        let own_point = op.point..op.point + 1;
        let mut hold = |name: &str, place, points| {
            all.push(Holding { node: Some(op.node), name: name.into(), place, points })
        };
        if let Some(ty) = activity.memory {
            hold("memory", Place::Kept { slot: op.memory, ty }, None);
        }
        if let Some(ty) = activity.state {
            hold("state", Place::Kept { slot: op.state, ty }, Some(own_point));
        } else if activity.control.is_some() && op.point != IDLE {
            let base = self.points[op.point as usize].base;
            let words = base + activity.words.start..base + activity.words.end;
            hold("", Place::Progress { op: at, words }, Some(own_point));
        }
    }
}

impl<V: Values> Machine<V> {
    /// Whether the agent holds this now.
    pub fn holds(&self, holding: &Holding) -> bool {
        holding.points.as_ref().is_none_or(|points| {
            let base = self.code.points.get(points.start as usize).map_or(0, |point| point.base);
            points.contains(base.checked_sub(1).map_or(&self.running, |at| &self.words[at as usize]))
        })
    }
}
