//! Two things whose generated Rust names would be the same.

use super::{Checker, Purpose};
use crate::names::usable;
use bracetree_syntax::ast::Name;
use bracetree_syntax::diagnostic::{Diagnostic, Report};
use std::collections::HashMap;

/// The names taken in one Rust scope.
#[derive(Default)]
struct Taken<'a>(HashMap<String, &'a Name>);

impl<'a> Taken<'a> {
    /// Claims `names` for `owner`, and reports the first that is taken.
    fn claim(
        &mut self,
        names: impl IntoIterator<Item = String>,
        owner: &'a Name,
        report: &mut Report,
    ) -> bool {
        for name in names {
            if let Some(first) = self.0.insert(name.clone(), owner) {
                let message = format!(
                    "`{}` and `{}` would both generate the Rust name `{name}`",
                    first.text, owner.text
                );
                report.push(
                    Diagnostic::error(owner.span, message)
                        .related(first.span, "the other is here")
                        .help("rename one of them"),
                );
                return false;
            }
        }
        true
    }

    fn all(owners: impl IntoIterator<Item = &'a Name>, report: &mut Report) {
        let mut taken = Taken::default();
        for owner in owners {
            taken.claim([usable(&owner.text)], owner, report);
        }
    }
}

impl Checker<'_> {
    pub(super) fn check_generated_names(&mut self) {
        if self.options.purpose == Purpose::Interpreter {
            return;
        }
        let (model, report) = (&self.model, &mut self.report);
        let (mut types, mut methods) = (Taken::default(), Taken::default());
        let unwritten = Name { text: model.api.trait_name().to_owned(), ..Name::default() };
        let api = model.api.name.as_ref().unwrap_or(&unwritten);
        let program = model.api.dynamic.as_ref().map(|_| format!("{}Program", api.text));
        types.claim([usable(&api.text)].into_iter().chain(program), api, report);
        for known in &model.enums {
            types.claim([usable(&known.name.text)], &known.name, report);
            Taken::all(known.variants.iter().map(|variant| &variant.name), report);
        }
        for declaration in model.declarations.iter().filter(|declaration| !declaration.inferred) {
            if methods.claim(declaration.method_names(), &declaration.name, report) {
                types.claim(
                    declaration.takes_ports().then(|| declaration.ports_name()),
                    &declaration.name,
                    report,
                );
            }
            Taken::all(declaration.ports.iter().map(|port| &port.name), report);
        }
        for tree in model.trees.iter().filter(|tree| tree.exported) {
            types.claim(tree.type_names(), &tree.name, report);
            Taken::all(tree.variables.iter().map(|variable| &variable.name), report);
        }
    }
}
