//! Completion.
//!
//! A marker word is put in place of the word being typed, and the real parser and checker read that
//! draft. The marker's place in the syntax tree says what may stand there, and the type inferred for
//! it says which values fit.

mod draft;
mod members;
mod offers;
mod place;
mod words;

use super::client::Client;
use super::hover::{Description, describe};
use super::position;
use super::workspace::Workspace;
use bracetree_compiler::model::Symbol;
use bracetree_compiler::shipped;
use bracetree_files::is_rust;
use bracetree_project::{Analysis, Cursor, Drafts, Program, dialect, identity, included_path};
use bracetree_syntax::lexer::{Lexer, Token, TokenKind};
use bracetree_syntax::print;
use bracetree_syntax::source::{FileId, Span};
use draft::MARKER;
use lsp_types::{
    CompletionItem, CompletionItemKind, CompletionParams, Documentation, InsertTextFormat, TextEdit,
};
use offers::Offers;
use std::ops::Range;
use std::path::Path;

pub const TRIGGERS: [&str; 6] = [".", "(", ":", "\"", "/", "["];

/// One thing that could be written at the cursor.
struct Offer {
    /// Without its edit.
    item: CompletionItem,
    /// What it writes.
    text: String,
    /// What it writes in an editor that has tab stops.
    snippet: Option<String>,
}

impl Offer {
    fn new(label: impl Into<String>, kind: CompletionItemKind) -> Self {
        let label = label.into();
        let item = CompletionItem { label: label.clone(), kind: Some(kind), ..Default::default() };
        Offer { item, text: label, snippet: None }
    }

    /// With the symbol's signature and docs.
    fn of(analysis: &Analysis, name: &str, kind: CompletionItemKind, symbol: Symbol) -> Self {
        let Description { signature, docs } = describe(analysis, symbol);
        let mut offer = Offer { text: print::path(name), ..Offer::new(name, kind) };
        offer.item.detail = Some(signature);
        offer.item.documentation = (!docs.is_empty()).then_some(Documentation::String(docs));
        offer
    }
}

pub fn complete(
    workspace: &mut Workspace,
    params: &CompletionParams,
    client: &Client,
) -> Option<Vec<CompletionItem>> {
    let cursor = workspace.cursor(&params.text_document_position)?;
    let program = workspace.programs.analysis_of(&cursor.unit).program.clone();
    let (path, offset) = (&cursor.unit.path, cursor.offset);
    let source = &workspace.buffer(path)?.source;
    let text = source.text();
    let trigger = params.context.as_ref().and_then(|context| context.trigger_character.as_deref());

    let (mut previous, mut current) = (None, None);
    let tokens = Lexer::new(FileId::default(), text, cursor.bounds.clone(), dialect(path));
    for token in tokens.take_while(|token| (token.span.start as usize) < offset) {
        previous = current.replace(token);
    }
    let (replaced, offers) = match current.filter(|token| encloses(text, *token, offset)) {
        Some(token) if token.kind == TokenKind::Word => {
            (token.span.range(), offers(workspace, &program, &cursor, token.span.range())?)
        }
        Some(token) => {
            previous.filter(|previous| &text[previous.span.range()] == "include")?;
            let written = text[token.span.start as usize..offset].strip_prefix('"')?;
            let (folder, name) =
                written.split_at(written.rfind(['/', '\n', '\r']).map_or(0, |slash| slash + 1));
            let rest = text[offset..].split(['"', '/', '\n', '\r']).next()?;
            (offset - name.len()..offset + rest.len(), files(path, folder))
        }
        None => {
            let is_idle = match trigger {
                Some(":") => !text[..offset].ends_with("::"),
                Some(".") => text[..offset].ends_with(".."),
                Some("[") => !text[..offset].ends_with("#["),
                Some(other) => other != "(",
                None => false,
            };
            (offset..offset, offers(workspace, &program, &cursor, offset..offset).filter(|_| !is_idle)?)
        }
    };
    let range = position::range(source, replaced);
    let snippets = client.can("/textDocument/completion/completionItem/snippetSupport");
    let finish = |(rank, Offer { item, text, snippet }): (usize, Offer)| {
        let snippet = snippet.filter(|_| snippets);
        CompletionItem {
            sort_text: Some(format!("{rank:05}")),
            insert_text_format: snippet.is_some().then_some(InsertTextFormat::SNIPPET),
            text_edit: Some(TextEdit::new(range, snippet.unwrap_or(text)).into()),
            ..client.completion(item)
        }
    };
    Some(offers.into_iter().enumerate().map(finish).collect())
}

/// Whether what is typed at `offset` becomes part of a token that starts before it.
fn encloses(text: &str, token: Token, offset: usize) -> bool {
    let end = token.span.end as usize;
    let is_open_ended = match token.kind {
        TokenKind::Word | TokenKind::Number | TokenKind::Unclosed => true,
        TokenKind::Comment => !text[token.span.range()].starts_with("/*"),
        TokenKind::String | TokenKind::Char | TokenKind::Punct(_) | TokenKind::End => false,
    };
    offset < end || offset == end && is_open_ended
}

fn offers(
    workspace: &Workspace,
    program: &Program,
    cursor: &Cursor,
    word: Range<usize>,
) -> Option<Vec<Offer>> {
    let path = &cursor.unit.path;
    let text = workspace.buffer(path)?.source.text();
    let drafts = Drafts::from([(path.clone(), draft::with_marker(text, cursor, &word))]);
    let analysis = workspace.programs.check(program, &drafts);
    let file = analysis.file(path)?;
    let marker = Span::new(file, word.start..word.start + MARKER.len());
    let offers = Offers {
        analysis: &analysis,
        marker,
        before: text[..word.start].trim_end(),
        after: text[word.end..].trim_start_matches([' ', '\t']),
        in_rust: is_rust(path),
    };
    Some(offers.at(&place::find(analysis.syntax(file), marker)))
}

/// The tree files and folders that `include "folder` in the file `from` could go on with.
fn files(from: &Path, folder: &str) -> Vec<Offer> {
    let entries = included_path(from, folder).read_dir().into_iter().flatten().flatten();
    let mut offers: Vec<_> = entries
        .filter_map(|entry| {
            let name = entry.file_name().into_string().ok().filter(|name| !name.starts_with('.'))?;
            if entry.path().is_dir() {
                return Some(Offer::new(name + "/", CompletionItemKind::FOLDER));
            }
            let is_other_tree = name.ends_with(".btc") && identity(&entry.path()) != from;
            is_other_tree.then(|| Offer::new(name, CompletionItemKind::FILE))
        })
        .collect();
    offers.sort_by(|one, other| one.text.cmp(&other.text));
    let shipped = shipped::ALL.iter().filter(|_| folder.is_empty());
    offers.extend(shipped.map(|&(path, _)| Offer::new(path, CompletionItemKind::MODULE)));
    offers
}
