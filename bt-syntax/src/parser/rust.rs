//! `use struct`, `use enum` and `fn`: what trees may use of Rust.

use super::cursor::{Parse, Parser};
use crate::ast::*;
use crate::diagnostic::Diagnostic;
use crate::keyword::Keyword;
use crate::source::Span;

impl Parser<'_> {
    pub fn type_declaration(&mut self, is_enum: bool) -> Parse<TypeDecl> {
        let mistakes = self.mistakes;
        let (ty, mut bounds) = (self.ty()?, Vec::new());
        while self.eat(if bounds.is_empty() { ":" } else { "+" }).is_some() {
            bounds.push(self.bound()?);
        }
        let open = self.eat("{");
        let members =
            open.map(|open| self.list(open, "}", |parser| parser.type_member(is_enum))).unwrap_or_default();
        let braces = open.map(|open| self.since(open));
        Ok(TypeDecl { ty, is_enum, bounds, members, braces, damaged: self.mistakes > mistakes })
    }

    fn bound(&mut self) -> Parse<Bound> {
        self.count_definition()?;
        let path = self.path("a trait, such as `PartialEq` or `Add`")?;
        let (mut right, mut output) = (None, None);
        if self.eat("<").is_some() {
            let at_output = |parser: &Self| parser.word_at(0) == "Output" && parser.symbol_at(1, "=");
            if !at_output(self) {
                right = Some(self.passed(None)?);
                self.eat(",");
            }
            if at_output(self) {
                self.bump();
                self.bump();
                output = Some(self.ty()?);
            }
            self.expect(">")?;
        }
        Ok(Bound { name: path.last().clone(), right, output, span: self.since(path.span) })
    }

    fn type_member(&mut self, is_enum: bool) -> Parse<TypeMember> {
        self.count_definition()?;
        let docs = self.only_docs()?;
        if self.word_at(0) == "pub" && !self.word_at(1).is_empty() {
            self.error(
                Diagnostic::error(self.span(), "a member has no visibility here").help("remove `pub`"),
            );
            self.bump();
        }
        let kind = match (self.word_at(0), self.word_at(1).is_empty()) {
            ("fn", false) => {
                let keyword = self.bump();
                TypeMemberKind::Function(self.function(keyword)?)
            }
            ("const", false) => {
                self.bump();
                TypeMemberKind::Const(self.name("the constant's name")?, self.annotation()?)
            }
            _ if is_enum && self.eat("..").is_some() => TypeMemberKind::Rest,
            _ if is_enum => self.variant_with_data()?,
            _ => TypeMemberKind::Field(self.member_name("a field, `const` or `fn`")?, self.annotation()?),
        };
        self.eat(";");
        Ok(TypeMember { docs, kind })
    }

    fn annotation(&mut self) -> Parse<Type> {
        self.expect(":")?;
        self.ty()
    }

    fn variant_with_data(&mut self) -> Parse<TypeMemberKind> {
        let name = self.name("a variant")?;
        let (shape, fields) = if let Some(open) = self.eat("(") {
            (VariantShape::Tuple, self.port_list(open, ")", |parser| parser.passed(None)))
        } else if let Some(open) = self.eat("{") {
            (VariantShape::Named, self.port_list(open, "}", Self::named_passed))
        } else {
            (VariantShape::Unit, Vec::new())
        };
        Ok(TypeMemberKind::Variant(name, shape, fields))
    }

    /// What follows `fn`.
    pub fn function(&mut self, keyword: Span) -> Parse<Function> {
        let name = self.name("the function's name")?;
        let open = self.expect("(")?;
        let parameters = self.port_list(open, ")", Self::parameter);
        let result = self.eat("->").map(|_| self.passed(None)).transpose()?;
        let sleeps = if self.at("{") { Some(self.sleeps(keyword)?) } else { None };
        let Some(result) = result else {
            return Err(self.expected_with("`->`", "a `fn` gives a value; to do something, declare a `node`"));
        };
        Ok(Function { name, parameters, result, sleeps })
    }

    /// The braces after a `fn`, which hold one word.
    fn sleeps(&mut self, keyword: Span) -> Parse<Span> {
        let (word, span) = (self.word_at(1), self.peek(1).span);
        let is_alone = self.symbol_at(2 + usize::from(self.symbol_at(2, ",")), "}");
        self.skip_group();
        if is_alone && word == Keyword::Sleeps.text() {
            return Ok(span);
        }
        let error = match self.report.nearest(word, [Keyword::Sleeps.text()]).filter(|_| is_alone) {
            Some(nearest) => Diagnostic::error(span, "expected `sleeps`").suggest(Some(nearest)),
            None => Diagnostic::error(keyword, "a `fn` has no body here")
                .help("Rust items go outside the macro call; a query is declared as `fn hp() -> i32;`"),
        };
        Err(self.error(error))
    }

    fn parameter(&mut self) -> Parse<Parameter> {
        let by_ref = self.at("&");
        if self.word_at(usize::from(by_ref)) == "mut" {
            let error =
                Diagnostic::error(self.span(), "a function in an expression cannot change its arguments");
            return Err(self.error(error.help("declare a node with an `inout` port")));
        }
        if self.word_at(usize::from(by_ref)) != "self" {
            return self.named_passed().map(Parameter::Typed);
        }
        self.eat("&");
        Ok(Parameter::Receiver { by_ref, span: self.bump() })
    }

    fn named_passed(&mut self) -> Parse<Passed> {
        let name = self.name("a name")?;
        self.expect(":")?;
        self.passed(Some(name))
    }

    fn passed(&mut self, name: Option<Name>) -> Parse<Passed> {
        let by_ref = self.eat("&").is_some();
        if by_ref && self.eat("'").is_some() {
            self.name("a lifetime")?;
        }
        if by_ref && self.word_at(0) == "mut" {
            return Err(self.expected_with(
                "a type",
                "an expression changes nothing; declare a node with an `inout` port",
            ));
        }
        Ok(Passed { name, by_ref, ty: self.ty()? })
    }
}
