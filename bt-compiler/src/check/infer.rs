//! Finding each tree's variables and their types. Mistakes are left for `build` to report.

use super::Checker;
use super::literals::natural_type;
use super::unify::{Term, Unifier};
use crate::builtin::PortKind;
use crate::model::{Symbol, TreeId, Variable};
use bracetree_syntax::ast::{self, Direction, Expr, ExprKind, Literal, Name, NodeKind, Operator};
use bracetree_syntax::source::Span;
use bracetree_syntax::types::{IntType, Type};

#[derive(Default)]
struct Inference {
    unifier: Unifier,
    /// For each tree, the term of each variable.
    variables: Vec<Vec<Term>>,
    /// The first type wins, and a place that disagrees is blamed. Outputs are heard at once, then
    /// these, and then the `equalities` of expressions and calls.
    inputs: Vec<(Term, Term)>,
    equalities: Vec<(Term, Term)>,
    /// The sides and result of each `*` and `/`, which agree unless one side is a `Duration`.
    products: Vec<(Term, Term, Term, Span)>,
}

/// Calls `visit` on the expressions written in a node itself.
fn expressions<'a>(node: &'a ast::Node, mut visit: impl FnMut(&'a Expr)) {
    match &node.kind {
        NodeKind::Use(used) => used.bindings.iter().for_each(|binding| visit(&binding.value)),
        NodeKind::For(each) => visit(&each.list),
        NodeKind::Match(choice) => visit(&choice.scrutinee),
        NodeKind::Var(var) => var.value.iter().for_each(&mut visit),
        NodeKind::Assign(assign) => visit(&assign.value),
        NodeKind::Condition(condition) => visit(condition),
        _ => {}
    }
    ratings(node).for_each(visit);
}

fn ratings(node: &ast::Node) -> impl Iterator<Item = &Expr> {
    (node.attributes.iter())
        .filter(|attribute| matches!(attribute.name.text.as_str(), "weight" | "score"))
        .filter_map(|attribute| attribute.value.as_ref())
}

impl Checker<'_> {
    pub(super) fn infer(&mut self) {
        let mut inference = Inference::default();
        for tree in 0..self.trees.len() {
            self.collect_variables(tree);
            let variables = &self.model.trees[tree].variables;
            let terms =
                variables.iter().map(|variable| inference.unifier.firm(&variable.ty, variable.name.span));
            inference.variables.push(terms.collect());
        }
        if self.options.infer {
            self.declare_unknown_nodes();
        }
        for tree in 0..self.trees.len() {
            let syntax = self.trees[tree].syntax;
            for parameter in &syntax.parameters {
                if let Some(default) = &parameter.default {
                    self.equate(tree, &(&parameter.name).into(), default, &mut inference);
                }
            }
            for node in syntax.root.descendants() {
                self.constrain(tree, node, &mut inference);
            }
        }
        inference.settle();
        for (tree, terms) in inference.variables.iter().enumerate() {
            let model = &mut self.model.trees[tree];
            for (position, &term) in terms.iter().enumerate() {
                let (ty, typed_at) = inference.unifier.solve(term);
                if let Some(parameter) = model.parameters.get_mut(position) {
                    parameter.ty = ty.clone();
                }
                model.variables[position].ty = ty;
                self.trees[tree].typed_at.push(typed_at);
            }
        }
    }

    fn collect_variables(&mut self, tree: TreeId) {
        for parameter in self.model.trees[tree].parameters.clone() {
            self.refer(parameter.name.span, Symbol::Variable(tree, self.model.trees[tree].variables.len()));
            self.declare_variable(tree, &parameter.name, parameter.ty);
        }
        let root = &self.trees[tree].syntax.root;
        for node in root.descendants() {
            match &node.kind {
                NodeKind::Var(var) => {
                    let ty = var.ty.as_ref().map_or(Type::Unknown, |ty| self.stored_type(ty));
                    self.declare_variable(tree, &var.name, ty);
                }
                NodeKind::For(each) => self.declare_variable(tree, &each.variable, Type::Unknown),
                _ => {}
            }
        }
        for node in root.descendants() {
            if let NodeKind::Assign(assign) = &node.kind {
                self.mention(tree, &assign.name);
            }
            expressions(node, |expr| {
                expr.paths(&mut |path| path.single().into_iter().for_each(|name| self.mention(tree, name)))
            });
        }
    }

    fn mention(&mut self, tree: TreeId, name: &Name) {
        if !self.trees[tree].variables.contains_key(&name.text)
            && !self.names.constants.contains_key(&name.text)
        {
            self.declare_variable(tree, name, Type::Unknown);
        }
    }

    fn declare_variable(&mut self, tree: TreeId, name: &Name, ty: Type) {
        if let Some(&constant) = self.names.constants.get(&name.text) {
            self.duplicate("a constant", name, self.model.constants[constant].name.span);
        }
        let variables = &mut self.model.trees[tree].variables;
        match self.trees[tree].variables.get(&name.text) {
            Some(&known) if variables[known].ty == Type::Unknown => variables[known].ty = ty,
            Some(_) => {}
            None => {
                self.trees[tree].variables.insert(name.text.clone(), variables.len());
                variables.push(Variable { name: name.clone(), ty, initial: None });
            }
        }
    }

    fn equate(&self, tree: TreeId, first: &Expr, second: &Expr, inference: &mut Inference) {
        let pair = (self.term(tree, first, inference), self.term(tree, second, inference));
        inference.equalities.push(pair);
    }

    fn prefer(&self, tree: TreeId, expr: &Expr, ty: Type, inference: &mut Inference) {
        let pair = (self.term(tree, expr, inference), inference.unifier.hint(ty, expr.span));
        inference.equalities.push(pair);
    }

    fn constrain(&self, tree: TreeId, node: &ast::Node, inference: &mut Inference) {
        for rating in ratings(node) {
            self.prefer(tree, rating, Type::Int(IntType::I32), inference);
        }
        match &node.kind {
            NodeKind::Use(used) => self.constrain_use(tree, used, inference),
            NodeKind::Condition(condition) => self.prefer(tree, condition, Type::Bool, inference),
            NodeKind::Assign(assign) => {
                self.equate(tree, &(&assign.name).into(), &assign.new_value(), inference)
            }
            NodeKind::Var(var) => {
                var.value.iter().for_each(|value| self.equate(tree, &(&var.name).into(), value, inference))
            }
            NodeKind::Match(choice) => {
                let scrutinee = self.term(tree, &choice.scrutinee, inference);
                for pattern in choice.arms.iter().flat_map(|arm| arm.pattern.values()) {
                    let pattern = self.term(tree, pattern, inference);
                    inference.equalities.push((scrutinee, pattern));
                }
            }
            NodeKind::For(each) => {
                let element = self.term(tree, &(&each.variable).into(), inference);
                let pair = (self.term(tree, &each.list, inference), inference.unifier.list(element, None));
                inference.equalities.push(pair);
            }
            _ => {}
        }
    }

    fn constrain_use(&self, tree: TreeId, used: &ast::Use, inference: &mut Inference) {
        let symbol = self.node_symbol(tree, used);
        if let (Some(Symbol::Variable(..)), Some(name)) = (symbol, used.path.single()) {
            return self.prefer(tree, &name.into(), Type::Bool, inference);
        }
        let mut compared = None;
        for ast::Binding { port: name, value, .. } in &used.bindings {
            if matches!((symbol, &value.kind), (Some(Symbol::Declaration(_)), ExprKind::Literal(_))) {
                continue;
            }
            let term = self.term(tree, value, inference);
            let Some((symbol, port)) =
                symbol.and_then(|symbol| Some((symbol, self.port_index(symbol, &name.text)?)))
            else {
                continue;
            };
            let unifier = &mut inference.unifier;
            let wanted = match symbol {
                // A type that is firm stays as it is.
                Symbol::Declaration(_) if unifier.is_firm(term) => continue,
                Symbol::Declaration(id) => {
                    unifier.firm(&self.model.declarations[id].ports[port].ty, value.span)
                }
                Symbol::Tree(callee) => {
                    inference.equalities.push((inference.variables[callee][port], term));
                    continue;
                }
                Symbol::Builtin(builtin) => match builtin.info().ports[port] {
                    port if port.kind == PortKind::Time && port.name == name.text => {
                        unifier.firm(&Type::Duration, value.span)
                    }
                    port if matches!(port.kind, PortKind::Flag | PortKind::FlagOutput) => {
                        unifier.firm(&Type::Bool, value.span)
                    }
                    port if port.kind == PortKind::Comparable => *compared.get_or_insert(term),
                    _ => unifier.hint(Type::Int(IntType::I32), value.span),
                },
                _ => continue,
            };
            match self.signatures(symbol).nth(port).map(|port| port.direction) {
                Some(Direction::Out) => unifier.unify(term, wanted),
                _ => inference.inputs.push((term, wanted)),
            }
        }
    }

    fn term(&self, tree: TreeId, expr: &Expr, inference: &mut Inference) -> Term {
        let span = expr.span;
        match &expr.kind {
            ExprKind::Literal(
                literal @ (Literal::Integer(_, None)
                | Literal::Float(_, None)
                | Literal::String(_)
                | Literal::Bool(_)),
            ) => inference.unifier.hint(natural_type(literal), span),
            ExprKind::Literal(with_suffix) => inference.unifier.firm(&natural_type(with_suffix), span),
            ExprKind::Path(path) => match self.value_symbol(Some(tree), path) {
                Some(Symbol::Variable(_, variable)) => inference.variables[tree][variable],
                Some(Symbol::Constant(id)) => inference.unifier.firm(&self.model.constants[id].ty, span),
                Some(Symbol::Variant(id, _)) => {
                    inference.unifier.firm(&Type::Enum(self.model.enums[id].name.text.clone()), span)
                }
                _ => inference.unifier.fresh(),
            },
            ExprKind::Array(elements) => {
                let shared = inference.unifier.fresh();
                // A variable is refused there later, and following it could make a type contain itself.
                let is_variable = |element: &Expr| matches!(&element.ungrouped().kind, ExprKind::Path(path) if path.single().is_some());
                for element in elements.iter().filter(|element| !is_variable(element)) {
                    let element = self.term(tree, element, inference);
                    inference.equalities.push((shared, element));
                }
                inference.unifier.list(shared, Some((elements.len(), span)))
            }
            ExprKind::Group(inner) | ExprKind::Negate(inner) => self.term(tree, inner, inference),
            ExprKind::Not(inner) => {
                self.prefer(tree, inner, Type::Bool, inference);
                inference.unifier.hint(Type::Bool, span)
            }
            ExprKind::Binary(operator, left, right) => {
                let sides = (self.term(tree, left, inference), self.term(tree, right, inference));
                inference.operation(*operator, sides, span)
            }
            ExprKind::Error => inference.unifier.fresh(),
        }
    }
}

impl Inference {
    fn operation(&mut self, operator: Operator, (left, right): (Term, Term), span: Span) -> Term {
        let result =
            if operator.is_arithmetic() { self.unifier.fresh() } else { self.unifier.hint(Type::Bool, span) };
        match operator {
            Operator::Multiply | Operator::Divide => self.products.push((left, right, result, span)),
            Operator::And | Operator::Or => {
                for side in [left, right] {
                    self.equalities.push((side, self.unifier.hint(Type::Bool, span)));
                }
            }
            _ if operator.is_comparison() => self.equalities.push((left, right)),
            _ => self.equalities.extend([(left, right), (left, result)]),
        }
        result
    }

    fn settle(&mut self) {
        let unifier = &mut self.unifier;
        for &(first, second) in self.inputs.iter().chain(&self.equalities) {
            unifier.unify(first, second);
        }
        for &(left, right, result, span) in &self.products {
            let [left_type, right_type, result_type] =
                [left, right, result].map(|term| unifier.solve(term).0);
            // A side whose type comes from a later product is still unknown.
            let right_is_time =
                right_type == Type::Duration || result_type == Type::Duration && left_type.is_number();
            let (scaled, factor) = if right_is_time { (right, left) } else { (left, right) };
            let factor_type = if [left_type, right_type, result_type].contains(&Type::Duration) {
                unifier.firm(&Type::Int(IntType::U32), span)
            } else {
                scaled
            };
            unifier.unify(factor_type, factor);
            unifier.unify(scaled, result);
        }
    }
}
