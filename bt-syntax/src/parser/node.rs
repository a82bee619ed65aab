//! Nodes.
//!
//! In a node's place `!`, `&&`, `||` and parentheses make nodes. When a comparison or arithmetic
//! turns out to follow, as in `(a || b) == c`, what was read is turned into an expression.

use super::cursor::{Failed, Parse, Parser};
use crate::ast::*;
use crate::diagnostic::Diagnostic;
use crate::lexer::TokenKind;
use crate::source::Span;

/// The words that cannot name a node, a tree or a variable unless written raw, as `r#match`.
pub const KEYWORDS: [&str; 9] = ["if", "else", "while", "for", "match", "var", "do", "true", "false"];

/// Whether a `{` after a name opens that name's children.
#[derive(Clone, Copy, PartialEq)]
enum Braces {
    Children,
    EndTheCondition,
}

impl Parser<'_> {
    pub fn node(&mut self) -> Parse<Node> {
        self.attributed(Braces::Children)
    }

    fn attributed(&mut self, braces: Braces) -> Parse<Node> {
        let start = self.span();
        let (_, attributes) = self.documented_attributes()?;
        let mut node = self.chain(Operator::Or, braces)?;
        node.attributes.extend(attributes);
        node.span = self.since(start);
        Ok(node)
    }

    fn finish(&self, start: Span, kind: NodeKind) -> Node {
        Node { attributes: Vec::new(), kind, span: self.since(start) }
    }

    fn chain(&mut self, operator: Operator, braces: Braces) -> Parse<Node> {
        let start = self.span();
        let mut nodes = Vec::new();
        loop {
            let node = match operator {
                Operator::Or => self.chain(Operator::And, braces),
                _ => self.comparison(braces),
            }?;
            let more = self.eat(operator.symbol()).is_some();
            if nodes.is_empty() && !more {
                return Ok(node);
            }
            nodes.push(node);
            if !more {
                let kind = if operator == Operator::Or { NodeKind::Or(nodes) } else { NodeKind::And(nodes) };
                return Ok(self.finish(start, kind));
            }
        }
    }

    fn comparison(&mut self, braces: Braces) -> Parse<Node> {
        let start = self.span();
        let kind = self.unary(braces)?;
        let node = self.finish(start, kind);
        let ends_in_brace = self.text(self.previous) == "}";
        if ends_in_brace
            || self.operator().is_none_or(|operator| operator.precedence() < Operator::Less.precedence())
        {
            return Ok(node);
        }
        self.rest_of_condition(node)
    }

    fn rest_of_condition(&mut self, node: Node) -> Parse<Node> {
        let left = self.as_expression(node)?;
        let condition = self.operators(left, Operator::Less.precedence())?;
        Ok(self.finish(condition.span, NodeKind::Condition(Box::new(condition))))
    }

    fn as_expression(&mut self, node: Node) -> Parse<Expr> {
        let kind = match node.kind {
            NodeKind::Use(used) if used.parens.is_none() && used.block.is_none() => ExprKind::Path(used.path),
            NodeKind::Condition(expression) => return Ok(*expression),
            NodeKind::Not(inner) => ExprKind::Not(Box::new(self.as_expression(*inner)?)),
            NodeKind::Group(inner) => ExprKind::Group(Box::new(self.as_expression(*inner)?)),
            NodeKind::And(nodes) => return self.joined(Operator::And, nodes),
            NodeKind::Or(nodes) => return self.joined(Operator::Or, nodes),
            _ => {
                let error = Diagnostic::error(node.span, "a node cannot be part of an expression");
                return Err(self.error(error.help("have the node write a variable, and use that")));
            }
        };
        Ok(Expr { kind, span: node.span })
    }

    /// Joins by halves, which means the same and keeps a long chain shallow.
    fn joined(&mut self, operator: Operator, mut nodes: Vec<Node>) -> Parse<Expr> {
        if nodes.len() == 1 {
            return self.as_expression(nodes.remove(0));
        }
        let rest = nodes.split_off(nodes.len().div_ceil(2));
        let (left, right) = (self.joined(operator, nodes)?, self.joined(operator, rest)?);
        let span = left.span.to(right.span);
        Ok(Expr { kind: ExprKind::Binary(operator, Box::new(left), Box::new(right)), span })
    }

    fn unary(&mut self, braces: Braces) -> Parse<NodeKind> {
        self.count_node()?;
        match (self.peek(0).kind, self.word_at(0)) {
            (TokenKind::Punct('!'), _) => self.not(braces),
            (TokenKind::Punct('('), _) => self.group(),
            (_, "if") => self.branch(),
            (_, "while") => self.while_loop(),
            (_, "for") => self.for_loop(),
            (_, "match") => self.choice(),
            (_, "var") => self.variable(),
            (_, "do") => self.inline_rust(),
            (_, "true" | "false") | (TokenKind::Number | TokenKind::String | TokenKind::Punct('-'), _) => {
                self.operand().map(|operand| NodeKind::Condition(Box::new(operand)))
            }
            (_, "else") => Err(self.stray_else()),
            _ => self.named(braces),
        }
    }

    fn stray_else(&mut self) -> Failed {
        self.error(Diagnostic::error(self.span(), "this `else` follows no `if`"))
    }

    fn not(&mut self, braces: Braces) -> Parse<NodeKind> {
        self.bump();
        let start = self.span();
        let kind = self.nested(|parser| parser.unary(braces))?;
        Ok(NodeKind::Not(Box::new(self.finish(start, kind))))
    }

    fn group(&mut self) -> Parse<NodeKind> {
        let open = self.bump();
        let inner = self.nested(Self::node).inspect_err(|Failed| self.skip_to_parenthesis());
        let inner = inner.unwrap_or_else(|Failed| self.finish(open, NodeKind::Error));
        if !self.at(")") && !self.at("{") && !self.at("}") {
            self.expected("`)`");
            self.skip_to_parenthesis();
        }
        self.close(open, ")");
        Ok(NodeKind::Group(Box::new(inner)))
    }

    fn skip_to_parenthesis(&mut self) {
        while !(self.at(")") || self.at("{") || self.at("}") || self.at_end() || self.at_item()) {
            self.skip_group();
        }
    }

    fn named(&mut self, braces: Braces) -> Parse<NodeKind> {
        let path = self.path("a node")?;
        if let Some(assignment) = self.assignment(&path)? {
            return Ok(NodeKind::Assign(assignment));
        }
        let mut used = self.ports(path);
        if braces == Braces::Children && self.at("{") {
            used.block = Some(self.block()?);
        }
        Ok(NodeKind::Use(used))
    }

    fn assignment(&mut self, path: &Path) -> Parse<Option<Box<Assign>>> {
        let operator = self.operator().filter(|operator| operator.is_arithmetic());
        let is_assignment = match operator {
            Some(_) => self.symbol_at(1, "=") && self.peek(1).span.start == self.span().end,
            None => self.at("=") && !self.at("==") && !self.at("=>"),
        };
        let Some(name) = path.single().filter(|_| is_assignment) else { return Ok(None) };
        if operator.is_some() {
            self.bump();
        }
        self.bump();
        Ok(Some(Box::new(Assign { name: name.clone(), operator, value: self.expression()? })))
    }

    fn ports(&mut self, path: Path) -> Box<Use> {
        let mut used =
            Box::new(Use { path, bindings: Vec::new(), parens: None, block: None, damaged: false });
        if self.at("(") && self.ports_follow() {
            let mistakes = self.mistakes;
            let open = self.bump();
            used.bindings = self.list(open, ")", Self::binding);
            used.parens = Some(self.since(open));
            used.damaged = self.mistakes > mistakes;
        }
        used
    }

    fn ports_follow(&self) -> bool {
        let word = self.word_at(1);
        let marks_port = ["<-", "->", ",", ")"].iter().any(|symbol| self.symbol_at(2, symbol));
        let slip = self.symbol_at(2, ":") && !self.symbol_at(2, "::");
        let two_names = !self.word_at(2).is_empty() && !KEYWORDS.contains(&word);
        let is_bool = matches!(word, "true" | "false");
        self.symbol_at(1, ")") || !word.is_empty() && !is_bool && (marks_port || two_names || slip)
    }

    fn binding(&mut self) -> Parse<Binding> {
        let port = self.name("a port's name")?;
        let arrow = [Direction::InOut, Direction::In, Direction::Out]
            .into_iter()
            .find_map(|direction| Some((direction, self.eat(direction.arrow())?)));
        if arrow.is_some() {
            return Ok(Binding { port, arrow, value: self.expression()? });
        }
        if !(self.at(",") || self.at(")") || self.peek(0).kind == TokenKind::Word) {
            let help = format!("write `{0} <- value`, `{0} -> variable` or `{0} <-> variable`", port.text);
            return Err(self.error(self.expectation("an arrow").help(help)));
        }
        Ok(Binding { value: (&port).into(), port, arrow })
    }

    fn block(&mut self) -> Parse<Block> {
        let open = self.expect("{")?;
        let mut nodes = Vec::new();
        while !self.at_block_end() {
            if self.eat(",").or_else(|| self.eat(";")).is_some() {
                continue;
            }
            let start = self.span();
            let node = self.nested(Self::node);
            nodes.push(node.unwrap_or_else(|Failed| self.skip_child(start)));
        }
        self.close(open, "}");
        Ok(Block { nodes, span: self.since(open) })
    }

    fn at_block_end(&self) -> bool {
        self.at("}") || self.at_end() || self.at_item() || self.at_item_attribute()
    }

    /// Skips what is left of a child that did not parse: up to a name that could start the next.
    fn skip_child(&mut self, start: Span) -> Node {
        if self.span() == start {
            self.skip_group();
        }
        let starts_child = |word: &str| {
            word.starts_with(char::is_uppercase) || KEYWORDS[2..7].contains(&word) || word == "if"
        };
        while !self.at_block_end() && !self.at(";") && !self.at(",") && !starts_child(self.word_at(0)) {
            self.skip_group();
        }
        self.finish(start, NodeKind::Error)
    }

    fn condition(&mut self) -> Parse<Node> {
        // The customary parentheses are not a level of their own.
        if self.at("(") {
            self.attributed(Braces::EndTheCondition)
        } else {
            self.nested(|parser| parser.attributed(Braces::EndTheCondition))
        }
    }

    fn branch(&mut self) -> Parse<NodeKind> {
        self.bump();
        if self.at("{") {
            return self.block().map(NodeKind::BareIf);
        }
        let mut branch = Box::new(If { condition: self.condition()?, then: self.block()?, otherwise: None });
        if self.eat_word("else").is_some() {
            branch.otherwise = Some(self.otherwise()?);
        }
        Ok(NodeKind::If(branch))
    }

    fn otherwise(&mut self) -> Parse<Else> {
        if self.word_at(0) != "if" {
            return self.block().map(Else::Block);
        }
        let start = self.span();
        let kind = self.nested(Self::branch)?;
        Ok(Else::If(self.finish(start, kind)))
    }

    fn while_loop(&mut self) -> Parse<NodeKind> {
        self.bump();
        Ok(NodeKind::While(Box::new(self.condition()?), self.block()?))
    }

    fn for_loop(&mut self) -> Parse<NodeKind> {
        self.bump();
        let variable = self.name("a variable")?;
        self.eat_word("in").ok_or_else(|| self.expected("`in`"))?;
        Ok(NodeKind::For(Box::new(For { variable, list: self.expression()?, body: self.block()? })))
    }

    fn choice(&mut self) -> Parse<NodeKind> {
        self.bump();
        let scrutinee = self.expression()?;
        let open = self.expect("{")?;
        let mistakes = self.mistakes;
        let mut arms = self.list(open, "}", |parser| parser.nested(Self::arm));
        if self.mistakes > mistakes {
            // Stands for the arms that were lost, so that they are not also called missing.
            let body = ArmBody::Node(self.finish(self.previous, NodeKind::Error));
            arms.push(Arm { patterns: Vec::new(), pattern_span: self.previous, body });
        }
        Ok(NodeKind::Match(Box::new(Match { scrutinee, arms, braces: self.since(open) })))
    }

    fn arm(&mut self) -> Parse<Arm> {
        let start = self.span();
        let patterns = self.patterns()?;
        let pattern_span = self.since(start);
        self.expect("=>")?;
        let body = if self.at("{") { ArmBody::Block(self.block()?) } else { ArmBody::Node(self.node()?) };
        if self.text(self.previous) != "}" && !self.at(",") && !self.at_block_end() {
            self.expected("`,` after the arm");
        }
        Ok(Arm { patterns, pattern_span, body })
    }

    fn patterns(&mut self) -> Parse<Vec<Expr>> {
        let mut patterns = Vec::new();
        if self.eat_word("_").is_none() {
            patterns.push(self.operand()?);
            while self.eat("|").is_some() {
                self.count_node()?;
                patterns.push(self.operand()?);
            }
        }
        Ok(patterns)
    }

    fn variable(&mut self) -> Parse<NodeKind> {
        self.bump();
        let name = self.name("the variable's name")?;
        let ty = self.eat(":").map(|_| self.ty()).transpose()?;
        let value = self.eat("=").map(|_| self.expression()).transpose()?;
        Ok(NodeKind::Var(Box::new(Var { name, ty, value })))
    }

    fn inline_rust(&mut self) -> Parse<NodeKind> {
        self.bump();
        let mut environment = None;
        if self.eat("|").is_some() {
            if self.eat_word("_").is_none() && !self.at("|") {
                environment = Some(self.name("a name for the environment")?);
            }
            self.expect("|")?;
        }
        let open = self.span();
        if !self.at("{") {
            return Err(self.expected("a block of Rust"));
        }
        if !self.skip_group() {
            self.close(open, "}");
            return Err(Failed);
        }
        Ok(NodeKind::Do(Do { environment, body: self.since(open) }))
    }
}
