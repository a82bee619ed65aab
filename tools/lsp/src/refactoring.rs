//! Renaming, and making and inlining subtrees.

use super::position::{bytes, range_of, text_edits};
use super::workspace::Workspace;
use bracetree_compiler::model::Symbol;
use bracetree_project::{Drafts, Lines};
use bracetree_refactor::{self as refactor, Renamed, Subject};
use lsp_types::{
    CodeAction, CodeActionKind, CodeActionParams, Range, RenameParams, TextDocumentPositionParams,
    WorkspaceEdit,
};

pub fn prepare_rename(
    workspace: &mut Workspace,
    at: &TextDocumentPositionParams,
) -> Result<Option<Range>, String> {
    let Some(cursor) = workspace.cursor(at) else { return Ok(None) };
    let analysis = workspace.programs.analysis_of(&cursor.unit);
    let Some((span, symbol)) = analysis.symbol_at(&cursor) else { return Ok(None) };
    refactor::old_name(&analysis, symbol).map(|_| Some(range_of(&analysis, span)))
}

pub fn rename(workspace: &mut Workspace, params: &RenameParams) -> Result<Option<WorkspaceEdit>, String> {
    let Some(cursor) = workspace.cursor(&params.text_document_position) else { return Ok(None) };
    let Some(found) = workspace.programs.occurrences(&cursor) else { return Ok(None) };
    let files = refactor::rename(&found, &params.new_name, |before, drafts| {
        workspace.programs.check(&before.program, drafts).checked
    })?;
    let changes = files.into_iter().map(|(path, Renamed { source, edits })| {
        let uri = workspace.uri_of(&path).ok_or_else(|| format!("{} has no URI", path.display()))?;
        Ok((uri, text_edits(&Lines::new(source), edits)))
    });
    Ok(Some(WorkspaceEdit::new(changes.collect::<Result<_, String>>()?)))
}

/// What can be done to the selected nodes. With `reasons`, also what cannot, and why.
pub fn actions(
    workspace: &mut Workspace,
    params: &CodeActionParams,
    reasons: bool,
) -> Option<Vec<CodeAction>> {
    let uri = &params.text_document.uri;
    let path = workspace.path_of(uri);
    let selected = bytes(&workspace.buffer(&path)?.source, params.range);
    let programs = &mut workspace.programs;
    let cursor = programs.cursor(path.clone(), selected.start)?;
    let analysis = programs.analysis_of(&cursor.unit);
    let (file, model) = (analysis.file(&path)?, analysis.model());
    let is_call = analysis.symbol_at(&cursor).is_some_and(
        |(span, symbol)| matches!(symbol, Symbol::Tree(id) if model.trees[id].name.span != span),
    );
    let is_last =
        is_call && programs.occurrences(&cursor).is_some_and(|tree| refactor::is_called_once(&tree));

    let recheck = |text| programs.check(&analysis.program, &Drafts::from([(path.clone(), text)])).checked;
    let subject = Subject { checked: &analysis.checked, file, recheck: &recheck };
    let mut tried = Vec::new();
    if !selected.is_empty() && selected.end <= cursor.bounds.end {
        let is_taken = |name: &str| {
            refactor::new_item_name(model, name).is_err()
                || model.trees.iter().any(|tree| tree.name.text == name)
        };
        let made =
            refactor::make_subtree(&subject, selected.clone(), &refactor::unused_name("subtree", is_taken));
        tried.push(("Make a subtree", CodeActionKind::REFACTOR_EXTRACT, made));
    }
    if is_call {
        let inlined = refactor::inline_subtree(&subject, selected.start, is_last);
        tried.push(("Inline the subtree", CodeActionKind::REFACTOR_INLINE, inlined));
    }
    let action = |(title, kind, done): (&str, _, Result<_, String>)| {
        let action = CodeAction { title: title.to_owned(), kind: Some(kind), ..Default::default() };
        match done.map(|edits| [(uri.clone(), text_edits(analysis.lines(file), edits))]) {
            Ok(changes) => Some(CodeAction { edit: Some(WorkspaceEdit::new(changes.into())), ..action }),
            Err(reason) => reasons
                .then(|| CodeAction { disabled: Some(lsp_types::CodeActionDisabled { reason }), ..action }),
        }
    };
    Some(tried.into_iter().filter_map(action).collect())
}
