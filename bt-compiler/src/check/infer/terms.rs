//! What each form of expression says about types.

use super::answers::Question;
use super::constraints::{Constraints, WHOLE};
use super::solver::{Access, Operands, Rule};
use super::unify::Term;
use crate::check::literals::natural_type;
use crate::check::scope::ValueName;
use crate::model::OperationId;
use bracetree_syntax::ast::{self, Expr, ExprKind, Infix, Literal, Name, Operator, Path};
use bracetree_syntax::source::Span;
use bracetree_syntax::types::{IntType, Type};

impl Constraints<'_, '_> {
    pub fn term(&mut self, expr: &Expr) -> Term {
        let (table, span) = (&mut self.solver.table, expr.span);
        match &expr.kind {
            ExprKind::Literal(
                literal @ (Literal::Integer(_, None)
                | Literal::Float(_, None)
                | Literal::String(_)
                | Literal::Bool(_)),
            ) => table.literal(natural_type(literal), span),
            ExprKind::Literal(
                literal @ (Literal::Integer(_, Some(_)) | Literal::Float(_, Some(_)) | Literal::Duration(_)),
            ) => table.firm(&natural_type(literal), span),
            ExprKind::Path(path) => match self.checker.value_named(self.scope, path) {
                Some(ValueName::Variable(tree, variable)) if !self.variables.is_empty() => {
                    self.variables[tree][variable]
                }
                Some(typed) => table.firm(&self.checker.type_of_value(typed), span),
                None => table.fresh(),
            },
            ExprKind::Array(elements) => self.array(elements, span),
            ExprKind::Group(inner) | ExprKind::Negate(inner) => self.term(inner),
            ExprKind::Not(inner) => {
                let (term, negated) = (self.term(inner), self.solver.table.negated(inner.span));
                self.equate(term, negated);
                term
            }
            ExprKind::Binary(operator, left, right) => {
                self.operation(Infix::Plain(*operator), [left, right], span)
            }
            ExprKind::Bits(operator, left, right) => {
                self.operation(Infix::Bits(*operator), [left, right], span)
            }
            ExprKind::Access(access) => self.access(access, span),
            ExprKind::Call(call) => {
                let arguments = self.terms(&call.arguments);
                self.constructed(&call.path, call.fields.as_deref(), &arguments, span)
            }
            ExprKind::Index(list, index) => self.element(list, index, span),
            ExprKind::Cast(inner, ty) => {
                let inner_term = self.term(inner);
                self.prefer(inner_term, WHOLE, inner.span);
                self.solver.table.firm(ty, span)
            }
            ExprKind::Let(pattern, value) => {
                let value = self.term(value);
                self.pattern(pattern, value);
                self.solver.table.preferred(Type::Bool, span)
            }
            ExprKind::Error => table.fresh(),
        }
    }

    fn terms(&mut self, exprs: &[Expr]) -> Vec<Term> {
        exprs.iter().map(|expr| self.term(expr)).collect()
    }

    fn ask(&mut self, span: Span, terms: [Term; 2]) {
        self.questions.push((Question::new(self.scope, span), terms));
    }

    fn array(&mut self, elements: &[Expr], span: Span) -> Term {
        let shared = self.solver.table.fresh();
        // A variable is refused there later, and following it could make a type contain itself.
        for element in elements.iter().filter(|element| element.ungrouped().name().is_none()) {
            let element = self.term(element);
            self.equate(shared, element);
        }
        let array = self.solver.table.list(shared, Some((elements.len(), span)));
        self.ask(span, [array; 2]);
        array
    }

    fn element(&mut self, list: &Expr, index: &Expr, span: Span) -> Term {
        let (element, terms) = (self.solver.table.fresh(), [self.term(list), self.term(index)]);
        let wanted = self.solver.table.list(element, None);
        self.solver.inputs.push((terms[0], wanted));
        self.prefer(terms[1], Type::Int(IntType::USIZE), index.span);
        self.ask(span, terms);
        element
    }

    fn access(&mut self, access: &ast::Access, span: Span) -> Term {
        let arguments = access.arguments.as_deref().unwrap_or_default();
        if self.checker.is_environment(self.scope, &access.receiver) {
            let arguments = self.terms(arguments);
            return self.applied(
                self.checker.query_named(&access.name),
                arguments.into_iter().enumerate(),
                span,
            );
        }
        let mut operands = vec![self.term(&access.receiver)];
        operands.extend(self.terms(arguments));
        let (result, is_call) = (self.solver.table.fresh(), access.arguments.is_some());
        if is_call {
            self.ask(span, [operands[0]; 2]);
        }
        self.defer(Rule::Access(Box::new(Access {
            name: access.name.text.clone(),
            is_call,
            operands,
            result,
            span,
        })));
        result
    }

    /// A path with these arguments or fields, as a value or as a pattern.
    pub fn constructed(&mut self, path: &Path, names: Option<&[Name]>, terms: &[Term], span: Span) -> Term {
        if let (Some(_), &[inner]) = (path.single(), terms) {
            let outer = self.solver.table.fresh();
            self.defer(Rule::Some { outer, inner, span });
            return outer;
        }
        let (checker, id) = (self.checker, self.checker.associated_named(path));
        let position = |written: usize| match (names, id) {
            (Some(names), Some(id)) => checker.model.operations[id]
                .parameters
                .iter()
                .position(|field| field.name == names[written].text),
            _ => Some(written),
        };
        self.applied(
            id,
            terms.iter().enumerate().filter_map(|(written, &term)| Some((position(written)?, term))),
            span,
        )
    }

    /// Each argument comes with the place of its parameter.
    fn applied(
        &mut self,
        id: Option<OperationId>,
        arguments: impl Iterator<Item = (usize, Term)>,
        span: Span,
    ) -> Term {
        let Some(operation) = id.map(|id| &self.checker.model.operations[id]) else {
            return self.solver.table.fresh();
        };
        for (parameter, argument) in
            arguments.filter_map(|(position, term)| Some((operation.parameters.get(position)?, term)))
        {
            let wanted = self.solver.table.firm(&parameter.ty, span);
            self.solver.inputs.push((argument, wanted));
        }
        self.solver.table.firm(&operation.result.ty, span)
    }

    fn operation(&mut self, infix: Infix, sides: [&Expr; 2], span: Span) -> Term {
        let terms @ [left, right] = sides.map(|side| self.term(side));
        if matches!(infix, Infix::Plain(operator) if operator.is_logical()) {
            terms.into_iter().for_each(|side| self.prefer(side, Type::Bool, span));
            return self.solver.table.preferred(Type::Bool, span);
        }
        self.ask(span, terms);
        if infix.is_comparison() {
            self.equate(left, right);
            return self.solver.table.preferred(Type::Bool, span);
        }
        let (result, is_mixed) = (self.solver.table.fresh(), self.checker.catalog.is_mixed(infix));
        if matches!(infix, Infix::Bits(operator) if operator.is_shift()) {
            self.prefer(right, WHOLE, span);
            self.equate(left, result);
        } else if is_mixed || matches!(infix, Infix::Plain(operator) if operator.may_scale()) {
            self.defer(Rule::Operation(infix, Operands { left, right, result, span }));
            // No time is a divisor, so a quotient has the type of what is divided.
            self.solver
                .equalities
                .extend((infix == Infix::Plain(Operator::Divide) && !is_mixed).then_some((left, result)));
        } else {
            self.solver.equalities.extend([(left, right), (left, result)]);
        }
        result
    }
}
