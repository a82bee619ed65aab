//! `never_written`: a variable is read, and nothing sets it.

use crate::check::Checker;
use crate::check::levels::Lint;
use crate::check::usage::Usage;
use crate::model::{TreeId, VariableId};
use bracetree_syntax::diagnostic::Diagnostic;
use bracetree_syntax::types::Type;

impl Checker<'_> {
    pub(super) fn lint_never_written(&mut self, id: TreeId, usage: &Usage) {
        if self.trees[id].levels.allows(Lint::NeverWritten) {
            return;
        }
        let tree = &self.model.trees[id];
        for (position, variable) in tree.variables.iter().enumerate().skip(tree.parameters.len()) {
            let Some(span) = usage.first_read[position].filter(|_| !usage.written[position]) else {
                continue;
            };
            let name = &variable.name.text;
            if self.user_node(id, name).is_some() {
                let error = Diagnostic::error(span, format!("`{name}` is a node, so it has no value"));
                let help = format!(
                    "test its result with `if ({name})`; to make it the next child, put `;` before it"
                );
                self.trees[id].levels.raise(Lint::NeverWritten, error.help(help), &mut self.report);
                continue;
            }
            let is_constant = name.chars().any(char::is_uppercase) && !name.chars().any(char::is_lowercase);
            if is_constant && self.incomplete {
                continue;
            }
            let set_it = format!(
                "set it with `var {name} = ...` or an output (`port -> {name}`), or make it a parameter of `{}`",
                tree.name.text
            );
            let help = if self.sources[span.file].text()[span.end as usize..].starts_with('(') {
                bracetree_syntax::parser::NO_CALLS.to_owned()
            } else if is_constant {
                format!("if it is a Rust constant, declare it with `const {name}: {};`", variable.ty)
            } else if variable.ty == Type::String {
                format!("if it is text, write `\"{name}\"`; otherwise {set_it}")
            } else {
                set_it
            };
            let error = Diagnostic::error(span, format!("`{name}` is read but never written"));
            let error = error.suggest(self.nearest_value(id, position, usage)).help(help);
            self.trees[id].levels.raise(Lint::NeverWritten, error, &mut self.report);
        }
    }

    fn nearest_value(&self, id: TreeId, unwritten: VariableId, usage: &Usage) -> Option<String> {
        let tree = &self.model.trees[id];
        let variable = &tree.variables[unwritten];
        let variant = self.enum_of(&variable.ty).and_then(|known| {
            let same = known
                .variants
                .iter()
                .find(|variant| variant.name.text.eq_ignore_ascii_case(&variable.name.text))?;
            Some(format!("{}::{}", known.name.text, same.name.text))
        });
        let set = tree
            .variables
            .iter()
            .enumerate()
            .filter(|&(position, _)| position < tree.parameters.len() || usage.written[position]);
        let names = set
            .map(|(_, other)| &other.name)
            .chain(self.model.constants.iter().map(|constant| &constant.name));
        variant.or_else(|| self.report.nearest(&variable.name.text, names.map(|name| name.text.as_str())))
    }
}
