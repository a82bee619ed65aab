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

fn writes_none(node: &ast::Node) -> bool {
    let is_none = |name: &Name| name.text == "None";
    let is_written = |binding: &ast::Binding| {
        !matches!(binding.arrow, Some((ast::Direction::In, _)))
            && binding.value.ungrouped().name().is_some_and(is_none)
    };
    matches!(&node.kind, ast::NodeKind::Use(used) if used.bindings.iter().any(is_written))
        || matches!(&node.kind, ast::NodeKind::Assign(assign) if is_none(&assign.name))
}

impl Checker<'_> {
    pub(super) fn collect_variables(&mut self, tree: TreeId, root: &ast::Node) {
        for parameter in self.model.trees[tree].parameters.clone() {
            self.refer(parameter.name.span, Symbol::Variable(tree, self.model.trees[tree].variables.len()));
            self.declare_variable(tree, &parameter.name, parameter.ty);
        }
        let nodes: Vec<_> = root.descendants().collect();
        for (name, written) in nodes.iter().filter_map(|node| node.declared()) {
            let ty = written.map_or(Type::Unknown, |ty| self.stored_type(ty));
            self.declare_variable(tree, name, ty);
        }
        nodes.iter().for_each(|node| self.declare_bound_names(tree, node));
        // `None` is a variable only in a tree that declares or writes it.
        let writes_none = nodes.iter().any(|node| writes_none(node));
        for node in nodes {
            if let ast::NodeKind::Assign(assign) = &node.kind
                && (assign.fields.is_empty() || assign.name.text != "self")
            {
                self.mention(tree, &assign.name);
            }
            let mut mention_all = |expr: &Expr| self.mention_all(tree, expr, writes_none);
            node.expressions(&mut mention_all);
            ratings(node).for_each(mention_all);
        }
        self.rename_bound_names(tree);
    }

    fn mention_all(&mut self, tree: TreeId, expr: &Expr, with_none: bool) {
        if let Some(name) = expr.name().filter(|name| with_none || name.text != "None") {
            self.mention(tree, name);
        }
        let is_query = matches!(&expr.kind, ast::ExprKind::Access(access) if access.receiver.name().is_some_and(|name| name.text == "self"));
        expr.operands()
            .skip(usize::from(is_query))
            .for_each(|operand| self.mention_all(tree, operand, with_none));
    }

    fn mention(&mut self, tree: TreeId, name: &Name) {
        if self.variable_named(tree, &name.text, name.span).is_none()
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
                variables.push(Variable { name: name.clone(), ty, initial: None, shown: None, scope: None });
            }
        }
    }
}
