//! What made a search large: the parts of the tree that differ most among its states.

use super::store::Store;
use crate::state::{Kind, State, Task};
use crate::world::World;
use bracetree_compiler::ir::{Op, RegionId, RegisterId, VariableId};
use bracetree_syntax::source::Span;
use rustc_hash::{FxBuildHasher, FxHashSet};
use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::hash::BuildHasher;

const SAMPLE: usize = 20_000;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Part {
    Variable(VariableId),
    Register(RegisterId),
    /// A node with several regions.
    Control(u32),
    /// Where the tree, or a child of such a node, is running.
    Place,
    /// The count of an `at_most`.
    Rule,
}

pub struct Census {
    pub states: usize,
    /// The largest parts first, each with what to say of it.
    pub causes: Vec<(Option<Span>, String)>,
    /// How many variables and counters vary.
    pub varying: usize,
}

impl Census {
    pub fn of(world: &World<'_>, store: &Store) -> Census {
        let (unit, mut state) = (world.unit(), State::default());
        let mut owners = vec![None; unit.regions.len()];
        for activity in unit.activities.iter().filter(|activity| activity.children.len() > 1) {
            activity.children.iter().for_each(|child| owners[child.index()] = Some(activity.node));
        }
        let mut seen: BTreeMap<Part, FxHashSet<u64>> = BTreeMap::new();
        for number in (0..store.len()).step_by(store.len() / SAMPLE + 1) {
            state.unpack(store.get(number as u32));
            let mut hashes: BTreeMap<Part, u64> = BTreeMap::new();
            let mut note = |part, words: &[u32]| {
                let hash = hashes.entry(part).or_default();
                *hash = FxBuildHasher.hash_one((*hash, words));
            };
            state
                .all(Kind::Variable)
                .for_each(|(id, slot)| note(Part::Variable(VariableId::from_raw(id)), &[slot]));
            state
                .all(Kind::Register)
                .for_each(|(id, count)| note(Part::Register(RegisterId::from_raw(id)), &[count]));
            state.all(Kind::Memory).for_each(|(_, count)| note(Part::Rule, &[count]));
            for (region, point) in state.all(Kind::Running) {
                note(
                    owners[RegionId::from_raw(region).index()].map_or(Part::Place, Part::Control),
                    &[region, point],
                );
            }
            for (frame, next) in state.frames.iter().zip(state.frames.iter().skip(1)) {
                if let Task::Op(op) = frame.task
                    && let Op::Start { .. } | Op::Resume { .. } = unit.regions[frame.region].ops[op]
                    && let Some(node) = owners[next.region.index()]
                {
                    note(Part::Control(node), &state.answers[frame.first_answer..next.first_answer]);
                }
            }
            hashes.into_iter().for_each(|(part, hash)| _ = seen.entry(part).or_default().insert(hash));
        }
        let varying =
            seen.keys().filter(|part| matches!(part, Part::Variable(_) | Part::Register(_))).count();
        let mut parts: Vec<_> =
            seen.into_iter().map(|(part, values)| (Reverse(values.len()), part)).collect();
        parts.sort_unstable();
        let most = parts.first().map_or(0, |(Reverse(count), _)| *count);
        let large = parts.into_iter().take(3).filter(|(Reverse(count), _)| count * count >= most);
        let causes = large.map(|(Reverse(count), part)| describe(world, part, count)).collect();
        Census { states: store.len(), causes, varying }
    }
}

fn describe(world: &World<'_>, part: Part, count: usize) -> (Option<Span>, String) {
    let (unit, tree) = (world.unit(), world.description());
    let title = |node: u32| tree.node(bracetree_runtime::NodeId::new(node)).map_or("", |node| node.title());
    let head = |node: u32| Some(world.nodes[node as usize].head);
    match part {
        Part::Variable(id) => {
            let variable = &unit.variables[id];
            let home =
                variable.call.and_then(|call| world.nodes[call as usize].callee()).unwrap_or(world.root);
            let written =
                world.model.trees[home].variables.iter().find(|known| known.name.text == variable.name);
            (
                written.map(|known| known.name.span),
                format!("`{}` takes {count} values or more", variable.name),
            )
        }
        Part::Register(id) => {
            let register = &unit.registers[id];
            let (name, node) = (register.name, title(register.node));
            (head(register.node), format!("the {name} of `{node}` takes {count} values or more"))
        }
        Part::Control(node) => {
            let (children, name) = (world.nodes[node as usize].children.len(), title(node));
            (head(node), format!("the {children} children of `{name}` stand in {count} ways or more"))
        }
        Part::Place => {
            (None, format!("the tree's {} nodes can be running in {count} places or more", world.nodes.len()))
        }
        Part::Rule => (None, format!("the rules' own counts take {count} values or more")),
    }
}
