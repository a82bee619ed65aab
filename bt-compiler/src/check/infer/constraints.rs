//! What each form of node, pattern and expression says about types.

use super::answers::{Answers, Question};
use super::solve::{Product, Rule, Solver};
use super::unify::Term;
use super::variables::ratings;
use crate::builtin::{BuiltinPort, PortKind};
use crate::check::Checker;
use crate::check::literals::{is_millisecond, natural_type};
use crate::check::scope::{Named, Owner, Scope, ValueName};
use crate::model::TreeId;
use bracetree_syntax::ast::{
    self, Direction, Expr, ExprKind, Literal, NodeKind, Operator, Pattern, PatternKind,
};
use bracetree_syntax::source::Span;
use bracetree_syntax::types::{IntType, Type};

const WHOLE: Type = Type::Int(IntType::I32);

pub(super) struct Constraints<'c, 'a> {
    checker: &'c Checker<'a>,
    pub solver: Solver,
    /// For each tree, the term of each variable.
    pub variables: Vec<Vec<Term>>,
    questions: Vec<(Question, [Term; 2])>,
    /// The tree being walked, and its place among the trees in order of name.
    scope: Scope,
    rank: usize,
}

impl<'c, 'a> Constraints<'c, 'a> {
    fn new(checker: &'c Checker<'a>) -> Self {
        let (solver, variables, questions) = Default::default();
        Constraints { checker, solver, variables, questions, scope: None, rank: 0 }
    }

    pub fn of_program(checker: &'c Checker<'a>) -> Self {
        let (mut this, trees) = (Self::new(checker), &checker.model.trees);
        for tree in trees {
            let terms = tree
                .variables
                .iter()
                .map(|variable| this.solver.table.firm(&variable.ty, variable.name.span));
            this.variables.push(terms.collect());
        }
        let mut by_name: Vec<_> = trees.iter().map(|tree| &tree.path).collect();
        by_name.sort_unstable();
        for (tree, facts) in checker.trees.iter().enumerate() {
            (this.scope, this.rank) = (Some(tree), by_name.partition_point(|path| **path < trees[tree].path));
            for parameter in &facts.syntax.parameters {
                parameter.default.iter().for_each(|default| this.assign(&parameter.name, default));
            }
            facts.syntax.root.descendants().for_each(|node| this.node(tree, node));
        }
        this
    }

    /// For a value outside any tree.
    pub fn of_value(checker: &'c Checker<'a>, value: &Expr, wanted: &Type) -> Self {
        let mut this = Self::new(checker);
        let pair = (this.term(value), this.solver.table.firm(wanted, value.span));
        this.solver.inputs.push(pair);
        this
    }

    pub fn solve(&mut self) -> Answers {
        self.solver.solve();
        Answers::new(std::mem::take(&mut self.questions), &mut self.solver.table)
    }

    fn equate(&mut self, first: Term, second: Term) {
        self.solver.equalities.push((first, second));
    }

    fn prefer(&mut self, term: Term, ty: Type, span: Span) {
        let preferred = self.solver.table.preferred(ty, span);
        self.equate(term, preferred);
    }

    fn expect(&mut self, expr: &Expr, ty: Type) {
        let term = self.term(expr);
        self.prefer(term, ty, expr.span);
    }

    fn assign(&mut self, variable: &ast::Name, value: &Expr) {
        let (variable, value) = (self.term(&variable.into()), self.term(value));
        self.equate(variable, value);
    }

    fn node(&mut self, tree: TreeId, node: &ast::Node) {
        ratings(node).for_each(|rating| self.expect(rating, WHOLE));
        match &node.kind {
            NodeKind::Use(used) => self.used(tree, used),
            NodeKind::Condition(condition) => self.expect(condition, Type::Bool),
            NodeKind::Assign(assign) => self.assign(&assign.name, &assign.new_value()),
            NodeKind::Var(var) => var.value.iter().for_each(|value| self.assign(&var.name, value)),
            NodeKind::Match(choice) => {
                let scrutinee = self.term(&choice.scrutinee);
                choice.arms.iter().for_each(|arm| self.pattern(&arm.pattern, scrutinee));
            }
            NodeKind::For(each) => {
                let (element, list) = (self.term(&(&each.variable).into()), self.term(&each.list));
                let wanted = self.solver.table.list(element, None);
                self.equate(list, wanted);
            }
            NodeKind::Not(_)
            | NodeKind::And(_)
            | NodeKind::Or(_)
            | NodeKind::Group(_)
            | NodeKind::If(_)
            | NodeKind::BareIf(_)
            | NodeKind::While(..)
            | NodeKind::Select(_)
            | NodeKind::Do(_)
            | NodeKind::Error => {}
        }
    }

    fn pattern(&mut self, pattern: &Pattern, matched: Term) {
        match &pattern.kind {
            PatternKind::Any => {}
            PatternKind::Value(value) => {
                let value = self.term(value);
                self.equate(matched, value);
            }
            PatternKind::Or(alternatives) => alternatives.iter().for_each(|one| self.pattern(one, matched)),
        }
    }

    fn used(&mut self, tree: TreeId, used: &ast::Use) {
        let checker = self.checker;
        let owner = match checker.node_named(tree, used) {
            Some(Named::Value(_)) => {
                return used.path.single().into_iter().for_each(|name| self.expect(&name.into(), Type::Bool));
            }
            Some(Named::Node(owner)) => Some(owner),
            None => None,
        };
        let mut compared = None;
        for binding @ ast::Binding { value, .. } in &used.bindings {
            if matches!((owner, &value.kind), (Some(Owner::Declaration(_)), ExprKind::Literal(_))) {
                continue;
            }
            let term = self.term(value);
            let Some((owner, port)) =
                owner.and_then(|owner| Some((owner, checker.port_index(owner, &binding.port.text)?)))
            else {
                continue;
            };
            let wanted = match owner {
                Owner::Declaration(_) if self.solver.table.firm_type(term).is_some() => continue,
                Owner::Declaration(id) => {
                    self.solver.table.firm(&checker.model.declarations[id].ports[port].ty, value.span)
                }
                Owner::Builtin(builtin) => self
                    .builtin_port(&builtin.info().ports[port], binding)
                    .unwrap_or_else(|| *compared.get_or_insert(term)),
                Owner::Tree(callee) => {
                    self.equate(self.variables[callee][port], term);
                    continue;
                }
            };
            if checker.signatures(owner).nth(port).is_some_and(|port| port.direction == Direction::Out) {
                self.solver.table.unify(term, wanted);
            } else {
                self.solver.inputs.push((term, wanted));
            }
        }
    }

    /// What a port takes, unless that is whatever its node's other ports have.
    fn builtin_port(&mut self, port: &BuiltinPort, binding: &ast::Binding) -> Option<Term> {
        let (table, span) = (&mut self.solver.table, binding.value.span);
        Some(match port.kind {
            PortKind::Time if port.name == binding.port.text => table.firm(&Type::Duration, span),
            PortKind::Flag | PortKind::FlagOutput => table.firm(&Type::Bool, span),
            PortKind::Time | PortKind::Rounds | PortKind::Ticks | PortKind::Threshold | PortKind::Number => {
                table.preferred(WHOLE, span)
            }
            PortKind::Comparable => return None,
        })
    }

    fn term(&mut self, expr: &Expr) -> Term {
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
                Some(ValueName::Variable(tree, variable)) => self.variables[tree][variable],
                Some(fixed @ (ValueName::Constant(_) | ValueName::Variant(..))) => {
                    table.firm(&self.checker.type_of_value(fixed), span)
                }
                None => table.fresh(),
            },
            ExprKind::Array(elements) => self.array(elements, span),
            ExprKind::Group(inner) | ExprKind::Negate(inner) => self.term(inner),
            ExprKind::Not(inner) => {
                self.expect(inner, Type::Bool);
                self.solver.table.preferred(Type::Bool, span)
            }
            ExprKind::Binary(operator, left, right) => self.operation(*operator, [left, right], span),
            ExprKind::Error => table.fresh(),
        }
    }

    fn array(&mut self, elements: &[Expr], span: Span) -> Term {
        let shared = self.solver.table.fresh();
        // A variable is refused there later, and following it could make a type contain itself.
        for element in elements.iter().filter(|element| element.ungrouped().name().is_none()) {
            let element = self.term(element);
            self.equate(shared, element);
        }
        let array = self.solver.table.list(shared, Some((elements.len(), span)));
        self.questions.push((Question::new(self.scope, span), [array; 2]));
        array
    }

    fn operation(&mut self, operator: Operator, sides: [&Expr; 2], span: Span) -> Term {
        let terms @ [left, right] = sides.map(|side| self.term(side));
        if operator.is_logical() {
            terms.into_iter().for_each(|side| self.prefer(side, Type::Bool, span));
            return self.solver.table.preferred(Type::Bool, span);
        }
        self.questions.push((Question::new(self.scope, span), terms));
        if operator.is_comparison() {
            self.equate(left, right);
            return self.solver.table.preferred(Type::Bool, span);
        }
        let result = self.solver.table.fresh();
        if operator == Operator::Multiply && is_millisecond(sides[0]) {
            let number = self.solver.table.literal(WHOLE, span);
            self.solver.equalities.extend([(right, number), (left, result)]);
            self.solver.rules.push((self.rank, Rule::Milliseconds(right, span)));
        } else if operator.may_scale() {
            self.solver.rules.push((self.rank, Rule::Product(Product { left, right, result, span })));
            // No time is a divisor, so a quotient has the type of what is divided.
            self.solver.equalities.extend((operator == Operator::Divide).then_some((left, result)));
        } else {
            self.solver.equalities.extend([(left, right), (left, result)]);
        }
        result
    }
}
