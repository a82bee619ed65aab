//! Parsing BehaviorTree.CPP's scripting language.

use crate::draft::{Expr, GLOBAL};
use crate::report::quoted;
use bracetree_syntax::ast::{BitOperator, Operator};
use bracetree_syntax::lexer::{continues_word, starts_word};
use bracetree_syntax::limits;

/// An expression of a script, where an assignment is one too.
#[derive(Clone, Debug)]
pub enum Script {
    /// A literal or a name.
    Atom(Expr),
    Not(Box<Script>),
    Negate(Box<Script>),
    Binary(Infix, Box<Script>, Box<Script>),
    /// `a < b <= c`, which is `a < b && b <= c`.
    Compare(Box<Script>, Vec<(Operator, Script)>),
    /// `a := b`, or with an operator `a += b`.
    Assign(String, Option<Operator>, Box<Script>),
    /// `a ? b : c`
    Choose(Box<[Script; 3]>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Infix {
    Plain(Operator),
    Bits(BitOperator),
    Join,
}

pub struct Parsed {
    pub statements: Vec<Script>,
    /// Whether it has `a || b && c`, which versions of BehaviorTree.CPP group differently.
    pub is_ambiguous: bool,
}

/// The error says why the text is no script.
pub fn parse(text: &str) -> Result<Parsed, String> {
    let mut parser = Parser { rest: text.trim_start(), depth: 0, operators: 0, is_ambiguous: false };
    let mut statements = Vec::new();
    // A statement ends where it cannot go on, with or without a `;`.
    while !parser.rest.is_empty() {
        if !parser.eat(";") {
            parser.operators = 0;
            statements.push(parser.statement()?);
        }
    }
    Ok(Parsed { statements, is_ambiguous: parser.is_ambiguous })
}

/// Those of two characters.
const SYMBOLS: [&str; 12] = [":=", "+=", "-=", "*=", "/=", "==", "!=", "<=", ">=", "&&", "||", ".."];
const DEEPEST: usize = 48;

/// The operators, from those that bind most loosely.
const LEVELS: [&[(&str, Infix)]; 7] = {
    use Infix::Plain;
    use Operator::*;
    [
        &[("||", Plain(Or))],
        &[("&&", Plain(And))],
        &[
            ("==", Plain(Equal)),
            ("!=", Plain(NotEqual)),
            ("<", Plain(Less)),
            (">", Plain(Greater)),
            ("<=", Plain(LessOrEqual)),
            (">=", Plain(GreaterOrEqual)),
        ],
        &[("|", Infix::Bits(BitOperator::Or)), ("^", Infix::Bits(BitOperator::Xor))],
        &[("&", Infix::Bits(BitOperator::And))],
        &[("+", Plain(Add)), ("-", Plain(Subtract)), ("..", Infix::Join)],
        &[("*", Plain(Multiply)), ("/", Plain(Divide))],
    ]
};

struct Parser<'a> {
    rest: &'a str,
    depth: usize,
    /// In this statement. It bounds the depth of a chain such as `a + b + c`.
    operators: usize,
    is_ambiguous: bool,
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

    fn expected(&self, what: &str) -> String {
        match self.rest {
            "" => format!("expected {what} at its end"),
            rest => format!("expected {what} at {}", quoted(rest)),
        }
    }

    fn nested(&mut self, rule: fn(&mut Self) -> Result<Script, String>) -> Result<Script, String> {
        if self.depth == DEEPEST {
            return Err(format!("it is nested deeper than the limit of {DEEPEST} levels"));
        }
        self.depth += 1;
        let script = rule(self);
        self.depth -= 1;
        script
    }

    fn statement(&mut self) -> Result<Script, String> {
        let target = self.choice()?;
        let symbol = self.symbol();
        if !matches!(symbol, ":=" | "=" | "+=" | "-=" | "*=" | "/=") {
            return Ok(target);
        }
        let Script::Atom(Expr::Variable(name)) = target else {
            return Err(format!("`{symbol}` needs a variable on its left"));
        };
        self.take(symbol.len());
        let operator =
            Operator::ALL.into_iter().find(|operator| symbol.strip_suffix('=') == Some(operator.symbol()));
        Ok(Script::Assign(name, operator, Box::new(self.nested(Self::statement)?)))
    }

    fn choice(&mut self) -> Result<Script, String> {
        let condition = self.binary(0)?;
        if !self.eat("?") {
            return Ok(condition);
        }
        let then = self.nested(Self::statement)?;
        if !self.eat(":") {
            return Err(self.expected("`:`"));
        }
        Ok(Script::Choose(Box::new([condition, then, self.nested(Self::choice)?])))
    }

    /// Takes the next operator, with its level, if that is at least `lowest`.
    fn infix(&mut self, lowest: usize) -> Result<Option<(usize, Infix)>, String> {
        let symbol = self.symbol();
        let found = LEVELS.iter().enumerate().skip(lowest).find_map(|(level, operators)| {
            operators.iter().find(|(known, _)| *known == symbol).map(|&(_, infix)| (level, infix))
        });
        if found.is_some() {
            self.take(symbol.len());
            self.operators += 1;
        }
        if self.operators > limits::NESTING {
            return Err(format!("it has more than the limit of {} operators", limits::NESTING));
        }
        Ok(found)
    }

    fn binary(&mut self, lowest: usize) -> Result<Script, String> {
        let mut left = self.unary()?;
        let mut follows_comparison = false;
        while let Some((level, infix)) = self.infix(lowest)? {
            self.is_ambiguous |= infix == Infix::Plain(Operator::And) && level == lowest;
            let right = self.binary(level + 1)?;
            let comparison = if let Infix::Plain(operator) = infix {
                operator.is_comparison().then_some(operator)
            } else {
                None
            };
            match (comparison, &mut left) {
                (Some(operator), Script::Compare(_, rest)) if follows_comparison => {
                    rest.push((operator, right))
                }
                (Some(operator), _) => left = Script::Compare(Box::new(left), vec![(operator, right)]),
                (None, _) => left = Script::Binary(infix, Box::new(left), Box::new(right)),
            }
            follows_comparison = comparison.is_some();
        }
        Ok(left)
    }

    fn unary(&mut self) -> Result<Script, String> {
        if self.eat("!") {
            Ok(Script::Not(Box::new(self.nested(Self::unary)?)))
        } else if self.eat("~") {
            let all_ones = Script::Atom(Expr::Number("-1".to_owned()));
            Ok(Script::Binary(
                Infix::Bits(BitOperator::Xor),
                Box::new(self.nested(Self::unary)?),
                Box::new(all_ones),
            ))
        } else if self.eat("-") {
            let operand = self.nested(Self::unary)?;
            if let Script::Atom(Expr::Number(digits)) = &operand
                && !digits.starts_with('-')
            {
                return Ok(Script::Atom(Expr::Number(format!("-{digits}"))));
            }
            Ok(Script::Negate(Box::new(operand)))
        } else if self.eat("(") {
            let inner = self.nested(Self::statement)?;
            if self.eat(")") { Ok(inner) } else { Err(self.expected("`)`")) }
        } else {
            self.atom().map(Script::Atom)
        }
    }

    fn atom(&mut self) -> Result<Expr, String> {
        let rest = self.rest;
        match rest.chars().next() {
            Some(quote @ ('\'' | '"')) => {
                let length = rest[1..].find(quote).ok_or("a string has no closing quote")?;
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

    fn number(&mut self) -> Result<Expr, String> {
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
        number.map(Expr::Number).ok_or_else(|| format!("{} is not a number", quoted(text)))
    }
}
