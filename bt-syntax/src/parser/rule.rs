//! `rule` and `assume`. The words within them are keywords only here.

use super::cursor::{Failed, Parse, Parser};
use crate::ast::*;
use crate::diagnostic::Diagnostic;
use crate::keyword::{Keyword, may_start_item};
use crate::lexer::TokenKind;
use crate::literal;
use crate::source::Span;

const FORMS: &str = "a rule is `never ...`, `at_most 1 active(...)`, `at_most 3 start(...) since ...`, \
    `start(...) needs ...` or `ends(...)`";
const EVENTS: &str = "the events are `start`, `success`, `failure`, `halt`, `end`, `stuck` and `write`";
const STATES: [&str; 2] = ["running", "active"];

type Written = Condition<Subjects, Expr>;

impl Parser<'_> {
    /// Whether `rule` or `assume`, as the token at `at`, surely starts an item.
    pub fn looks_like_rule(&self, at: usize) -> bool {
        let next = self.word_at(at + 1);
        if self.word_at(at) == Keyword::Rule.text() {
            let is_defined = self.symbol_at(at + 2, "=") && !self.symbol_at(at + 2, "==");
            return !next.is_empty()
                && !may_start_item(next)
                && (is_defined || self.word_at(at + 2) == "for");
        }
        matches!(next, "never" | "at_most") || EventKind::named(next).is_some() && self.symbol_at(at + 2, "(")
    }

    pub fn rule(&mut self, keyword: Span) -> Parse<Rule> {
        let is_rule = self.text(keyword) == Keyword::Rule.text();
        let is_unnamed =
            self.at("=") || self.at_claim() && self.word_at(1) != "for" && !self.symbol_at(1, "=");
        if is_rule && is_unnamed {
            return Err(self.expected_with("the rule's name", "write `rule name = ...;`"));
        }
        let name = is_rule.then(|| self.name("the rule's name")).transpose()?;
        let tree = self.eat_word("for").map(|_| self.path("a tree's name after `for`")).transpose()?;
        if is_rule {
            self.expect("=")?;
        } else if self.symbol_at(1, "=") {
            return Err(self.expected_with("what is assumed", "it has no name: write `assume never ...;`"));
        }
        let (start, claim) = (self.span(), self.claim()?);
        if !self.at(";") && !self.at_end() && !self.at("#") && !may_start_item(self.word_at(0)) {
            return Err(self.expected("`;`"));
        }
        Ok(Rule { keyword, name, tree, claim, said: self.since(start) })
    }

    fn at_claim(&self) -> bool {
        matches!(self.word_at(0), "never" | "at_most" | "ends") || self.symbol_at(1, "(")
    }

    fn claim(&mut self) -> Parse<Claim<Subjects, Expr>> {
        if self.eat_word("never").is_some() {
            return self.disjunction().map(Claim::Never);
        }
        if self.word_at(0) == "ends" {
            return self.subjects().map(Claim::Ends);
        }
        if self.eat_word("at_most").is_some() {
            let most = self.most()?;
            if self.word_at(0) == "active" {
                return Ok(Claim::AtMostActive(most, self.subjects()?));
            }
            return Ok(Claim::AtMostSince(most, [self.events()?, self.events_since()?]));
        }
        if EventKind::named(self.word_at(0)).is_none() {
            let words =
                EventKind::WORDS.map(|(word, _)| word).into_iter().chain(["never", "at_most", "ends"]);
            let error = self.expectation("a rule").suggest(self.report.nearest(self.word_at(0), words));
            return Err(self.error(error.help(FORMS)));
        }
        let first = self.events()?;
        self.eat_word("needs").ok_or_else(|| self.expected_with("`needs`", FORMS))?;
        let needed = self.events()?;
        Ok(match self.eat_word("before") {
            Some(_) => Claim::NeedsBefore([first, needed, self.events()?]),
            None => Claim::NeedsSince([first, needed, self.events_since()?]),
        })
    }

    fn most(&mut self) -> Parse<u32> {
        let written =
            (self.peek(0).kind == TokenKind::Number).then(|| literal::number(self.text(self.span())));
        let Some(Ok(Literal::Integer(Magnitude(most), None))) = written else {
            return Err(self.expected_with("a whole number", "write `at_most 1 active(...)`"));
        };
        let span = self.bump();
        u32::try_from(most)
            .map_err(|_| self.error(Diagnostic::error(span, "this number does not fit a `u32`")))
    }

    fn events_since(&mut self) -> Parse<Vec<Event<Subjects>>> {
        self.eat_word("since").map_or(Ok(Vec::new()), |_| self.events())
    }

    fn events(&mut self) -> Parse<Vec<Event<Subjects>>> {
        let mut events = vec![self.event()?];
        while self.eat("||").is_some() {
            events.push(self.event()?);
        }
        if self.at("|") || self.at("&&") {
            return Err(self.expected_with("`||` between events", "`|` joins names, and `||` events"));
        }
        Ok(events)
    }

    fn event(&mut self) -> Parse<Event<Subjects>> {
        match EventKind::named(self.word_at(0)) {
            Some(kind) => Ok(Event { kind, of: self.subjects()? }),
            None => Err(self.not_an_event(&[])),
        }
    }

    fn not_an_event(&mut self, others: &[&'static str]) -> Failed {
        let words = EventKind::WORDS.map(|(word, _)| word).into_iter().chain(others.iter().copied());
        let error = self.expectation("an event").suggest(self.report.nearest(self.word_at(0), words));
        self.error(error.help(EVENTS))
    }

    /// A word, and the names in parentheses after it.
    fn subjects(&mut self) -> Parse<Subjects> {
        let (are_variables, start) = (self.word_at(0) == "write", self.bump());
        self.expect("(")?;
        let mut names = Vec::new();
        loop {
            self.count_value()?;
            names.push(if are_variables {
                Subject::Path(self.path("a variable")?)
            } else if self.peek(0).kind == TokenKind::String {
                Subject::Label(self.label()?)
            } else {
                Subject::Path(self.path("the name of a node or a tree, or a label in quotes")?)
            });
            if self.at("||") || self.at(",") {
                return Err(self.expected_with("`|` between names", "`|` joins names, and `||` events"));
            }
            if self.eat("|").is_none() {
                self.expect(")")?;
                return Ok(Subjects { names, are_variables, span: self.since(start) });
            }
        }
    }

    fn label(&mut self) -> Parse<Name> {
        let span = self.bump();
        let text =
            literal::string(self.text(span)).map_err(|cause| self.error(Diagnostic::error(span, cause)))?;
        Ok(Name { text, span })
    }

    fn disjunction(&mut self) -> Parse<Written> {
        self.conditions("||", Condition::Any, |parser| {
            parser.conditions("&&", Condition::All, Self::conjunct)
        })
    }

    fn conditions(
        &mut self,
        symbol: &str,
        join: fn(Vec<Written>) -> Written,
        part: fn(&mut Self) -> Parse<Written>,
    ) -> Parse<Written> {
        let mut parts = vec![part(self)?];
        while self.eat(symbol).is_some() {
            parts.push(part(self)?);
        }
        Ok(if parts.len() == 1 { parts.remove(0) } else { join(parts) })
    }

    fn conjunct(&mut self) -> Parse<Written> {
        let word = self.word_at(0);
        if !word.is_empty() && word != "Some" && self.symbol_at(1, "(") {
            return match word {
                "running" => self.subjects().map(Condition::Running),
                "active" => self.subjects().map(Condition::Active),
                _ if EventKind::named(word).is_some() => self.event().map(Condition::Event),
                _ => Err(self.not_an_event(&STATES)),
            };
        }
        if !(self.at("!") || self.at("(")) || self.starts_comparison() {
            return self.expression_from(Operator::Equal.precedence()).map(Condition::Value);
        }
        self.count_value()?;
        if self.eat("!").is_some() {
            return Ok(Condition::Not(Box::new(self.nested(Self::conjunct)?)));
        }
        self.bump();
        let inner = self.enclosed(Self::disjunction)?;
        self.expect(")")?;
        Ok(inner)
    }

    /// Whether this `!` or `(` starts an operand of more than `&&` and `||`, as in `(a + b) > 3`.
    fn starts_comparison(&self) -> bool {
        let mut depth = 0;
        for token in self.tokens_from(self.span()).filter(|token| token.kind != TokenKind::Comment) {
            let rest = self.bytes_from(token.span);
            match self.text(token.span) {
                "(" | "[" => depth += 1,
                ")" | "]" if depth > 0 => depth -= 1,
                ";" => return false,
                _ if depth > 0 => {}
                _ if rest.starts_with(b"&&") || rest.starts_with(b"||") => return false,
                ")" | "]" | "#" => return false,
                word if may_start_item(word) => return false,
                word if word == "." && self.at("(") || word == "as" => return true,
                _ if Infix::starting(rest).is_some() => return true,
                _ => {}
            }
        }
        false
    }
}
