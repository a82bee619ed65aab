//! Habits of other languages that parse here, but as something else.
//!
//! `Walk (to = HOME)` is a node and then an assignment. Only the declarations show that a port was meant.

use super::Checker;
use super::levels::Lint;
use super::scope::{Named, Owner};
use crate::model::TreeId;
use bracetree_syntax::ast::{self, Direction, ExprKind, NodeKind};
use bracetree_syntax::diagnostic::Diagnostic;
use bracetree_syntax::source::Span;

/// The name that an assignment or a comparison starts with.
fn leading_name(node: &ast::Node) -> Option<&ast::Name> {
    let kind = &node.ungrouped().kind;
    if let NodeKind::Condition(condition) = kind
        && let ExprKind::Binary(_, left, _) = &condition.kind
    {
        return left.name();
    }
    if let NodeKind::Assign(assign) = kind { Some(&assign.name) } else { None }
}

impl Checker<'_> {
    /// The error for `next`, if it starts with the name of a port of `used`, and whether that port is required.
    fn misplaced_port(&self, tree: TreeId, used: &ast::Use, next: &ast::Node) -> Option<(Diagnostic, bool)> {
        let name = leading_name(next)?;
        let Named::Node(owner) = self.node_named(tree, used)? else { return None };
        let port = self.signatures(owner).nth(self.port_index(owner, &name.text)?)?;
        let value = if port.direction == Direction::In { "value" } else { "variable" };
        let node = used.path.key();
        let error = Diagnostic::error(
            next.ungrouped().span,
            format!("this does not bind the port `{}` of `{node}`", name.text),
        );
        let help = format!("write `{node} ({} {} {value})`", name.text, port.direction.arrow());
        let may_be_missing =
            matches!(owner, Owner::Tree(_)) && !self.trees[tree].levels.denies(Lint::MissingArgument);
        Some((error.help(help), port.required && !may_be_missing))
    }

    /// Reports `Walk (to = HOME)` and `Walk to <- HOME`. Returns whether the two nodes are refused.
    pub(super) fn refuse_loose_ports(&mut self, tree: TreeId, node: &ast::Node, next: &ast::Node) -> bool {
        let NodeKind::Use(used) = &node.kind else { return false };
        if !used.is_bare() || leading_name(next).is_none() || !self.is_blank_between(node.span, next.span) {
            return false;
        }
        let Some((error, is_required)) = self.misplaced_port(tree, used, next) else { return false };
        if is_required {
            self.report.push(error);
            self.lose_node(tree, next);
        } else if matches!(&next.kind, NodeKind::Group(inner) if matches!(inner.kind, NodeKind::Assign(_))) {
            let help = error.help.unwrap_or_default() + "; if it is the next child, put `;` before it";
            self.report.push(Diagnostic::warning(error.span, error.message).help(help));
        }
        is_required
    }

    /// Reports `job = Job::Haul(item)`, which is a path and then a child. Returns whether the two nodes are refused.
    pub(super) fn refuse_loose_argument(&mut self, tree: TreeId, node: &ast::Node, next: &ast::Node) -> bool {
        if !self.sources.text(next.span).starts_with('(') || !self.is_blank_between(node.span, next.span) {
            return false;
        }
        let mut last = None;
        let innermost =
            std::iter::successors(Some(node), |node| node.children().pop()).last().unwrap_or(node);
        innermost.expressions(&mut |expr| expr.paths(&mut |path| last = Some(path)));
        if let NodeKind::Use(used) = &innermost.kind
            && used.is_bare()
            && self.user_node(tree, &used.path.key()).is_none()
        {
            last = Some(&used.path);
        }
        let takes_one = |path: &&ast::Path| {
            path.key() == "Some" && !self.is_value(tree, "Some")
                || self
                    .associated_named(path)
                    .is_some_and(|id| self.model.operations[id].parameters.len() == 1)
        };
        let Some(path) = last.filter(|path| path.span.end == node.span.end).filter(takes_one) else {
            return false;
        };
        let error = Diagnostic::error(
            path.span,
            format!(
                "where another child could follow, `{}` with one argument needs parentheses",
                path.text()
            ),
        );
        self.report
            .push(error.help(format!("write `({}(...))`, or this `(` starts the next child", path.text())));
        [node, next].into_iter().for_each(|node| self.lose_node(tree, node));
        true
    }

    /// Whether a name is a constant, or a variable that is first named other than as if it were called.
    fn is_value(&self, tree: TreeId, name: &str) -> bool {
        let (facts, model) = (&self.trees[tree], &self.model.trees[tree]);
        let Some(&variable) = facts.variables.get(name) else {
            return self.constant_named(name, model.name.span).is_some();
        };
        let first = model.variables[variable].name.span;
        !self.sources[first.file].text()[first.end as usize..].trim_start().starts_with('(')
    }

    /// Reports `Walk { to <- HOME }`. Returns whether the node is refused.
    pub(super) fn refuse_ports_in_braces(&mut self, tree: TreeId, used: &ast::Use) -> bool {
        let Some(block) = used.block.as_ref().filter(|_| used.parens.is_none()) else { return false };
        let found = block.nodes.first().and_then(|first| self.misplaced_port(tree, used, first));
        let Some((error, true)) = found else { return false };
        self.report.push(error);
        block.nodes.iter().for_each(|node| self.lose_node(tree, node));
        true
    }

    /// Reports `Walk (to HOME)`. Returns whether the two bindings are refused.
    pub(super) fn refuse_missing_arrow(
        &mut self,
        tree: TreeId,
        owner: Owner,
        port: &ast::Binding,
        value: &ast::Binding,
    ) -> bool {
        let (name, next) = (&port.port, &value.port);
        if port.arrow.or(value.arrow).is_some()
            || !self.is_blank_between(name.span, next.span)
            || self.port_index(owner, &next.text).is_some()
        {
            return false;
        }
        let signature = self.signatures(owner).find(|port| port.name == name.text);
        let arrow = signature.map_or(Direction::In, |port| port.direction).arrow();
        let error = Diagnostic::error(next.span, format!("expected an arrow before `{}`", next.text));
        self.report.push(error.help(format!("write `{} {arrow} {}`", name.text, next.text)));
        self.lose_binding(tree, value);
        true
    }

    fn is_blank_between(&self, first: Span, second: Span) -> bool {
        self.sources.text(Span { start: first.end, end: second.start, ..first }).trim().is_empty()
    }

    /// Keeps a node that is not checked from causing messages about the variables that it may write.
    fn lose_node(&mut self, tree: TreeId, node: &ast::Node) {
        let facts = &mut self.trees[tree];
        let words = self.sources.text(node.span).split(|c| !bracetree_syntax::lexer::continues_word(c));
        facts.maybe_written.extend(words.filter_map(|word| facts.variables.get(word)));
    }

    /// The error for `Sequence (A B)`.
    pub(super) fn children_in_parentheses(
        &self,
        tree: TreeId,
        owner: Owner,
        used: &ast::Use,
    ) -> Option<Diagnostic> {
        let is_node = |binding: &ast::Binding| {
            binding.arrow.is_none() && self.user_node(tree, &binding.port.text).is_some()
        };
        let takes_children = match owner {
            Owner::Builtin(builtin) => builtin.info().children.max != Some(0),
            Owner::Declaration(id) => self.model.declarations[id].children.is_some(),
            Owner::Tree(id) => self.trees[id].syntax.children.is_some(),
        };
        let parens = used
            .parens
            .filter(|_| takes_children && used.block.is_none() && used.bindings.iter().any(is_node))?;
        let help = format!("write `{} {{ ... }}`", used.path.key());
        Some(Diagnostic::error(parens, "children go in braces, and ports in parentheses").help(help))
    }

    /// Warns of `if (x = 3)`.
    pub(super) fn lint_assigning_condition(&mut self, tree: TreeId, condition: &ast::Node) {
        let condition = condition.ungrouped();
        if let NodeKind::Assign(assign) = &condition.kind
            && assign.operator.is_none()
            && !matches!(assign.value.kind, ExprKind::Binary(..))
        {
            let message =
                format!("this condition assigns to `{}`, and does not compare it", assign.name.text);
            let warning = Diagnostic::warning(condition.span, message).help("write `==` to compare");
            self.trees[tree].levels.raise(Lint::Unreachable, warning, &mut self.report);
        }
    }
}
