//! From another format to `.btc`.

use crate::report::{Converted, Report};
use crate::{draft, json, xml};
use bracetree_compiler::model::Model;
use bracetree_files::Format;
use bracetree_syntax::files::Files;
use bracetree_syntax::source::{Source, Sources, Span};
use std::collections::{BTreeSet, HashSet};

/// Translates XML or JSON to formatted `.btc` that declares its own nodes and passes the checker alone.
///
/// `declared` holds the nodes of `--nodes`; others are inferred. The tree to run is named `main`.
pub fn import(source: Source, format: Format, declared: &Model, files: &mut dyn Files) -> Converted {
    import_with(source, format, declared, true, files)
}

/// As [`import`], but unless `infer` is set, JSON's unknown nodes are named: JSON has no model that could declare them.
pub fn import_with(
    source: Source,
    format: Format,
    declared: &Model,
    infer: bool,
    files: &mut dyn Files,
) -> Converted {
    import_tree(source, format, &Given { declared, modelled: &HashSet::new(), infer }, files)
}

/// What a tree is translated against.
pub(crate) struct Given<'a> {
    pub declared: &'a Model,
    /// Those of its nodes that come from an XML model.
    pub modelled: &'a HashSet<&'a str>,
    pub infer: bool,
}

pub(crate) fn import_tree(source: Source, format: Format, given: &Given, files: &mut dyn Files) -> Converted {
    let (converted, joins_numbers) = attempt(source.clone(), format, given, &BTreeSet::new(), files);
    if joins_numbers.is_empty() { converted } else { attempt(source, format, given, &joins_numbers, files).0 }
}

/// Also gives the scripts that turned out to have no twin.
fn attempt(
    source: Source,
    format: Format,
    &Given { declared, modelled, infer }: &Given,
    joins_numbers: &BTreeSet<Span>,
    files: &mut dyn Files,
) -> (Converted, BTreeSet<Span>) {
    let (mut sources, mut report) = (Sources::default(), Report::default());
    let mut program = match format {
        Format::Xml => xml::read(source, declared, joins_numbers, &mut sources, files, &mut report),
        Format::Json => {
            let file = sources.add(source);
            json::read(file, &sources[file], declared, infer, &mut report)
        }
        Format::Btc => {
            let file = sources.add(source);
            return (report.finish(Some(sources[file].text().to_owned()), sources), BTreeSet::new());
        }
    };
    program.nodes.all.iter_mut().for_each(|node| node.is_modelled = modelled.contains(node.name.as_str()));
    let main_name = program.main.map(|main| program.trees[main].name.clone());
    let text = draft::finish(&mut program, declared, &mut report);
    (Converted { main_name, ..report.finish(text, sources) }, program.joins_numbers)
}

/// The name after conversion of a tree that the user names as its XML does.
pub fn converted_name<'a>(name: Option<&'a str>, conversions: &[Converted]) -> Option<&'a str> {
    let is_main = |name| conversions.iter().any(|converted| converted.main_name.as_deref() == Some(name));
    name.map(|name| if is_main(name) { "main" } else { name })
}

/// What is wanted of an XML model.
#[derive(Clone, Copy)]
pub(crate) struct Wanted<'a> {
    /// The user's own declarations, which take the place of the model's.
    pub declared: &'a Model,
    /// Whether to warn about a node.
    pub is_used: &'a dyn Fn(&str) -> bool,
    /// The nodes and ports that have a default and are optional too, since a translation binds variables to them.
    pub optional: &'a HashSet<(String, String)>,
}

/// Translates the node models of an XML file to `.btc` declarations, for `--nodes`.
pub(crate) fn import_declarations(source: Source, wanted: Wanted, files: &mut dyn Files) -> Converted {
    let (mut sources, mut report) = (Sources::default(), Report::default());
    let mut program =
        xml::read_declarations(source, wanted.declared, wanted.is_used, &mut sources, files, &mut report);
    for node in &mut program.nodes.all {
        for port in &mut node.ports {
            port.optional |= wanted.optional.contains(&(node.name.clone(), port.name.clone()));
        }
    }
    let text = draft::finish(&mut program, &Model::default(), &mut report);
    report.finish(text, sources)
}
