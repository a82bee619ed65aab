//! Guessing which way the ports without a model point.
//!
//! A port that takes a literal is an input. Otherwise its name may say. Otherwise it is an output if
//! it is the first to touch a variable that nothing else writes and that another node goes on to use,
//! and its node is named for making or finding something.

use super::sets::{Sets, Slot};
use super::{Kind, Node, Program};
use crate::report::Report;
use bracetree_syntax::ast::{Direction, Returns};

use bracetree_compiler::names::snake_case;

/// The words in the name of a node that gives a value.
const PRODUCING: &str = "acquire build calc calculate capture choose compute convert count create decide detect \
    determine estimate extract fetch find generate get identify init initialize listen load locate lookup make \
    measure next parse perceive plan planner pop produce query read receive recognize retrieve sample scan search \
    see select selector sense set think update";

#[derive(Clone, Copy)]
enum Touch {
    Read,
    Write,
    Port { node: usize, port: usize },
}

pub fn infer(program: &mut Program, callees_first: &[usize], report: &mut Report) {
    for touches in touches(program, callees_first) {
        decide_by_flow(program, &touches);
    }
    for port in program.nodes.all.iter_mut().flat_map(|declaration| &mut declaration.ports) {
        port.direction.get_or_insert(Direction::In);
    }
    program.nodes.limit_controls(report);
}

/// The first step, which needs no knowledge of the calls.
pub fn decide_by_values_and_names(program: &mut Program) {
    for node in program.trees.iter().flat_map(|tree| tree.root.descendants()) {
        let Kind::User(id) = node.kind else { continue };
        for argument in &node.arguments {
            let port = program.nodes.port_index(id, &argument.port);
            if argument.value.variable().is_none() && !argument.value.is_blank() {
                program.nodes.all[id].ports[port].direction.get_or_insert(Direction::In);
            }
        }
    }
    for port in program.nodes.all.iter_mut().flat_map(|declaration| &mut declaration.ports) {
        let by_name = snake_case(&port.name).split('_').find_map(|word| match word {
            "in" | "input" => Some(Direction::In),
            "out" | "output" | "result" => Some(Direction::Out),
            _ => None,
        });
        port.direction = port.direction.or(by_name);
    }
}

/// For each value, followed through subtree calls, what touches it in the order of a first run.
fn touches(program: &Program, callees_first: &[usize]) -> Vec<Vec<Touch>> {
    let mut sets = Sets::<Vec<Touch>>::default();
    let mut events = Vec::new();
    let mut entered = vec![false; program.trees.len()];
    let roots = callees_first.iter().filter(|&&tree| !program.trees[tree].is_called);
    let mut pending: Vec<(usize, &Node)> = roots.map(|&tree| (tree, &program.trees[tree].root)).collect();
    while let Some((tree, node)) = pending.pop() {
        let mut set = |tree, name: &str| sets.of(Slot::variable(tree, name));
        events.extend(node.reads().into_iter().map(|name| (set(tree, name), Touch::Read)));
        events.extend(node.assigned().map(|name| (set(tree, name), Touch::Write)));
        for argument in &node.arguments {
            let variable = argument.value.variable().map(|name| sets.of(Slot::variable(tree, name)));
            match (&node.kind, variable) {
                (&Kind::Call { tree: callee, .. }, _) => {
                    let parameter = sets.of(Slot::variable(callee, &argument.port));
                    match variable {
                        Some(variable) => drop(sets.join(variable, parameter)),
                        None => events.push((parameter, Touch::Write)),
                    }
                }
                (&Kind::User(node), Some(variable)) => {
                    let port = program.nodes.port_index(node, &argument.port);
                    events.push((variable, Touch::Port { node, port }));
                }
                _ => events.extend(
                    argument
                        .value
                        .variables()
                        .into_iter()
                        .map(|name| (sets.of(Slot::variable(tree, name)), Touch::Read)),
                ),
            }
        }
        pending.extend(node.children.iter().rev().map(|child| (tree, child)));
        if let Kind::Call { tree: callee, .. } = node.kind
            && !std::mem::replace(&mut entered[callee], true)
        {
            pending.push((callee, &program.trees[callee].root));
        }
    }
    for (set, touch) in events {
        sets.value(set).push(touch);
    }
    sets.values
}

fn decide_by_flow(program: &mut Program, touches: &[Touch]) {
    let nodes = &mut program.nodes.all;
    let is_written = touches.iter().any(|touch| match *touch {
        Touch::Port { node, port } => nodes[node].ports[port].direction == Some(Direction::Out),
        Touch::Write => true,
        Touch::Read => false,
    });
    if let [Touch::Port { node, port }, later @ ..] = touches
        && !is_written
        && nodes[*node].returns == Returns::Status
        && snake_case(&nodes[*node].name).split('_').any(|word| PRODUCING.split(' ').any(|verb| verb == word))
        && later.iter().any(|touch| !matches!(touch, Touch::Port { node: other, .. } if other == node))
    {
        nodes[*node].ports[*port].direction.get_or_insert(Direction::Out);
    } else if !is_written {
        return;
    }
    for touch in touches {
        if let Touch::Port { node, port } = *touch {
            nodes[node].ports[port].direction.get_or_insert(Direction::In);
        }
    }
}
