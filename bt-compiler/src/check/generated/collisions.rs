//! Two things that would have one name in Rust.

use crate::model::Model;
use crate::names::identity;
use bracetree_syntax::ast::Name;
use bracetree_syntax::diagnostic::{Diagnostic, Report};
use bracetree_syntax::lexer::composed;
use std::collections::{HashMap, HashSet};

/// The names taken in one Rust scope.
#[derive(Default)]
struct Taken<'a>(HashMap<String, &'a Name>);

impl<'a> Taken<'a> {
    /// Claims `names` for `owner`, and reports the first that is taken.
    fn claim(&mut self, names: &[String], owner: &'a Name, report: &mut Report) -> bool {
        for name in names.iter().map(|name| identity(name)) {
            let Some(first) = self.0.insert(name.clone(), owner) else { continue };
            let message =
                format!("`{}` and `{}` would both generate the Rust name `{name}`", first.text, owner.text);
            let help = if first.text != owner.text && composed(&first.text) == composed(&owner.text) {
                "they are one name in two Unicode forms: copy one over the other"
            } else {
                "rename one of them"
            };
            report.push(
                Diagnostic::error(owner.span, message).related(first.span, "the other is here").help(help),
            );
            return false;
        }
        true
    }

    fn all(owners: impl IntoIterator<Item = &'a Name>, report: &mut Report) {
        let mut taken = Taken::default();
        for owner in owners {
            taken.claim(std::slice::from_ref(&owner.text), owner, report);
        }
    }
}

pub fn check(model: &Model, report: &mut Report) {
    let (mut methods, mut refused) = (Taken::default(), HashSet::new());
    for known in &model.enums {
        Taken::all(known.variants.iter().map(|variant| &variant.name), report);
    }
    for node in model.declarations.iter().filter(|node| !node.inferred && model.is_own(node.name.span)) {
        if !methods.claim(&node.method_names(), &node.name, report) {
            refused.insert(node.name.span);
        }
        for port in node.ports.iter().filter(|port| port.name.text == "__lifetime") {
            report.error(port.name.span, "generated code uses the name `__lifetime`");
        }
        Taken::all(node.written_ports().iter().map(|port| &port.name), report);
    }
    for query in
        model.operations.iter().filter(|query| query.owner.is_none() && model.is_own(query.name.span))
    {
        methods.claim(
            &[crate::names::usable(crate::model::unqualified(&query.name.text))],
            &query.name,
            report,
        );
    }
    for tree in model.trees.iter().filter(|tree| tree.exported) {
        Taken::all(tree.variables.iter().map(|variable| &variable.name), report);
    }
    let unwritten = Name { text: model.api.trait_name().to_owned(), ..Name::default() };
    let (mut types, foreign) = (Taken::default(), model.foreign_type_names());
    for (names, owner) in model.generated_types() {
        let owner = owner.unwrap_or(&unwritten);
        // A trait that is reused is not generated here.
        let is_reused =
            model.api.reused.is_some() && model.api.name.as_ref().is_some_and(|api| api.span == owner.span);
        if refused.contains(&owner.span) || !types.claim(&names, owner, report) || is_reused {
            continue;
        }
        if let Some((name, &place)) = names.iter().find_map(|name| foreign.get_key_value(&identity(name))) {
            let message = format!(
                "`{}` would generate the Rust name `{name}`, and hide the type of that name",
                owner.text
            );
            let error = Diagnostic::error(owner.span, message).related(place, "the type is used here");
            report.push(error.help("rename it, or write the type with its module"));
        }
    }
}
