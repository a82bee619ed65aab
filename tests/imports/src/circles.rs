//! Finding the imports that lead back to where they start.

use crate::modules::{Crate, Names};
use std::collections::{BTreeMap, BTreeSet};

/// For each module, the neighbours in its folder that it or one of its files imports from.
type Graph<'a> = BTreeMap<&'a [String], BTreeSet<&'a [String]>>;

/// Each tangle of modules, as its imports, one a line.
pub fn circles(modules: &Crate) -> Vec<String> {
    let imports = modules.imports();
    let mut graph = Graph::new();
    for (from, to) in imports.iter().filter_map(neighbours) {
        graph.entry(from).or_default().insert(to);
    }
    let mut tangles = BTreeMap::<_, Vec<_>>::new();
    for import in &imports {
        let Some((from, to)) = neighbours(import) else { continue };
        // The modules of one tangle all reach the same ones.
        let reached = reached(&graph, to);
        if reached.contains(from) {
            tangles.entry(reached).or_default().push(format!(
                "{} -> {}",
                import.0.join("::"),
                import.1.join("::")
            ));
        }
    }
    tangles.into_values().map(|lines| lines.join("\n")).collect()
}

/// The two modules of one folder that an import runs between, unless one of its ends holds the other.
fn neighbours((from, to): &(Names, Names)) -> Option<(&[String], &[String])> {
    let fork = from.iter().zip(to).position(|(one, other)| one != other)?;
    Some((&from[..=fork], &to[..=fork]))
}

fn reached<'a>(graph: &Graph<'a>, start: &'a [String]) -> BTreeSet<&'a [String]> {
    let (mut reached, mut pending) = (BTreeSet::new(), vec![start]);
    while let Some(module) = pending.pop() {
        if reached.insert(module) {
            pending.extend(graph.get(module).into_iter().flatten());
        }
    }
    reached
}
