//! Making each tree's typed nodes from its syntax.

use super::roots::Roots;
use super::shape::{self, Child, Children, blank, is_bare_var};
use super::{Checker, Keeps, Purpose, attributes};
use crate::builtin::Builtin;
use crate::model::{Expr, Node, NodeKind, TreeId};
use bracetree_syntax::ast::{self, Arity, Literal};
use bracetree_syntax::diagnostic::Diagnostic;
use bracetree_syntax::source::Span;
use bracetree_syntax::types::Type;
use std::collections::HashMap;

/// The attribute by which a parent rates its children, if it does; empty if the parent is unknown.
type Rating = Option<&'static str>;

/// The places of a block's children among its nodes, each with whether its mistake has been reported.
type Chosen = Vec<(usize, bool)>;

fn chosen_of(block: &mut ast::Block, chosen: Chosen) -> Vec<Child<'_>> {
    let mut nodes = block.nodes.iter_mut().enumerate();
    let child = |(place, is_faulty)| {
        let (_, node) = nodes.find(|&(at, _)| at == place)?;
        Some(if is_faulty { Child::Faulty(node) } else { Child::Node(node) })
    };
    chosen.into_iter().filter_map(child).collect()
}

/// Frees what a node has beside its children.
fn let_go(syntax: &mut ast::Node) {
    syntax.attributes = Default::default();
    match &mut syntax.kind {
        ast::NodeKind::Use(used) if used.block.is_some() => used.bindings = Default::default(),
        ast::NodeKind::Group(inner) => let_go(inner),
        ast::NodeKind::Use(_)
        | ast::NodeKind::Var(_)
        | ast::NodeKind::Assign(_)
        | ast::NodeKind::Condition(_) => syntax.kind = ast::NodeKind::Error,
        ast::NodeKind::Not(_)
        | ast::NodeKind::And(_)
        | ast::NodeKind::Or(_)
        | ast::NodeKind::If(_)
        | ast::NodeKind::BareIf(_)
        | ast::NodeKind::While(..)
        | ast::NodeKind::For(_)
        | ast::NodeKind::Match(_)
        | ast::NodeKind::Select(_)
        | ast::NodeKind::Do(_)
        | ast::NodeKind::Error => {}
    }
}

impl Checker<'_> {
    pub(super) fn build(&mut self, roots: &mut Roots) {
        for tree in 0..self.trees.len() {
            self.parameter_defaults(tree);
        }
        // One text is a tree of each namespace that its file is included in.
        let last: HashMap<_, _> = self.trees.iter().map(|facts| facts.syntax.name.span).zip(0..).collect();
        for tree in 0..self.trees.len() {
            let syntax = self.trees[tree].syntax;
            let lets_go = self.keeps == Keeps::Model && last[&syntax.name.span] == tree;
            self.build_tree(tree, roots.of_mut(syntax), lets_go);
        }
    }

    fn build_tree(&mut self, tree: TreeId, root: &mut ast::Node, lets_go: bool) {
        let mut pending = vec![(vec![Child::Node(root)].into_iter(), None, None)];
        while let Some(&mut (ref mut siblings, parent, rating)) = pending.last_mut() {
            let Some(child) = siblings.next() else {
                pending.pop();
                continue;
            };
            let (node, children) = match child {
                Child::Node(syntax) => {
                    let (node, chosen) = self.node(tree, syntax, rating);
                    if lets_go {
                        let_go(syntax);
                    }
                    match shape::children(syntax) {
                        Children::InBraces(block) => (node, chosen_of(block, chosen)),
                        Children::Listed(children) => (node, children),
                    }
                }
                Child::Block(block) => {
                    let chosen = self.block(tree, block);
                    (blank(block.span), chosen_of(block, chosen))
                }
                Child::Faulty(syntax) => (Node { kind: NodeKind::Error, ..blank(syntax.span) }, Vec::new()),
            };
            // A missing brace moves children from one node to another.
            let rating = if self.trees[tree].syntax.damaged || matches!(node.kind, NodeKind::Error) {
                Some("")
            } else {
                node.builtin().and_then(|builtin| builtin.info().rates).map(|rating| rating.attribute())
            };
            let index = self.attach(tree, parent, node, children.len());
            pending.push((children.into_iter(), Some(index), rating));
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

    fn block(&mut self, tree: TreeId, block: &ast::Block) -> Chosen {
        let mut children = Vec::with_capacity(block.nodes.len());
        let mut nodes = block.nodes.iter().enumerate().peekable();
        while let Some((place, node)) = nodes.next() {
            if is_bare_var(node) {
                self.node(tree, node, None);
            } else if nodes
                .next_if(|(_, next)| {
                    self.refuse_loose_ports(tree, node, next) || self.refuse_loose_argument(tree, node, next)
                })
                .is_some()
            {
                children.push((place, true));
            } else {
                children.push((place, false));
            }
        }
        children
    }

    /// Also gives the children in its own braces.
    fn node(&mut self, tree: TreeId, syntax: &ast::Node, rating: Rating) -> (Node, Chosen) {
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
        let children = syntax.braces().map(|block| self.block(tree, block)).unwrap_or_default();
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
            return NodeKind::Do(Box::new(inline.clone()));
        }
        let error = Diagnostic::error(
            keyword,
            "a `do` leaf is Rust, so it works only when written inside `behavior_tree!` and compiled",
        );
        self.report.push(error.help("declare a node, and put the code in its method"));
        NodeKind::Error
    }
}
