//! Patterns, and `let`.

use super::cursor::{Parse, Parser};
use super::postfix::is_callable;
use crate::ast::*;
use crate::lexer::TokenKind;

impl Parser<'_> {
    /// Whether this `let` is the keyword: a name in a condition is never followed by another, or by a literal.
    pub fn at_let(&self) -> bool {
        matches!(self.peek(1).kind, TokenKind::Word | TokenKind::Number | TokenKind::String)
    }

    pub fn let_condition(&mut self) -> Parse<NodeKind> {
        let start = self.bump();
        let pattern = self.nested(Self::pattern)?;
        self.expect("=")?;
        let value = self.nested(|parser| parser.expression_from(Infix::COMPARISON))?;
        let kind = ExprKind::Let(Box::new(pattern), Box::new(value));
        Ok(NodeKind::Condition(Box::new(Expr { kind, span: self.since(start) })))
    }

    pub fn pattern(&mut self) -> Parse<Pattern> {
        let first = self.alternative()?;
        if !self.at("|") {
            return Ok(first);
        }
        let (start, mut alternatives) = (first.span, vec![first]);
        while self.eat("|").is_some() {
            alternatives.push(self.alternative()?);
        }
        Ok(Pattern { kind: PatternKind::Or(alternatives), span: self.since(start) })
    }

    fn alternative(&mut self) -> Parse<Pattern> {
        let start = self.span();
        let kind = if self.eat_word("_").is_some() {
            self.count_value().map(|()| PatternKind::Any)?
        } else if self.at("..") {
            self.range(None)?
        } else {
            let value = self.pattern_value()?;
            if self.at("..") {
                self.range(Some(value))?
            } else if let ExprKind::Path(path) = &value.kind
                && is_callable(path)
                && (self.at("(") || self.at("{"))
            {
                self.variant_pattern(path.clone())?
            } else {
                PatternKind::Value(value)
            }
        };
        Ok(Pattern { kind, span: self.since(start) })
    }

    fn pattern_value(&mut self) -> Parse<Expr> {
        self.count_value()?;
        let start = self.span();
        let kind = if self.eat("-").is_some() {
            ExprKind::Negate(Box::new(self.nested(Self::pattern_value)?))
        } else {
            self.primary()?
        };
        Ok(Expr { kind, span: self.since(start) })
    }

    fn range(&mut self, low: Option<Expr>) -> Parse<PatternKind> {
        let is_inclusive = self.eat("..=").is_some();
        if !is_inclusive {
            self.eat("..");
        }
        let has_high = is_inclusive
            || low.is_none()
            || self.at("-")
            || matches!(self.peek(0).kind, TokenKind::Number | TokenKind::Word);
        let high = has_high.then(|| self.pattern_value()).transpose()?;
        Ok(PatternKind::Range(Box::new(Range { low, high, is_inclusive })))
    }

    fn variant_pattern(&mut self, path: Path) -> Parse<PatternKind> {
        let is_named = self.at("{");
        let close = if is_named { "}" } else { ")" };
        self.bump();
        let (mut names, mut has_rest) = (Vec::new(), false);
        let fields = self.nested(|parser| {
            parser.separated(close, |parser| {
                if has_rest {
                    return Err(parser.expected_with(&format!("`{close}`"), "`..` comes last"));
                }
                has_rest = parser.at("..") && (parser.symbol_at(2, close) || parser.symbol_at(2, ","));
                if has_rest {
                    parser.eat("..");
                    return Ok(None);
                }
                if is_named {
                    let name = parser.name("the name of a field")?;
                    let short = Pattern { kind: PatternKind::Value((&name).into()), span: name.span };
                    names.push(name);
                    if parser.eat(":").is_none() {
                        return parser.count_value().map(|()| Some(short));
                    }
                }
                parser.pattern().map(Some)
            })
        })?;
        let (fields, names) = (fields.into_iter().flatten().collect(), is_named.then_some(names));
        Ok(PatternKind::Variant(Box::new(VariantPattern { path, fields, names, has_rest })))
    }
}
