//! Go to definition, find references, and highlight.

use super::position::range_of;
use super::workspace::Workspace;
use bracetree_compiler::model::Symbol;
use bracetree_project::Occurrence;
use bracetree_syntax::source::Span;
use lsp_types::{
    DocumentHighlight, Location, ReferenceParams, TextDocumentIdentifier, TextDocumentPositionParams,
};
use std::collections::BTreeSet;
use std::path::PathBuf;

pub fn definition(workspace: &mut Workspace, at: &TextDocumentPositionParams) -> Option<Location> {
    let cursor = workspace.cursor(at)?;
    let analysis = workspace.programs.analysis_of(&cursor.unit);
    let span = match analysis.symbol_at(&cursor)? {
        (_, Symbol::File(file)) => Span::new(file, 0..0),
        (_, symbol) => analysis.definition(symbol)?.span,
    };
    workspace.location(&analysis, span)
}

#[derive(serde::Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct DocumentParams {
    text_document: TextDocumentIdentifier,
}

/// The files to give another command with `--nodes`, so that it sees the declarations that this one sees.
pub fn declarations(workspace: &mut Workspace, params: &DocumentParams) -> Option<Vec<PathBuf>> {
    let path = workspace.path_of(&params.text_document.uri);
    let program = workspace.programs.analyses_of(&path).pop()?.program.clone();
    let units = program.lender.into_iter().chain([program.root]);
    Some(units.map(|unit| unit.path).filter(|other| *other != path).collect())
}

pub fn references(workspace: &mut Workspace, params: &ReferenceParams) -> Option<Vec<Location>> {
    let cursor = workspace.cursor(&params.text_document_position)?;
    let found = workspace.programs.occurrences(&cursor)?;
    let is_wanted = |Occurrence { analysis, span, symbol }: &&Occurrence| {
        params.context.include_declaration
            || analysis.definition(*symbol).is_none_or(|name| name.span != *span)
    };
    let wanted = found.sites.values().filter(is_wanted);
    Some(wanted.filter_map(|found| workspace.location(&found.analysis, found.span)).collect())
}

pub fn highlights(
    workspace: &mut Workspace,
    at: &TextDocumentPositionParams,
) -> Option<Vec<DocumentHighlight>> {
    let cursor = workspace.cursor(at)?;
    let analysis = workspace.programs.analysis_of(&cursor.unit);
    let (here, symbol) = analysis.symbol_at(&cursor)?;
    let same =
        analysis.model().references.iter().filter(|(span, other)| *other == symbol && span.file == here.file);
    let spans: BTreeSet<_> = same.map(|&(span, _)| span).collect();
    Some(
        spans
            .into_iter()
            .map(|span| DocumentHighlight { range: range_of(&analysis, span), kind: None })
            .collect(),
    )
}
