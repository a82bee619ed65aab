//! `match` and `select`: arms, patterns and guards.

use super::cursor::{Failed, Parse, Parser};
use crate::ast::*;
use crate::diagnostic::Diagnostic;
use crate::keyword::Keyword;
use crate::lexer::TokenKind;

const ARM_FORMS: &str = "an arm is `while guard => node`, which runs for as long as its guard holds, \
    `if guard => node`, which needs its guard only to start, or `_ => node`";

impl Parser<'_> {
    pub fn choice(&mut self) -> Parse<NodeKind> {
        self.bump();
        let scrutinee = self.followed_by(self.before_block(), Self::expression)?;
        let open = self.expect("{")?;
        let mistakes = self.mistakes;
        let mut arms = self.list(open, "}", |parser| parser.nested(Self::match_arm));
        if self.mistakes > mistakes {
            // Stands for the arms that were lost, so that they are not also called missing.
            let pattern = Pattern { kind: PatternKind::Any, span: self.previous };
            arms.push(Arm { pattern, body: self.lost_body() });
        }
        Ok(NodeKind::Match(Box::new(Match { scrutinee, arms, braces: self.since(open) })))
    }

    fn lost_body(&self) -> ArmBody {
        ArmBody::Node(self.finish(self.previous, NodeKind::Error))
    }

    fn match_arm(&mut self) -> Parse<Arm> {
        let pattern = self.pattern()?;
        self.expect("=>")?;
        let body = self.arm_body(|parser| parser.symbol_at(1, "::") || parser.symbol_at(1, "=>"))?;
        Ok(Arm { pattern, body })
    }

    /// `arm_follows` tells whether to go on when only the comma is missing.
    fn arm_body(&mut self, arm_follows: fn(&Self) -> bool) -> Parse<ArmBody> {
        let body = if self.at("{") { ArmBody::Block(self.block()?) } else { ArmBody::Node(self.node()?) };
        if self.text(self.previous) != "}" && !self.at(",") && !self.at_block_end() {
            let failed = self.expected("`,` after the arm");
            if !arm_follows(self) {
                return Err(failed);
            }
        }
        Ok(body)
    }

    /// Whether this `select` is the keyword: a `=>` stands directly in its braces, where no child has one.
    pub fn at_select(&self) -> bool {
        self.symbol_at(1, "{")
            && self
                .selects
                .get_or_init(|| self.find_selects())
                .binary_search(&self.peek(1).span.start)
                .is_ok()
    }

    /// One pass over the whole text, since looking ahead from each of many nested ones would be quadratic.
    fn find_selects(&self) -> Vec<u32> {
        let (mut found, mut undecided, mut depth) = (Vec::new(), Vec::new(), 0);
        let mut previous = "";
        let mut previous_end = 0;
        for token in self.all_tokens().filter(|token| token.kind != TokenKind::Comment) {
            let text = self.text(token.span);
            let is_arrow = (previous, text) == ("=", ">") && previous_end == token.span.start;
            if text == "{" {
                depth += 1;
                undecided.extend((previous == Keyword::Select.text()).then_some((depth, token.span.start)));
            } else if is_arrow || text == "}" {
                let decided = undecided.pop_if(|(own_depth, _)| *own_depth == depth);
                found.extend(decided.filter(|_| is_arrow).map(|(_, brace)| brace));
                depth -= i32::from(!is_arrow);
            }
            (previous, previous_end) = (text, token.span.end);
        }
        found.sort_unstable();
        found
    }

    pub fn select(&mut self) -> Parse<NodeKind> {
        self.bump();
        let open = self.bump();
        let mut arms = self.list(open, "}", |parser| parser.nested(Self::select_arm));
        if arms.is_empty() {
            let body = self.lost_body();
            arms.push(SelectArm { kind: ArmKind::Otherwise, keyword: self.previous, guard: None, body });
        }
        Ok(NodeKind::Select(Box::new(Select { arms, braces: self.since(open) })))
    }

    fn arm_kind(&self) -> Option<ArmKind> {
        ArmKind::ALL.into_iter().find(|kind| kind.text() == self.word_at(0))
    }

    fn select_arm(&mut self) -> Parse<SelectArm> {
        let Some(kind) = self.arm_kind() else { return Err(self.not_an_arm()) };
        let keyword = self.bump();
        let guard = kind.has_guard().then(|| self.guard()).transpose()?;
        self.expect("=>")?;
        let body = self.arm_body(|parser| parser.arm_kind().is_some())?;
        Ok(SelectArm { kind, keyword, guard, body })
    }

    fn guard(&mut self) -> Parse<Node> {
        let guard = self.condition()?;
        let braces = self.span();
        if !self.at("{") {
            return Ok(guard);
        }
        self.skip_group();
        if !self.at("=>") && self.operator().is_none() {
            let error = Diagnostic::error(braces, "expected `=>`, found `{`");
            self.error(error.help(ARM_FORMS));
            return Err(Failed);
        }
        let error = Diagnostic::error(braces, "a guard with braces goes in parentheses");
        Err(self.error(error.help("write `while (Name { ... }) => node`")))
    }

    fn not_an_arm(&mut self) -> Failed {
        let error = self.expectation("`while`, `if` or `_`");
        let is_last_resort = self.symbol_at(1, "=>") && ["else", "default"].contains(&self.word_at(0));
        self.error(if self.at("#") {
            error.help("an attribute goes on the arm's guard, or after `=>` on its node")
        } else {
            error.suggest(is_last_resort.then_some("_")).help(ARM_FORMS)
        })
    }
}
