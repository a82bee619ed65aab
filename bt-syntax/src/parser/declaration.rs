//! The declarations of nodes, and of their ports and a tree's parameters.

use super::cursor::{Failed, Parse, Parser};
use crate::ast::*;
use crate::diagnostic::Diagnostic;
use crate::keyword::Role;
use crate::lexer::TokenKind;
use crate::literal;

impl Parser<'_> {
    pub fn node_declaration(&mut self) -> Parse<NodeDecl> {
        let mistakes = self.mistakes;
        let mut node = NodeDecl { name: self.name("the node's name")?, ..NodeDecl::default() };
        if let Some(open) = self.eat("{") {
            node.members = self.port_list(open, "}", Self::member);
            node.braces = Some(self.since(open));
        } else if let Some(open) = self.eat("(") {
            self.error(
                Diagnostic::error(open, "a node declares its ports in braces").help("write `{ ... }`"),
            );
            node.members = self.port_list(open, ")", Self::member);
        }
        if self.eat("->").is_some()
            && let Ok(ty) = self.ty()
        {
            let mut given = &ty;
            if let TypeKind::Path(path, arguments) = &ty.kind
                && path.last().text == "Result"
                && let [ok, error] = &arguments[..]
            {
                (given, node.error) = (ok, Some(error.clone()));
            }
            let returns = match given.text.rsplit("::").next() {
                Some("bool") => Returns::Bool,
                Some("()") => Returns::Unit,
                Some("Status") => Returns::Status,
                _ => {
                    let error = Diagnostic::error(
                        given.span,
                        "a node returns `Status`, `bool` or `()`, or a `Result<_, Error>` of one",
                    );
                    self.error(error.help("pass values through an `out` port"));
                    Returns::Status
                }
            };
            node.returns = Some((returns, ty.span));
        }
        node.damaged = self.mistakes > mistakes;
        Ok(node)
    }

    fn member(&mut self) -> Parse<Member> {
        let docs = self.only_docs()?;
        let start = self.span();
        let kind = match self.word_at(0) {
            "state" => MemberKind::State(self.member_value(Self::ty)?),
            "memory" => MemberKind::Memory(self.member_value(Self::ty)?),
            "children" => MemberKind::Children(self.member_value(Self::arity)?),
            "winds_down" => self.lone_word(MemberKind::WindsDown)?,
            "sleeps" => self.lone_word(MemberKind::Sleeps)?,
            _ => MemberKind::Port(self.port(docs)?),
        };
        Ok(Member { kind, span: self.since(start) })
    }

    /// What follows a member's word and its colon.
    fn member_value<T>(&mut self, value: fn(&mut Self) -> Parse<T>) -> Parse<T> {
        self.bump();
        self.expect(":")?;
        value(self)
    }

    fn lone_word(&mut self, kind: MemberKind) -> Parse<MemberKind> {
        let word = self.word_at(0);
        self.bump();
        if self.at(":") || self.at("=") {
            let help =
                format!("`{word}` stands alone; a port of that name starts with `in`, `out` or `inout`");
            return Err(self.expected_with("`,` or `}`", help));
        }
        Ok(kind)
    }

    fn arity(&mut self) -> Parse<Arity> {
        let start = self.span();
        let min = self.count()?;
        let max = if self.eat("..=").is_some() {
            Some(self.count()?)
        } else if self.eat("..").is_none() {
            Some(min)
        } else if self.peek(0).kind == TokenKind::Number {
            Some(self.count()?.saturating_sub(1))
        } else {
            None
        };
        if max.is_some_and(|max| max < min.max(1)) {
            return Err(self.error(
                Diagnostic::error(self.since(start), "this allows no children")
                    .help("leave `children` out to declare a leaf"),
            ));
        }
        Ok(Arity { min, max })
    }

    pub fn count(&mut self) -> Parse<usize> {
        if self.peek(0).kind == TokenKind::Number
            && let Ok(Literal::Integer(Magnitude(value), _)) = literal::number(self.text(self.span()))
            && let Ok(count) = usize::try_from(value)
        {
            self.bump();
            return Ok(count);
        }
        Err(self.expected("a whole number"))
    }

    /// A port with a mistake is kept, without a type, so that the Rust code that uses it still resolves.
    pub fn port(&mut self, docs: Vec<String>) -> Parse<Port> {
        self.count_definition()?;
        let start = self.span();
        let written = direction(self.word_at(0));
        if written.is_some() {
            self.bump();
        } else {
            self.missing_direction()?;
        }
        let name = self.name("the port's name")?;
        let optional = self.eat("?").is_some();
        let (ty, default) = self.type_and_default().unwrap_or_else(|Failed| {
            self.skip_to_member();
            (None, None)
        });
        let (direction, ty) = (written.unwrap_or(Direction::In), written.and(ty));
        Ok(Port { docs, direction, name, optional, ty, default, span: self.since(start) })
    }

    /// Fails unless the port's name comes next.
    fn missing_direction(&mut self) -> Parse<()> {
        let is_name = self.symbol_at(1, ":");
        let is_alone = self.symbol_at(1, ",") || self.symbol_at(1, "}");
        let keywords = if is_name || is_alone { Role::Member } else { Role::Direction }.words();
        let nearest = self.report.nearest(self.word_at(0), keywords);
        let goes_on = is_name && nearest.is_none();
        let failed =
            self.error(self.expectation("`in`, `out` or `inout` before the port's name").suggest(nearest));
        if goes_on { Ok(()) } else { Err(failed) }
    }

    fn type_and_default(&mut self) -> Parse<(Option<Type>, Option<Expr>)> {
        let word = self.word_at(0);
        let lacks_colon =
            crate::types::Type::primitive(word).is_some() || word.starts_with(char::is_uppercase);
        if lacks_colon {
            self.expected("`:` before the port's type");
        }
        let ty = (lacks_colon || self.eat(":").is_some()).then(|| self.ty()).transpose()?;
        Ok((ty, self.eat("=").map(|_| self.expression()).transpose()?))
    }

    fn skip_to_member(&mut self) {
        let starts_member = |word| Role::Direction.has(word) || Role::Member.has(word);
        while !(self.at("}") || self.at_list_end(")") || starts_member(self.word_at(0))) {
            self.skip_group();
        }
    }
}

fn direction(word: &str) -> Option<Direction> {
    [Direction::In, Direction::Out, Direction::InOut]
        .into_iter()
        .find(|direction| direction.keyword() == word)
}
