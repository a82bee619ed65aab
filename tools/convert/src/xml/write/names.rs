//! The names that BehaviorTree.CPP refuses, changed in a copy of the model.

use crate::header::converted_from;
use crate::report::{Report, quoted};
use crate::xml::vocabulary::{NAV2, WITHOUT_TWIN, is_builtin};
use bracetree_compiler::model::{Model, NodeKind, TreeId, VariableId};
use std::collections::{BTreeSet, HashSet};

/// `wanted`, or else that with the first number that is free.
fn claim(wanted: &str, taken: &mut HashSet<String>) -> String {
    let mut name = wanted.to_owned();
    let mut number = taken.len();
    while !taken.insert(name.clone()) {
        number += 1;
        name = format!("{wanted}_{number}");
    }
    name
}

fn is_allowed_in_id(c: char) -> bool {
    !c.is_control() && !" <>&\"'/\\:*?|.".contains(c)
}

/// Gives each of `trees` an ID, and each call in them a label of its own. `main` gets back the ID that it came with.
pub fn name_trees(model: &mut Model, trees: &[TreeId], main: Option<TreeId>, report: &mut Report) {
    let is_allowed = |id: &str| {
        let is_reserved = matches!(id, "" | "root" | "Root" | "SubTree")
            || is_builtin(id)
            || WITHOUT_TWIN.contains(&id)
            || NAV2.iter().any(|known| known.0 == id);
        !is_reserved && id.chars().all(is_allowed_in_id)
    };
    let mut taken: HashSet<_> = model.declarations.iter().map(|node| node.name.text.clone()).collect();
    let is_fine =
        |&id: &TreeId| is_allowed(&model.trees[id].path) && taken.insert(model.trees[id].path.clone());
    let fine: HashSet<_> = trees.iter().copied().filter(is_fine).collect();
    for &id in trees {
        let tree = &mut model.trees[id];
        let original = tree.docs.iter().find_map(|doc| converted_from(doc)).filter(|_| main == Some(id));
        if let Some(original) = original.filter(|original| is_allowed(original) && !taken.contains(*original))
        {
            tree.path = claim(original, &mut taken);
        } else if !fine.contains(&id) {
            let plain = tree.path.replace("::", "_");
            let path = claim(&if is_allowed(&plain) { plain } else { plain + "_tree" }, &mut taken);
            let message = format!(
                "BehaviorTree.CPP allows no tree named {}, so it becomes {}",
                quoted(&tree.path),
                quoted(&path)
            );
            report.warn(tree.name.span, message);
            tree.path = path;
        }
        let mut labels = HashSet::new();
        for call in tree.nodes.iter_mut().filter(|node| matches!(node.kind, NodeKind::Call(_))) {
            let Some(label) = &mut call.label else { continue };
            let unique = claim(label, &mut labels);
            if unique != *label {
                report.warn(
                    call.span,
                    "BehaviorTree.CPP allows no two calls with one label, so this one gets a number",
                );
                *label = unique;
            }
        }
    }
}

/// Spells variables in ASCII, as a script needs them.
pub fn name_variables(model: &mut Model, variables: &BTreeSet<(TreeId, VariableId)>, report: &mut Report) {
    let all = model.trees.iter().flat_map(|tree| &tree.variables);
    let mut taken = all.map(|variable| variable.name.text.clone()).collect();
    for &(tree, id) in variables {
        let tree = &mut model.trees[tree];
        let name = &mut tree.variables[id].name;
        let spelled = |c: char| if c.is_ascii() { c.to_string() } else { format!("u{:04X}", u32::from(c)) };
        let ascii = claim(&name.text.chars().map(spelled).collect::<String>(), &mut taken);
        report.warn(
            name.span,
            format!(
                "a script reads only names in ASCII, so {} becomes {}",
                quoted(&name.text),
                quoted(&ascii)
            ),
        );
        if let Some(parameter) = tree.parameters.get_mut(id) {
            parameter.name.text.clone_from(&ascii);
        }
        name.text = ascii;
    }
}
