//! Gathering which values must have one type, and what is known of each.

use super::builtin_ports::{builtin_type, has_exact_type};
use super::evidence::*;
use super::sets::{Sets, Slot};
use super::{Expr, Kind, Node, Program};
use crate::report::Report;
use bracetree_syntax::ast::Operator;
use bracetree_syntax::source::Span;
use bracetree_syntax::types::Type;
use std::collections::{BTreeSet, HashSet};

/// A place that means something else here if its set turns out to have a certain type.
enum Doubt {
    Equality,
    /// A Switch with a case that is a number.
    NumericCase,
    /// An operand of `..`.
    Joined,
    /// A comparison or a `+` of two variables.
    Pair([Slot; 2]),
}

#[derive(Default)]
pub struct Inference {
    pub sets: Sets<Evidence>,
    /// Pairs of sets that are joined at the end if one type suits both. If none does, a cast comes between them.
    pub wishes: Vec<(usize, usize)>,
    doubts: Vec<(Doubt, usize, Span)>,
    /// The variables that are assigned a text.
    texts: HashSet<Slot>,
}

impl Inference {
    pub fn mark(&mut self, set: usize, signs: Signs) -> usize {
        self.sets.value(set).signs |= signs;
        set
    }

    fn fresh(&mut self, signs: Signs) -> usize {
        self.sets.fresh(Evidence { firm: None, signs })
    }

    pub fn join(&mut self, first: usize, second: usize) -> usize {
        let other = self.sets.join(first, second);
        let joined = self.sets.value(first);
        joined.firm = joined.firm.take().or(other.firm);
        self.mark(first, other.signs)
    }

    /// Joins two sets unless that would leave them with no type that suits both.
    pub fn try_join(&mut self, first: usize, second: usize) -> bool {
        let (a, b) = (self.sets.value(first).clone(), self.sets.value(second).clone());
        let clash = a.firm.is_some() && b.firm.is_some() && a.firm != b.firm;
        let fits = !clash && Evidence { firm: a.firm.or(b.firm), signs: a.signs | b.signs }.is_consistent();
        if fits {
            self.join(first, second);
        }
        fits
    }

    /// The first step: a variable on a port that takes a number has that port's type, in subtrees too.
    pub fn fix_numbers(&mut self, program: &Program) {
        for (id, tree) in program.trees.iter().enumerate() {
            for (node, argument) in
                tree.root.descendants().flat_map(|node| node.arguments.iter().map(move |bound| (node, bound)))
            {
                let Some(variable) = argument.value.variable() else { continue };
                let set = self.sets.of(Slot::variable(id, variable));
                if let Kind::Call { tree: callee, .. } = node.kind {
                    let parameter = self.sets.of(Slot::variable(callee, &argument.port));
                    self.join(parameter, set);
                } else if let Kind::User(user) = node.kind {
                    let ty = &program.nodes.port(user, &argument.port).ty;
                    let firm = &mut self.sets.value(set).firm;
                    *firm = firm.take().or_else(|| ty.is_number().then(|| ty.clone()));
                } else if let Kind::Builtin(name) = node.kind
                    && has_exact_type(name, &argument.port)
                {
                    self.sets.value(set).firm.get_or_insert(builtin_type(name, &argument.port));
                }
            }
        }
    }

    /// A variable in a script, where one with a fixed type of number may be cast.
    fn variable(&mut self, tree: usize, name: &str) -> usize {
        let set = self.sets.of(Slot::variable(tree, name));
        if !self.sets.value(set).firm.as_ref().is_some_and(Type::is_number) {
            return set;
        }
        let cast = self.fresh(0);
        self.wishes.push((set, cast));
        cast
    }

    /// Grants the wishes, those for floats first, so that no fraction is lost to a guess.
    pub fn settle(&mut self) {
        let mut wishes = std::mem::take(&mut self.wishes);
        wishes.sort_by_cached_key(|&(set, _)| self.sets.value(set).firm != Some(Type::F64));
        for (set, other) in wishes {
            if self.try_join(set, other) {
                continue;
            }
            if self.sets.value(other).firm.is_none() && self.sets.value(other).has(STRING | LIKE_TEXT) {
                // No cast makes a number of a text, so it is the port that loses its type.
                self.sets.value(set).firm = None;
                self.join(set, other);
            }
        }
    }

    fn test(&mut self, tree: usize, condition: &Expr, span: Span) {
        let set = self.expression(tree, condition, span);
        self.mark(set, TESTED);
    }

    /// The set of what is bound to a port.
    pub fn bound(&mut self, tree: usize, value: &Expr, span: Span) -> usize {
        match value.variable() {
            Some(name) => self.sets.of(Slot::variable(tree, name)),
            None => self.expression(tree, value, span),
        }
    }

    fn sides(&mut self, tree: usize, left: &Expr, right: &Expr, span: Span) -> usize {
        let sides = (self.expression(tree, left, span), self.expression(tree, right, span));
        self.join(sides.0, sides.1)
    }

    fn expression(&mut self, tree: usize, expr: &Expr, span: Span) -> usize {
        match expr {
            Expr::Variable(name) => return self.variable(tree, name),
            Expr::Variant(of, _) => {
                return self.sets.fresh(Evidence { firm: Some(Type::Enum(of.clone())), signs: 0 });
            }
            Expr::Negate(inner) => {
                let set = self.expression(tree, inner, span);
                return self.mark(set, SCALED);
            }
            Expr::Not(inner) => self.test(tree, inner, span),
            Expr::Binary(Operator::And | Operator::Or, left, right) => {
                [left, right].into_iter().for_each(|side| self.test(tree, side, span));
            }
            Expr::Binary(operator, left, right) => {
                let set = self.sides(tree, left, right, span);
                if operator.is_comparison() || *operator == Operator::Add {
                    self.pair(tree, set, [left, right], span);
                }
                if operator.is_arithmetic() {
                    let fraction = if *operator == Operator::Divide { FRACTION } else { 0 };
                    return self
                        .mark(set, fraction | if *operator == Operator::Add { ADDED } else { SCALED });
                }
                if matches!(operator, Operator::Equal | Operator::NotEqual) && **right != Expr::Unset {
                    self.doubts.push((Doubt::Equality, set, span));
                }
            }
            Expr::Bits(_, left, right) => {
                let set = self.sides(tree, left, right, span);
                return self.mark(set, NUMBER | SCALED);
            }
            Expr::Join(left, right) => {
                for side in [left, right] {
                    let set = self.bound(tree, side, span);
                    self.mark(set, QUOTED);
                    self.doubts.push((Doubt::Joined, set, span));
                }
            }
            Expr::Text(_)
            | Expr::String(_)
            | Expr::Number(_)
            | Expr::Bool(_)
            | Expr::Written(_)
            | Expr::Unset => {}
        }
        self.fresh(signs(expr))
    }

    /// Two texts are compared and added as texts, however much they look like numbers.
    fn pair(&mut self, tree: usize, set: usize, sides: [&Expr; 2], span: Span) {
        if sides.iter().all(|side| matches!(side, Expr::Variable(_) | Expr::String(_))) {
            self.mark(set, PAIRED);
        }
        if let [Expr::Variable(left), Expr::Variable(right)] = sides {
            self.doubts.push((Doubt::Pair([left, right].map(|name| Slot::variable(tree, name))), set, span));
        }
    }

    fn equate(&mut self, set: usize, tree: usize, value: &Expr, span: Span) {
        let value = self.expression(tree, value, span);
        self.join(set, value);
    }

    /// Everything but the ports of users' nodes.
    pub fn constrain(&mut self, tree: usize, node: &Node) {
        match &node.kind {
            Kind::Condition(condition) => self.test(tree, condition, node.span),
            Kind::Assign(name, value) => {
                let set = self.variable(tree, name);
                self.equate(set, tree, value, node.span);
                if value.text().is_some() {
                    self.mark(set, SET_AS_TEXT);
                    self.texts.insert(Slot::variable(tree, name));
                }
            }
            Kind::Match(value, cases) => {
                let set = self.bound(tree, value, node.span);
                cases.iter().for_each(|case| self.equate(set, tree, case, node.span));
                if cases.iter().any(|case| case.text().and_then(numeral).is_some()) {
                    self.doubts.push((Doubt::NumericCase, set, node.span));
                }
            }
            Kind::For { variable, list, element } => {
                let set = self.sets.of(Slot::variable(tree, variable));
                let (list_type, signs) = (vec_of(element.clone()), signs_of_type(element));
                match list.variable() {
                    Some(name) => {
                        let list = self.sets.of(Slot::variable(tree, name));
                        self.sets.value(list).firm.get_or_insert(list_type);
                        self.sets.value(set).firm.get_or_insert(element.clone());
                    }
                    None => _ = self.mark(set, signs),
                }
            }
            &Kind::Call { tree: callee, .. } => {
                for argument in node.arguments.iter().filter(|argument| argument.value.variable().is_none()) {
                    let set = self.sets.of(Slot::variable(callee, &argument.port));
                    self.equate(set, tree, &argument.value, argument.span);
                }
            }
            Kind::Builtin(name) => {
                for argument in &node.arguments {
                    let set = self.expression(tree, &argument.value, argument.span);
                    self.mark(
                        set,
                        if builtin_type(name, &argument.port) == Type::Bool { BOOL } else { NUMBER },
                    );
                }
            }
            Kind::User(_) | Kind::If | Kind::Select(_) => {}
        }
    }

    /// Warns of the doubts that the types bear out, and gives the scripts that put a number in a string.
    pub fn review(&mut self, report: &mut Report) -> BTreeSet<Span> {
        let mut joins_numbers = BTreeSet::new();
        for (doubt, set, span) in std::mem::take(&mut self.doubts) {
            let evidence = self.sets.value(set);
            let (ty, is_open) = (evidence.best(), evidence.has(OPEN | ON_PORT));
            match doubt {
                Doubt::Equality if matches!(ty, Type::F32 | Type::F64) => {
                    report.warn(
                        span,
                        "floats are compared exactly here, where BehaviorTree.CPP allows a small error",
                    );
                }
                Doubt::NumericCase if ty == Type::String && is_open => {
                    report
                        .warn(span, "strings are compared as text here, where a Switch takes `1.0` for `1`");
                }
                Doubt::Pair(sides)
                    if ty.is_number() && sides.iter().all(|side| self.texts.contains(side)) =>
                {
                    report.warn(
                        span,
                        "these variables are numbers here, where BehaviorTree.CPP may take them as text",
                    );
                }
                Doubt::Joined if ty != Type::String => _ = joins_numbers.insert(span),
                Doubt::Equality | Doubt::NumericCase | Doubt::Pair(_) | Doubt::Joined => {}
            }
        }
        joins_numbers
    }
}
