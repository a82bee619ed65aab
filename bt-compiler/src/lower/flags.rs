//! Flags by which a region tells the node that runs it more than success or failure, within one tick.

use super::{Exits, Lowerer};
use crate::ir::{Edge, Expr, ExprKind, Home, Op, Place, Test, Variable, VariableId};
use bracetree_syntax::source::Span;
use bracetree_syntax::types::{Type, Value};

const TRUE: Expr<'static> = Expr { kind: ExprKind::Value(&Value::Bool(true)), ty: &Type::Bool };
const FALSE: Expr<'static> = Expr { kind: ExprKind::Value(&Value::Bool(false)), ty: &Type::Bool };

/// A flag of one activity.
#[derive(Clone, Copy)]
pub(super) struct Flag {
    node: u32,
    name: &'static str,
    variable: VariableId,
}

impl Flag {
    pub fn read(self) -> Expr<'static> {
        let place = Place { variable: self.variable, name: self.name, span: Span::default() };
        Expr { kind: ExprKind::Variable(place), ty: &Type::Bool }
    }
}

impl<'m> Lowerer<'m> {
    pub(super) fn flag(&mut self, node: u32, name: &'static str) -> Flag {
        self.add_flag(node, name, Home::Owned(Some(FALSE)))
    }

    /// A flag that a shared subtree is lent by its caller.
    pub(super) fn lent_flag(&mut self, name: &'static str) -> Flag {
        self.add_flag(0, name, Home::Lent { always_set: true })
    }

    fn add_flag(&mut self, node: u32, name: &'static str, home: Home<'m>) -> Flag {
        let variable =
            Variable { name, call: Some(node), ty: &Type::Bool, home, is_scratch: true, is_bound: false };
        Flag { node, name, variable: self.unit.variables.push(variable) }
    }

    pub(super) fn set_flag(&mut self, flag: Flag, value: bool, next: Edge) -> Edge {
        let test = Box::new(Test::Bind(flag.variable, if value { TRUE } else { FALSE }));
        self.op(Op::Test { node: flag.node, test, yes: next, no: next, fault: next })
    }

    pub(super) fn if_flag(&mut self, flag: Flag, yes: Edge, no: Edge) -> Edge {
        self.op(Op::Test { node: flag.node, test: Box::new(Test::Holds(flag.read())), yes, no, fault: no })
    }

    /// Lowers the node that has the flag, so that it leaves by `instead` if that gets set.
    pub(super) fn minding(
        &mut self,
        flag: Option<Flag>,
        instead: Edge,
        exits: &Exits,
        build: impl FnOnce(&mut Self, &Exits) -> Edge,
    ) -> Edge {
        let Some(flag) = flag else { return build(self, exits) };
        let instead = self.set_flag(flag, false, instead);
        let [success, failure] = [exits.success, exits.failure].map(|edge| self.if_flag(flag, instead, edge));
        let start = build(self, &exits.to(success, failure));
        // A panic may have left it set.
        self.set_flag(flag, false, start)
    }
}
