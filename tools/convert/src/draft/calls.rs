//! Making explicit every variable that passes between a subtree and its callers.

use super::budget::Budget;
use super::sharing::Sharing;
use super::{Expr, GLOBAL, Kind, Node, Program, Tree};
use crate::order::successors_first;
use crate::report::{Report, quoted};
use bracetree_syntax::diagnostic::Diagnostic;
use bracetree_syntax::limits;
use bracetree_syntax::source::Span;
use std::collections::HashSet;

/// Adds the arguments that sharing, globals and defaults imply. Gives the trees, each after those that it calls.
pub fn connect(program: &mut Program, report: &mut Report) -> Option<Vec<usize>> {
    let order = callees_first(&program.trees, report)?;
    for (callee, _) in program.trees.iter().flat_map(calls).collect::<Vec<_>>() {
        program.trees[callee].is_called = true;
    }
    let mut variables: Vec<Vec<(String, Option<Expr>)>> = vec![Vec::new(); order.len()];
    let mut budget = Budget::default();
    let mut sharing = Sharing::new(program, &order, report);
    for &id in &order {
        let tree = &mut program.trees[id];
        let kept = sharing.as_mut().map(|sharing| sharing.kept_by(id, tree)).unwrap_or_default();

        tree.root.edit(&mut |node| {
            let Kind::Call { tree: callee, shares } = node.kind else { return };
            bind_implied(node, shares, &variables[callee], &mut budget, report);
        });
        if report.has_errors() {
            return None;
        }
        if !tree.is_called {
            tree.root.edit(&mut localise);
        }
        let defaults = tree.parameters.iter().map(|port| port.default.clone()).chain(std::iter::repeat(None));
        variables[id] = tree.variables().into_iter().map(|(name, _)| name.to_owned()).zip(defaults).collect();
        variables[id].retain(|(name, default)| default.is_some() || !kept.contains(name));
    }
    Some(order)
}

fn bind_implied(
    call: &mut Node,
    shares: bool,
    variables: &[(String, Option<Expr>)],
    budget: &mut Budget,
    report: &mut Report,
) {
    let bound: HashSet<_> = call.arguments.iter().map(|argument| argument.port.clone()).collect();
    for (name, default) in variables.iter().filter(|(name, _)| !bound.contains(name)) {
        // A leading underscore keeps a variable private.
        let is_shared = name.starts_with(GLOBAL) || shares && !name.starts_with('_');
        let same = Expr::Variable(if is_shared { name.clone() } else { String::new() });
        let value = if is_shared { Some(&same) } else { default.as_ref() };
        if !budget.bind(call, name, value, report) {
            return;
        }
    }
    // The checker would say so too, but only once every call up to the root had been given them all.
    if call.arguments.len() > limits::PORTS {
        let message = format!("this call passes more variables than the limit of {}", limits::PORTS);
        report.error(call.span, message);
    }
}

/// In a root tree, a global is the tree's own variable.
fn localise(node: &mut Node) {
    let rename = |name: &mut String| {
        if name.starts_with(GLOBAL) {
            name.remove(0);
        }
    };
    let mut visit = |expr: &mut Expr| {
        if let Expr::Variable(name) = expr {
            rename(name)
        }
    };
    node.expressions_mut().for_each(|expr| expr.edit(&mut visit));
    if let Kind::Assign(variable, _) | Kind::For { variable, .. } = &mut node.kind {
        rename(variable);
    }
}

fn calls(tree: &Tree) -> impl Iterator<Item = (usize, Span)> {
    tree.root.descendants().filter_map(|node| {
        if let Kind::Call { tree, .. } = node.kind { Some((tree, node.span)) } else { None }
    })
}

fn callees_first(trees: &[Tree], report: &mut Report) -> Option<Vec<usize>> {
    let order = successors_first(trees.len(), |tree| calls(&trees[tree]).map(|(callee, _)| callee));
    let cycle = match order {
        Ok(order) => return Some(order),
        Err(cycle) => cycle,
    };
    let (_, span) = calls(&trees[*cycle.last()?]).find(|(callee, _)| *callee == cycle[0])?;
    let names: Vec<_> = cycle.iter().chain(&cycle[..1]).map(|&tree| quoted(&trees[tree].name)).collect();
    let message = format!("a subtree is recursive: {}", names.join(" → "));
    report.push(Diagnostic::error(span, message).help("write the repetition as a loop"));
    None
}
