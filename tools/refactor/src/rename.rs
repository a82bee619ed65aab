//! Renaming. The edits are tried on a copy first, and refused if they would change what a program means.

use crate::edit::{Edit, applied};
use crate::shorthand::{all_short_fields, field};
use crate::subject::refuse_new_errors;
use bracetree_compiler::builtin::Builtin;
use bracetree_compiler::check::Checked;
use bracetree_compiler::model::Symbol;
use bracetree_compiler::shipped;
use bracetree_project::{Analysis, Drafts, Occurrence, Occurrences, dialect, references, short_bindings};
use bracetree_syntax::ast::ItemKind;
use bracetree_syntax::lexer::{Lexer, is_name};
use bracetree_syntax::print;
use bracetree_syntax::source::{Source, Span};
use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::PathBuf;

/// What a rename does to one file.
pub struct Renamed {
    /// The file as it was read.
    pub source: Source,
    /// In order.
    pub edits: Vec<Edit>,
}

/// The name that a symbol has, if it can get another.
pub fn old_name(analysis: &Analysis, symbol: Symbol) -> Result<&str, String> {
    if let Symbol::Variable(tree, id) = symbol {
        return Ok(analysis.model().trees[tree].variables[id].written_name());
    }
    let cause = if matches!(symbol, Symbol::File(_)) {
        "rename the file, and then change this path"
    } else {
        "built-in nodes and their ports cannot be renamed"
    };
    let name = analysis.definition(symbol).ok_or(cause)?;
    let source = analysis.checked.sources[name.span.file].name();
    if shipped::is_meant(source) {
        return Err(format!("`{}` is declared in `{source}`, which cannot be changed", name.text));
    }
    // Two arms may bind one name, and the model tells those apart.
    let bound = if let Symbol::Variable(tree, id) = symbol {
        analysis.model().trees[tree].variables[id].shown.as_ref()
    } else {
        None
    };
    Ok(bound.unwrap_or(&name.text))
}

/// The edits that rename all of `found`, by file. `recheck` checks one of its programs with other texts.
pub fn rename(
    found: &Occurrences,
    new: &str,
    recheck: impl Fn(&Analysis, &Drafts) -> Checked,
) -> Result<BTreeMap<PathBuf, Renamed>, String> {
    let name = new.strip_prefix("r#").unwrap_or(new);
    if !is_name(name) {
        return Err(format!("`{new}` is not a name: use letters, digits and `_`"));
    }
    let (mut old, mut is_node) = ("", false);
    for Occurrence { analysis, symbol, .. } in found.sites.values() {
        old = old_name(analysis, *symbol)?;
        is_node = matches!(symbol, Symbol::Declaration(_) | Symbol::Tree(_));
    }
    found.analyses.iter().try_for_each(|analysis| refuse_if_unread(analysis, old))?;

    let files = replacements(found, name);
    let draft = |(path, file): (&PathBuf, &Renamed)| (path.clone(), applied(file.source.text(), &file.edits));
    let drafts: Drafts = files.iter().map(draft).collect();
    let refusal = |cause: String| format!("cannot rename `{old}` to `{name}`: {cause}");
    for before in &found.analyses {
        refuse_if_changed(&before.checked, &recheck(before, &drafts)).map_err(refusal)?;
    }
    if is_node && name != old && Builtin::named(name).is_some() {
        return Err(refusal("it would hide the built-in node".to_owned()));
    }
    Ok(files)
}

fn replacements(found: &Occurrences, name: &str) -> BTreeMap<PathBuf, Renamed> {
    let short: HashMap<_, _> = (found.analyses.iter())
        .flat_map(|analysis| {
            let site = |(span, direction): (Span, _)| ((analysis.path(span.file), span.start), direction);
            short_bindings(&analysis.checked).into_iter().map(site)
        })
        .collect();
    let fields: HashSet<_> = (found.analyses.iter())
        .flat_map(|analysis| {
            all_short_fields(&analysis.checked).into_iter().map(|span| (analysis.path(span.file), span.start))
        })
        .collect();
    let new = print::name(name);
    let mut files = BTreeMap::new();
    for (site, Occurrence { analysis, span, .. }) in &found.sites {
        let source = &analysis.checked.sources[span.file];
        let old = &source.text()[span.range()];
        let text = match short.get(&(site.path.as_path(), site.start)) {
            Some(direction) if site.is_port => format!("{new} {} {old}", direction.arrow()),
            Some(direction) => format!("{old} {} {new}", direction.arrow()),
            None if fields.contains(&(site.path.as_path(), site.start)) => field(old, &new),
            None if old.starts_with('"') => print::string(name),
            None => new.clone(),
        };
        let unedited = || Renamed { source: source.clone(), edits: Vec::new() };
        files.entry(site.path.clone()).or_insert_with(unedited).edits.push(Edit::new(span.range(), text));
    }
    files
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
fn refuse_if_changed(before: &Checked, after: &Checked) -> Result<(), String> {
    refuse_new_errors(before, after)?;
    let mut lost = HashMap::<Symbol, isize>::new();
    for (checked, sign) in [(before, 1), (after, -1)] {
        for (_, symbol) in references(checked) {
            *lost.entry(symbol).or_default() += sign;
        }
    }
    if lost.values().any(|&count| count > 0) {
        Err("that name already means something else".to_owned())
    } else {
        Ok(())
    }
}
