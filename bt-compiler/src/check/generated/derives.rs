//! Derives that a tree's type cannot have.

use crate::model::{Derive, Model, TreeId};
use bracetree_syntax::diagnostic::{Diagnostic, Report};
use bracetree_syntax::types::Type;
use std::collections::HashSet;

pub fn check(model: &Model, report: &mut Report) {
    // A derive on an include is on each of its trees.
    let mut reported = HashSet::new();
    for (id, tree) in model.trees.iter().enumerate().filter(|(_, tree)| tree.exported) {
        let is_order = |derive: &&Derive| matches!(derive.name(), "PartialOrd" | "Ord");
        let mut faults: Vec<_> = tree.derives.iter().filter_map(|derive| unmet(model, id, derive)).collect();
        if let Some(derive) = tree.derives.iter().find(is_order) {
            let message = format!("a tree cannot be `{}`, because its states have no order", derive.name());
            faults.push(
                Diagnostic::error(derive.path.span, message).help("compare fields of its `blackboard`"),
            );
        }
        for fault in faults.into_iter().filter(|fault| reported.insert(fault.span)) {
            report.push(fault);
        }
    }
}

/// What a derive needs and does not have: another derive, or the same trait of a variable.
fn unmet(model: &Model, id: TreeId, derive: &Derive) -> Option<Diagnostic> {
    let name = derive.name();
    let (needed, lacks): (_, fn(&Type) -> bool) = match name {
        "Copy" => (Some("Clone"), |ty| *ty == Type::String),
        "Eq" => (Some("PartialEq"), is_float),
        "Hash" => (None, is_float),
        _ => return None,
    };
    let is_derived = |name: &&str| model.trees[id].derives.iter().any(|derive| derive.name() == *name);
    if let Some(needed) = needed.filter(|needed| !is_derived(needed)) {
        let error =
            Diagnostic::error(derive.path.span, format!("a tree that is `{name}` must also be `{needed}`"));
        return Some(error.help(format!("derive `{needed}` too")));
    }
    // A subtree's parameters are its caller's variables.
    let mut stored = model.reached_from(id).into_iter().flat_map(|reached| {
        let tree = &model.trees[reached];
        tree.variables.iter().skip(if reached == id { 0 } else { tree.parameters.len() })
    });
    let variable =
        stored.find(|variable| std::iter::successors(Some(&variable.ty), |ty| ty.element()).any(lacks))?;
    let message = format!(
        "`{}` cannot be `{name}`, because `{}` is `{}`",
        model.trees[id].path, variable.name.text, variable.ty
    );
    Some(Diagnostic::error(derive.path.span, message).related(variable.name.span, "the variable is here"))
}

fn is_float(ty: &Type) -> bool {
    matches!(ty, Type::F32 | Type::F64)
}
