//! Making each tree's typed nodes from its syntax.

use super::shape::{self, Child, Children, blank, is_bare_var};
use super::{Checker, Purpose, attributes};
use crate::builtin::Builtin;
use crate::model::{Expr, Node, NodeKind, TreeId};
use bracetree_syntax::ast::{self, Arity, Literal};
use bracetree_syntax::diagnostic::Diagnostic;
use bracetree_syntax::source::Span;
use bracetree_syntax::types::Type;

/// The attribute by which a parent rates its children, if it does; empty if the parent is unknown.
type Rating = Option<&'static str>;

impl<'a> Checker<'a> {
    pub(super) fn build(&mut self) {
        for tree in 0..self.trees.len() {
            self.parameter_defaults(tree);
        }
        for tree in 0..self.trees.len() {
            let mut pending = vec![(Child::Node(&self.trees[tree].syntax.root), None, None)];
            while let Some((child, parent, rating)) = pending.pop() {
                let (node, children) = match child {
                    Child::Node(syntax) => self.node(tree, syntax, rating),
                    Child::Block(block) => (blank(block.span), self.block(tree, block)),
                    Child::Faulty(syntax) => {
                        (Node { kind: NodeKind::Error, ..blank(syntax.span) }, Vec::new())
                    }
                };
                // A missing brace moves children from one node to another.
                let rating = if self.trees[tree].syntax.damaged || matches!(node.kind, NodeKind::Error) {
                    Some("")
                } else {
                    node.builtin().and_then(|builtin| builtin.info().rates).map(|rating| rating.attribute())
                };
                let index = self.attach(tree, parent, node, children.len());
                pending.extend(children.into_iter().rev().map(|child| (child, Some(index), rating)));
            }
        }
    }

    fn parameter_defaults(&mut self, tree: TreeId) {
        for written in &self.trees[tree].syntax.parameters {
            let Some(default) = &written.default else { continue };
            let position = self.trees[tree].variables[&written.name.text];
            let ty = self.model.trees[tree].parameters[position].ty.clone();
            let value = Some(self.default_value(default, &ty, &written.name));
            self.model.trees[tree].variables[position].initial.clone_from(&value);
            self.model.trees[tree].parameters[position].default = value;
        }
    }

    fn block(&mut self, tree: TreeId, block: &'a ast::Block) -> Vec<Child<'a>> {
        let mut children = Vec::with_capacity(block.nodes.len());
        let mut nodes = block.nodes.iter().peekable();
        while let Some(node) = nodes.next() {
            if is_bare_var(node) {
                self.node(tree, node, None);
            } else if nodes
                .next_if(|next| {
                    self.refuse_loose_ports(tree, node, next) || self.refuse_loose_argument(tree, node, next)
                })
                .is_some()
            {
                children.push(Child::Faulty(node));
            } else {
                children.push(Child::Node(node));
            }
        }
        children
    }

    fn node(&mut self, tree: TreeId, syntax: &'a ast::Node, rating: Rating) -> (Node, Vec<Child<'a>>) {
        let mut node = blank(syntax.span);
        for layer in syntax.layers() {
            self.node_attributes(tree, &mut node, &layer.attributes, rating);
        }
        let syntax = syntax.ungrouped();
        node.head = if let ast::NodeKind::Use(used) = &syntax.kind {
            used.path.span
        } else {
            syntax.first_token(self.sources[syntax.span.file].text())
        };
        if rating == Some("score") && node.rating.is_none() {
            let error = Diagnostic::error(node.head, "a child of Utility needs a score");
            self.report.push(error.help("write `#[score = expression]` before it"));
        }
        if matches!(&syntax.kind, ast::NodeKind::Use(used) if self.refuse_ports_in_braces(tree, used)) {
            return (Node { kind: NodeKind::Error, ..node }, Vec::new());
        }
        let children = match shape::children(syntax) {
            Children::InBraces(block) => self.block(tree, block),
            Children::Listed(children) => children,
        };
        let kind = match &syntax.kind {
            ast::NodeKind::Use(used) if self.is_slot(tree, used) => {
                self.trees[tree].slots.push(node.head);
                NodeKind::Builtin(Builtin::Sequence)
            }
            ast::NodeKind::Use(used) => {
                self.used(tree, used, children.len(), &mut node);
                return (node, children);
            }
            ast::NodeKind::Not(_) => NodeKind::Builtin(Builtin::Inverter),
            ast::NodeKind::And(_) => NodeKind::Builtin(Builtin::Sequence),
            ast::NodeKind::Or(_) => NodeKind::Builtin(Builtin::Fallback),
            ast::NodeKind::If(branch) => {
                self.lint_assigning_condition(tree, &branch.condition);
                NodeKind::If
            }
            ast::NodeKind::BareIf(_) => {
                self.check_arity(tree, "if", Arity { min: 1, max: Some(3) }, children.len(), node.head);
                NodeKind::If
            }
            ast::NodeKind::While(condition, _) => {
                self.lint_assigning_condition(tree, condition);
                NodeKind::While
            }
            ast::NodeKind::For(each) => self.for_loop(tree, each),
            ast::NodeKind::Match(choice) => self.choice(tree, choice),
            ast::NodeKind::Select(select) => {
                NodeKind::Select(select.arms.iter().map(|arm| arm.kind).collect())
            }
            ast::NodeKind::Var(var) => self.var(tree, var),
            ast::NodeKind::Assign(assign) => self.assign(tree, assign),
            ast::NodeKind::Condition(condition) => {
                if let ast::ExprKind::Let(pattern, value) = &condition.kind {
                    self.let_condition(tree, pattern, value)
                } else {
                    NodeKind::Condition(self.typed(Some(tree), condition, &Type::Bool).into())
                }
            }
            ast::NodeKind::Do(inline) => self.inline_rust(tree, inline, node.head),
            ast::NodeKind::Group(_) | ast::NodeKind::Error => NodeKind::Error,
        };
        (Node { kind, ..node }, children)
    }

    fn node_attributes(&mut self, tree: TreeId, node: &mut Node, written: &[ast::Attribute], rating: Rating) {
        if written.is_empty() {
            return;
        }
        let names = match rating {
            // The parent is unknown, so nothing can be said of what it reads.
            Some("") => vec!["name", "weight", "score"],
            _ => ["name"].into_iter().chain(rating).collect(),
        };
        for attribute in attributes::allowed(written, &names, &mut self.report) {
            let name = attribute.name.text.as_str();
            let repeated = match (name, attribute.value.as_ref()) {
                ("name", Some(ast::Expr { kind: ast::ExprKind::Literal(Literal::String(label)), .. })) => {
                    node.label.replace(label.clone()).is_some()
                }
                ("weight" | "score", Some(value)) => {
                    node.rating.replace(self.rating(tree, name, value).into()).is_some()
                }
                _ => {
                    let example = if name == "name" { "\"text\"" } else { "expression" };
                    self.report.error(attribute.span, format!("write this as `#[{name} = {example}]`"));
                    node.rating =
                        node.rating.take().or((name != "name").then(|| Expr::error(attribute.span).into()));
                    false
                }
            };
            if repeated {
                self.report.error(attribute.name.span, format!("this node already has a `{name}`"));
            }
        }
    }

    fn inline_rust(&mut self, tree: TreeId, inline: &ast::Do, keyword: Span) -> NodeKind {
        // The interpreter refuses a set's leaf only if a loaded tree reaches it.
        let is_loaded = self.options.purpose == Purpose::Interpreter && self.model.is_own(keyword);
        if self.trees[tree].in_rust && !is_loaded {
            return NodeKind::Do(inline.clone());
        }
        let error = Diagnostic::error(
            keyword,
            "a `do` leaf is Rust, so it works only when written inside `behavior_tree!` and compiled",
        );
        self.report.push(error.help("declare a node, and put the code in its method"));
        NodeKind::Error
    }
}
