//! Errors and warnings, and their quick fixes.

use super::position::range_of;
use super::proofs::Proofs;
use super::workspace::{Buffer, Workspace};
use bracetree_files::is_rust;
use bracetree_project::Analysis;
use bracetree_syntax::diagnostic::Diagnostic;
use lsp_types::{
    CodeAction, CodeActionKind, CodeActionParams, DiagnosticRelatedInformation, DiagnosticSeverity,
    DiagnosticTag, NumberOrString, PublishDiagnosticsParams, TextEdit, WorkspaceEdit,
};
use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

/// Remembers what the editor shows, so as to send only what differs.
pub struct Publisher {
    /// By URI.
    shown: BTreeMap<String, PublishDiagnosticsParams>,
    /// Off where rust-analyzer expands the macro, and so shows the same messages.
    in_rust: bool,
}

impl Publisher {
    pub fn new(in_rust: bool) -> Self {
        Publisher { shown: BTreeMap::new(), in_rust }
    }

    pub fn changes(
        &mut self,
        workspace: &mut Workspace,
        proofs: &mut Proofs,
    ) -> Vec<PublishDiagnosticsParams> {
        let mut current = BTreeMap::new();
        for (path, diagnostics) in
            gather(workspace, proofs).into_iter().filter(|(path, _)| self.in_rust || !is_rust(path))
        {
            // They hold for each buffer of the file that has the text that was checked.
            let checked = workspace.buffer(&path).map(|buffer| buffer.source.text());
            let alike = |buffer: &&Buffer| buffer.path == path && Some(buffer.source.text()) == checked;
            let open = workspace
                .buffers()
                .iter()
                .filter(alike)
                .map(|buffer| (buffer.uri.clone(), Some(buffer.version)));
            let closed = workspace.uri_of(&path).filter(|_| checked.is_none()).map(|uri| (uri, None));
            for (uri, version) in open.chain(closed) {
                current.insert(
                    uri.to_string(),
                    PublishDiagnosticsParams::new(uri, diagnostics.clone(), version),
                );
            }
        }
        let cleared = (self.shown.iter().filter(|(uri, _)| !current.contains_key(*uri)))
            .map(|(_, old)| PublishDiagnosticsParams::new(old.uri.clone(), Vec::new(), None));
        let changed = current.iter().filter(|(uri, new)| self.shown.get(*uri) != Some(new));
        let changes = cleared.chain(changed.map(|(_, new)| new.clone())).collect();
        self.shown = current;
        changes
    }
}

/// An open file gets the diagnostics of its own program; a closed one, those of any open file's program.
fn gather(workspace: &mut Workspace, proofs: &mut Proofs) -> BTreeMap<PathBuf, Vec<lsp_types::Diagnostic>> {
    let open: BTreeSet<_> = workspace.buffers().iter().map(|buffer| buffer.path.clone()).collect();
    let mut by_file: BTreeMap<_, _> = open.iter().map(|path| (path.clone(), Vec::new())).collect();
    for path in &open {
        for analysis in workspace.programs.analyses_of(path) {
            for diagnostic in analysis.checked.diagnostics.iter().chain(&proofs.of(&analysis)) {
                let file = analysis.path(diagnostic.span.file);
                if file != path && open.contains(file) {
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
    proofs.sweep();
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
        range: range_of(analysis, diagnostic.span),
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

pub fn quick_fixes(workspace: &mut Workspace, params: &CodeActionParams) -> Vec<CodeAction> {
    let path = workspace.path_of(&params.text_document.uri);
    let mut actions = Vec::new();
    for analysis in workspace.programs.analyses_of(&path) {
        for diagnostic in &analysis.checked.diagnostics {
            let Some(replacement) = &diagnostic.replacement else { continue };
            let range = range_of(&analysis, diagnostic.span);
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
    actions
}
