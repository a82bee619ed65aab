//! From another format to `.btc`.

use crate::report::{Converted, Report};
use crate::{draft, json, xml};
use bracetree_compiler::model::Model;
use bracetree_files::Format;
use bracetree_syntax::files::Files;
use bracetree_syntax::source::{Source, Sources};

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
    let (mut sources, mut report) = (Sources::default(), Report::default());
    let program = match format {
        Format::Xml => xml::read(source, declared, &mut sources, files, &mut report),
        Format::Json => {
            let file = sources.add(source);
            json::read(file, &sources[file], declared, infer, &mut report)
        }
        Format::Btc => {
            let file = sources.add(source);
            return report.finish(Some(sources[file].text().to_owned()), sources);
        }
    };
    let main_name = program.main.map(|main| program.trees[main].name.clone());
    let text = draft::finish(program, declared, &mut report);
    Converted { main_name, ..report.finish(text, sources) }
}

/// The name after conversion of a tree that the user names as its XML does.
pub fn converted_name<'a>(name: Option<&'a str>, conversions: &[Converted]) -> Option<&'a str> {
    let is_main = |name| conversions.iter().any(|converted| converted.main_name.as_deref() == Some(name));
    name.map(|name| if is_main(name) { "main" } else { name })
}

/// Translates the node models of an XML file to `.btc` declarations, for `--nodes`.
pub fn import_declarations(source: Source, files: &mut dyn Files) -> Converted {
    let (mut sources, mut report) = (Sources::default(), Report::default());
    let program = xml::read_declarations(source, &mut sources, files, &mut report);
    let text = draft::finish(program, &Model::default(), &mut report);
    report.finish(text, sources)
}
