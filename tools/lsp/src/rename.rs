//! Renaming. The edits are tried on a copy first, and refused if they would change what a program means.

use super::analysis::Analysis;
use super::occurrences::{self, Occurrence, Occurrences};
use super::summary::dialect;
use super::workspace::{Drafts, Workspace};
use bracetree_compiler::model::Symbol;
use bracetree_syntax::ast::{Direction, ItemKind, NodeKind};
use bracetree_syntax::lexer::{Lexer, is_name};
use bracetree_syntax::print;
use bracetree_syntax::source::Span;
use lsp_types::{Range, RenameParams, TextDocumentPositionParams, TextEdit, WorkspaceEdit};
use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::Path;

pub fn prepare(workspace: &mut Workspace, at: &TextDocumentPositionParams) -> Result<Option<Range>, String> {
    let Some(cursor) = workspace.cursor(at) else { return Ok(None) };
    let analysis = workspace.analysis_of(&cursor.unit);
    let Some((span, symbol)) = analysis.symbol_at(&cursor) else { return Ok(None) };
    old_name(&analysis, symbol).map(|_| Some(analysis.range(span)))
}

fn old_name(analysis: &Analysis, symbol: Symbol) -> Result<&str, String> {
    let cause = if matches!(symbol, Symbol::File(_)) {
        "rename the file, and then change this path"
    } else {
        "built-in nodes and their ports cannot be renamed"
    };
    analysis.definition(symbol).map(|name| name.text.as_str()).ok_or_else(|| cause.to_owned())
}

pub fn rename(workspace: &mut Workspace, params: &RenameParams) -> Result<Option<WorkspaceEdit>, String> {
    let Some(cursor) = workspace.cursor(&params.text_document_position) else { return Ok(None) };
    let Some(found) = occurrences::find(workspace, &cursor) else { return Ok(None) };
    let name = params.new_name.strip_prefix("r#").unwrap_or(&params.new_name);
    if !is_name(name) {
        return Err(format!("`{}` is not a name: use letters, digits and `_`", params.new_name));
    }
    let mut old = "";
    for Occurrence { analysis, symbol, .. } in found.sites.values() {
        old = old_name(analysis, *symbol)?;
    }
    found.analyses.iter().try_for_each(|analysis| refuse_if_unread(analysis, old))?;

    let (mut drafts, mut changes) = (Drafts::new(), Vec::new());
    for (path, replacements) in replacements(&found, name) {
        let uri = workspace.uri_of(path).ok_or_else(|| format!("{} has no URI", path.display()))?;
        let edit =
            |(at, text): &(&Occurrence, String)| TextEdit::new(at.analysis.range(at.span), text.clone());
        changes.push((uri, replacements.iter().map(edit).collect()));
        drafts.insert(path.to_owned(), apply(&replacements));
    }
    for before in &found.analyses {
        refuse_if_changed(before, &workspace.check(&before.program, &drafts))
            .map_err(|cause| format!("cannot rename `{old}` to `{name}`: {cause}"))?;
    }
    Ok(Some(WorkspaceEdit::new(changes.into_iter().collect())))
}

/// For each file, the new text of each occurrence, in order.
fn replacements<'a>(found: &'a Occurrences, name: &str) -> BTreeMap<&'a Path, Vec<(&'a Occurrence, String)>> {
    let short: HashMap<_, _> = found.analyses.iter().flat_map(|analysis| short_bindings(analysis)).collect();
    let new = print::name(name);
    let mut by_file = BTreeMap::<_, Vec<_>>::new();
    for (site, occurrence) in &found.sites {
        let old = occurrence.analysis.checked.sources.text(occurrence.span);
        let text = match short.get(&(site.path.as_path(), site.start)) {
            Some(direction) if site.is_port => format!("{new} {} {old}", direction.arrow()),
            Some(direction) => format!("{old} {} {new}", direction.arrow()),
            None if old.starts_with('"') => print::string(name),
            None => new.clone(),
        };
        by_file.entry(site.path.as_path()).or_default().push((occurrence, text));
    }
    by_file
}

/// Where each binding of the form `(n)` starts, and the direction of its port.
fn short_bindings(analysis: &Analysis) -> Vec<((&Path, u32), Direction)> {
    let mut spans = HashSet::new();
    for item in analysis.checked.syntax.iter().flat_map(|file| &file.items) {
        let ItemKind::Tree(tree) = &item.kind else { continue };
        for node in tree.root.descendants() {
            let NodeKind::Use(used) = &node.kind else { continue };
            let short = used.bindings.iter().filter(|binding| binding.arrow.is_none());
            spans.extend(short.map(|binding| binding.port.span));
        }
    }
    let model = analysis.model();
    let mut directions: HashMap<_, _> = spans.iter().map(|&span| (span, Direction::In)).collect();
    for &(span, symbol) in model.references.iter().filter(|(span, _)| spans.contains(span)) {
        let direction = if let Symbol::Port(id, port) = symbol {
            model.declarations[id].ports[port].direction
        } else if let Symbol::BuiltinPort(builtin, port) = symbol {
            builtin.info().ports[port].direction()
        } else if let Symbol::Variable(tree, id) = symbol
            && analysis.names_a_port(span, symbol)
        {
            model.trees[tree].parameters[id].direction
        } else {
            continue;
        };
        directions.insert(span, direction);
    }
    directions
        .into_iter()
        .map(|(span, direction)| ((analysis.path(span.file), span.start), direction))
        .collect()
}

fn apply(replacements: &[(&Occurrence, String)]) -> String {
    let (mut draft, mut rest, mut done) = (String::new(), "", 0);
    for (Occurrence { analysis, span, .. }, new) in replacements {
        let text = analysis.checked.sources[span.file].text();
        draft.extend([&text[done..span.start as usize], new]);
        done = span.end as usize;
        rest = &text[done..];
    }
    draft + rest
}

/// The parser skips text after a syntax error, and a use of the name there would be left behind.
fn refuse_if_unread(analysis: &Analysis, name: &str) -> Result<(), String> {
    let resolved: HashSet<Span> = analysis.model().references.iter().map(|&(span, _)| span).collect();
    for ((file, source), syntax) in analysis.checked.sources.iter().zip(&analysis.checked.syntax) {
        let damaged_trees =
            syntax.items.iter().filter(|item| matches!(&item.kind, ItemKind::Tree(tree) if tree.damaged));
        let whole = syntax.damaged.then(|| 0..source.text().len());
        let suspect = whole.into_iter().chain(damaged_trees.map(|item| item.span.range()));
        let mut tokens =
            suspect.flat_map(|range| Lexer::new(file, source.text(), range, dialect(analysis.path(file))));
        if let Some(lost) =
            tokens.find(|token| &source.text()[token.span.range()] == name && !resolved.contains(&token.span))
        {
            let line = source.position(lost.span.start).line;
            return Err(format!(
                "a syntax error hides what `{name}` means at {}:{line}; mend it first",
                source.name()
            ));
        }
    }
    Ok(())
}

/// Symbols are numbered in order of appearance, so a harmless rename leaves each with all its references.
fn refuse_if_changed(before: &Analysis, after: &Analysis) -> Result<(), String> {
    let errors = |analysis: &Analysis| -> Vec<String> {
        let errors = analysis.checked.diagnostics.iter().filter(|diagnostic| diagnostic.is_error());
        errors.map(|error| error.message.clone()).collect()
    };
    let (old, new) = (errors(before), errors(after));
    if new.len() > old.len() {
        return Err(new.iter().find(|message| !old.contains(message)).unwrap_or(&new[0]).clone());
    }
    let mut lost = HashMap::<Symbol, isize>::new();
    for (analysis, sign) in [(before, 1), (after, -1)] {
        for (_, symbol) in occurrences::references(analysis) {
            *lost.entry(symbol).or_default() += sign;
        }
    }
    if lost.values().any(|&count| count > 0) {
        Err("that name already means something else".to_owned())
    } else {
        Ok(())
    }
}
