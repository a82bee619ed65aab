//! Making each tree's typed nodes from its syntax.

use super::shape::{self, Child, Children, blank, is_bare_var};
use super::{Checker, Purpose, attributes, expr};
use crate::builtin::Builtin;
use crate::model::{Node, NodeKind, Symbol, TreeId, VariableId};
use bracetree_syntax::ast::{self, Arity, Direction, Literal};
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
            } else if nodes.next_if(|next| self.refuse_loose_ports(tree, node, next)).is_some() {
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
        node.head = match &syntax.kind {
            ast::NodeKind::Use(used) => used.path.span,
            _ => syntax.first_token(self.sources[syntax.span.file].text()),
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
            ast::NodeKind::Assign(assign) => self.assignment(tree, &assign.name, &assign.new_value()),
            ast::NodeKind::Condition(condition) => {
                NodeKind::Condition(self.typed(Some(tree), condition, &Type::Bool).into())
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
                        node.rating.take().or((name != "name").then(|| expr::error(attribute.span).into()));
                    false
                }
            };
            if repeated {
                self.report.error(attribute.name.span, format!("this node already has a `{name}`"));
            }
        }
    }

    fn used(&mut self, tree: TreeId, used: &ast::Use, children: usize, node: &mut Node) {
        const LEAF: Arity = Arity { min: 0, max: Some(0) };
        let symbol = self.node_symbol(tree, used);
        let (kind, arity) = match symbol {
            Some(Symbol::Declaration(id)) => {
                let declaration = &self.model.declarations[id];
                (
                    NodeKind::Declared(id),
                    Some(declaration.children.unwrap_or(LEAF)).filter(|_| !declaration.damaged),
                )
            }
            Some(Symbol::Builtin(builtin)) => (NodeKind::Builtin(builtin), Some(builtin.info().children)),
            Some(Symbol::Tree(callee)) => (NodeKind::Call(callee), Some(LEAF)),
            Some(_) => {
                let value = ast::Expr { kind: ast::ExprKind::Path(used.path.clone()), span: used.path.span };
                node.kind = NodeKind::Condition(self.typed(Some(tree), &value, &Type::Bool).into());
                return;
            }
            None => {
                self.unknown_node(tree, used);
                (NodeKind::Error, None)
            }
        };
        node.kind = kind;
        let Some(symbol) = symbol else {
            return used.bindings.iter().for_each(|binding| self.lose_binding(tree, binding));
        };
        self.refer(used.path.last().span, symbol);
        if let Some(error) = self.children_in_parentheses(tree, symbol, used) {
            self.report.push(error);
            node.kind = NodeKind::Error;
            return;
        }
        if let Some(arity) = arity.filter(|_| !matches!(symbol, Symbol::Builtin(Builtin::Switch))) {
            self.check_arity(tree, &used.path.key(), arity, children, node.head);
        }
        // A child that did not parse may have been meant as a port.
        let excused = used
            .block
            .iter()
            .flat_map(|block| &block.nodes)
            .any(|child| matches!(child.kind, ast::NodeKind::Error));
        node.arguments = self.arguments(tree, symbol, used, excused);
        if let Symbol::Builtin(builtin) = symbol {
            self.finish_builtin(tree, builtin, used, children, node);
        }
    }

    pub(super) fn check_arity(&mut self, tree: TreeId, name: &str, arity: Arity, count: usize, span: Span) {
        // A missing brace moves children from one node to another.
        if arity.allows(count) || self.trees[tree].syntax.damaged {
            return;
        }
        let children = |count| if count == 1 { "1 child".to_owned() } else { format!("{count} children") };
        let takes = match arity.max {
            Some(0) => "no children".to_owned(),
            Some(max) if max == arity.min => children(max),
            Some(max) => format!("{} to {}", arity.min, children(max)),
            None => format!("at least {}", children(arity.min)),
        };
        let mut error = Diagnostic::error(span, format!("`{name}` takes {takes}, but has {count}"));
        if arity.max == Some(1) && count > 1 {
            error = error.help("put them in a `Sequence { ... }`");
        } else if count == 0
            && Builtin::named(name).is_some_and(Builtin::needs_clock)
            && self.user_node(tree, name).is_none()
        {
            error = error.help(format!(
                "give the built-in its child in braces, or hide it by declaring your own `node {name}`"
            ));
        } else if count == 0 {
            error = error.help(format!("children follow in braces: `{name} {{ ... }}`"));
        } else if arity.max == Some(0) && self.names.declarations.contains_key(name) {
            error =
                error.help(format!("to make it a control node, declare `node {name} {{ children: 1.. }}`"));
        }
        self.report.push(error);
    }

    /// The variable that `name` writes, unless it may not be written.
    pub(super) fn writable(&mut self, tree: TreeId, name: &ast::Name) -> Option<VariableId> {
        let Some(&variable) = self.trees[tree].variables.get(&name.text) else {
            self.report.error(name.span, format!("cannot write to the constant `{}`", name.text));
            return None;
        };
        self.refer(name.span, Symbol::Variable(tree, variable));
        if let Some(parameter) = self.model.trees[tree].parameters.get(variable)
            && parameter.direction == Direction::In
            // One whose direction was left out starts at its name.
            && self.trees[tree].syntax.parameters.iter().all(|written| written.span.start != parameter.name.span.start)
        {
            let error =
                Diagnostic::error(name.span, format!("cannot write to `{}`, an `in` parameter", name.text));
            self.report.push(
                error
                    .related(parameter.name.span, "it is declared here")
                    .help(format!("declare it as `inout {}`", name.text)),
            );
        }
        Some(variable)
    }

    fn assignment(&mut self, tree: TreeId, name: &ast::Name, value: &ast::Expr) -> NodeKind {
        let Some(variable) = self.writable(tree, name) else { return NodeKind::Error };
        let ty = self.model.trees[tree].variables[variable].ty.clone();
        let reported = self.report.count();
        let value = self.typed(Some(tree), value, &ty);
        let typed_elsewhere = |span: &Span| *span != name.span && !value.span.contains(*span);
        if let Some(span) = self.trees[tree].typed_at[variable].filter(typed_elsewhere) {
            self.report.explain(reported, value.span, span, || format!("`{}` gets its type here", name.text));
        }
        NodeKind::Assign(variable, value.into())
    }

    fn var(&mut self, tree: TreeId, var: &ast::Var) -> NodeKind {
        let variable = self.trees[tree].variables[&var.name.text];
        if let Some(parameter) = self.model.trees[tree].parameters.get(variable) {
            self.duplicate("a parameter", &var.name, parameter.name.span);
            return NodeKind::Error;
        }
        let ty = var.ty.as_ref().map_or(Type::Unknown, |ty| self.stored_type(ty));
        self.typed(Some(tree), &(&var.name).into(), &ty);
        let Some(value) = &var.value else { return NodeKind::Builtin(Builtin::Sequence) };
        let kind = self.assignment(tree, &var.name, value);
        if let NodeKind::Assign(_, value) = &kind
            && (value.is_fixed() || matches!(value.kind, crate::model::ExprKind::Error))
        {
            self.model.trees[tree].variables[variable].initial.get_or_insert_with(|| (**value).clone());
        }
        kind
    }

    fn for_loop(&mut self, tree: TreeId, each: &ast::For) -> NodeKind {
        let Some(variable) = self.writable(tree, &each.variable) else { return NodeKind::Error };
        let wanted = match (&each.list.ungrouped().kind, &self.model.trees[tree].variables[variable].ty) {
            (ast::ExprKind::Array(elements), ty) if ty.is_known() => {
                Type::Array(Box::new(ty.clone()), elements.len())
            }
            _ => Type::Unknown,
        };
        let list = self.typed(Some(tree), &each.list, &wanted);
        match list.ty.element() {
            Some(element) => drop(self.typed(Some(tree), &(&each.variable).into(), element)),
            None if list.ty == Type::Unknown => {}
            None => self
                .report
                .error(list.span, format!("`for` takes a `Vec` or an array, but this is `{}`", list.ty)),
        }
        NodeKind::For(variable, list.into())
    }

    fn inline_rust(&mut self, tree: TreeId, inline: &ast::Do, keyword: Span) -> NodeKind {
        if self.trees[tree].in_rust && self.options.purpose != Purpose::Interpreter {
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
