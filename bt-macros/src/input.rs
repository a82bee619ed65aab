//! The macro's tokens as text for the parser, and the way back from a place in that text to the tokens.

use bracetree_compiler::check;
use bracetree_syntax::source::{Position, Source};
use proc_macro2::{Delimiter, Group, Spacing, Span, TokenStream, TokenTree};
use std::ops::Range;
use std::path::PathBuf;
use syn::parse::{ParseStream, Parser};
use syn::{AttrStyle, Attribute, BinOp, Expr, ExprLit, Lit};

/// Each token and closing bracket, in order.
pub struct Input(Vec<Entry>);

struct Entry {
    /// For a group, all of it.
    bytes: Range<usize>,
    /// For a group, its opening bracket.
    span: Span,
    /// `None` for a closing bracket.
    token: Option<TokenTree>,
}

/// `call` holds the tokens, and has the span of the user's call.
pub fn read(call: &Group) -> (Input, check::Input) {
    let (mut text, mut entries) = (String::new(), Vec::<Entry>::new());
    let listed = |tokens: TokenStream| Vec::from_iter(tokens).into_iter();
    let mut open = vec![(listed(call.stream()), None::<(usize, char, Span)>)];
    while let Some((rest, closer)) = open.last_mut() {
        if let Some((comment, length)) = doc_comment(rest.as_slice()) {
            text += &comment;
            rest.nth(length - 1);
            continue;
        }
        let start = text.len();
        let Some(token) = rest.next() else {
            if let Some((opener, bracket, span)) = *closer {
                text.extend([bracket, ' ']);
                entries[opener].bytes.end = start + 1;
                entries.push(Entry { bytes: start..start + 1, span, token: None });
            }
            open.pop();
            continue;
        };
        let mut span = token.span();
        match &token {
            TokenTree::Group(group) => {
                let brackets = match group.delimiter() {
                    Delimiter::Parenthesis => ['(', ')'],
                    Delimiter::Brace => ['{', '}'],
                    Delimiter::Bracket => ['[', ']'],
                    Delimiter::None if needs_parentheses(group.stream()) => ['(', ')'],
                    Delimiter::None => {
                        open.push((listed(group.stream()), None));
                        continue;
                    }
                };
                span = group.span_open();
                if brackets[0] == '(' && entries.last().is_some_and(|name| touches(name, span)) {
                    text.pop();
                }
                text.push(brackets[0]);
                open.push((listed(group.stream()), Some((entries.len(), brackets[1], group.span_close()))));
            }
            // `$crate`, from a caller's own macro, is read as `crate`.
            TokenTree::Ident(name) => text += name.to_string().trim_start_matches('$'),
            TokenTree::Punct(punct) => text.push(punct.as_char()),
            TokenTree::Literal(literal) => text += &literal.to_string(),
        }
        let start = if matches!(token, TokenTree::Group(_)) { text.len() - 1 } else { start };
        let is_joint = matches!(&token, TokenTree::Punct(punct) if punct.spacing() == Spacing::Joint || punct.as_char() == '#');
        entries.push(Entry { bytes: start..text.len(), span, token: Some(token) });
        text.extend((!is_joint).then_some(' '));
    }
    (Input(entries), macro_call(text, call.span()))
}

/// Whether a fragment from a caller's own macro is an expression that must keep its grouping, such as `1 + 2`.
fn needs_parentheses(fragment: TokenStream) -> bool {
    let Ok(Expr::Binary(binary)) = syn::parse2(fragment).map(ungrouped) else { return false };
    // An assignment is a node, which is never an operand.
    !matches!(
        binary.op,
        BinOp::AddAssign(_)
            | BinOp::SubAssign(_)
            | BinOp::MulAssign(_)
            | BinOp::DivAssign(_)
            | BinOp::RemAssign(_)
    )
}

/// An expression without the invisible brackets that each macro on its way has put around it.
fn ungrouped(mut expression: Expr) -> Expr {
    while let Expr::Group(group) = expression {
        expression = *group.expr;
    }
    expression
}

/// The comment that rustc has turned into the attribute at the start of `tokens`, and its count of tokens.
///
/// As a comment again it may stand wherever it may in a file.
fn doc_comment(tokens: &[TokenTree]) -> Option<(String, usize)> {
    let is_mark =
        |at, mark| matches!(tokens.get(at), Some(TokenTree::Punct(punct)) if punct.as_char() == mark);
    if !is_mark(0, '#') {
        return None;
    }
    let (parser, length): (fn(ParseStream<'_>) -> _, _) =
        if is_mark(1, '!') { (Attribute::parse_inner, 3) } else { (Attribute::parse_outer, 2) };
    let attribute = parser.parse2(tokens.get(..length)?.iter().cloned().collect()).ok()?.pop()?;
    let syn::Meta::NameValue(pair) = attribute.meta else { return None };
    let Expr::Lit(ExprLit { lit: Lit::Str(text), .. }) = ungrouped(pair.value) else { return None };
    let opener = if matches!(attribute.style, AttrStyle::Outer) { "///" } else { "//!" };
    // Four slashes would be a plain comment.
    let line = |line: &str| format!(" {opener}{}{line}\n", if line.starts_with('/') { " " } else { "" });
    let comment = text.value().replace("\r\n", "\n").split(['\n', '\r']).map(line).collect();
    pair.path.is_ident("doc").then_some((comment, length))
}

/// Only the wording of a message depends on this, so it does no harm that an IDE may give no positions.
fn touches(name: &Entry, bracket: Span) -> bool {
    let place = |span: proc_macro::Span| (span.line(), span.column());
    matches!(name.token, Some(TokenTree::Ident(_)))
        && proc_macro::is_available()
        && place(name.span.unwrap().end()) == place(bracket.unwrap())
}

fn macro_call(text: String, call: Span) -> check::Input {
    let whole = 0..text.len();
    let call = proc_macro::is_available().then(|| call.unwrap());
    let mut source = Source::new(call.map(|call| call.file()).unwrap_or_default(), text);
    if let Some(path) = call.and_then(|call| call.local_file()) {
        source = source.at(path);
    }
    let crate_dir = std::env::var_os("CARGO_MANIFEST_DIR").map(PathBuf::from).unwrap_or_default();
    check::Input::macro_call(source, whole, crate_dir)
}

impl Input {
    /// The span of the token at an offset, or else of the one before.
    pub fn span_at(&self, offset: usize) -> Span {
        let after = self.0.partition_point(|entry| entry.bytes.start <= offset);
        self.0.get(after.saturating_sub(1)).map_or_else(Span::call_site, |entry| entry.span)
    }

    /// The tokens in a range, as the user wrote them.
    pub fn tokens(&self, bytes: Range<usize>) -> TokenStream {
        let (mut tokens, mut at) = (TokenStream::new(), bytes.start);
        while let Some(entry) = self.0.get(self.0.partition_point(|entry| entry.bytes.start < at))
            && entry.bytes.end <= bytes.end
        {
            tokens.extend(entry.token.clone());
            at = entry.bytes.end;
        }
        tokens
    }

    /// The file, line and column of the token at an offset.
    pub fn locate(&self, offset: usize) -> (String, Position) {
        if !proc_macro::is_available() {
            return (String::new(), Position { line: 1, column: 1 });
        }
        let span = self.span_at(offset).unwrap();
        (span.file(), Position { line: span.line() as u32, column: span.column() as u32 })
    }
}
