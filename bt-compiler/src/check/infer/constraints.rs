//! What each form of node and pattern says about types.

use super::answers::{Answers, Question};
use super::solver::{Rule, Solver};
use super::unify::Term;
use super::variables::ratings;
use crate::builtin::{BuiltinPort, PortKind};
use crate::check::Checker;
use crate::check::builtins::POSITION;
use crate::check::roots::Roots;
use crate::check::scope::{Named, Owner, Scope};
use crate::model::{DeclarationId, TreeId};
use bracetree_syntax::ast::{self, Direction, Expr, ExprKind, NodeKind, Pattern, PatternKind};
use bracetree_syntax::source::Span;
use bracetree_syntax::types::{IntType, Type};
use std::collections::HashSet;

pub(super) const WHOLE: Type = Type::Int(IntType::I32);

pub(super) struct Constraints<'c, 'a> {
    pub checker: &'c Checker<'a>,
    pub solver: Solver<'c, 'a>,
    /// For each tree, the term of each variable.
    pub variables: Vec<Vec<Term>>,
    pub questions: Vec<(Question, [Term; 2])>,
    /// Each term that has been bound to a declared port. To bind it there again says nothing new.
    bound: HashSet<(Term, DeclarationId, usize)>,
    /// The tree being walked, and its place among the trees in order of name.
    pub scope: Scope,
    rank: usize,
}

impl<'c, 'a> Constraints<'c, 'a> {
    fn new(checker: &'c Checker<'a>) -> Self {
        let (solver, (variables, questions, bound)) = (Solver::new(checker), Default::default());
        Constraints { checker, solver, variables, questions, bound, scope: None, rank: 0 }
    }

    pub fn of_program(checker: &'c Checker<'a>, roots: &Roots) -> Self {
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
                parameter.default.iter().for_each(|default| this.assign(&(&parameter.name).into(), default));
            }
            roots.of(facts.syntax).descendants().for_each(|node| this.node(tree, node));
        }
        this
    }

    /// For a value outside any tree's nodes. The variables that it names have their types by then.
    pub fn of_value(checker: &'c Checker<'a>, scope: Scope, value: &Expr, wanted: &Type) -> Self {
        let mut this = Self { scope, ..Self::new(checker) };
        let pair = (this.term(value), this.solver.table.firm(wanted, value.span));
        this.solver.inputs.push(pair);
        this
    }

    pub fn solve(&mut self) -> Answers {
        self.solver.solve();
        Answers::new(std::mem::take(&mut self.questions), &mut self.solver.table)
    }

    pub fn defer(&mut self, rule: Rule) {
        self.solver.rules.push((self.rank, rule));
    }

    pub fn equate(&mut self, first: Term, second: Term) {
        self.solver.equalities.push((first, second));
    }

    pub fn prefer(&mut self, term: Term, ty: Type, span: Span) {
        let preferred = self.solver.table.preferred(ty, span);
        self.equate(term, preferred);
    }

    fn expect(&mut self, expr: &Expr, ty: Type) {
        let term = self.term(expr);
        self.prefer(term, ty, expr.span);
    }

    fn assign(&mut self, target: &Expr, value: &Expr) {
        let may_unset = target.name().is_some() && !self.checker.model.options.is_empty();
        let (variable, value) = (self.term(target), self.term(value));
        if may_unset {
            self.defer(Rule::Assignment { variable, value })
        } else {
            self.equate(variable, value)
        }
    }

    fn node(&mut self, tree: TreeId, node: &ast::Node) {
        ratings(node).for_each(|rating| self.expect(rating, WHOLE));
        match &node.kind {
            NodeKind::Use(used) => self.used(tree, used),
            NodeKind::Condition(condition) => self.expect(condition, Type::Bool),
            NodeKind::Assign(assign) => self.assign(&assign.target(), &assign.new_value()),
            NodeKind::Var(var) => var.value.iter().for_each(|value| self.assign(&(&var.name).into(), value)),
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

    pub fn pattern(&mut self, pattern: &Pattern, matched: Term) {
        match &pattern.kind {
            PatternKind::Any => {}
            PatternKind::Value(_) | PatternKind::Range(_) => {
                for value in pattern.values() {
                    let value = self.term(value);
                    self.equate(matched, value);
                }
            }
            PatternKind::Variant(variant) => {
                let fields: Vec<_> = variant.fields.iter().map(|_| self.solver.table.fresh()).collect();
                variant.fields.iter().zip(&fields).for_each(|(field, &term)| self.pattern(field, term));
                let built = self.constructed(&variant.path, variant.names.as_deref(), &fields, pattern.span);
                self.equate(matched, built);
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
                Owner::Declaration(id) if !self.bound.insert((term, id, port)) => continue,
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
            PortKind::Rate => table.firm(&Type::F64, span),
            PortKind::Position => table.firm(&POSITION, span),
            PortKind::Comparable => return None,
        })
    }
}
