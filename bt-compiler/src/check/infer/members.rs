//! The rules that look something up once a type is known: members, listed operators and `Option`s.

use super::solver::{Access, Operands, Solver};
use super::unify::Term;
use crate::model::{Intrinsic, OperationId, OperationKind};
use bracetree_syntax::ast::Infix;
use bracetree_syntax::source::Span;
use bracetree_syntax::types::{IntType, Type};

/// What the declared operators say of an operation.
#[derive(PartialEq)]
pub(super) enum Listed {
    Applied,
    Undecided,
    /// None of them is meant, so the language's own rule holds.
    Absent,
}

impl Solver<'_, '_> {
    fn require(&mut self, term: Term, ty: &Type, span: Span) {
        let wanted = self.table.firm(ty, span);
        self.table.unify(term, wanted);
    }

    pub fn apply(&mut self, id: OperationId, operands: &[Term], result: Term, span: Span) {
        let operation = &self.checker.model.operations[id];
        operands
            .iter()
            .zip(&operation.parameters)
            .for_each(|(&operand, parameter)| self.require(operand, &parameter.ty, span));
        self.require(result, &operation.result.ty, span);
    }

    /// `is_guess` lets a literal's type stand for the receiver's.
    pub fn conclude_access(&mut self, access: &Access, is_guess: bool) -> bool {
        let (receiver, catalog) = (access.operands[0], &self.checker.catalog);
        let is_settled = self.table.firm_type(receiver).is_some()
            || self.table.is_number(receiver) && !catalog.extends_numbers;
        let ty = if is_settled || is_guess { self.table.type_of(receiver).0 } else { Type::Unknown };
        if ty == Type::Unknown {
            return false;
        }
        if let Some(id) = catalog.member(&ty, &access.name, access.is_call) {
            let kind = self.checker.model.operations[id].kind;
            if kind == OperationKind::Field || kind == OperationKind::Method {
                self.apply(id, &access.operands, access.result, access.span);
            }
        } else if let Some(method) = Intrinsic::method(&access.name, &ty).filter(|_| access.is_call) {
            self.apply_intrinsic(method, access, &ty);
        }
        true
    }

    fn apply_intrinsic(
        &mut self,
        method: Intrinsic,
        Access { operands, result, span, .. }: &Access,
        receiver: &Type,
    ) {
        if receiver.is_number() {
            return operands[1..]
                .iter()
                .chain([result])
                .for_each(|&term| self.table.unify(operands[0], term));
        }
        self.require(
            *result,
            &if method == Intrinsic::Len { Type::Int(IntType::USIZE) } else { Type::Bool },
            *span,
        );
        if let Some(&element) = operands.get(1) {
            let list = self.table.list(element, None);
            self.table.unify(operands[0], list);
        }
    }

    pub fn conclude_listed(&mut self, infix: Infix, operands: Operands, is_guess: bool) -> Listed {
        let (Operands { left, right, result, span }, checker) = (operands, self.checker);
        let [left_type, right_type] = [left, right].map(|side| self.table.firm_type(side).cloned());
        // The side that is not known, and what the known one could be listed with.
        let (open, position, candidates) = match (&left_type, &right_type) {
            (Some(left_type), Some(right_type)) => {
                let Some(id) = checker.catalog.infix(infix, left_type, right_type) else {
                    return Listed::Absent;
                };
                self.apply(id, &[left, right], result, span);
                return Listed::Applied;
            }
            (Some(known), None) => (right, 1, checker.catalog.with_left(infix, known)),
            (None, Some(known)) => (left, 0, checker.catalog.with_right(infix, known)),
            (None, None) if is_guess || self.table.is_number(left) && self.table.is_number(right) => {
                return Listed::Absent;
            }
            (None, None) => return Listed::Undecided,
        };
        let known = left_type.or(right_type).unwrap_or(Type::Unknown);
        let open_type = |id: OperationId| &checker.model.operations[id].parameters[position].ty;
        let is_number = self.table.is_number(open);
        let mut fitting = candidates.iter().copied().filter(|&id| !is_number || open_type(id).is_number());
        // A number or a time also has the operators of the language.
        let has_own = known.is_scalar();
        let chosen = match (fitting.clone().next(), fitting.clone().nth(1)) {
            (None, _) => return Listed::Absent,
            _ if has_own && (is_guess || is_number) => return Listed::Absent,
            (Some(only), None) if !has_own => only,
            (Some(first), _) if is_guess => fitting.find(|&id| *open_type(id) == known).unwrap_or(first),
            _ => return Listed::Undecided,
        };
        self.apply(chosen, &[left, right], result, span);
        Listed::Applied
    }

    fn is_option(&mut self, term: Term) -> Option<bool> {
        if self.table.is_number(term) {
            return Some(false);
        }
        self.table.firm_type(term).map(|ty| self.checker.model.option_of(ty).is_some())
    }

    /// An `Option<T>` may be assigned to a `T`, and any other value only to its own type.
    pub fn conclude_assignment(&mut self, variable: Term, value: Term, is_guess: bool) -> bool {
        let (variable_is, value_is) = (self.is_option(variable), self.is_option(value));
        if let (Some(false), Some(true)) = (variable_is, value_is) {
            self.conclude_some(value, variable, Span::default(), false);
            return true;
        }
        let is_same = is_guess || variable_is == Some(true) || value_is == Some(false);
        if is_same {
            self.table.unify(variable, value);
        }
        is_same
    }

    /// What is inside `Some` is the `T` of an `Option<T>`, or else the value of a variable that is set.
    pub fn conclude_some(&mut self, outer: Term, inner: Term, span: Span, is_guess: bool) -> bool {
        let model = &self.checker.model;
        let is_known = self.is_option(outer).is_some();
        match self.table.firm_type(outer).and_then(|ty| model.option_of(ty)) {
            Some(held) => self.require(inner, held, span),
            None if is_known || is_guess => self.table.unify(outer, inner),
            None => return false,
        }
        true
    }
}
