//! What every part of the expansion needs: the model, and Rust names and spans for things in it.

use crate::input::Input;
use bracetree_compiler::check::Checked;
use bracetree_compiler::model::{Model, OperationId, Symbol, TreeId};
use bracetree_compiler::names::usable;
use bracetree_syntax::ast::Path;
use bracetree_syntax::lexer::{Dialect, Lexer, TokenKind};
use bracetree_syntax::source::{self, FileId, Position};
use proc_macro2::{Group, Ident, Span, TokenStream, TokenTree};
use quote::{ToTokens, format_ident, quote};
use std::cell::{Cell, RefCell};
use std::collections::{HashMap, HashSet};

/// The text of the macro call.
pub const CALL: FileId = FileId(0);

pub struct Context<'a> {
    pub checked: &'a Checked,
    pub model: &'a Model,
    /// The visibility of every public item.
    pub visibility: TokenStream,
    input: &'a Input,
    /// For each included file, the path that first leads to it.
    includes: HashMap<FileId, source::Span>,
    uses_alloc: Cell<bool>,
    /// The operations that the expansion has called so far.
    pub called: RefCell<HashSet<OperationId>>,
}

impl<'a> Context<'a> {
    pub fn new(checked: &'a Checked, input: &'a Input) -> Self {
        let model = &checked.model;
        let mut includes = HashMap::new();
        for &(span, symbol) in &model.references {
            if let Symbol::File(file) = symbol {
                includes.entry(file).or_insert(span);
            }
        }
        let mut cx = Context {
            checked,
            model,
            visibility: quote!(pub),
            input,
            includes,
            uses_alloc: Cell::new(false),
            called: RefCell::default(),
        };
        if model.api.visibility.is_some() || model.api.name.is_some() && model.api.reused.is_none() {
            cx.visibility = model.api.visibility.map(|span| cx.written(span)).unwrap_or_default();
        }
        cx
    }

    pub fn exported_trees(&self) -> impl Iterator<Item = TreeId> {
        (0..self.model.trees.len()).filter(|&id| self.model.trees[id].exported)
    }

    /// The spans of the first and last token at a place. For a place in a file, those of its include.
    pub fn ends(&self, place: source::Span) -> [Span; 2] {
        let outwards = std::iter::successors(Some(place), |place| self.includes.get(&place.file).copied());
        let place = outwards.take(self.includes.len() + 1).find(|place| place.file == CALL);
        match place.filter(|place| place.end > 0) {
            Some(place) => {
                [place.start, place.start.max(place.end - 1)].map(|at| self.input.span_at(at as usize))
            }
            None => [Span::call_site(); 2],
        }
    }

    /// A span that points at a place but counts as generated code, which lints leave alone.
    pub fn span(&self, place: source::Span) -> Span {
        Span::call_site().located_at(self.ends(place)[0])
    }

    pub fn locate(&self, place: source::Span) -> (String, Position) {
        if place.file == CALL {
            return self.input.locate(place.start as usize);
        }
        (self.checked.sources[place.file].name().to_owned(), self.checked.sources.position(place))
    }

    /// The text of the macro call, whose only line breaks end doc comments, with each node moved to the place where it is written.
    pub fn laid_out(&self) -> String {
        let whole = self.checked.sources[CALL].text();
        let nodes = self.model.trees.iter().flat_map(|tree| &tree.nodes);
        let mut heads: Vec<_> = nodes.map(|node| node.head).filter(|head| head.file == CALL).collect();
        heads.sort_unstable();
        let (mut text, mut copied, mut line, mut column) = (String::new(), 0, 1, 1);
        for head in heads {
            let (before, wanted) = (&whole[copied..head.start as usize], self.locate(head).1);
            copied = head.start as usize;
            for c in before.chars() {
                (line, column) = if c == '\n' { (line + 1, 1) } else { (line, column + 1) };
            }
            text += before;
            if wanted.line > line {
                text += &"\n".repeat((wanted.line - line) as usize);
                (line, column) = (wanted.line, 1);
            }
            text += &" ".repeat(wanted.column.saturating_sub(column) as usize);
            column = column.max(wanted.column);
        }
        text + &whole[copied..]
    }

    /// The Rust that is written at a place.
    pub fn written(&self, place: source::Span) -> TokenStream {
        if place.file == CALL {
            return self.input.tokens(place.range());
        }
        // A file may have comments and spaces that Rust does not.
        let (source, mut text, mut end) =
            (self.checked.sources[place.file].text(), String::new(), place.start);
        let tokens = Lexer::new(place.file, source, place.range(), Dialect::File);
        for token in tokens.filter(|token| token.kind != TokenKind::Comment) {
            text.extend((token.span.start > end).then_some(' '));
            text += &source[token.span.range()];
            end = token.span.end;
        }
        respan(text.parse().unwrap_or_default(), self.ends(place)[0])
    }

    pub fn path(&self, path: &Path) -> TokenStream {
        self.written(path.span)
    }

    /// A generated name that stands for what is written at `place`.
    pub fn name(&self, name: &str, place: source::Span) -> Ident {
        ident(name, self.span(place))
    }

    /// The path of the environment's trait.
    pub fn api(&self) -> TokenStream {
        match &self.model.api.reused {
            Some(path) => self.path(path),
            None => ident(self.model.api.trait_name(), Span::call_site()).into_token_stream(),
        }
    }

    /// The path of an item that is generated with the trait, perhaps by another macro call.
    pub fn beside_api(&self, name: &str) -> TokenStream {
        let (module, name) = (self.api_module(), ident(name, Span::call_site()));
        quote!(#module #name)
    }

    /// What stands before the name in the trait's path, with its `::`.
    pub fn api_module(&self) -> Option<TokenStream> {
        self.model.api.reused.as_ref().and_then(|path| self.module_of(path))
    }

    /// What stands before the last name of a path, with its `::`.
    pub fn module_of(&self, path: &Path) -> Option<TokenStream> {
        let mut tokens = Vec::from_iter(self.path(path));
        tokens.pop();
        (!tokens.is_empty()).then(|| tokens.into_iter().collect())
    }

    /// A name for a hidden item that no other macro call in the module makes.
    pub fn hidden(&self, name: &str) -> Ident {
        let tree = self.exported_trees().next().map(|id| self.model.trees[id].type_name());
        format_ident!("__{}{}{name}", self.model.api.trait_name(), tree.unwrap_or_default())
    }

    /// The `alloc` crate, which a `no_std` user needs only if a tree stores a `String`.
    pub fn alloc(&self) -> Ident {
        self.uses_alloc.set(true);
        self.hidden("Alloc")
    }

    /// The crates that the expansion has used, and the files whose change must rebuild it.
    pub fn dependencies(&self) -> TokenStream {
        let alloc = self.uses_alloc.get().then(|| self.alloc()).into_iter();
        let included = self.checked.sources.iter().filter(|(file, _)| *file != CALL);
        let paths = included.filter_map(|(_, source)| {
            std::path::absolute(source.path()?).ok()?.into_os_string().into_string().ok()
        });
        quote! {
            #(extern crate alloc as #alloc;)*
            #(const _: &[::core::primitive::u8] = ::core::include_bytes!(#paths);)*
        }
    }
}

/// An identifier, raw if it is a keyword.
pub fn ident(name: &str, span: Span) -> Ident {
    if is_keyword(name) { Ident::new_raw(name, span) } else { Ident::new(&usable(name), span) }
}

/// Whether a word is a keyword in any edition, other than those that start a path.
pub fn is_keyword(name: &str) -> bool {
    const KEYWORDS: &str = "abstract as async await become box break const continue do dyn else enum extern false \
        final fn for gen if impl in let loop macro match mod move mut override priv pub ref return static struct \
        trait true try type typeof unsafe unsized use virtual where while yield";
    name.starts_with(|c: char| c.is_ascii_lowercase()) && KEYWORDS.split(' ').any(|word| word == name)
}

pub fn respan(tokens: TokenStream, span: Span) -> TokenStream {
    map_spans(tokens, &|_| span)
}

/// Moves tokens to a place, and leaves what their names mean.
pub fn relocate(tokens: TokenStream, place: Span) -> TokenStream {
    map_spans(tokens, &|span| span.located_at(place))
}

fn map_spans(tokens: TokenStream, change: &dyn Fn(Span) -> Span) -> TokenStream {
    let move_to_span = |mut token: TokenTree| {
        let span = change(token.span());
        if let TokenTree::Group(group) = &token {
            token = Group::new(group.delimiter(), map_spans(group.stream(), change)).into();
        }
        token.set_span(span);
        token
    };
    tokens.into_iter().map(move_to_span).collect()
}

/// Doc attributes: the user's, or else `fallback`.
pub fn docs(written: &[String], fallback: &str) -> TokenStream {
    if written.is_empty() { quote!(#[doc = #fallback]) } else { quote!(#(#[doc = #written])*) }
}
