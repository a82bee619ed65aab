//! From a checked program to any format.

use crate::report::{Converted, Report, quoted};
use crate::{btc, json, xml};
use bracetree_compiler::check::Checked;
use bracetree_compiler::find::{choose_tree, reached};
use bracetree_files::Format;
use bracetree_syntax::diagnostic::Diagnostic;
use bracetree_syntax::source::Span;

/// Writes a checked program in a format. `tree` names the tree to run, if that is not `main`.
pub fn export(checked: &Checked, format: Format, tree: Option<&str>) -> Converted {
    let (model, mut report) = (&checked.model, Report::default());
    checked.diagnostics.iter().filter(|found| found.is_error()).for_each(|error| report.push(error.clone()));
    let main = choose_tree(model, tree);
    // XML need not say which tree to run, and an empty graph has none.
    let needs_main = tree.is_some() || format == Format::Json && !model.trees.is_empty();
    if let Err(message) = &main
        && needs_main
    {
        report.error(Span::default(), message);
    }
    if let Some(rule) = model.rules.iter().chain(&model.assumptions).next().filter(|_| format != Format::Btc)
    {
        let error = Diagnostic::error(rule.name.span, "a `rule` or an `assume` has no twin in this format");
        report.push(error.help("keep them in a file of their own, which includes this one"));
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
