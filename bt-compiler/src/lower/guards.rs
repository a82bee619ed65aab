//! Faults beneath a `select`'s guard, which are neither true nor false.
//!
//! Within a region a fault is a third exit. A region itself has only two, so one beneath a guard sets a flag
//! and fails. Its siblings then fail untried, and the node that runs them takes its own third exit.

use super::builder::OUT;
use super::{Exits, Lowerer};
use crate::ir::{Edge, Expr, ExprKind, Home, Op, Place, Test, Variable, VariableId};
use bracetree_syntax::source::Span;
use bracetree_syntax::types::{Type, Value};

const NAME: &str = "faulted";
const TRUE: Expr<'static> = Expr { kind: ExprKind::Value(&Value::Bool(true)), ty: &Type::Bool };
const FALSE: Expr<'static> = Expr { kind: ExprKind::Value(&Value::Bool(false)), ty: &Type::Bool };

/// The flag of one activity.
#[derive(Clone, Copy)]
pub(super) struct Faulted {
    node: u32,
    variable: VariableId,
}

impl Faulted {
    pub fn read(self) -> Expr<'static> {
        let place = Place { variable: self.variable, name: NAME, span: Span::default() };
        Expr { kind: ExprKind::Variable(place), ty: &Type::Bool }
    }
}

impl<'m> Lowerer<'m> {
    /// A flag for a node that runs regions, if these exits are beneath a guard.
    pub(super) fn faulted(&mut self, node: u32, exits: &Exits) -> Option<Faulted> {
        exits.fault.map(|_| self.add_faulted(node, Home::Owned(Some(FALSE))))
    }

    /// The flag that a shared subtree is lent by its caller.
    pub(super) fn lent_faulted(&mut self) -> Faulted {
        self.add_faulted(0, Home::Lent { always_set: true })
    }

    fn add_faulted(&mut self, node: u32, home: Home<'m>) -> Faulted {
        let variable = Variable {
            name: NAME,
            call: Some(node),
            ty: &Type::Bool,
            home,
            is_scratch: true,
            is_bound: false,
        };
        Faulted { node, variable: self.unit.variables.push(variable) }
    }

    /// The exits of the whole of the open region.
    pub(super) fn region_exits(&mut self, faulted: Option<Faulted>) -> Exits {
        Exits { fault: faulted.map(|flag| self.set_faulted(flag, TRUE, OUT.failure)), ..OUT }
    }

    /// Fails a region, in place of `start`, once another of the same node has met a fault.
    pub(super) fn unless_faulted(&mut self, faulted: Option<Faulted>, start: Edge) -> Edge {
        faulted.map_or(start, |flag| self.if_faulted(flag, OUT.failure, start))
    }

    /// Lowers the node that has the flag, so that it leaves by `exits.fault` if that gets set.
    pub(super) fn minding(
        &mut self,
        faulted: Option<Faulted>,
        exits: &Exits,
        build: impl FnOnce(&mut Self, &Exits) -> Edge,
    ) -> Edge {
        let Some(flag) = faulted else { return build(self, exits) };
        let fault = self.set_faulted(flag, FALSE, exits.fault());
        let [success, failure] =
            [exits.success, exits.failure].map(|edge| self.if_faulted(flag, fault, edge));
        let start = build(self, &exits.to(success, failure));
        // A panic may have left it set.
        self.set_faulted(flag, FALSE, start)
    }

    fn set_faulted(&mut self, flag: Faulted, value: Expr<'m>, next: Edge) -> Edge {
        let test = Box::new(Test::Bind(flag.variable, value));
        self.op(Op::Test { node: flag.node, test, yes: next, no: next, fault: next })
    }

    fn if_faulted(&mut self, flag: Faulted, yes: Edge, no: Edge) -> Edge {
        self.op(Op::Test { node: flag.node, test: Box::new(Test::Holds(flag.read())), yes, no, fault: no })
    }
}
