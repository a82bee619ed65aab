//! Programs, units, regions and points.

use super::activity::Activity;
use super::data::{Register, Variable};
use super::ids::{ActivityId, OpId, PointId, RegionId, RegisterId, UnitId, VariableId};
use super::notes::NoteTable;
use super::op::{Edge, Op, Test};
use crate::model::TreeId;
use bracetree_runtime::engine::Notes;
use index_vec::IndexVec;
use std::collections::BTreeSet;
use std::rc::Rc;

/// One tree, ready to run.
#[derive(Clone, Debug)]
pub struct Program<'m> {
    /// The shared subtrees, callees first, and then the root.
    pub units: IndexVec<UnitId, Unit<'m>>,
    /// What each [`Notes`] stands for.
    pub notes: NoteTable,
}

impl<'m> Program<'m> {
    /// The root's unit.
    pub fn root(&self) -> &Unit<'m> {
        &self.units[self.units.last_idx()]
    }
}

/// A tree with the subtrees that are inlined in it.
#[derive(Clone, Debug, Default)]
pub struct Unit<'m> {
    /// The tree.
    pub tree: TreeId,
    /// Its variables. The root's own come first, in the model's order.
    pub variables: IndexVec<VariableId, Variable<'m>>,
    /// The counters and timers of built-in nodes.
    pub registers: IndexVec<RegisterId, Register>,
    /// What its ops run.
    pub activities: IndexVec<ActivityId, Activity<'m>>,
    /// Its regions, inner ones first. The last is the whole unit.
    pub regions: IndexVec<RegionId, Region<'m>>,
    /// The nodes whose points lie before them. Only an edit leaves a region there, and a tick then starts the node.
    pub thresholds: BTreeSet<u32>,
}

impl Unit<'_> {
    /// The region of the whole unit.
    pub fn top(&self) -> RegionId {
        self.regions.last_idx()
    }

    /// The variables that keep a subtree's computed arguments, and the scratch ones.
    pub fn arguments(&self) -> BTreeSet<VariableId> {
        let bound = |op: &Op<'_>| {
            let Op::Test { test, .. } = op else { return None };
            if let Test::Bind(variable, _) = **test { Some(variable) } else { None }
        };
        self.regions.iter().flat_map(|region| &region.ops).filter_map(bound).collect()
    }
}

/// A part of a tree in which one thing runs at a time.
///
/// To halt it, if a point is running: halt the point's activity, tell the probe with the point's
/// `path`, and become idle. A point that lingers is given orders instead, until it is quiet.
#[derive(Clone, Debug, Default)]
pub struct Region<'m> {
    /// Where each tick goes first.
    pub entry: Edge,
    /// Its operations. An edge leads only to an earlier one, except through [`Op::Again`].
    pub ops: IndexVec<OpId, Op<'m>>,
    /// Where it can be left running.
    pub points: IndexVec<PointId, Point<'m>>,
    /// The registers of its nodes.
    pub registers: Vec<RegisterId>,
    /// Whether one of its activities lingers. It then has a stop, which a group or a call shares with the
    /// region that it runs.
    pub lingers: bool,
}

impl Region<'_> {
    /// Whether it can be left running.
    pub fn can_run(&self) -> bool {
        !self.points.is_empty()
    }

    /// The activities that it starts, in the order written.
    pub fn activities(&self) -> impl Iterator<Item = ActivityId> {
        let started = |op: &Op<'_>| if let Op::Start { activity, .. } = op { Some(*activity) } else { None };
        self.ops.iter().rev().filter_map(started)
    }
}

/// A place where a region can be left running. A node has at most one.
#[derive(Clone, Debug)]
pub struct Point<'m> {
    /// The node's id; for a group, that of its first node.
    pub node: u32,
    /// The node's name.
    pub name: &'m str,
    /// What runs here, unless a built-in node is only waiting for the next tick.
    pub activity: Option<ActivityId>,
    /// The registers that it keeps, its ancestors' first.
    pub registers: Rc<[RegisterId]>,
    /// The node and its ancestors in the region.
    pub path: Notes,
}
