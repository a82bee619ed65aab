//! Parsing BehaviorTree.CPP's scripting language.

use crate::draft::{Expr, GLOBAL};
use crate::report::quoted;
use bracetree_syntax::ast::Operator;
use bracetree_syntax::lexer::{continues_word, starts_word};
use bracetree_syntax::limits;

/// A script's forms: those that are expressions in `.btc`, and two that are nodes there.
#[derive(Clone, Debug)]
pub enum Script {
    Value(Expr),
    Assign(String, Box<Script>),
    /// `a ? b : c`
    Choose(Expr, Box<Script>, Box<Script>),
}

pub enum Problem {
    /// Not a script.
    Syntax(String),
    /// A script that uses this, which `.btc` lacks.
    NoTwin(String),
}

pub struct Parsed {
    pub statements: Vec<Script>,
    /// Whether it has `a || b && c`, which versions of BehaviorTree.CPP group differently.
    pub is_ambiguous: bool,
}

pub fn parse(text: &str) -> Result<Parsed, Problem> {
    let mut parser = Parser { rest: text.trim_start(), depth: 0, operators: 0, is_ambiguous: false };
    let mut statements = Vec::new();
    while !parser.rest.is_empty() {
        if parser.eat(";") {
            continue;
        }
        parser.operators = 0;
        statements.push(parser.statement()?);
        if !parser.rest.is_empty() && !parser.eat(";") {
            return Err(parser.expected("an operator or `;`"));
        }
    }
    Ok(Parsed { statements, is_ambiguous: parser.is_ambiguous })
}

/// Each comes before any that it starts with.
const SYMBOLS: [&str; 17] =
    [":=", "+=", "-=", "*=", "/=", "==", "!=", "<=", ">=", "&&", "||", "..", "&", "|", "^", "~", "%"];
const DEEPEST: usize = 48;

struct Parser<'a> {
    rest: &'a str,
    depth: usize,
    /// In this statement. It bounds the depth of a chain such as `a + b + c`.
    operators: usize,
    is_ambiguous: bool,
}

fn value(script: Script) -> Result<Expr, Problem> {
    match script {
        Script::Value(value) => Ok(value),
        Script::Assign(..) => Err(Problem::NoTwin("an assignment inside an expression".to_owned())),
        Script::Choose(..) => Err(Problem::NoTwin("`? :` inside an expression".to_owned())),
    }
}

fn combine(operator: Operator, left: Script, right: Script) -> Result<Script, Problem> {
    let (left, right) = (value(left)?, value(right)?);
    let is_string = |side: &Expr| matches!(side, Expr::String(_));
    if operator.is_arithmetic() && (is_string(&left) || is_string(&right)) {
        return Err(Problem::NoTwin(format!("`{}` on strings", operator.symbol())));
    }
    Ok(Script::Value(Expr::binary(operator, left, right)))
}

impl<'a> Parser<'a> {
    fn symbol(&self) -> &'a str {
        let length = SYMBOLS.iter().find(|symbol| self.rest.starts_with(**symbol)).map(|symbol| symbol.len());
        &self.rest[..length.or(self.rest.chars().next().map(char::len_utf8)).unwrap_or(0)]
    }

    fn take(&mut self, length: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(length);
        self.rest = rest.trim_start();
        taken
    }

    fn eat(&mut self, symbol: &str) -> bool {
        self.symbol() == symbol && !self.take(symbol.len()).is_empty()
    }

    fn expected(&self, what: &str) -> Problem {
        match self.symbol() {
            symbol @ (".." | "&" | "|" | "^" | "~") => Problem::NoTwin(format!("`{symbol}`")),
            "" => Problem::Syntax(format!("expected {what} at its end")),
            _ => Problem::Syntax(format!("expected {what} at {}", quoted(self.rest))),
        }
    }

    fn nested(&mut self, rule: fn(&mut Self) -> Result<Script, Problem>) -> Result<Script, Problem> {
        if self.depth == DEEPEST {
            return Err(Problem::Syntax(format!("it is nested deeper than the limit of {DEEPEST} levels")));
        }
        self.depth += 1;
        let script = rule(self);
        self.depth -= 1;
        script
    }

    fn statement(&mut self) -> Result<Script, Problem> {
        let target = self.choice()?;
        let symbol = self.symbol();
        if !matches!(symbol, ":=" | "=" | "+=" | "-=" | "*=" | "/=") {
            return Ok(target);
        }
        let Script::Value(Expr::Variable(name)) = target.clone() else {
            return Err(Problem::Syntax(format!("`{symbol}` needs a variable on its left")));
        };
        self.take(symbol.len());
        let new = self.nested(Self::choice)?;
        let operator =
            Operator::ALL.into_iter().find(|operator| symbol.strip_suffix('=') == Some(operator.symbol()));
        let new = match operator {
            Some(operator) => combine(operator, target, new)?,
            None => new,
        };
        Ok(Script::Assign(name, Box::new(new)))
    }

    fn choice(&mut self) -> Result<Script, Problem> {
        let condition = self.binary(Operator::Or.precedence())?;
        if !self.eat("?") {
            return Ok(condition);
        }
        let then = self.nested(Self::statement)?;
        if !self.eat(":") {
            return Err(self.expected("`:`"));
        }
        Ok(Script::Choose(value(condition)?, Box::new(then), Box::new(self.nested(Self::choice)?)))
    }

    fn operator(&self) -> Option<Operator> {
        let symbol = self.symbol();
        Operator::ALL
            .into_iter()
            .find(|operator| operator.symbol() == symbol && *operator != Operator::Remainder)
    }

    fn binary(&mut self, level: u8) -> Result<Script, Problem> {
        let mut left = self.unary()?;
        // The right side of a comparison just read, since `a < b < c` is `a < b && b < c`.
        let mut compared = None;
        while let Some(operator) = self.operator().filter(|operator| operator.precedence() >= level) {
            self.operators += 1;
            if self.operators > limits::NESTING {
                return Err(Problem::Syntax(format!(
                    "it has more than the limit of {} operators",
                    limits::NESTING
                )));
            }
            self.is_ambiguous |= operator == Operator::And && level == Operator::And.precedence();
            self.take(operator.symbol().len());
            let right = self.binary(operator.precedence() + 1)?;
            let middle = compared.take().filter(|_| operator.is_comparison());
            if operator.is_comparison() {
                compared = Some(right.clone());
            }
            left = match middle {
                Some(Script::Value(Expr::Binary(..) | Expr::Not(_) | Expr::Negate(_))) => {
                    return Err(Problem::NoTwin("a computed value between two comparisons".to_owned()));
                }
                Some(middle) => combine(Operator::And, left, combine(operator, middle, right)?)?,
                None => combine(operator, left, right)?,
            };
        }
        Ok(left)
    }

    fn unary(&mut self) -> Result<Script, Problem> {
        let value = if self.eat("!") {
            Expr::Not(Box::new(value(self.nested(Self::unary)?)?))
        } else if self.eat("-") {
            let operand = value(self.nested(Self::unary)?)?;
            if let Expr::Number(digits) = &operand
                && !digits.starts_with('-')
            {
                Expr::Number(format!("-{digits}"))
            } else {
                Expr::Negate(Box::new(operand))
            }
        } else if self.eat("(") {
            let inner = self.nested(Self::statement)?;
            return if self.eat(")") { Ok(inner) } else { Err(self.expected("`)`")) };
        } else {
            self.atom()?
        };
        Ok(Script::Value(value))
    }

    fn atom(&mut self) -> Result<Expr, Problem> {
        let rest = self.rest;
        match rest.chars().next() {
            Some(quote @ ('\'' | '"')) => {
                let length = rest[1..].find(quote);
                let length =
                    length.ok_or_else(|| Problem::Syntax("a string has no closing quote".to_owned()))?;
                Ok(Expr::String(self.take(length + 2)[1..=length].to_owned()))
            }
            Some('0'..='9') => self.number(),
            Some(first) if starts_word(first) || first == GLOBAL => {
                let after = rest[first.len_utf8()..].trim_start_matches(continues_word);
                let word = self.take(rest.len() - after.len());
                Ok(word.parse().map_or_else(|_| Expr::Variable(word.to_owned()), Expr::Bool))
            }
            _ => Err(self.expected("a value")),
        }
    }

    fn number(&mut self) -> Result<Expr, Problem> {
        let bytes = self.rest.as_bytes();
        let is_hex = matches!(bytes, [b'0', b'x' | b'X', ..]);
        let goes_on = |&at: &usize| match bytes[at] {
            b'.' => bytes.get(at + 1) != Some(&b'.'),
            b'+' | b'-' => !is_hex && matches!(bytes[at - 1], b'e' | b'E'),
            byte => byte.is_ascii_alphanumeric(),
        };
        let text = self.take((0..bytes.len()).take_while(goes_on).count());
        let number = match text.parse::<i64>() {
            _ if is_hex => i64::from_str_radix(&text[2..], 16).ok().map(|whole| whole.to_string()),
            Ok(whole) => Some(whole.to_string()),
            Err(_) => {
                text.parse::<f64>().ok().filter(|real| real.is_finite()).map(|real| format!("{real:?}"))
            }
        };
        number.map(Expr::Number).ok_or_else(|| Problem::Syntax(format!("{} is not a number", quoted(text))))
    }
}
