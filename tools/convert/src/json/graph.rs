//! Checking that the records form one tree.

use super::records::Record;
use super::{NONE, Role};
use crate::order::successors_first;
use crate::report::Report;
use bracetree_syntax::diagnostic::Diagnostic;
use bracetree_syntax::limits;
use std::collections::HashMap;

pub struct Graph {
    pub root: usize,
    /// The position of the record with each id.
    pub positions: HashMap<i64, usize>,
}

/// The tree that at least one record forms, or else errors.
pub fn check(records: &[Record], report: &mut Report) -> Option<Graph> {
    let mut positions = HashMap::new();
    for (position, record) in records.iter().enumerate() {
        if let Some(first) = positions.insert(record.id.id, position) {
            let error = Diagnostic::error(record.id.span, format!("two nodes have the id {}", record.id.id));
            report.push(error.related(records[first].id.span, "the other is here"));
        }
    }
    for record in records {
        let may_be_none = record.role == Role::Branch;
        let children =
            record.children.iter().filter(|link| link.id != NONE || !may_be_none).map(|link| ("child", link));
        let parent = record.parent.iter().filter(|link| link.id != NONE).map(|link| ("parent", link));
        for (relation, link) in children.chain(parent).filter(|(_, link)| !positions.contains_key(&link.id)) {
            let message =
                format!("the {relation} {} of {} is missing: no node has that id", link.id, record.title());
            report.error(link.span, message);
        }
    }
    if report.has_errors() {
        return None;
    }
    let children: Vec<Vec<usize>> = (records.iter())
        .map(|record| record.children.iter().filter_map(|link| positions.get(&link.id).copied()).collect())
        .collect();
    let cycle = successors_first(children.len(), |node| children[node].iter().copied()).err();
    if let Some(cycle) = &cycle {
        let titles: Vec<_> = cycle.iter().chain(&cycle[..1]).map(|&node| records[node].title()).collect();
        report.error(
            records[cycle[cycle.len() - 1]].span,
            format!("the graph has a cycle: {}", titles.join(" → ")),
        );
    }
    let holders = holders(records, &children, cycle.is_some(), report);
    let root = root(records, &holders, report)?;
    if cycle.is_none() {
        check_parents(records, &holders, report);
    }
    if report.has_errors() {
        return None;
    }
    let mut pending = vec![(root, 0)];
    while let Some((node, depth)) = pending.pop() {
        if depth > limits::NESTING {
            report.error(
                records[node].span,
                format!("this is nested deeper than the limit of {} levels", limits::NESTING),
            );
            return None;
        }
        pending.extend(children[node].iter().map(|&child| (child, depth + 1)));
    }
    Some(Graph { root, positions })
}

/// For each node, the node that has it as a child.
fn holders(
    records: &[Record],
    children: &[Vec<usize>],
    has_cycle: bool,
    report: &mut Report,
) -> Vec<Option<usize>> {
    let mut holders = vec![None; records.len()];
    for (holder, held) in children.iter().enumerate() {
        for &child in held {
            let Some(first) = holders[child].replace(holder).filter(|_| !has_cycle) else { continue };
            let [child, first, second] = [child, first, holder].map(|node| records[node].title());
            report
                .error(records[holder].span, format!("{child} is a child twice: of {first} and of {second}"));
        }
    }
    holders
}

fn root(records: &[Record], holders: &[Option<usize>], report: &mut Report) -> Option<usize> {
    let is_root =
        |&node: &usize| records[node].parent.map_or(holders[node].is_none(), |parent| parent.id == NONE);
    let roots: Vec<_> = (0..records.len()).filter(is_root).collect();
    let place = |node: usize| records[node].parent.map_or(records[node].span, |parent| parent.span);
    match roots[..] {
        [root] => return Some(root),
        [] => {
            let likely = holders.iter().position(Option::is_none).unwrap_or(0);
            report.error(place(likely), "the graph has no root: no node has -1 as its `parent`");
        }
        [first, second, ..] => {
            let count = if roots.len() == 2 { "two".to_owned() } else { roots.len().to_string() };
            let titles: Vec<_> = roots.iter().take(20).map(|&root| records[root].title()).collect();
            let error = Diagnostic::error(
                place(second),
                format!("the graph has {count} roots: {}", titles.join(", ")),
            );
            report.push(error.related(place(first), "the first is here").help("link or delete all but one"));
        }
    }
    None
}

fn check_parents(records: &[Record], holders: &[Option<usize>], report: &mut Report) {
    for (record, holder) in records.iter().zip(holders) {
        let Some(parent) = record.parent else { continue };
        match holder.map(|holder| &records[holder]) {
            Some(holder) if holder.id.id != parent.id => {
                let message = format!(
                    "{} is a child of {}, but its `parent` is {}",
                    record.title(),
                    holder.title(),
                    parent.id
                );
                report.error(parent.span, message);
            }
            None if parent.id != NONE => {
                let message = format!(
                    "{} has the parent {}, which does not have it as a child",
                    record.title(),
                    parent.id
                );
                report.error(parent.span, message);
            }
            _ => {}
        }
    }
}
