//! The types of variables and operations.
//!
//! `variables` finds each tree's variables. `constraints` and `terms` walk each expression once, and say which terms
//! share a type (`unify`) and which rules must wait until a type is known (`solve`). A mistake is no error
//! here: the first type wins, and `build`, which only reads the answers, reports the place that disagrees.

mod answers;
mod constraints;
mod members;
mod solve;
mod solver;
mod terms;
mod unify;
mod variables;

use super::Checker;
use super::roots::Roots;
use super::scope::Scope;
use bracetree_syntax::ast::Expr;
use bracetree_syntax::types::Type;
use constraints::Constraints;

pub(super) use answers::Answers;

impl Checker<'_> {
    pub(super) fn infer(&mut self, roots: &Roots) {
        (0..self.trees.len())
            .for_each(|tree| self.collect_variables(tree, roots.of(self.trees[tree].syntax)));
        if self.options.infer {
            self.declare_unknown_nodes(roots);
        }
        let mut constraints = Constraints::of_program(self, roots);
        let answers = constraints.solve();
        let Constraints { solver: solver::Solver { mut table, .. }, variables, .. } = constraints;
        for (tree, terms) in variables.iter().enumerate() {
            let model = &mut self.model.trees[tree];
            for (position, &term) in terms.iter().enumerate() {
                let (ty, typed_at) = table.type_of(term);
                if let Some(parameter) = model.parameters.get_mut(position) {
                    parameter.ty = ty.clone();
                }
                model.variables[position].ty = ty;
                self.trees[tree].typed_at.push(typed_at);
            }
        }
        self.answers = answers;
    }

    /// The types of the two sides of an operation or an index, or twice that of an array or a receiver.
    pub(super) fn inferred(&self, scope: Scope, expr: &Expr, wanted: &Type) -> [Type; 2] {
        // A default, a pattern or a rule's condition types no variable, and so is a problem of its own.
        let alone = || Constraints::of_value(self, scope, expr, wanted).solve().get(scope, expr.span);
        self.answers.get(scope, expr.span).or_else(alone).unwrap_or([Type::Unknown, Type::Unknown])
    }
}
