//! Attributes: ours, which are read, and on an item Rust's, of which only the end is found.

use super::cursor::{Parse, Parser};
use crate::ast::{Attribute, Expr, ExprKind, Literal};
use crate::diagnostic::Diagnostic;
use crate::lexer::TokenKind;
use crate::source::Span;

const ON_ITEMS: [&str; 5] = ["derive", "allow", "warn", "deny", "dynamic"];
const ON_NODES: [&str; 3] = ["name", "weight", "score"];
const CONDITIONAL: &str = "cfg_attr";

type Documented = (Vec<String>, Vec<Attribute>);

impl Parser<'_> {
    /// Whether the attribute that starts here can only be an item's.
    pub fn at_attribute_for_items(&self) -> bool {
        self.at("#") && (ON_ITEMS.contains(&self.word_at(2)) || self.word_at(2) == CONDITIONAL)
    }

    /// Attributes, with doc comments set apart. A macro's input has those as `#[doc = "..."]`.
    pub fn documented_attributes(&mut self) -> Parse<Documented> {
        self.documented(|parser, found| parser.own_attribute().map(|attribute| found.push(attribute)))
    }

    /// The same before an item, where Rust's may stand too.
    pub fn item_attributes(&mut self) -> Parse<Documented> {
        self.documented(|parser, found| parser.item_attribute(&mut Vec::new(), found))
    }

    pub fn only_docs(&mut self) -> Parse<Vec<String>> {
        let (docs, attributes) = self.documented_attributes()?;
        if let Some(attribute) = attributes.first() {
            self.error(Diagnostic::error(attribute.span, "no attribute applies here"));
        }
        Ok(docs)
    }

    fn documented(&mut self, inside: fn(&mut Self, &mut Vec<Attribute>) -> Parse<()>) -> Parse<Documented> {
        let (mut docs, mut attributes) = (self.docs(), Vec::new());
        while self.at("#") {
            let (start, mut found) = (self.open_attribute()?, Vec::new());
            inside(self, &mut found)?;
            self.expect("]")?;
            for attribute in found {
                match attribute.value {
                    Some(Expr { kind: ExprKind::Literal(Literal::String(text)), .. })
                        if attribute.name.text == "doc" =>
                    {
                        docs.push(text)
                    }
                    _ => attributes.push(Attribute { span: self.since(start), ..attribute }),
                }
            }
            docs.extend(self.docs());
        }
        Ok((docs, attributes))
    }

    fn open_attribute(&mut self) -> Parse<Span> {
        self.count_value()?;
        let start = self.bump();
        if self.at("!") && self.symbol_at(1, "[") {
            let error = Diagnostic::error(start.to(self.span()), "an inner attribute does not apply here");
            return Err(self.error(error.help("write it as `#[...]`, on a tree or an include")));
        }
        if self.eat("[").is_none() {
            let error = Diagnostic::error(start, "`#` starts a comment only in a `.btc` file");
            return Err(self.error(error.help("write `//` here")));
        }
        Ok(start)
    }

    fn own_attribute(&mut self) -> Parse<Attribute> {
        let name = self.name("the name of an attribute")?;
        let list = match self.eat("(") {
            Some(open) => {
                self.list(open, ")", |parser| parser.count_definition().and_then(|()| parser.path("a name")))
            }
            None => Vec::new(),
        };
        let value = self.eat("=").map(|_| self.expression()).transpose()?;
        Ok(Attribute { name, list, value, ..Attribute::default() })
    }

    fn item_attribute(&mut self, conditions: &mut Vec<Span>, found: &mut Vec<Attribute>) -> Parse<()> {
        let word = if self.symbol_at(1, "::") { "" } else { self.word_at(0) };
        if word == CONDITIONAL {
            return self.nested(|parser| parser.conditional(conditions, found));
        }
        let is_doc = word == "doc" && self.peek(2).kind == TokenKind::String && self.symbol_at(3, "]");
        let is_own = ON_ITEMS.contains(&word) || ON_NODES.contains(&word) || is_doc && conditions.is_empty();
        let attribute = if is_own { self.own_attribute() } else { self.rust_attribute() }?;
        found.push(Attribute { conditions: conditions.clone(), ..attribute });
        Ok(())
    }

    /// `cfg_attr(condition, a, b)` is `a` and `b`, each with that condition.
    fn conditional(&mut self, conditions: &mut Vec<Span>, found: &mut Vec<Attribute>) -> Parse<()> {
        self.bump();
        self.expect("(")?;
        conditions.push(self.rust_tokens("a condition")?);
        self.expect(",")?;
        loop {
            conditions.iter().try_for_each(|_| self.count_value())?;
            self.item_attribute(conditions, found)?;
            if self.eat(",").is_none() || self.at(")") {
                conditions.pop();
                return self.expect(")").map(drop);
            }
        }
    }

    fn rust_attribute(&mut self) -> Parse<Attribute> {
        let path = self.path("the name of an attribute")?;
        if self.eat("=").is_some() {
            self.rust_tokens("a value")?;
        } else if self.at("(") || self.at("[") || self.at("{") {
            self.rust_token()?;
        }
        let name = crate::ast::Name { text: path.text(), span: path.span };
        Ok(Attribute { name, rust: Some(self.since(path.span)), ..Attribute::default() })
    }

    /// At least one token, and all up to a comma or a closing bracket.
    fn rust_tokens(&mut self, what: &str) -> Parse<Span> {
        let start = self.span();
        let ends = |parser: &Self| parser.at_end() || [",", ")", "]", "}"].iter().any(|end| parser.at(end));
        if ends(self) {
            return Err(self.expected(what));
        }
        while !ends(self) {
            self.rust_token()?;
        }
        Ok(self.since(start))
    }

    /// A token, or a whole group.
    fn rust_token(&mut self) -> Parse<()> {
        let (mut open, first) = (Vec::new(), self.span());
        loop {
            match self.text(self.span()) {
                "(" => open.push(")"),
                "[" => open.push("]"),
                "{" => open.push("}"),
                closer @ (")" | "]" | "}") if open.last() == Some(&closer) => drop(open.pop()),
                closer if self.at_end() || matches!(closer, ")" | "]" | "}") => {
                    let message = format!("this `{}` is never closed", self.text(first));
                    return Err(self.error(Diagnostic::error(first, message)));
                }
                _ => {}
            }
            self.check_depth(open.len())?;
            self.bump();
            if open.is_empty() {
                return Ok(());
            }
        }
    }
}
