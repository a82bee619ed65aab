//! Attributes on items: derives and lint levels.

use super::levels::{LINTS, Level, Levels};
use bracetree_syntax::ast::{Attribute, Path};
use bracetree_syntax::diagnostic::{Diagnostic, Report, listed};

/// What the attributes on a tree or an include say.
#[derive(Clone, Default)]
pub(super) struct TreeAttributes {
    pub levels: Levels,
    pub derives: Vec<Path>,
}

/// What the includes that lead to a file say.
pub(super) type Inherited = TreeAttributes;

impl TreeAttributes {
    pub fn read(attributes: &[Attribute], report: &mut Report) -> Self {
        let mut read = TreeAttributes::default();
        for attribute in allowed(attributes, &["derive", "allow", "warn", "deny"], report) {
            let level = match attribute.name.text.as_str() {
                "allow" => Level::Allow,
                "warn" => Level::Warn,
                "deny" => Level::Deny,
                _ => {
                    read.derives.extend(list(attribute, report).iter().cloned());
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

    /// These attributes inside `outer`: levels override, and derives add up.
    pub fn over(mut self, outer: &Inherited) -> Self {
        for (level, outer) in self.levels.0.iter_mut().zip(outer.levels.0) {
            *level = level.or(outer);
        }
        let mut seen = std::collections::HashSet::new();
        self.derives.extend(outer.derives.iter().cloned());
        self.derives.retain(|path| seen.insert(path.last().text.clone()));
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
    attributes: &'a [Attribute],
    names: &[&str],
    report: &mut Report,
) -> Vec<&'a Attribute> {
    let (known, unknown): (Vec<_>, Vec<_>) =
        attributes.iter().partition(|attribute| names.contains(&attribute.name.text.as_str()));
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
            None => Diagnostic::error(name.span, format!("unknown attribute `{}`", name.text))
                .suggest(report.nearest(&name.text, names.iter().copied())),
        });
    }
    known
}
