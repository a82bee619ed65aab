//! What the editor says that it can do, and leaving out what it cannot.
//!
//! An editor that says nothing at all of a feature gets the whole of it.

use lsp_types::{
    CompletionItem, DocumentSymbol, DocumentSymbolResponse, Documentation, Location, MarkupContent,
    MarkupKind, PublishDiagnosticsParams, SymbolInformation, Uri,
};
use serde_json::Value;

/// The editor's capabilities.
#[derive(Default)]
pub struct Client(pub Value);

impl Client {
    pub fn can(&self, pointer: &str) -> bool {
        self.0.pointer(pointer).is_some_and(|value| *value != false && !value.is_null())
    }

    /// Whether it describes a feature of `textDocument`, and leaves a part of that out.
    pub fn lacks(&self, feature: &str, part: &str) -> bool {
        self.can(&format!("/textDocument/{feature}")) && !self.can(&format!("/textDocument/{feature}{part}"))
    }

    /// Docs, after a line of code if there is one.
    pub fn markup(&self, feature: &str, formats: &str, code: Option<&str>, docs: &str) -> MarkupContent {
        let listed = self.0.pointer(&format!("/textDocument/{feature}{formats}")).and_then(Value::as_array);
        let is_plain =
            self.lacks(feature, formats) || listed.is_some_and(|listed| !listed.contains(&"markdown".into()));
        let code = code
            .map(|code| if is_plain { format!("{code}\n\n") } else { format!("```btc\n{code}\n```\n\n") });
        MarkupContent {
            kind: if is_plain { MarkupKind::PlainText } else { MarkupKind::Markdown },
            value: (code.unwrap_or_default() + docs).trim_end().to_owned(),
        }
    }

    pub fn completion(&self, mut item: CompletionItem) -> CompletionItem {
        if let Some(Documentation::String(docs)) = &item.documentation {
            let docs = self.markup("completion", "/completionItem/documentationFormat", None, docs);
            item.documentation = Some(Documentation::MarkupContent(docs));
        }
        item.label_details.take_if(|_| self.lacks("completion", "/completionItem/labelDetailsSupport"));
        item
    }

    pub fn diagnostics(&self, mut params: PublishDiagnosticsParams) -> PublishDiagnosticsParams {
        for diagnostic in &mut params.diagnostics {
            diagnostic
                .related_information
                .take_if(|_| self.lacks("publishDiagnostics", "/relatedInformation"));
            diagnostic.tags.take_if(|_| self.lacks("publishDiagnostics", "/tagSupport"));
        }
        params
    }

    #[expect(deprecated, reason = "the struct cannot be made without its deprecated field")]
    pub fn symbols(&self, uri: &Uri, items: Vec<DocumentSymbol>) -> DocumentSymbolResponse {
        if !self.lacks("documentSymbol", "/hierarchicalDocumentSymbolSupport") {
            return DocumentSymbolResponse::Nested(items);
        }
        let flat = |symbol: &DocumentSymbol, container: Option<&DocumentSymbol>| SymbolInformation {
            name: symbol.name.clone(),
            kind: symbol.kind,
            tags: None,
            deprecated: None,
            location: Location::new(uri.clone(), symbol.range),
            container_name: container.map(|container| container.name.clone()),
        };
        let with_children = items.iter().flat_map(|item| {
            let children = item.children.iter().flatten().map(move |child| flat(child, Some(item)));
            [flat(item, None)].into_iter().chain(children)
        });
        DocumentSymbolResponse::Flat(with_children.collect())
    }
}
