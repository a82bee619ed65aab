//! Finding each tree's variables.

use crate::builtin::Rating;
use crate::check::Checker;
use crate::check::link::Kind;
use crate::model::{Symbol, TreeId, Variable};
use bracetree_syntax::ast::{self, Expr, Name};
use bracetree_syntax::types::Type;

/// The values of a node's `#[weight]` and `#[score]`.
pub(super) fn ratings(node: &ast::Node) -> impl Iterator<Item = &Expr> {
    (node.attributes.iter())
        .filter(|attribute| Rating::ALL.iter().any(|rating| rating.attribute() == attribute.name.text))
        .filter_map(|attribute| attribute.value.as_ref())
}

impl Checker<'_> {
    pub(super) fn collect_variables(&mut self, tree: TreeId) {
        for parameter in self.model.trees[tree].parameters.clone() {
            self.refer(parameter.name.span, Symbol::Variable(tree, self.model.trees[tree].variables.len()));
            self.declare_variable(tree, &parameter.name, parameter.ty);
        }
        let root = &self.trees[tree].syntax.root;
        for (name, written) in root.descendants().filter_map(ast::Node::declared) {
            let ty = written.map_or(Type::Unknown, |ty| self.stored_type(ty));
            self.declare_variable(tree, name, ty);
        }
        for node in root.descendants() {
            if let ast::NodeKind::Assign(assign) = &node.kind {
                self.mention(tree, &assign.name);
            }
            let mut mention_all = |expr: &Expr| {
                expr.paths(&mut |path| path.single().into_iter().for_each(|name| self.mention(tree, name)))
            };
            node.expressions(&mut mention_all);
            ratings(node).for_each(mention_all);
        }
    }

    fn mention(&mut self, tree: TreeId, name: &Name) {
        if !self.trees[tree].variables.contains_key(&name.text)
            && self.constant_named(&name.text, name.span).is_none()
            && self.link.ambiguity(Kind::Constant, &name.text, name.span).is_none()
        {
            self.declare_variable(tree, name, Type::Unknown);
        }
    }

    fn declare_variable(&mut self, tree: TreeId, name: &Name, ty: Type) {
        if let Some(constant) = self.constant_named(&name.text, name.span) {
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
}
