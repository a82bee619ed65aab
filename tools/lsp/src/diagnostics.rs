//! Errors and warnings, and their quick fixes.

use super::analysis::Analysis;
use super::workspace::Workspace;
use bracetree_files::is_rust;
use bracetree_syntax::diagnostic::Diagnostic;
use lsp_types::{
    CodeAction, CodeActionKind, CodeActionParams, DiagnosticRelatedInformation, DiagnosticSeverity,
    DiagnosticTag, NumberOrString, PublishDiagnosticsParams, TextEdit, WorkspaceEdit,
};
use std::collections::BTreeMap;
use std::path::PathBuf;

/// Remembers what the editor shows, so as to send only what differs.
pub struct Publisher {
    shown: BTreeMap<PathBuf, PublishDiagnosticsParams>,
    /// Off where rust-analyzer expands the macro, and so shows the same messages.
    in_rust: bool,
}

impl Publisher {
    pub fn new(in_rust: bool) -> Self {
        Publisher { shown: BTreeMap::new(), in_rust }
    }

    pub fn changes(&mut self, workspace: &mut Workspace) -> Vec<PublishDiagnosticsParams> {
        let current: BTreeMap<_, _> = (gather(workspace).into_iter())
            .filter(|(path, _)| self.in_rust || !is_rust(path))
            .filter_map(|(path, diagnostics)| {
                let version = workspace.buffers.get(&path).map(|buffer| buffer.version);
                let params = PublishDiagnosticsParams::new(workspace.uri_of(&path)?, diagnostics, version);
                Some((path, params))
            })
            .collect();
        let cleared = (self.shown.iter())
            .filter(|(path, old)| current.get(*path).is_none_or(|new| new.uri != old.uri))
            .map(|(_, old)| PublishDiagnosticsParams::new(old.uri.clone(), Vec::new(), None));
        let changed = current.iter().filter(|(path, new)| self.shown.get(*path) != Some(new));
        let changes = cleared.chain(changed.map(|(_, new)| new.clone())).collect();
        self.shown = current;
        changes
    }
}

/// An open file gets the diagnostics of its own program; a closed one, those of any open file's program.
fn gather(workspace: &mut Workspace) -> BTreeMap<PathBuf, Vec<lsp_types::Diagnostic>> {
    let open: Vec<_> = workspace.buffers.keys().cloned().collect();
    let mut by_file: BTreeMap<_, _> = open.iter().map(|path| (path.clone(), Vec::new())).collect();
    for path in &open {
        for analysis in workspace.analyses_of(path) {
            for diagnostic in &analysis.checked.diagnostics {
                let file = analysis.path(diagnostic.span.file);
                if file != path && workspace.buffers.contains_key(file) {
                    continue;
                }
                let converted = convert(workspace, &analysis, diagnostic);
                let list = by_file.entry(file.to_owned()).or_default();
                if !list.contains(&converted) {
                    list.push(converted);
                }
            }
        }
    }
    by_file
}

fn convert(workspace: &Workspace, analysis: &Analysis, diagnostic: &Diagnostic) -> lsp_types::Diagnostic {
    let help = diagnostic.help.iter().map(|help| format!("\nhelp: {help}"));
    let note = diagnostic.lint_note().map(|note| format!("\nnote: {note}"));
    let related: Vec<_> = (diagnostic.related.iter())
        .filter_map(|(span, label)| {
            let location = workspace.location(analysis, *span)?;
            Some(DiagnosticRelatedInformation { location, message: label.clone() })
        })
        .collect();
    let is_dead_code = matches!(diagnostic.lint, Some("unused_tree" | "unreachable"));
    lsp_types::Diagnostic {
        range: analysis.range(diagnostic.span),
        severity: Some(if diagnostic.is_error() {
            DiagnosticSeverity::ERROR
        } else {
            DiagnosticSeverity::WARNING
        }),
        code: diagnostic.lint.map(|lint| NumberOrString::String(lint.to_owned())),
        source: Some("bt".to_owned()),
        message: [diagnostic.message.clone()].into_iter().chain(help).chain(note).collect(),
        related_information: (!related.is_empty()).then_some(related),
        tags: is_dead_code.then(|| vec![DiagnosticTag::UNNECESSARY]),
        ..Default::default()
    }
}

pub fn quick_fixes(workspace: &mut Workspace, params: &CodeActionParams) -> Option<Vec<CodeAction>> {
    let wanted = params.context.only.as_ref();
    if wanted.is_some_and(|kinds| !kinds.contains(&CodeActionKind::QUICKFIX)) {
        return None;
    }
    let path = workspace.path_of(&params.text_document.uri);
    let mut actions = Vec::new();
    for analysis in workspace.analyses_of(&path) {
        for diagnostic in &analysis.checked.diagnostics {
            let Some(replacement) = &diagnostic.replacement else { continue };
            let range = analysis.range(diagnostic.span);
            let touches = range.start <= params.range.end && params.range.start <= range.end;
            if !touches || analysis.path(diagnostic.span.file) != path {
                continue;
            }
            let edits = [(params.text_document.uri.clone(), vec![TextEdit::new(range, replacement.clone())])];
            actions.push(CodeAction {
                title: format!("Change to `{replacement}`"),
                kind: Some(CodeActionKind::QUICKFIX),
                diagnostics: Some(vec![convert(workspace, &analysis, diagnostic)]),
                edit: Some(WorkspaceEdit::new(edits.into())),
                is_preferred: Some(true),
                ..Default::default()
            });
        }
    }
    Some(actions)
}
