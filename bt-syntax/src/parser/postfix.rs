//! What may follow a value: a field, a call, an index or a variant's data.

use super::cursor::{Follows, Parse, Parser};
use crate::ast::*;
use crate::diagnostic::Diagnostic;
use crate::lexer::{Token, TokenKind};

/// What is seen of brackets before they are parsed.
struct Glimpse {
    entries: usize,
    /// The two tokens after them.
    after: [Option<Token>; 2],
}

/// Whether a path may be called. A lone name is a variable, and a `(` after it starts the next child.
pub(super) fn is_callable(path: &Path) -> bool {
    path.single().is_none_or(|name| name.text == "Some")
}

impl Parser<'_> {
    pub fn at_postfix(&self) -> bool {
        self.at("[") || self.at(".") && !self.at("..")
    }

    pub fn postfix(&mut self, mut value: Expr) -> Parse<Expr> {
        let mut levels = None;
        while self.at_postfix() {
            let inner = levels.unwrap_or_else(|| value.height());
            self.check_depth(inner + 1)?;
            self.count_value()?;
            let start = value.span;
            let kind = if self.eat("[").is_some() {
                let index = self.enclosed(Self::expression)?;
                self.expect("]")?;
                ExprKind::Index(Box::new(value), Box::new(index))
            } else {
                self.bump();
                let name = self.member_name("the name of a field or a method")?;
                let is_numbered = name.text.starts_with(|c: char| c.is_ascii_digit());
                let is_call = !is_numbered && self.eat("(").is_some();
                let arguments = is_call.then(|| self.values(")")).transpose()?;
                ExprKind::Access(Box::new(Access { receiver: value, name, arguments }))
            };
            value = Expr { kind, span: self.since(start) };
            levels = Some(1 + value.operands().skip(1).map(Expr::height).fold(inner, usize::max));
        }
        if self.at("..") {
            let help = "count with `Repeat (n <- 3)`, or list values as `[0, 1, 2]`";
            return Err(
                self.error(Diagnostic::error(self.span(), "there are no ranges outside patterns").help(help))
            );
        }
        Ok(value)
    }

    /// A name, or the number of a tuple struct's field.
    pub fn member_name(&mut self, what: &str) -> Parse<Name> {
        let text = self.text(self.span());
        let is_number = |text: &str| text.parse::<u16>().is_ok_and(|number| number.to_string() == text);
        if let Some((first, second)) = text.split_once('.').filter(|(a, b)| is_number(a) && is_number(b)) {
            let error = Diagnostic::error(self.span(), format!("`{text}` is read as one number"));
            return Err(self.error(error.help(format!("write `(x.{first}).{second}`"))));
        }
        if is_number(text) { Ok(Name { text: text.to_owned(), span: self.bump() }) } else { self.name(what) }
    }

    /// Expressions with commas, up to and with `close`.
    pub fn values(&mut self, close: &str) -> Parse<Vec<Expr>> {
        self.enclosed(|parser| parser.separated(close, Self::expression))
    }

    pub fn separated<T>(
        &mut self,
        close: &str,
        mut entry: impl FnMut(&mut Self) -> Parse<T>,
    ) -> Parse<Vec<T>> {
        let mut entries = Vec::new();
        while self.eat(close).is_none() {
            entries.push(entry(self)?);
            if !self.at(close) {
                self.eat(",").ok_or_else(|| self.expected(&format!("`,` or `{close}`")))?;
            }
        }
        Ok(entries)
    }

    /// A path, with the arguments or fields that belong to it.
    pub fn path_or_call(&mut self, path: Path) -> Parse<ExprKind> {
        let (arguments, fields) = if self.at("(")
            && (is_callable(&path) || self.is_lone_value)
            && self.opens_arguments()
        {
            self.bump();
            (self.values(")")?, None)
        } else if self.at("{") && (path.single().is_none() || self.is_lone_value) && self.opens_fields(&path)
        {
            self.bump();
            let (fields, values) =
                self.enclosed(|parser| parser.separated("}", Self::field))?.into_iter().unzip();
            (values, Some(fields))
        } else {
            return Ok(ExprKind::Path(path));
        };
        Ok(ExprKind::Call(Box::new(Call { path, arguments, fields })))
    }

    fn field(&mut self) -> Parse<(Name, Expr)> {
        let name = self.name("the name of a field")?;
        let value = if self.eat(":").is_some() {
            self.expression()?
        } else {
            self.count_value().map(|()| (&name).into())?
        };
        Ok((name, value))
    }

    /// One value in parentheses is the next child, wherever there could be one.
    fn opens_arguments(&self) -> bool {
        self.follows != Follows::Child
            || self.glimpse().is_some_and(|glimpse| glimpse.entries != 1 || self.is_dot(glimpse.after[0]))
    }

    /// Before a block the braces are that block, unless another follows them.
    fn opens_fields(&mut self, path: &Path) -> bool {
        let Follows::Block { is_nested } = self.follows else { return true };
        let next = self.glimpse().and_then(|glimpse| glimpse.after[0]);
        let is_misplaced = !is_nested && next.is_some_and(|next| next.kind == TokenKind::Punct('{'));
        if is_misplaced {
            let error =
                Diagnostic::error(path.span, "before a block, a variant with fields needs parentheses");
            self.error(error.help(format!("write `({} {{ ... }})`", path.text())));
        }
        is_misplaced
    }

    /// In a node's place, whether a path and these parentheses start an expression, and are no subtree's ports.
    pub fn starts_with_call(&self, path: &Path) -> bool {
        self.at("(")
            && is_callable(path)
            && self.opens_arguments()
            && self.glimpse().is_some_and(|Glimpse { after, .. }| {
                let [first, second] = after.map(|token| token.map_or("", |token| self.text(token.span)));
                match (first, second) {
                    ("&", "&") | ("|", "|") | ("=", ">") => false,
                    ("=" | "!", _) => second == "=",
                    ("as", _) => crate::types::Type::primitive(second).is_some(),
                    _ => first.len() == 1 && ".[<>+-*/%&|^".contains(first),
                }
            })
    }

    fn is_dot(&self, token: Option<Token>) -> bool {
        token.is_some_and(|token| token.kind == TokenKind::Punct('.'))
    }

    /// Looks through the brackets that open here. It gives up at inner braces, and so never looks at a token twice.
    fn glimpse(&self) -> Option<Glimpse> {
        let mut tokens =
            self.tokens_from(self.span()).filter(|token| token.kind != TokenKind::Comment).skip(1);
        let (mut depth, mut entries, mut in_entry) = (0, 0, false);
        loop {
            let text = self.text(tokens.next()?.span);
            match text {
                "{" => return None,
                ")" | "]" | "}" if depth == 0 => {
                    return Some(Glimpse { entries, after: [tokens.next(), tokens.next()] });
                }
                "(" | "[" => depth += 1,
                ")" | "]" | "}" => depth -= 1,
                _ => {}
            }
            entries += usize::from(!in_entry);
            in_entry = depth > 0 || text != ",";
        }
    }
}
