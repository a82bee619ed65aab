//! Conditions and patterns as jumps between [rows of ops](super::row).

use super::Compiler;
use super::row::Row;
use crate::code::{Action, Address, Edge, Match, NEAR_PORTS, Op, Operand, Rich, RichTest, Test};
use crate::value::Direct;
use bracetree_compiler::ir::{self, ExprKind};
use bracetree_compiler::model::Intrinsic;
use bracetree_syntax::ast::Operator;
use bracetree_syntax::types::{Type, Value};

impl<'m> Compiler<'_, 'm> {
    /// Places `row`, then the ops of a condition, and gives the way in.
    pub(super) fn branch(&mut self, condition: &ir::Expr<'m>, mut row: Row, yes: Edge, no: Edge) -> Edge {
        if let ExprKind::Not(inner) = &condition.kind {
            return self.branch(inner, row, no, yes);
        }
        if self.unpack(condition, &[], &mut row).is_none() {
            let op = self.condition(condition, &mut row);
            row.push(op);
        }
        row.place(&mut self.ops, yes, no)
    }

    /// The op that ends the row of a condition.
    fn condition(&mut self, condition: &ir::Expr<'m>, row: &mut Row) -> Op {
        let op = |action| Op::step(action, Edge::default());
        if let ExprKind::Intrinsic(Intrinsic::IsSet, operands) = &condition.kind
            && let Some(variable) = operands[0].place()
        {
            return op(Action::IsSet).with_ports([self.place(&variable).at]);
        }
        if let ExprKind::Binary(operator, ..) = condition.kind
            && (condition.is_rich() || condition.operands().all(|side| side.operands().next().is_none()))
            && let Some((sides, comparison)) = self.sides(condition, row)
        {
            let action = Action::Compare(operator, row.check(Test::Holds(comparison)));
            return op(action).with_ports(sides.map(|side| side.at));
        }
        if self.resting(condition).is_some() || self.applier(condition).is_some() {
            let truth = ir::Expr { kind: ExprKind::Value(&Value::Bool(true)), ty: &Type::Bool };
            let sides = self.operands([condition, &truth].into_iter(), row);
            let action = Action::Compare(Operator::Equal, row.check(Test::Holds(self.read(sides[0]))));
            return op(action).with_ports(sides.iter().map(|side| side.at));
        }
        let test = Test::Holds(self.expr(condition));
        op(if condition.is_rich() {
            Action::Ask(row.check(RichTest::Plain(test)))
        } else {
            Action::Test(row.check(test))
        })
    }

    /// If a condition asks for a variant or a `Some`, adds ops that do and then copy these of its fields.
    fn unpack(&mut self, condition: &ir::Expr<'m>, fields: &[(usize, Operand)], row: &mut Row) -> Option<()> {
        let (direct, whole) = if let ExprKind::IsVariant(variant, whole) = &condition.kind {
            (Direct::Unpack(*variant as u32), &**whole)
        } else if let ExprKind::Intrinsic(Intrinsic::IsSome, operands) = &condition.kind {
            (Direct::Unwrap(self.host_type(operands[0].ty)?), &operands[0])
        } else {
            return None;
        };
        let callee = self.direct(direct).filter(|_| self.fits_a_slot(whole))?;
        let mut ports = [Address::UNBOUND; NEAR_PORTS];
        for &(field, variable) in fields {
            *ports.get_mut(field)? = variable.at;
        }
        let whole = self.operands([whole].into_iter(), row)[0];
        let variables: Vec<_> = fields.iter().map(|&(_, variable)| variable).collect();
        let op = row.direct(callee, &[whole], &variables);
        row.push(Op { state: whole.at.slot() as u32, ports, ..op });
        Some(())
    }

    /// The ops of a match whose subject can lie in a slot, given where each arm leads.
    pub(super) fn choose(
        &mut self,
        choice: &ir::Match<'m>,
        mut row: Row,
        arms: &[Edge],
        no: Edge,
    ) -> Option<Edge> {
        if arms.len() != choice.arms.len() || choice.subject.iter().any(|subject| !self.fits_a_slot(subject))
        {
            return None;
        }
        if let Some(subject) = &choice.subject {
            let subject = self.operands([subject].into_iter(), &mut row)[0];
            self.require(subject, &mut row);
            (self.subject, row.free) = (Some(Rich::Read(subject)), row.free + 1);
        }
        let first =
            (choice.arms.iter().zip(arms).rev()).fold(no, |no, (arm, &yes)| self.arm(arm, &row, yes, no));
        Some(row.place(&mut self.ops, first, first))
    }

    fn arm(&mut self, pattern: &ir::Pattern<'m>, before: &Row, yes: Edge, no: Edge) -> Edge {
        let mut row = before.next();
        match pattern {
            ir::Pattern::Holds(condition) => return self.branch(condition, row, yes, no),
            ir::Pattern::All(parts) | ir::Pattern::Any(parts) if parts.len() == 1 => {
                return self.arm(&parts[0], before, yes, no);
            }
            ir::Pattern::All(parts) if !pattern.binds() => {
                return parts.iter().rev().fold(yes, |yes, part| self.arm(part, before, yes, no));
            }
            ir::Pattern::Any(parts) if !pattern.binds() => {
                return parts.iter().rev().fold(no, |no, part| self.arm(part, before, yes, no));
            }
            ir::Pattern::All(parts) if self.unpack_names(parts, &mut row).is_some() => {}
            ir::Pattern::All(_) | ir::Pattern::Any(_) | ir::Pattern::Bind(..) => {
                let arm = Match { subject: None, arms: [self.pattern(pattern)].into(), chosen: None };
                row.push_action(Action::Ask(row.check(RichTest::Match(arm))));
            }
        }
        row.place(&mut self.ops, yes, no)
    }

    /// Adds the ops of a variant or a `Some` whose fields are all names or `_`.
    fn unpack_names(&mut self, parts: &[ir::Pattern<'m>], row: &mut Row) -> Option<()> {
        let [ir::Pattern::Holds(condition), parts @ ..] = parts else { return None };
        let mut fields = Vec::new();
        for part in parts {
            match part {
                ir::Pattern::Bind(variable, ir::Expr { kind: ExprKind::Part(_, field, _), .. }) => {
                    fields.push((*field, self.place(variable)));
                }
                ir::Pattern::All(parts) if parts.is_empty() => {}
                ir::Pattern::Bind(..) | ir::Pattern::Holds(_) | ir::Pattern::All(_) | ir::Pattern::Any(_) => {
                    return None;
                }
            }
        }
        self.unpack(condition, &fields, row)
    }
}
