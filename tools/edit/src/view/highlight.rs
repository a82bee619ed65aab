//! Colours for the text, since the page has no lexer.

use super::catalog::Kind;
use super::nodes::Node;
use crate::document::lex;
use bracetree_compiler::model::{Model, Symbol};
use bracetree_project::Utf16;
use bracetree_syntax::keyword::{Keyword, is_reserved};
use bracetree_syntax::lexer::TokenKind;
use bracetree_syntax::source::FileId;
use serde::Serialize;
use std::collections::{HashMap, HashSet};

#[derive(Clone, Copy, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Style {
    Comment,
    Literal,
    Keyword,
    /// A node's name has the colour of its card.
    #[serde(untagged)]
    Node(Kind),
}

/// The start, end and style of each token that has one.
pub fn highlights(text: &str, nodes: &[Node], model: &Model, utf16: &Utf16) -> Vec<(usize, usize, Style)> {
    let named =
        nodes.iter().filter(|node| node.range.is_some() && text.get(node.head.range()) == Some(&node.title));
    let kinds: HashMap<_, _> = named.map(|node| (node.head.start, node.kind)).collect();
    let is_value =
        |symbol: &Symbol| matches!(symbol, Symbol::Variable(..) | Symbol::Port(..) | Symbol::BuiltinPort(..));
    let values =
        model.references.iter().filter(|(span, symbol)| span.file == FileId::default() && is_value(symbol));
    let values: HashSet<_> = values.map(|(span, _)| span.start).collect();
    lex(text)
        .filter_map(|token| {
            let (range, start) = (token.span.range(), token.span.start);
            let style = match (token.kind, &text[range.clone()]) {
                (TokenKind::Comment, _) => Style::Comment,
                (TokenKind::Number | TokenKind::String | TokenKind::Unclosed, _) | (_, "true" | "false") => {
                    Style::Literal
                }
                (TokenKind::Word, word) if is_reserved(word) => Style::Keyword,
                (TokenKind::Word, _) if values.contains(&start) => return None,
                (TokenKind::Word, word) => match kinds.get(&start) {
                    Some(&kind) => Style::Node(kind),
                    None => Keyword::named(word).is_some().then_some(Style::Keyword)?,
                },
                _ => return None,
            };
            Some((utf16.offset(range.start), utf16.offset(range.end), style))
        })
        .collect()
}
