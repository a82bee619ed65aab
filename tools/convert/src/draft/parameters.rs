//! Giving each tree its parameters: what its callers bind, and what only the host can set.

use super::builtin_ports::builtin_direction;
use super::{Argument, Expr, Kind, Node, Port, Program};
use crate::report::{Report, quoted};
use bracetree_compiler::builtin::Builtin;
use bracetree_syntax::ast::Direction;
use std::collections::{HashMap, HashSet};

/// What a tree and its subtrees do with a variable.
#[derive(Clone, Copy, Default)]
struct Usage {
    read: bool,
    changed: bool,
    /// Given a value that does not depend on its old one.
    set: bool,
}

type Usages = HashMap<String, Usage>;

pub fn settle(program: &mut Program, callees_first: &[usize], report: &mut Report) {
    let bindings = bindings(program);
    let mut usages = vec![Usages::new(); program.trees.len()];
    let mut temporaries = 0;
    let can_skip = program
        .trees
        .iter()
        .flat_map(|tree| tree.root.descendants())
        .any(|node| matches!(node.kind, Kind::Builtin("Skip")));
    for &id in callees_first {
        let mut root = take(&mut program.trees[id].root);
        root.edit(&mut |node| match node.kind {
            Kind::User(declaration) => {
                name_outputs(node, |port| program.nodes.port(declaration, port), report)
            }
            Kind::Call { tree, .. } => store_literals(node, &usages[tree], &mut temporaries, can_skip),
            Kind::Builtin(_)
            | Kind::If
            | Kind::Select(_)
            | Kind::For { .. }
            | Kind::Match(..)
            | Kind::Condition(_)
            | Kind::Assign(..) => {}
        });
        usages[id] = usage(program, &root, &usages);
        program.trees[id].root = root;
        declare(program, id, &usages[id], &bindings[id], report);
    }
}

fn take(node: &mut Node) -> Node {
    std::mem::replace(node, Node::new(Kind::If, node.span, Vec::new()))
}

/// How a tree is called.
#[derive(Clone, Default)]
struct Bindings {
    calls: usize,
    /// The names that its callers bind, in order.
    names: Vec<String>,
    counts: HashMap<String, usize>,
}

fn bindings(program: &Program) -> Vec<Bindings> {
    let mut all = vec![Bindings::default(); program.trees.len()];
    for node in program.trees.iter().flat_map(|tree| tree.root.descendants()) {
        let Kind::Call { tree, .. } = node.kind else { continue };
        let Bindings { calls, names, counts } = &mut all[tree];
        *calls += 1;
        for Argument { port, .. } in &node.arguments {
            *counts.entry(port.clone()).or_insert_with(|| {
                names.push(port.clone());
                0
            }) += 1;
        }
    }
    all
}

/// Format 3 names an output's variable without braces, and editors save an unbound port as empty.
fn name_outputs<'a>(node: &mut Node, port: impl Fn(&str) -> &'a Port, report: &mut Report) {
    node.arguments.retain_mut(|argument| {
        let Expr::Text(text) = &argument.value else { return true };
        if port(&argument.port).direction == Some(Direction::In) {
            return true;
        }
        if text.is_empty() {
            return false;
        }
        let (name, text) = (quoted(&argument.port), text.clone());
        report.warn(
            argument.span,
            format!("{name} is written to, so {} is taken as a variable", quoted(&text)),
        );
        argument.value = Expr::Variable(text);
        true
    });
}

/// A literal that the subtree changes needs a variable, which gets that value once.
fn store_literals(call: &mut Node, callee: &Usages, temporaries: &mut usize, can_skip: bool) {
    let mut stores = Vec::new();
    for argument in call.arguments.iter_mut().filter(|argument| argument.value.variable().is_none()) {
        if callee.get(&argument.port).is_some_and(|usage| usage.changed) {
            *temporaries += 1;
            let name = super::temporary(&argument.port, *temporaries);
            let value = std::mem::replace(&mut argument.value, Expr::Variable(name.clone()));
            stores.push(Node::assign(&name, value, argument.span));
        }
    }
    if !stores.is_empty() {
        let once = Node::builtin(Builtin::RunOnce, call.span, vec![Node::series(stores, call.span)]);
        // A Sequence would hide that the subtree was skipped.
        *call = Node::builtin(
            if can_skip { Builtin::IfThenElse } else { Builtin::Sequence },
            call.span,
            vec![once, take(call)],
        );
    }
}

fn usage(program: &Program, root: &Node, usages: &[Usages]) -> Usages {
    const READ: Usage = Usage { read: true, changed: false, set: false };
    let mut found = Usages::new();
    let mut note = |name: &str, new: Usage| {
        let old = found.entry(name.to_owned()).or_default();
        *old =
            Usage { read: old.read | new.read, changed: old.changed | new.changed, set: old.set | new.set };
    };
    for node in root.descendants() {
        let reads = node.reads();
        reads.iter().for_each(|name| note(name, READ));
        let unsets = matches!(node.kind, Kind::Assign(_, Expr::Unset));
        if let Some(name) = node.assigned() {
            note(name, Usage { read: false, changed: true, set: !reads.contains(&name) && !unsets });
        }
        for argument in &node.arguments {
            let usage = match node.kind {
                Kind::User(id) => match program.nodes.port(id, &argument.port).direction {
                    Some(Direction::Out) => Usage { read: false, changed: true, set: true },
                    Some(Direction::InOut) => Usage { changed: true, ..READ },
                    _ => READ,
                },
                Kind::Call { tree, .. } => usages[tree].get(&argument.port).copied().unwrap_or(READ),
                Kind::Builtin(name) if builtin_direction(name, &argument.port) != Direction::In => {
                    Usage { changed: true, ..READ }
                }
                Kind::Builtin(_)
                | Kind::If
                | Kind::Select(_)
                | Kind::For { .. }
                | Kind::Match(..)
                | Kind::Condition(_)
                | Kind::Assign(..) => READ,
            };
            argument.value.variables().into_iter().for_each(|name| note(name, usage));
        }
    }
    found
}

fn declare(program: &mut Program, id: usize, usages: &Usages, bindings: &Bindings, report: &mut Report) {
    let tree = &program.trees[id];
    let mut parameters = tree.parameters.clone();
    let mut known: HashSet<_> = tree.parameters.iter().map(|port| &port.name).collect();
    let bound = bindings.names.iter().filter(|name| known.insert(name));
    parameters.extend(bound.map(|name| Port::inferred(name, tree.span)));
    let bound = tree.root.descendants().flat_map(|node| &node.arguments);
    let on_ports: HashSet<_> = bound.filter_map(|argument| argument.value.variable()).collect();
    for (name, span) in tree.variables() {
        if known.contains(&name.to_owned()) || usages.get(name).is_none_or(|usage| usage.set) {
            continue;
        }
        if tree.is_called {
            let message =
                format!("{} reads {}, which nothing sets or passes to it", quoted(&tree.name), quoted(name));
            report.warn_with(span, message, "it becomes a parameter that no call binds");
        }
        if name.starts_with(char::is_uppercase) && !on_ports.contains(name) {
            let help = "if it is a scripting enum, declare an `enum` that has it in a file for `--nodes`";
            report.warn_with(
                span,
                format!("{} is taken as a variable that the host sets", quoted(name)),
                help,
            );
        }
        parameters.push(Port::inferred(name, span));
    }
    for port in &mut parameters {
        let usage = usages.get(&port.name).copied().unwrap_or_default();
        port.direction = Some(match usage {
            Usage { changed: false, .. } => Direction::In,
            Usage { read: false, .. } if tree.is_called => Direction::Out,
            _ => Direction::InOut,
        });
        let left_out = bindings.counts.get(&port.name).copied().unwrap_or(0) < bindings.calls;
        port.optional = left_out && port.direction != Some(Direction::Out);
        // Each call has been given the default as an argument.
        port.default.take_if(|default| tree.is_called || default.variable().is_some());
    }
    let passed: HashSet<_> = parameters.iter().filter(|_| tree.is_called).map(|port| &port.name).collect();
    for node in tree
        .root
        .descendants()
        .filter(|node| matches!(&node.kind, Kind::Assign(name, Expr::Unset) if passed.contains(name)))
    {
        report.warn(
            node.span,
            "this unsets the caller's variable, where BehaviorTree.CPP unsets only a subtree's own",
        );
    }
    program.trees[id].parameters = parameters;
}
