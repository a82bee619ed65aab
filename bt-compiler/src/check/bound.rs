//! The names that patterns bind. Each is a variable of its own, which only its arm can name.

use super::Checker;
use crate::model::{TreeId, Variable, VariableId};
use bracetree_syntax::ast::{self, ExprKind, Name, NodeKind, Pattern, PatternKind};
use bracetree_syntax::source::Span;
use bracetree_syntax::types::Type;
use std::collections::{BTreeMap, HashMap, HashSet};

/// For each name, the offsets from which it stands for another variable, or for none.
#[derive(Clone, Default)]
pub(super) struct Bound(HashMap<String, BTreeMap<u32, Option<VariableId>>>);

impl Bound {
    pub fn at(&self, name: &str, offset: u32) -> Option<VariableId> {
        if self.0.is_empty() { None } else { *self.0.get(name)?.range(..=offset).next_back()?.1 }
    }

    /// The variable that a name in a pattern binds. One that only lies in an outer pattern's arm binds none.
    pub fn bound_by(&self, name: &Name) -> Option<VariableId> {
        *self.0.get(&name.text)?.get(&name.span.start)?
    }

    /// An outer stretch is added before those inside it.
    fn add(&mut self, name: &str, stretch: Span, variable: VariableId) {
        let after = self.at(name, stretch.end);
        self.0
            .entry(name.to_owned())
            .or_default()
            .extend([(stretch.start, Some(variable)), (stretch.end, after)]);
    }
}

/// The `let`s of a condition that have matched when it succeeds.
fn lets<'n>(condition: &'n ast::Node, found: &mut Vec<(&'n Pattern, Span)>) {
    if let NodeKind::And(parts) = &condition.kind {
        parts.iter().for_each(|part| lets(part, found));
    } else if let NodeKind::Condition(test) = &condition.kind
        && let ExprKind::Let(pattern, _) = &test.kind
    {
        found.push((pattern, test.span));
    }
}

/// The patterns of a node, each with the text that sees its names.
fn patterns(node: &ast::Node) -> Vec<(&Pattern, Span)> {
    fn guarded(condition: &ast::Node, body: Span) -> Vec<(&Pattern, Span)> {
        let mut found = Vec::new();
        lets(condition, &mut found);
        found.into_iter().map(|(pattern, test)| (pattern, Span { start: test.end, ..body })).collect()
    }
    match &node.kind {
        NodeKind::Match(choice) => choice.arms.iter().map(|arm| (&arm.pattern, arm.body.span())).collect(),
        NodeKind::If(branch) => guarded(&branch.condition, branch.then.span),
        NodeKind::While(condition, body) => guarded(condition, body.span),
        NodeKind::Select(select) => select
            .arms
            .iter()
            .flat_map(|arm| arm.guard.iter().flat_map(|guard| guarded(guard, arm.body.span())))
            .collect(),
        NodeKind::Use(_)
        | NodeKind::Not(_)
        | NodeKind::And(_)
        | NodeKind::Or(_)
        | NodeKind::Group(_)
        | NodeKind::BareIf(_)
        | NodeKind::For(_)
        | NodeKind::Var(_)
        | NodeKind::Assign(_)
        | NodeKind::Condition(_)
        | NodeKind::Do(_)
        | NodeKind::Error => Vec::new(),
    }
}

/// `name`, or if that is taken `name_2` or the like. `next` keeps the search from starting over.
pub(super) fn unique(name: &str, taken: &mut HashSet<String>, next: &mut HashMap<String, usize>) -> String {
    let number = next.entry(name.to_owned()).or_insert(0);
    loop {
        *number += 1;
        let candidate = if *number == 1 { name.to_owned() } else { format!("{name}_{number}") };
        if taken.insert(candidate.clone()) {
            return candidate;
        }
    }
}

impl Checker<'_> {
    /// The names inside a pattern's variants that are neither constants nor `None`.
    fn binders<'p>(&self, pattern: &'p Pattern, is_inside: bool, found: &mut Vec<&'p Name>) {
        match &pattern.kind {
            PatternKind::Value(value) => found.extend(value.name().filter(|name| {
                is_inside && name.text != "None" && self.constant_named(&name.text, name.span).is_none()
            })),
            PatternKind::Variant(variant) => {
                variant.fields.iter().for_each(|field| self.binders(field, true, found))
            }
            PatternKind::Or(alternatives) => {
                alternatives.iter().for_each(|one| self.binders(one, is_inside, found))
            }
            PatternKind::Any | PatternKind::Range(_) => {}
        }
    }

    pub(super) fn declare_bound_names(&mut self, tree: TreeId, node: &ast::Node) {
        for (pattern, stretch) in patterns(node) {
            let (mut names, mut own) = (Vec::new(), HashMap::new());
            self.binders(pattern, false, &mut names);
            let (variables, bound) = (&mut self.model.trees[tree].variables, &mut self.trees[tree].bound);
            for name in names {
                let variable = *own.entry(&name.text).or_insert_with(|| {
                    variables.push(Variable {
                        name: name.clone(),
                        ty: Type::Unknown,
                        initial: None,
                        shown: Some(name.text.clone()),
                        scope: Some(stretch),
                    });
                    bound.add(&name.text, stretch, variables.len() - 1);
                    variables.len() - 1
                });
                bound.add(&name.text, name.span, variable);
            }
        }
    }

    /// Snapshots and generated code tell variables apart by name.
    pub(super) fn rename_bound_names(&mut self, tree: TreeId) {
        if self.trees[tree].bound.0.is_empty() {
            return;
        }
        let (mut taken, mut next) = (self.trees[tree].variables.keys().cloned().collect(), HashMap::new());
        for variable in
            self.model.trees[tree].variables.iter_mut().filter(|variable| variable.shown.is_some())
        {
            variable.name.text = unique(&variable.name.text, &mut taken, &mut next);
        }
    }
}
