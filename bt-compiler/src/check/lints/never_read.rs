//! `never_read`: an output goes to a variable whose name looks like a slip.

use super::Linter;
use crate::check::levels::Lint;
use crate::check::usage::Usage;
use crate::model::{TreeId, VariableId};
use bracetree_syntax::ast::Direction;
use bracetree_syntax::diagnostic::{Diagnostic, nearest};
use bracetree_syntax::source::Span;

/// A name without the number or the letter that tells it from its fellows: `foe` of `foe2`, `pos` of `pos_x`.
fn stem(name: &str) -> &str {
    let unlettered =
        name.rsplit_once('_').filter(|(_, letter)| letter.chars().count() == 1).map(|(stem, _)| stem);
    unlettered.unwrap_or(name).trim_end_matches(|c: char| c.is_ascii_digit() || c == '_')
}

/// Whether two names are still close without the words that both start with, as a family's names do.
fn differ_by_a_slip(name: &str, other: &str) -> bool {
    let shared = name.split_inclusive('_').zip(other.split_inclusive('_')).take_while(|(a, b)| a == b);
    let start: usize = shared.map(|(word, _)| word.len()).sum();
    nearest(&name[start..], [&other[start..]]).is_some()
}

impl Linter<'_, '_> {
    pub(super) fn never_read(&mut self, id: TreeId, usage: &Usage) {
        const SHORTEST: usize = 3;
        let tree = &self.model.trees[id];
        let is_read = |variable: VariableId| {
            variable < tree.parameters.len() || usage.first_read[variable].is_some() || usage.lent[variable]
        };
        for node in &tree.nodes {
            for output in self.model.bound(node, &[Direction::Out]) {
                let Some(variable) = output
                    .variable()
                    .filter(|&variable| !is_read(variable))
                    .map(|variable| &tree.variables[variable])
                else {
                    continue;
                };
                let name = &variable.name.text;
                // One that is declared with `var` is meant for the host.
                if variable.name.span != output.span
                    || name.chars().count() < SHORTEST
                    || self.allows(id, Lint::NeverRead)
                {
                    continue;
                }
                let others = (tree.variables.iter().enumerate()).take_while(|_| self.budget.spend()).filter(
                    |&(position, other)| {
                        is_read(position)
                            && other.ty.agrees_with(&variable.ty)
                            && stem(&other.name.text) != stem(name)
                            && self.model.writes(node).all(|(written, _)| written != position)
                    },
                );
                let Some(meant) = self
                    .report
                    .nearest(name, others.map(|(_, other)| other.name.text.as_str()))
                    .filter(|meant| differ_by_a_slip(name, meant))
                else {
                    continue;
                };
                let mut warning =
                    Diagnostic::warning(output.span, format!("`{name}` is written but never read"))
                        .suggest(Some(&meant));
                // In the short form the name is also the port's.
                if !self.sources.text(Span { end: output.span.start, ..node.span }).trim_end().ends_with("->")
                {
                    warning.replacement = Some(format!("{name} -> {meant}"));
                }
                self.raise(id, Lint::NeverRead, warning);
            }
        }
    }
}
