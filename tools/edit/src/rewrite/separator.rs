//! The `,` or `;` between two items of a list.

use crate::document::Document;
use bracetree_syntax::lexer::TokenKind;
use std::ops::Range;

/// The `,` or `;` that follows `offset` on its line.
pub fn separator_after(document: &Document, offset: usize) -> Option<Range<usize>> {
    let token = document.next_token(offset)?;
    let is_separator = matches!(token.kind, TokenKind::Punct(',' | ';'));
    (is_separator && token.span.start as usize == document.skip_spaces(offset)).then(|| token.span.range())
}
