//! Attributes on items: derives, lint levels, and those that are passed on to Rust.

use super::levels::{LINTS, Level, Levels};
use crate::model::{Derive, RustAttribute};
use bracetree_syntax::ast::{Attribute, Path};
use bracetree_syntax::diagnostic::{Diagnostic, Report, listed};
use std::collections::HashSet;

/// What the attributes on a tree, an include or an enum say.
#[derive(Clone, Default)]
pub(super) struct TreeAttributes {
    pub levels: Levels,
    pub derives: Vec<Derive>,
    pub passed_on: Vec<RustAttribute>,
}

/// What the includes that lead to a file say.
pub(super) type Inherited = TreeAttributes;

impl TreeAttributes {
    pub fn read(attributes: &[Attribute], report: &mut Report) -> Self {
        Self::among(attributes, &["derive", "allow", "warn", "deny"], report)
    }

    pub fn of_enum(attributes: &[Attribute], report: &mut Report) -> Self {
        Self::among(attributes, &["derive"], report)
    }

    fn among(attributes: &[Attribute], names: &[&str], report: &mut Report) -> Self {
        let (mut read, mut ours) = (TreeAttributes::default(), Vec::new());
        for attribute in attributes {
            let Attribute { name, conditions, .. } = attribute;
            // rustc would not know to suggest one of ours for a slip.
            match attribute.rust.filter(|_| report.nearest(&name.text, names.iter().copied()).is_none()) {
                Some(_) if name.text == "cfg" => report.push(
                    Diagnostic::error(name.span, "`#[cfg]` does not apply inside a program")
                        .help("put it on the whole `behavior_tree!` call"),
                ),
                Some(tokens) => read.passed_on.push(RustAttribute { tokens, conditions: conditions.clone() }),
                None => ours.push(attribute),
            }
        }
        for attribute in allowed(ours, names, report) {
            let level = match attribute.name.text.as_str() {
                "allow" => Level::Allow,
                "warn" => Level::Warn,
                "deny" => Level::Deny,
                _ => {
                    let derive =
                        |path: &Path| Derive { path: path.clone(), conditions: attribute.conditions.clone() };
                    read.derives.extend(list(attribute, report).iter().map(derive));
                    continue;
                }
            };
            for path in list(attribute, report) {
                let name = path.text();
                match LINTS.iter().position(|lint| *lint == name) {
                    Some(lint) => read.levels.0[lint] = Some(level),
                    None => report.push(unknown(path, "lint", &LINTS, report)),
                }
            }
        }
        read
    }

    /// These attributes inside `outer`: levels override, and the rest add up.
    pub fn over(mut self, outer: &Inherited) -> Self {
        for (level, outer) in self.levels.0.iter_mut().zip(outer.levels.0) {
            *level = level.or(outer);
        }
        let (mut derived, mut passed) = (HashSet::new(), HashSet::new());
        self.derives.extend(outer.derives.iter().cloned());
        self.derives.retain(|derive| derived.insert((derive.name().to_owned(), derive.conditions.clone())));
        self.passed_on.extend(outer.passed_on.iter().cloned());
        self.passed_on.retain(|attribute| passed.insert(attribute.tokens));
        self
    }
}

pub(super) fn unknown(path: &Path, what: &str, known: &[&str], report: &Report) -> Diagnostic {
    let name = path.text();
    Diagnostic::error(path.span, format!("unknown {what} `{name}`"))
        .suggest(report.nearest(&name, known.iter().copied()))
        .help(format!("the choices are {}", listed(known.iter().copied())))
}

/// The names in an attribute that must have the form `#[name(a, b)]`.
pub(super) fn list<'a>(attribute: &'a Attribute, report: &mut Report) -> &'a [Path] {
    if attribute.value.is_some() {
        report.error(attribute.span, format!("write this as `#[{}(...)]`", attribute.name.text));
    }
    &attribute.list
}

/// The attributes with one of `names`; the others are reported.
pub(super) fn allowed<'a>(
    attributes: impl IntoIterator<Item = &'a Attribute>,
    names: &[&str],
    report: &mut Report,
) -> Vec<&'a Attribute> {
    let (known, unknown): (Vec<_>, Vec<_>) =
        attributes.into_iter().partition(|attribute| names.contains(&attribute.name.text.as_str()));
    for Attribute { name, .. } in unknown {
        let place = match name.text.as_str() {
            "derive" | "allow" | "warn" | "deny" => Some("a tree or an include"),
            "dynamic" => Some("the trait line"),
            "name" => Some("a node of a tree"),
            "weight" => Some("a child of RandomSequence or RandomFallback"),
            "score" => Some("a child of Utility"),
            _ => None,
        };
        report.push(match place {
            Some(place) => Diagnostic::error(name.span, format!("`#[{}]` does not apply here", name.text))
                .help(format!("it goes on {place}")),
            None => {
                let error = Diagnostic::error(name.span, format!("unknown attribute `{}`", name.text));
                match report.nearest(&name.text, names.iter().copied()) {
                    None => error.help("an attribute of Rust's goes on a tree, an include or an enum"),
                    nearest => error.suggest(nearest),
                }
            }
        });
    }
    for Attribute { name, .. } in
        known.iter().filter(|it| !it.conditions.is_empty() && it.name.text != "derive")
    {
        let error = Diagnostic::error(name.span, format!("`#[{}]` cannot depend on a condition", name.text));
        report.push(error.help("take it out of the `cfg_attr`: it is read before any condition is known"));
    }
    known
}
