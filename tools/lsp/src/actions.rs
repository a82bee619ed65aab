//! Code actions: quick fixes and refactorings.

use super::client::Client;
use super::workspace::Workspace;
use super::{diagnostics, refactoring};
use lsp_types::{CodeAction, CodeActionKind as Kind, CodeActionParams};

pub static KINDS: [Kind; 3] = [Kind::QUICKFIX, Kind::REFACTOR_EXTRACT, Kind::REFACTOR_INLINE];

pub fn offer(
    workspace: &mut Workspace,
    params: &CodeActionParams,
    client: &Client,
) -> Option<Vec<CodeAction>> {
    // Such a client takes only commands, and these are edits.
    if client.lacks("codeAction", "/codeActionLiteralSupport") {
        return None;
    }
    let is_wanted = |kind: &Kind| {
        let covers = |wanted: &Kind| kind.as_str().starts_with(wanted.as_str());
        params.context.only.as_ref().is_none_or(|only| only.iter().any(covers))
    };
    let mut actions = diagnostics::quick_fixes(workspace, params);
    if KINDS[1..].iter().any(is_wanted) {
        let reasons = client.can("/textDocument/codeAction/disabledSupport");
        actions.extend(refactoring::actions(workspace, params, reasons).unwrap_or_default());
    }
    actions.retain(|action| action.kind.as_ref().is_some_and(is_wanted));
    Some(actions).filter(|actions| !actions.is_empty() || is_wanted(&Kind::QUICKFIX))
}
