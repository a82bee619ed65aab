//! Formatting, as `bt fmt` does it.

use super::position::range;
use super::workspace::Workspace;
use bracetree_files::is_rust;
use lsp_types::{DocumentFormattingParams, TextEdit};

/// A file with a syntax error is left alone. Its diagnostics say why, and saving should not nag.
pub fn format(workspace: &Workspace, params: &DocumentFormattingParams) -> Option<Vec<TextEdit>> {
    let path = workspace.path_of(&params.text_document.uri);
    let source = &workspace.buffer(&path).filter(|_| !is_rust(&path))?.source;
    let formatted = bracetree_syntax::print::format(source.text()).ok()?;
    let whole = range(source, 0..source.text().len());
    Some((formatted != source.text()).then(|| TextEdit::new(whole, formatted)).into_iter().collect())
}
