//! The title, bindings and role of a node.

use super::expr::{Context, braced, member_path};
use crate::builtin::Builtin;
use crate::model::{Argument, Model, Node, NodeKind, OperationKind, Pattern, Tree, Update};
use bracetree_syntax::ast::{Infix, VariantShape};
use bracetree_syntax::print::inner_name;
use bracetree_syntax::types::Type;

impl Model {
    /// A node's name, or for sugar its text up to its children: `Walk`, `hp < 20`, `for x in list`.
    pub fn title(&self, tree: &Tree, node: &Node) -> String {
        let text = |expr| self.open_ended_text(tree, expr, Context::Typed, Infix::WEAKEST);
        let name = |variable: usize| inner_name(tree.variables[variable].written_name());
        match &node.kind {
            NodeKind::Declared(id) => self.declarations[*id].name.text.clone(),
            NodeKind::Builtin(builtin) => builtin.name().to_owned(),
            NodeKind::Call(callee) => self.trees[*callee].path.clone(),
            NodeKind::If => "if".to_owned(),
            NodeKind::While => "while".to_owned(),
            NodeKind::For(variable, list) => {
                format!("for {} in {}", name(*variable), text(list))
            }
            NodeKind::Match(scrutinee, _) => {
                format!("match {}", self.open_ended_text(tree, scrutinee, Context::Untyped, Infix::WEAKEST))
            }
            NodeKind::Select(_) => "select".to_owned(),
            NodeKind::Condition(condition) => text(condition),
            NodeKind::Assign(variable, value) => {
                format!("{} = {}", name(*variable), text(value))
            }
            NodeKind::Let(value, pattern) => format!(
                "let {} = {}",
                self.pattern_text(tree, pattern),
                self.open_ended_text(tree, value, Context::Untyped, Infix::COMPARISON)
            ),
            NodeKind::Update(update) => match &**update {
                Update::Unset(variable) => format!("{} = None", name(*variable)),
                Update::Optional(variable, value) => format!("{} = {}", name(*variable), text(value)),
                Update::Field(place, value) => format!("{} = {}", text(place), text(value)),
            },
            NodeKind::Do(_) => "do".to_owned(),
            NodeKind::Error => "?".to_owned(),
        }
    }

    /// A node's bindings, such as `to <- enemy`, in the order written.
    pub fn bindings_text(&self, tree: &Tree, node: &Node) -> Vec<String> {
        let template = node.callee().and_then(|callee| self.trees[callee].instance_of);
        let written = template.map_or(usize::MAX, |template| self.trees[template].parameters.len());
        node.arguments
            .iter()
            .filter(|argument| argument.port < written)
            .filter_map(|argument| self.binding_text(tree, node, argument))
            .collect()
    }

    fn binding_text(&self, tree: &Tree, node: &Node, Argument { port, value }: &Argument) -> Option<String> {
        let (name, direction) = self.port_of(node, *port)?;
        let is_typed = match node.kind {
            NodeKind::Declared(id) if self.declarations[id].ports[*port].ty == Type::DynDebug => false,
            NodeKind::Builtin(_) => value.value().is_some(),
            NodeKind::Declared(_)
            | NodeKind::Call(_)
            | NodeKind::If
            | NodeKind::While
            | NodeKind::For(..)
            | NodeKind::Match(..)
            | NodeKind::Select(_)
            | NodeKind::Let(..)
            | NodeKind::Update(_)
            | NodeKind::Condition(_)
            | NodeKind::Assign(..)
            | NodeKind::Do(_)
            | NodeKind::Error => true,
        };
        let value = self.text_in(tree, value, if is_typed { Context::Typed } else { Context::Untyped });
        Some(format!("{} {} {value}", inner_name(name), direction.arrow()))
    }

    /// What each child is to its parent, where order alone does not say: `then`, `Gear::Forward`.
    pub fn child_roles(&self, tree: &Tree, parent: &Node) -> Vec<String> {
        let roles: &[&str] = match &parent.kind {
            NodeKind::If => &["condition", "then", "else"],
            NodeKind::While => &["condition", "body"],
            NodeKind::Builtin(Builtin::Finally) => &["body", "cleanup"],
            NodeKind::Match(_, arms) => return arms.iter().map(|arm| self.pattern_text(tree, arm)).collect(),
            NodeKind::Select(arms) => {
                let roles = arms.iter().flat_map(|arm| [Some(arm.text()), arm.has_guard().then_some("then")]);
                return roles.flatten().map(str::to_owned).collect();
            }
            NodeKind::Declared(_)
            | NodeKind::Builtin(_)
            | NodeKind::Call(_)
            | NodeKind::For(..)
            | NodeKind::Let(..)
            | NodeKind::Update(_)
            | NodeKind::Condition(_)
            | NodeKind::Assign(..)
            | NodeKind::Do(_)
            | NodeKind::Error => &[],
        };
        roles.iter().map(|&role| role.to_owned()).collect()
    }

    fn pattern_text(&self, tree: &Tree, pattern: &Pattern) -> String {
        let parts = pattern.parts().iter().map(|part| self.pattern_text(tree, part));
        let end =
            |end: &Option<_>| end.as_ref().map_or_else(String::new, |end| self.expression_text(tree, end));
        match pattern {
            Pattern::Any => "_".to_owned(),
            Pattern::Value(value) => self.expression_text(tree, value),
            Pattern::Or(_) => parts.collect::<Vec<_>>().join(" | "),
            Pattern::Range(range) => format!(
                "{}{}{}",
                end(&range.low),
                if range.is_inclusive { "..=" } else { ".." },
                end(&range.high)
            ),
            Pattern::Bind(variable) => inner_name(tree.variables[*variable].written_name()),
            Pattern::Variant(id, _) => {
                let variant = &self.operations[*id];
                if variant.kind == OperationKind::Variant(VariantShape::Named) {
                    braced(variant, parts)
                } else if variant.kind == OperationKind::Variant(VariantShape::Unit) {
                    member_path(variant)
                } else {
                    format!("{}({})", member_path(variant), parts.collect::<Vec<_>>().join(", "))
                }
            }
            Pattern::Some(_) | Pattern::Set(_) => format!("Some({})", parts.collect::<String>()),
            Pattern::None | Pattern::Unset => "None".to_owned(),
        }
    }
}
