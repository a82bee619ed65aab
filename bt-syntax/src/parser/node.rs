//! Nodes.
//!
//! In a node's place `!`, `&&`, `||` and parentheses make nodes. When a comparison or arithmetic
//! turns out to follow, as in `(a || b) == c`, what was read is turned into an expression.

use super::cursor::{Failed, Follows, Parse, Parser, Place};
use super::slips::NO_CALLS;
use crate::ast::*;
use crate::diagnostic::Diagnostic;
use crate::keyword::{self, Role};
use crate::lexer::TokenKind;
use crate::source::Span;

impl Parser<'_> {
    pub fn node(&mut self) -> Parse<Node> {
        self.attributed(Place::Alone)
    }

    fn attributed(&mut self, place: Place) -> Parse<Node> {
        let (start, outer) = (self.span(), self.follows);
        let attributes = self.enter(place)?;
        // No closure, since every frame counts at the limit of nesting.
        let mut node = self.chain(Operator::Or, place);
        self.follows = outer;
        if let Ok(node) = &mut node {
            node.attributes = attributes.into();
            node.span = self.since(start);
        }
        node
    }

    /// Reads a node's attributes, and notes what may follow it.
    fn enter(&mut self, place: Place) -> Parse<Vec<Attribute>> {
        let (_, attributes) = self.followed_by(Follows::Nothing, Self::documented_attributes)?;
        self.follows = match place {
            Place::Child => Follows::Child,
            Place::Alone => Follows::Nothing,
            Place::Condition => self.before_block(),
        };
        Ok(attributes)
    }

    pub fn finish(&self, start: Span, kind: NodeKind) -> Node {
        Node { attributes: Box::default(), kind, span: self.since(start) }
    }

    fn chain(&mut self, operator: Operator, place: Place) -> Parse<Node> {
        let start = self.span();
        let first = self.link(operator, place);
        if first.is_ok() && self.at(operator.symbol()) {
            self.rest_of_chain(start, first, operator, place)
        } else {
            first
        }
    }

    fn link(&mut self, operator: Operator, place: Place) -> Parse<Node> {
        if operator == Operator::Or { self.chain(Operator::And, place) } else { self.comparison(place) }
    }

    fn rest_of_chain(
        &mut self,
        start: Span,
        first: Parse<Node>,
        operator: Operator,
        place: Place,
    ) -> Parse<Node> {
        let mut nodes = vec![first?];
        while self.eat(operator.symbol()).is_some() {
            nodes.push(self.link(operator, place)?);
        }
        self.count_node()?;
        Ok(self.finish(
            start,
            if operator == Operator::Or { NodeKind::Or(nodes.into()) } else { NodeKind::And(nodes.into()) },
        ))
    }

    fn comparison(&mut self, place: Place) -> Parse<Node> {
        let start = self.span();
        let kind = self.unary(place)?;
        let node = self.finish(start, kind);
        let ends_in_brace = self.text(self.previous) == "}";
        let goes_on = self.cast().is_some()
            || self.operator().is_some_and(|operator| operator.precedence() >= Infix::COMPARISON);
        if ends_in_brace || !goes_on {
            return Ok(node);
        }
        self.rest_of_condition(node)
    }

    fn rest_of_condition(&mut self, node: Node) -> Parse<Node> {
        let (left, operator) = (self.as_expression(node)?, self.span());
        let is_bare = left.name().is_some();
        let condition = self.operators(left, Infix::COMPARISON)?;
        // Bits are no condition, unless these parentheses turn out to be part of one.
        if let ExprKind::Bits(BitOperator::And | BitOperator::Or, ..) = condition.kind
            && is_bare
            && !(self.at(")")
                && (self.symbol_at(1, ")")
                    || self.symbol_at(1, ".")
                    || self.word_at(1) == "as"
                    || self.operator_at(1).is_some_and(|next| next.precedence() >= Infix::COMPARISON)))
        {
            let symbol = self.text(operator);
            let error = Diagnostic::error(
                operator,
                format!("`{symbol}` joins the bits of integers, and gives no condition"),
            );
            self.error(error.help(format!("write `{symbol}{symbol}`, or compare the result")));
            return Ok(self.finish(condition.span, NodeKind::Error));
        }
        Ok(self.finish(condition.span, NodeKind::Condition(Box::new(condition))))
    }

    fn as_expression(&mut self, node: Node) -> Parse<Expr> {
        let kind = match node.kind {
            NodeKind::Use(used) if used.parens.is_none() && used.block.is_none() => ExprKind::Path(used.path),
            NodeKind::Condition(expression) if !matches!(expression.kind, ExprKind::Let(..)) => {
                return Ok(*expression);
            }
            NodeKind::Not(inner) => {
                ExprKind::Not(Box::new(self.nested(|parser| parser.as_expression(*inner))?))
            }
            NodeKind::Group(inner) => {
                ExprKind::Group(Box::new(self.nested(|parser| parser.as_expression(*inner))?))
            }
            NodeKind::And(nodes) => return self.joined(Operator::And, nodes.into()),
            NodeKind::Or(nodes) => return self.joined(Operator::Or, nodes.into()),
            NodeKind::Condition(_)
            | NodeKind::Use(_)
            | NodeKind::If(_)
            | NodeKind::BareIf(_)
            | NodeKind::While(..)
            | NodeKind::For(_)
            | NodeKind::Match(_)
            | NodeKind::Select(_)
            | NodeKind::Var(_)
            | NodeKind::Assign(_)
            | NodeKind::Do(_)
            | NodeKind::Error => {
                let error = Diagnostic::error(node.span, "a node cannot be part of an expression");
                return Err(self.error(error.help(NO_CALLS)));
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
        let (left, right) =
            self.nested(|parser| Ok((parser.joined(operator, nodes)?, parser.joined(operator, rest)?)))?;
        let span = left.span.to(right.span);
        Ok(Expr { kind: ExprKind::Binary(operator, Box::new(left), Box::new(right)), span })
    }

    fn unary(&mut self, place: Place) -> Parse<NodeKind> {
        if self.at("(") {
            return self.group_or_value();
        }
        self.count_node()?;
        match (self.peek(0).kind, self.word_at(0)) {
            (TokenKind::Punct('!'), _) => self.not(place),
            (TokenKind::Punct('{'), _) => Err(self.bare_braces()),
            (_, "if") => self.branch(),
            (_, "while") => self.while_loop(),
            (_, "for") => self.for_loop(),
            (_, "match") => self.choice(),
            (_, "select") if self.at_select() => self.select(),
            (_, "let") if place == Place::Condition && self.at_let() => self.let_condition(),
            (_, "var") => self.variable(),
            (_, "do") => self.inline_rust(),
            (_, "true" | "false") | (TokenKind::Number | TokenKind::String | TokenKind::Punct('-'), _) => {
                self.operand().map(|operand| NodeKind::Condition(Box::new(operand)))
            }
            (_, "else") => Err(self.stray_else()),
            _ => self.named(place),
        }
    }

    fn group_or_value(&mut self) -> Parse<NodeKind> {
        let start = self.span();
        let group = self.group()?;
        if self.at_postfix() { self.after_group(start, group) } else { Ok(group) }
    }

    fn after_group(&mut self, start: Span, group: NodeKind) -> Parse<NodeKind> {
        let value = self.as_expression(self.finish(start, group))?;
        self.postfix(value).map(|value| NodeKind::Condition(Box::new(value)))
    }

    fn bare_braces(&mut self) -> Failed {
        self.expected_with("a node", "name what runs these children, as in `Sequence { ... }`")
    }

    fn stray_else(&mut self) -> Failed {
        // Its `if` was probably lost to that mistake.
        if self.mistakes > self.earlier_mistakes {
            return Failed;
        }
        let mut error = Diagnostic::error(self.span(), "this `else` follows no `if`");
        if matches!(self.text(self.previous), ";" | ",") {
            error = error.help(format!("remove the `{}` before it", self.text(self.previous)));
        }
        self.error(error)
    }

    fn not(&mut self, place: Place) -> Parse<NodeKind> {
        self.bump();
        let start = self.span();
        let kind = self.nested(|parser| parser.unary(place))?;
        Ok(NodeKind::Not(Box::new(self.finish(start, kind))))
    }

    fn group(&mut self) -> Parse<NodeKind> {
        self.count_value()?;
        let open = self.bump();
        let inner = self.nested(Self::node).inspect_err(|Failed| self.skip_to_parenthesis());
        let inner = inner.unwrap_or_else(|Failed| self.finish(open, NodeKind::Error));
        if !self.at(")") && !self.at("{") && !self.at("}") {
            self.expected("`)`");
            self.skip_to_parenthesis();
            self.eat(")");
            return Ok(NodeKind::Error);
        }
        self.close(open, ")");
        Ok(NodeKind::Group(Box::new(inner)))
    }

    fn skip_to_parenthesis(&mut self) {
        while !(self.at(")") || self.at("{") || self.at("}") || self.at_end() || self.at_item()) {
            self.skip_group();
        }
    }

    fn named(&mut self, place: Place) -> Parse<NodeKind> {
        let path = self.path("a node")?;
        if self.at_postfix() || self.at("..") || self.starts_with_call(&path) {
            return self.value_or_field(path);
        }
        if let Some(name) = path.single()
            && let Some(assignment) = self.assignment(name, Vec::new)?
        {
            return Ok(assignment);
        }
        if self.at(":") {
            return Err(self.named_argument());
        }
        let mut used = self.ports(path, place);
        if place != Place::Condition && self.at("{") {
            used.block = Some(Box::new(self.block()?));
        }
        Ok(NodeKind::Use(used))
    }

    /// `Walk { to: HOME }`, as a struct would be written.
    fn named_argument(&mut self) -> Failed {
        let help = "ports go in parentheses after the node's name, as `(port <- value)`";
        let failed = self.expected_with("a node", help);
        self.bump();
        self.operand().err().unwrap_or(failed)
    }

    /// An expression that starts with a path, or an assignment to a field.
    fn value_or_field(&mut self, path: Path) -> Parse<NodeKind> {
        let value = self.after_primary(path.span, ExprKind::Path(path))?;
        let fields = || {
            let accesses = std::iter::successors(Some(&value), |value| value.operands().next());
            let mut fields: Vec<_> = accesses
                .filter_map(|value| {
                    if let ExprKind::Access(access) = &value.kind { Some(access.name.clone()) } else { None }
                })
                .collect();
            fields.reverse();
            fields
        };
        if let Some(name) = value.place()
            && let Some(assignment) = self.assignment(name, fields)?
        {
            return Ok(assignment);
        }
        if self.assigning_operator().is_some() {
            let error = Diagnostic::error(value.span, "only a variable or a field of one can be assigned to");
            return Err(self.error(error.help("have a node change it through an `inout` port")));
        }
        Ok(NodeKind::Condition(Box::new(value)))
    }

    /// If `=` or the like comes next, the operator that it has.
    fn assigning_operator(&self) -> Option<Option<Infix>> {
        let Some(operator) = self.operator() else { return (self.at("=") && !self.at("=>")).then_some(None) };
        let assigns = operator.precedence() > Infix::COMPARISON
            && self.bytes_from(self.span()).get(operator.symbol().len()) == Some(&b'=');
        assigns.then_some(Some(operator))
    }

    fn assignment(&mut self, name: &Name, fields: impl FnOnce() -> Vec<Name>) -> Parse<Option<NodeKind>> {
        let Some(operator) = self.assigning_operator() else { return Ok(None) };
        self.eat(operator.map_or("", Infix::symbol));
        self.bump();
        Ok(Some(NodeKind::Assign(Box::new(Assign {
            name: name.clone(),
            fields: fields(),
            operator,
            value: self.expression()?,
        }))))
    }

    pub fn block(&mut self) -> Parse<Block> {
        let open = self.expect("{")?;
        let (mut nodes, reported) = (Vec::with_capacity(2), self.report.count());
        self.brackets += 1;
        while !self.at_block_end() {
            if self.eat(",").or_else(|| self.eat(";")).is_some() {
                continue;
            }
            let start = self.span();
            let node = self.nested(|parser| parser.attributed(Place::Child));
            nodes.push(node.unwrap_or_else(|Failed| self.skip_child(start)));
        }
        self.brackets -= 1;
        if !self.at("}") {
            self.retract(reported, |fault| fault == "else");
        }
        self.close(open, "}");
        Ok(Block { nodes, span: self.since(open) })
    }

    /// The block of an `if`, an `else` or a loop.
    fn body(&mut self) -> Parse<Block> {
        let after_head = matches!(self.text(self.previous), ")" | "else");
        if !after_head || !self.word_at(0).starts_with(char::is_uppercase) {
            return self.block();
        }
        self.expected_with("`{`", "a branch or a loop's body needs braces, even around one node");
        let node = self.nested(|parser| parser.attributed(Place::Child))?;
        Ok(Block { span: node.span, nodes: vec![node] })
    }

    pub fn at_block_end(&self) -> bool {
        self.at("}") || self.at_end() || self.at_item() || self.at_item_attribute()
    }

    /// Skips what is left of a child that did not parse: up to a name that could start the next.
    fn skip_child(&mut self, start: Span) -> Node {
        if self.span() == start {
            self.skip_group();
        }
        let starts_child = |word: &str| {
            word.starts_with(char::is_uppercase) || Role::Node.has(word) && keyword::is_reserved(word)
        };
        while !self.at_block_end() && !self.at(";") && !self.at(",") && !starts_child(self.word_at(0)) {
            self.skip_group();
        }
        self.finish(start, NodeKind::Error)
    }

    pub fn condition(&mut self) -> Parse<Node> {
        // The customary parentheses are not a level of their own.
        if self.at("(") {
            self.attributed(Place::Condition)
        } else {
            self.nested(|parser| parser.attributed(Place::Condition))
        }
    }

    fn branch(&mut self) -> Parse<NodeKind> {
        self.bump();
        if self.at("{") {
            return self.block().map(|block| NodeKind::BareIf(Box::new(block)));
        }
        let mut branch = Box::new(If { condition: self.condition()?, then: self.body()?, otherwise: None });
        if self.eat_word("else").is_some() {
            branch.otherwise = Some(self.otherwise()?);
        }
        Ok(NodeKind::If(branch))
    }

    fn otherwise(&mut self) -> Parse<Else> {
        if self.word_at(0) != "if" {
            return self.body().map(Else::Block);
        }
        let start = self.span();
        self.count_node()?;
        let kind = self.nested(Self::branch)?;
        Ok(Else::If(self.finish(start, kind)))
    }

    fn while_loop(&mut self) -> Parse<NodeKind> {
        self.bump();
        Ok(NodeKind::While(Box::new(self.condition()?), Box::new(self.body()?)))
    }

    fn for_loop(&mut self) -> Parse<NodeKind> {
        self.bump();
        let variable = self.name("a variable")?;
        self.eat_word("in").ok_or_else(|| self.expected("`in`"))?;
        Ok(NodeKind::For(Box::new(For {
            variable,
            list: self.followed_by(self.before_block(), Self::expression)?,
            body: self.block()?,
        })))
    }

    fn variable(&mut self) -> Parse<NodeKind> {
        self.bump();
        if self.word_at(0) == "mut" && !self.word_at(1).is_empty() {
            self.error(Diagnostic::error(self.span(), "every variable is mutable").help("remove `mut`"));
            self.bump();
        }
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
        Ok(NodeKind::Do(Box::new(Do { environment, body: self.since(open) })))
    }
}
