//! The nodes that run a child again: over a queue, or for a count that may change.

use super::reader::{Reader, Use};
use super::shapes::{leaf, preceded};
use super::vocabulary::port_value;
use crate::draft::{Expr, Kind, Node};
use crate::report::quoted;
use bracetree_compiler::builtin::Builtin::*;
use bracetree_syntax::ast::Operator;
use bracetree_syntax::types::{IntType, Type};

/// The type of the elements of a `Loop` node's queue.
fn element_type(name: &str) -> Type {
    match name {
        "LoopInt" => Type::Int(IntType::I32),
        "LoopDouble" => Type::F64,
        "LoopBool" => Type::Bool,
        _ => Type::String,
    }
}

fn may_write(node: &Node, variable: &str) -> bool {
    node.descendants().any(|node| {
        let binds = node.arguments.iter().any(|argument| argument.value.variable() == Some(variable));
        node.assigned() == Some(variable)
            || matches!(node.kind, Kind::User(_) if binds)
            || matches!(node.kind, Kind::Call { shares, .. } if shares || binds)
    })
}

impl Reader<'_> {
    /// `LoopInt` and its kin give Running after every round, and find their queue empty in the next tick.
    pub fn queue_loop(&mut self, used: &mut Use) -> Option<Node> {
        let (span, queue) = (used.element.span, self.required(used, "queue")?);
        let variable = match used.take("value").filter(|value| !value.value.is_empty()) {
            Some(value) => {
                port_value(&value.name, &value.value).variable().unwrap_or(&value.value).to_owned()
            }
            None => self.temporary("element"),
        };
        let if_empty = self.status(used, "if_empty", AlwaysSuccess)?;
        let pause = leaf(WaitTicks, span).bind("n", Expr::Number("1".to_owned()));
        let body = Node::builtin(Sequence, span, vec![self.only_child(used)?, pause]);
        if used.place.keeps_ended() || used.place.keeps_skipped && self.skips.can_skip_unguarded(used.element)
        {
            let message =
                format!("in this place BehaviorTree.CPP does not refill the queue of `{}`", used.name);
            self.report.warn_with(span, message, "here it starts from its first element each time");
        }
        let element = element_type(used.name);
        let each = |list| Node::new(Kind::For { variable, list, element }, span, vec![body]);
        let rounds = match port_value(&queue.name, &queue.value).variable() {
            None if queue.value.is_empty() => {
                self.report.warn(queue.span, "the queue is empty, so the child never runs and is left out");
                return Some(if_empty);
            }
            None => each(Expr::Text(queue.value.clone())),
            Some(name) => self.over_variable(name, each, queue.span),
        };
        Some(if if_empty.is(AlwaysSuccess) { rounds } else { preceded(rounds, if_empty, true) })
    }

    /// The queue is copied as the loop starts, and an unset one is empty.
    fn over_variable(
        &mut self,
        name: &str,
        each: impl FnOnce(Expr) -> Node,
        span: bracetree_syntax::source::Span,
    ) -> Node {
        let (queue, copy) = (Expr::Variable(name.to_owned()), self.temporary("queue"));
        let rounds = preceded(Node::assign(&copy, queue.clone(), span), each(Expr::Variable(copy)), false);
        if self.assigned.has(name) {
            return rounds;
        }
        let message = format!("{} is taken as a `Vec`, which the loop does not empty", quoted(name));
        self.report.warn_with(span, message, "BehaviorTree.CPP takes the elements out of a `SharedQueue`");
        let is_unset = Node::condition(Expr::binary(Operator::Equal, queue, Expr::Unset), span);
        Node::builtin(Fallback, span, vec![is_unset, rounds])
    }

    /// A Retry reads its count again after a failure there, which matters if its child changes the count.
    pub fn with_count_reread(&mut self, mut retry: Node, can_skip: bool) -> Node {
        let (span, count) = (retry.span, retry.arguments[0].value.clone());
        if !count
            .variable()
            .is_some_and(|name| retry.children.len() == 1 && may_write(&retry.children[0], name))
        {
            return retry;
        }
        if can_skip {
            self.report.warn(
                span,
                "the count is read once a tick, where BehaviorTree.CPP reads it again after a failure",
            );
            return retry;
        }
        let (tries, succeeded) = (self.temporary("tries"), self.temporary("succeeded"));
        let number = |number: i32| Expr::Number(number.to_string());
        let is = |operator, left: &Expr, right| Expr::binary(operator, left.clone(), right);
        let so_far = Expr::Variable(tries.clone());
        let is_spent = Expr::binary(
            Operator::And,
            is(Operator::NotEqual, &count, number(-1)),
            is(Operator::GreaterOrEqual, &so_far, count.clone()),
        );
        let is_spent = Node::condition(is_spent, span);
        let result = |value| Node::assign(&succeeded, Expr::Bool(value), span);
        let attempt = preceded(retry.children.remove(0), result(true), false);
        let counted = Node::assign(&tries, is(Operator::Add, &so_far, number(1)), span);
        let round = vec![is_spent.clone(), attempt, preceded(counted, is_spent, false)];
        let steps = vec![
            // This fails on an unset count, which would otherwise be one that is never reached.
            Node::condition(is(Operator::GreaterOrEqual, &count, number(-1)), span),
            Node::assign(&tries, number(0), span),
            result(false),
            Node::builtin(Retry, span, vec![Node::builtin(Fallback, span, round)]).bind("n", number(-1)),
            Node::condition(Expr::Variable(succeeded), span),
        ];
        Node::series(steps, span)
    }
}
