//! The scripts that any node may carry before and after its tick.

use super::document::Attribute;
use super::reader::Reader;
use super::shapes::{branch, leaf, preceded, select, skip};
use super::statements::Test;
use crate::draft::{Expr, Node};
use bracetree_compiler::builtin::Builtin::*;
use bracetree_syntax::ast::ArmKind;

impl Reader<'_> {
    /// Wraps a node in what its `GUARDS` ask for, from the last that BehaviorTree.CPP looks at to the first.
    pub fn guarded(&mut self, mut node: Node, guards: [Option<&Attribute>; 8], mut can_skip: bool) -> Node {
        let [failure_if, success_if, skip_if, only_while, on_success, on_failure, always, on_halted] = guards;
        let span = node.span;
        if let Some(code) = on_halted {
            node = self.on_halted(node, code, can_skip);
        }
        let [on_success, on_failure] = [on_success, on_failure].map(|code| {
            code.into_iter().chain(always).flat_map(|code| self.statements(code)).collect::<Vec<_>>()
        });
        node = self.followed(node, on_success.clone(), on_failure.clone(), can_skip);
        if let Some(code) = only_while {
            node = select(ArmKind::While, self.test(code).into_guard(), node, Some(skip(code.span)));
        }
        match skip_if {
            // The way to write a `Skip` there.
            Some(code) if code.value == "true" && node.is(AlwaysSuccess) => {
                node = Node { label: node.label, ..skip(span) }
            }
            Some(code) => node = self.test(code).skipping(node),
            None => {}
        }
        can_skip |= only_while.or(skip_if).is_some();
        // The scripts that follow a result also follow one that a condition forces.
        for (code, mut instead, result) in
            [(success_if, on_success, AlwaysSuccess), (failure_if, on_failure, AlwaysFailure)]
        {
            let Some(code) = code else { continue };
            if instead.is_empty() || result == AlwaysFailure {
                instead.push(leaf(result, span));
            }
            let test = self.test(code).negated();
            node = self.provided(test, node, Node::series(instead, span), can_skip);
        }
        node
    }

    /// Runs `node` if a test holds as it starts, and the other if it does not. A fault in the test runs neither.
    pub fn provided(&mut self, test: Test, node: Node, otherwise: Node, can_skip: bool) -> Node {
        let otherwise = Some(otherwise).filter(|otherwise| !otherwise.is(AlwaysFailure));
        if otherwise.is_none() && !can_skip {
            return preceded(self.condition(test), node, false);
        }
        select(ArmKind::If, test.into_guard(), node, otherwise)
    }

    /// Runs the statements that suit the result of `node`, and gives that result.
    pub fn followed(
        &mut self,
        node: Node,
        on_success: Vec<Node>,
        on_failure: Vec<Node>,
        can_skip: bool,
    ) -> Node {
        let span = node.span;
        let failing = |statements| Node::builtin(ForceFailure, span, vec![Node::series(statements, span)]);
        match (on_success.is_empty(), on_failure.is_empty()) {
            (true, true) => node,
            (false, _) if can_skip => {
                let node = self.followed(node, Vec::new(), on_failure, true);
                self.unless_skipped(node, true, Node::series(on_success, span))
            }
            (true, false) if can_skip => self.unless_skipped(node, false, failing(on_failure)),
            (false, true) => Node::series([node].into_iter().chain(on_success).collect(), span),
            (true, false) => Node::builtin(Fallback, span, vec![node, failing(on_failure)]),
            (false, false) => Node::builtin(
                IfThenElse,
                span,
                vec![node, Node::series(on_success, span), failing(on_failure)],
            ),
        }
    }

    /// Runs `next` after `node` has had a result, but not after it was skipped.
    ///
    /// A Sequence and a Fallback both go on after a skip, so only a skip gets past both.
    fn unless_skipped(&mut self, node: Node, after_success: bool, next: Node) -> Node {
        let (span, flag) = (node.span, self.temporary("skipped"));
        let set = |value| Node::assign(&flag, Expr::Bool(value), span);
        let (outer, inner) = if after_success { (Sequence, Fallback) } else { (Fallback, Sequence) };
        let noted = Node::builtin(inner, span, vec![node, preceded(set(true), skip(span), true)]);
        let next = branch(Node::condition(Expr::Variable(flag.clone()), span), [skip(span), next]);
        preceded(set(false), Node::builtin(outer, span, vec![noted, next]), true)
    }

    /// A TryCatch also catches failures, which a variable tells from a halt.
    fn on_halted(&mut self, node: Node, code: &Attribute, can_skip: bool) -> Node {
        let (span, failed) = (node.span, self.temporary("failed"));
        let set = |value| Node::assign(&failed, Expr::Bool(value), span);
        let attempt = self.followed(node, Vec::new(), vec![set(true)], can_skip);
        let halted = Node::condition(Expr::Variable(failed.clone()).negated(), span);
        let catch = branch(halted, [Node::series(self.statements(code), span)]);
        let caught =
            Node::builtin(TryCatch, span, vec![attempt, catch]).bind("catch_on_halt", Expr::Bool(true));
        preceded(set(false), caught, can_skip)
    }
}
