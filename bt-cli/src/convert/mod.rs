//! `bt convert`, and reading and writing the formats of other tools.
//!
//! Each reader makes a `draft`, which is completed and written as `.btc`. Each writer works from the
//! checked model. So any format reaches any other through the one checker.

mod btc;
mod command;
mod draft;
mod format;
mod json;
mod order;
mod report;
mod xml;

use bracetree_compiler::builtin::Builtin;
use bracetree_compiler::check::Checked;
use bracetree_compiler::model::{Model, Node, NodeKind, TreeId};
use bracetree_syntax::diagnostic::Diagnostic;
use bracetree_syntax::files::Files;
use bracetree_syntax::source::{Source, Sources, Span};
use report::{Report, quoted};

pub use command::{Args, run};
pub use format::Format;

/// The result of a conversion.
#[derive(Clone, Debug)]
pub struct Converted {
    /// The new text, unless there is an error.
    pub text: Option<String>,
    /// The texts that the diagnostics point into.
    pub sources: Sources,
    /// The errors, or else a warning for each place where the result is not exact.
    pub diagnostics: Vec<Diagnostic>,
    /// The name that the source gave the tree that is now `main`.
    main_name: Option<String>,
}

impl Converted {
    /// Every diagnostic as text.
    pub fn render(&self, colour: bool) -> String {
        self.diagnostics.iter().map(|diagnostic| diagnostic.render(&self.sources, colour) + "\n\n").collect()
    }
}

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

/// Writes a checked program in a format. `tree` names the tree to run, if that is not `main`.
pub fn export(checked: &Checked, format: Format, tree: Option<&str>) -> Converted {
    let (model, mut report) = (&checked.model, Report::default());
    checked.diagnostics.iter().filter(|found| found.is_error()).for_each(|error| report.push(error.clone()));
    let main = crate::input::choose_tree(model, tree);
    // XML need not say which tree to run, and an empty graph has none.
    let needs_main = tree.is_some() || format == Format::Json && !model.trees.is_empty();
    if let Err(crate::Failure::Fault(message)) = &main
        && needs_main
    {
        report.error(Span::default(), message);
    }
    if report.has_errors() {
        return report.finish(None, checked.sources.clone());
    }
    let main = main.ok();
    let reached = main.map(|main| reached(model, main)).unwrap_or_default();
    let text = match format {
        Format::Btc => btc::write(checked, &mut report),
        Format::Xml => {
            let trees = (0..model.trees.len()).filter(|&id| tree.is_none() || reached[id]);
            xml::write(checked, &trees.collect::<Vec<_>>(), main, &mut report)
        }
        Format::Json => {
            for (other, _) in
                model.trees.iter().zip(&reached).filter(|(_, reached)| tree.is_none() && !**reached)
            {
                let message = format!("a graph holds one tree, so {} is left out", quoted(&other.path));
                report.warn_with(other.name.span, message, "choose it with `--tree`");
            }
            json::write(checked, main, &mut report)
        }
    };
    report.finish(Some(text), checked.sources.clone())
}

/// For each tree, whether running `main` can reach it.
fn reached(model: &Model, main: TreeId) -> Vec<bool> {
    let (mut reached, mut pending) = (vec![false; model.trees.len()], vec![main]);
    while let Some(tree) = pending.pop() {
        if !std::mem::replace(&mut reached[tree], true) {
            let calls = model.trees[tree].nodes.iter().map(|node| &node.kind);
            pending.extend(
                calls.filter_map(|kind| if let NodeKind::Call(callee) = kind { Some(*callee) } else { None }),
            );
        }
    }
    reached
}

/// Whether a node is the Sequence that braces make around one child, which stands as well alone.
pub(crate) fn is_lone_block(node: &Node, sources: &Sources) -> bool {
    matches!(node.kind, NodeKind::Builtin(Builtin::Sequence))
        && node.children.len() == 1
        && sources.text(node.head) == "{"
}

/// The bytes of the comments at the top of the first file that a blank line parts from its first item.
fn header_length(checked: &Checked) -> usize {
    let (Some(file), Some((_, source))) = (checked.syntax.first(), checked.sources.iter().next()) else {
        return 0;
    };
    let first_item = file.items.first().map_or(0, |item| item.span.start);
    let ends = file.comments.iter().map(|comment| comment.end).take_while(|&end| end <= first_item);
    let is_parted = |end: &usize| {
        let gap = source.text()[*end..].chars().take_while(|c| c.is_whitespace());
        gap.filter(|&c| c == '\n').count() > 1
    };
    ends.map(|end| end as usize).filter(is_parted).last().unwrap_or(0)
}
