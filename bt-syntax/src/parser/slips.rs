//! What to say about an unexpected token, with advice for the habits of other languages.

use super::cursor::{Failed, Parser};
use crate::ast::{Item, ItemKind, NodeDecl, TreeDef};
use crate::diagnostic::{Diagnostic, brief};
use crate::keyword::Role;
use crate::lexer::{TokenKind, continues_word};

const SYMBOLS: [&str; 13] = ["<->", "<-", "->", "=>", "..", "::", "&&", "||", "==", "!=", "<=", ">=", "+="];

/// The help for a call in an expression.
pub const NO_CALLS: &str = "expressions have no calls of a bare name; write a method such as `x.abs()`, or declare a `fn` and call it on `self`";

impl Parser<'_> {
    /// The error that says `what` should have come next.
    pub fn expectation(&self, what: &str) -> Diagnostic {
        if self.at_end() {
            return Diagnostic::error(
                self.previous,
                format!("expected {what} after this, but the text ends"),
            );
        }
        let mut span = self.span();
        if let Some(symbol) = SYMBOLS.into_iter().find(|symbol| self.at(symbol)) {
            span.end = span.start + symbol.len() as u32;
        }
        let found = if let TokenKind::Punct(c) = self.peek(0).kind
            && !c.is_ascii_graphic()
        {
            format!("`{}` (U+{:04X})", c.escape_debug(), c as u32)
        } else {
            format!("`{}`", brief(self.text(span)))
        };
        Diagnostic::error(span, format!("expected {what}, found {found}"))
    }

    pub fn expected(&mut self, what: &str) -> Failed {
        let mut error = self.expectation(what);
        error.help = self.advice(self.text(error.span)).filter(|_| !self.at_end());
        self.error(error)
    }

    /// Reports that `what` should have come next, with advice that the rule knows best.
    pub fn expected_with(&mut self, what: &str, help: impl Into<String>) -> Failed {
        self.error(self.expectation(what).help(help))
    }

    /// Reports text at the top level that starts no item.
    pub fn not_an_item(&mut self, last: Option<&mut Item>) -> Failed {
        let error = self.expectation("`tree`, `node`, `include`, `enum`, `const` or `trait`");
        // Too many short words are one letter from `fn`.
        let long_words = Role::Item.words().filter(|word| word.len() > 2);
        let mut error = error.suggest(self.report.nearest(self.word_at(0), long_words));
        let unended =
            last.filter(|item| item.span.end == self.previous.end && self.text(self.previous) != ";");
        let mut unended = unended.map(|item| &mut item.kind);
        // Unless this is a misspelt keyword, it is probably the rest of the item before.
        if error.replacement.is_none()
            && let Some(ItemKind::Tree(TreeDef { damaged, .. }) | ItemKind::Node(NodeDecl { damaged, .. })) =
                &mut unended
            && std::mem::replace(damaged, true)
        {
            return Failed;
        }
        let help = match unended {
            _ if self.word_at(0) == "struct" => {
                "Rust items go outside the macro call; to use its fields here, write `use struct Name { ... }`"
            }
            _ if self.word_at(0) == "impl" => "Rust items go outside the macro call",
            _ if self.peek(0).kind == TokenKind::Word
                && self.symbol_at(1, "=")
                && unended.as_ref().is_none_or(|item| !matches!(item, ItemKind::Tree(_))) =>
            {
                "a tree's definition starts with `tree`"
            }
            _ if self.at("}") => "this `}` closes nothing",
            Some(ItemKind::Tree(tree)) if self.text(self.previous) == "}" => {
                error = error.related(self.previous, format!("the tree `{}` ends here", tree.name.text));
                "a tree has one root; remove a `}` that ends it early, or put its nodes in a `Sequence { ... }`"
            }
            Some(ItemKind::Tree(_)) => "a tree has one root; put several nodes in a `Sequence { ... }`",
            Some(ItemKind::Node(_)) if self.at(",") => "write `node` before each name, with no comma",
            Some(ItemKind::Node(_)) if self.at(":") => "a node's result follows an arrow, as in `-> bool`",
            Some(ItemKind::Trait { .. }) if self.at("{") => {
                "end the trait line with `;`: its methods come from the nodes"
            }
            _ if self.word_at(0).starts_with(char::is_uppercase) => {
                "nodes run inside a tree, as in `tree main = Sequence { ... }`"
            }
            _ => return self.error(error),
        };
        self.error(error.help(help))
    }

    fn advice(&self, found: &str) -> Option<String> {
        let previous = self.text(self.previous);
        let touches_name = self.previous.end == self.span().start && previous.ends_with(continues_word);
        let advice = match (previous, found) {
            (_, "and" | "&") => "write `&&`",
            (_, "or" | "|") => "write `||`",
            ("not", _) => "write `!` for `not`",
            ("+", "+") => "write `+= 1`",
            (_, "(") if touches_name => NO_CALLS,
            (_, ".") if self.peek(1).kind == TokenKind::Number => "a number starts with a digit, as in `0.5`",
            (_, "'" | "“" | "”" | "‘" | "’") => "a string goes in plain double quotes: `\"text\"`",
            _ if self.peek(0).kind == TokenKind::Char => "a string goes in double quotes",
            ("&" | "|" | "!", "#") => "put the attribute and its node in parentheses",
            _ => {
                // The full-width forms, which an input method for Japanese or Chinese types.
                let wide = found.chars().next().filter(|c| ('！'..='～').contains(c))?;
                return Some(format!("write the ASCII `{}`", char::from_u32(wide as u32 - 0xFEE0)?));
            }
        };
        Some(advice.to_owned())
    }
}
