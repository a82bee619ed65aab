//! Keeping the declarations in a file of the user's own, so that a conversion can be repeated.

use crate::header::header_length;
use crate::report::{Converted, Report};
use bracetree_compiler::check::{self, Checked, Input, Options};
use bracetree_syntax::ast::{Item, ItemKind, Name};
use bracetree_syntax::files::Files;
use bracetree_syntax::print;
use bracetree_syntax::source::Source;
use std::collections::HashSet;

/// A converted program in two files.
#[derive(Debug)]
pub struct Split {
    /// The trees, which include the declarations.
    pub trees: String,
    /// The old declarations as they were, and after them the new ones.
    pub declarations: String,
}

/// Moves the declarations of `text` that `old` lacks to its end. `include` is the path from the trees to it.
///
/// The error has the places where the trees do not fit the old declarations.
pub fn split(
    text: &str,
    old: &Source,
    include: &str,
    files: &mut dyn Files,
) -> Result<Split, Box<Converted>> {
    let mut check = |sources: Vec<Source>| {
        check::check(sources.into_iter().map(Input::file).collect(), files, Options::default())
    };
    let (whole, known) = (check(vec![Source::new("", text)]), check(vec![old.clone()]));
    let known: HashSet<_> =
        known.syntax.iter().flat_map(|file| &file.items).filter_map(declared).map(|name| name.text).collect();
    let header = header_length(&whole);
    let (mut trees, mut added, mut start) = (String::new(), String::new(), header);
    for item in &whole.syntax[0].items {
        // An item takes along the comments before it, and the rest of its line.
        let end = item.span.end as usize;
        let end = text[end..].find('\n').map_or(text.len(), |length| end + length + 1);
        let written = &text[start.min(end)..end];
        match declared(item) {
            Some(name) if known.contains(&name.text) => {}
            Some(_) => added += written,
            None => trees += written,
        }
        start = end;
    }
    let formatted = |text: String| print::format(&text).unwrap_or(text);
    let (header, rest) = (&text[..header], trees + &text[start..]);
    let declarations = appended(old.text(), &formatted(added));
    let together = vec![
        Source::new("the converted trees", formatted(rest.clone())),
        old.path()
            .map_or_else(|| Source::new(old.name(), &declarations), |path| Source::file(path, &declarations)),
    ];
    refuse_errors(check(together))?;
    Ok(Split {
        trees: formatted(format!("{header}\n\ninclude {};\n\n{rest}", print::string(include))),
        declarations,
    })
}

/// The name of an item that belongs with the declarations. A constant for a literal changes with the trees.
fn declared(item: &Item) -> Option<Name> {
    let stands_for_literal = item.docs.iter().any(|doc| doc.starts_with(" Stands for \""));
    crate::btc::declared_name(&item.kind)
        .filter(|_| !(stands_for_literal && matches!(item.kind, ItemKind::Const { .. })))
}

fn appended(old: &str, added: &str) -> String {
    if old.is_empty() || added.trim().is_empty() {
        return format!("{old}{}", added.trim_start());
    }
    let new = format!("{}\n{added}", if old.ends_with('\n') { "" } else { "\n" });
    old.to_owned() + &if old.contains("\r\n") { new.replace('\n', "\r\n") } else { new }
}

fn refuse_errors(checked: Checked) -> Result<(), Box<Converted>> {
    let mut report = Report::default();
    checked.diagnostics.into_iter().filter(|found| found.is_error()).for_each(|error| report.push(error));
    if report.has_errors() { Err(Box::new(report.finish(None, checked.sources))) } else { Ok(()) }
}
