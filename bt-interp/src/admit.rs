//! What the checker cannot know: whether this host can run a program. The macro leaves the same to rustc.

use crate::declarations::{COMPILED, Declarations};
use crate::value::{TypeInfo, Values};
use bracetree_compiler::builtin::Builtin;
use bracetree_compiler::model::{
    Argument, Declaration, Expr, ExprKind, Intrinsic, Model, Node, NodeKind, OperationKind, Pattern, Tree,
    TreeId, Update,
};
use bracetree_syntax::ast::{Direction, Name};
use bracetree_syntax::diagnostic::{Diagnostic, nearest};
use bracetree_syntax::limits;
use bracetree_syntax::source::Span;
use bracetree_syntax::types::Type;
use std::collections::{HashMap, HashSet};

/// Variables, ports and operands in one tree, once its subtrees are expanded. It bounds a load's memory.
const EXPANDED_VALUES: u64 = 4_000_000;

/// Calls `visit` with each of a node's outermost expressions.
fn expressions<'m>(node: &'m Node, mut visit: impl FnMut(&'m Expr)) {
    node.arguments.iter().map(|argument| &argument.value).chain(node.rating.as_deref()).for_each(&mut visit);
    match &node.kind {
        NodeKind::For(_, expr) | NodeKind::Condition(expr) | NodeKind::Assign(_, expr) => visit(expr),
        // The scrutinee is evaluated for each pattern.
        NodeKind::Match(scrutinee, arms) => {
            visit(scrutinee);
            arms.iter().flat_map(|arm| arm.values()).flat_map(|pattern| [scrutinee, pattern]).for_each(visit);
        }
        NodeKind::Let(..) | NodeKind::Update(_) => node.expressions().for_each(visit),
        NodeKind::Declared(_)
        | NodeKind::Builtin(_)
        | NodeKind::Call(_)
        | NodeKind::If
        | NodeKind::While
        | NodeKind::Select(_)
        | NodeKind::Do(_)
        | NodeKind::Error => {}
    }
}

/// Whether the host's nodes can borrow a field, which its macro call sees to if it declares any.
pub(crate) fn lends(model: &Model) -> bool {
    model
        .operations
        .iter()
        .any(|operation| operation.kind == OperationKind::Field && is_compiled(model, &operation.name))
}

/// Whether a value stays where it lies, so that to keep it takes a clone.
fn is_borrowed(model: &Model, expr: &Expr) -> bool {
    matches!(
        expr.kind,
        ExprKind::Variable(_) | ExprKind::Field(..) | ExprKind::Intrinsic(Intrinsic::Index, _)
    ) || matches!(expr.kind, ExprKind::Apply(id, _) if model.operations[id].result.by_ref)
}

/// The error for the first tree that would take too much memory. It is counted, and never built.
pub(crate) fn oversized(model: &Model) -> Option<Diagnostic> {
    let mut sizes = vec![None; model.trees.len()];
    let tree =
        (0..model.trees.len()).find(|&tree| expanded_values(model, tree, &mut sizes) > EXPANDED_VALUES)?;
    let name = &model.trees[tree].name;
    let message =
        format!("`{}` has more variables, ports and operands than the limit of 4,000,000", name.text);
    Some(Diagnostic::error(name.span, message).help("a subtree counts once for each of its calls"))
}

/// The recursion is bounded by the limit on nesting.
fn expanded_values(model: &Model, id: usize, sizes: &mut [Option<u64>]) -> u64 {
    if let Some(size) = sizes[id] {
        return size;
    }
    let tree = &model.trees[id];
    let mut size = tree.variables.len() as u64;
    for node in &tree.nodes {
        size += match node.kind {
            NodeKind::Call(callee) => expanded_values(model, callee, sizes),
            NodeKind::Declared(id) => (model.declarations[id].ports.len() - node.arguments.len()) as u64,
            NodeKind::Builtin(_)
            | NodeKind::If
            | NodeKind::While
            | NodeKind::For(..)
            | NodeKind::Match(..)
            | NodeKind::Select(_)
            | NodeKind::Condition(_)
            | NodeKind::Assign(..)
            | NodeKind::Let(..)
            | NodeKind::Update(_)
            | NodeKind::Do(_)
            | NodeKind::Error => 0,
        };
        expressions(node, |expr| {
            if size <= EXPANDED_VALUES {
                expr.walk(&mut |_| size += 1);
            }
        });
    }
    *sizes[id].insert(size.min(EXPANDED_VALUES + 1))
}

/// The reasons why the host `V` cannot run some trees of a model that has no errors.
pub(crate) fn unrunnable<V: Declarations>(
    model: &Model,
    trees: impl Iterator<Item = TreeId>,
) -> Vec<Diagnostic> {
    let types = V::TYPES.iter().map(|ty| (ty.text, ty)).collect();
    let mut judge = Judge { model, types, errors: Vec::new(), messages: HashSet::new() };
    for known in model.enums.iter().filter(|known| !is_compiled(model, &known.name)) {
        if judge.types.contains_key(known.name.text.as_str()) {
            let message = format!("`{}` is already the name of a Rust type", known.name.text);
            judge.report(known.name.span, message, "give the enum another name");
        }
    }
    trees.for_each(|tree| judge.tree(&model.trees[tree]));
    judge.errors
}

/// A program's own trees, and those of sets that they call.
pub(crate) fn reachable(model: &Model) -> impl Iterator<Item = TreeId> {
    let mut is_reached: Vec<_> = model.trees.iter().map(|tree| model.is_own(tree.name.span)).collect();
    let mut pending: Vec<_> =
        (0..is_reached.len()).filter(|&id| is_reached[id] && !model.sets.is_empty()).collect();
    while let Some(id) = pending.pop() {
        for node in &model.trees[id].nodes {
            if let NodeKind::Call(callee) = node.kind
                && !std::mem::replace(&mut is_reached[callee], true)
            {
                pending.push(callee);
            }
        }
    }
    (0..is_reached.len()).filter(move |&id| is_reached[id])
}

fn is_compiled(model: &Model, name: &Name) -> bool {
    name.span.file == COMPILED || !model.is_own(name.span)
}

const REBUILD: &str = "declare it in the `behavior_tree!` call, and build the program again";

struct Judge<'m, V: Values> {
    model: &'m Model,
    types: HashMap<&'static str, &'static TypeInfo<V>>,
    errors: Vec<Diagnostic>,
    messages: HashSet<String>,
}

impl<V: Declarations> Judge<'_, V> {
    /// Reports each cause once, at the first place where it is met.
    fn report(&mut self, span: Span, message: String, help: impl Into<String>) {
        if self.errors.len() < limits::DIAGNOSTICS && self.messages.insert(message.clone()) {
            self.errors.push(Diagnostic::error(span, message).help(help));
        }
    }

    fn host_type(&self, ty: &Type) -> Option<&'static TypeInfo<V>> {
        let is_plain = ty.is_scalar() || *ty == Type::String;
        if is_plain { None } else { self.types.get(ty.to_string().as_str()).copied() }
    }

    fn can_store(&self, ty: &Type) -> bool {
        match ty {
            Type::Opaque { .. } => self.host_type(ty).is_some(),
            Type::Array(element, _) => has_literals(element) || self.host_type(ty).is_some(),
            Type::Bool
            | Type::Int(_)
            | Type::F32
            | Type::F64
            | Type::Char
            | Type::Duration
            | Type::String
            | Type::Enum(_)
            | Type::DynDebug
            | Type::Unknown => true,
        }
    }

    fn tree(&mut self, tree: &Tree) {
        tree.nodes.iter().for_each(|node| self.node(node));
        let defaults = tree.parameters.iter().flat_map(|parameter| &parameter.default);
        defaults.for_each(|default| self.part(default));
        for variable in
            tree.variables.iter().filter(|variable| variable.shown.is_some() && tree.instance_of.is_none())
        {
            self.require_clone(
                &Expr { ty: variable.ty.clone(), ..Expr::error(variable.name.span) },
                "bound by a pattern",
            );
        }
        // A node that was not compiled in may have brought the types.
        let has_unknown_node = tree.nodes.iter().any(
            |node| matches!(node.kind, NodeKind::Declared(id) if !is_compiled(self.model, &self.model.declarations[id].name)),
        );
        for variable in tree.variables.iter().filter(|_| !has_unknown_node) {
            if !self.can_store(&variable.ty) {
                let text = variable.ty.to_string();
                let help = match nearest(&text, V::TYPES.iter().map(|ty| ty.text)) {
                    Some(nearest) => format!("did you mean `{nearest}`?"),
                    None => {
                        "a loaded tree can store the types that the `behavior_tree!` call names".to_owned()
                    }
                };
                self.report(
                    variable.name.span,
                    format!("the type `{text}` is not compiled into this program"),
                    help,
                );
            }
        }
    }

    fn node(&mut self, node: &Node) {
        match &node.kind {
            NodeKind::Declared(id) => self.declared(node, &self.model.declarations[*id]),
            NodeKind::Builtin(builtin) => self.builtin(node, *builtin),
            NodeKind::Assign(_, value) => self.require_copy(value, "assigned"),
            NodeKind::Update(update) => match &**update {
                Update::Unset(_) => {}
                Update::Optional(_, value) => self.require_clone(value, "assigned"),
                Update::Field(_, value) => self.require_copy(value, "assigned"),
            },
            NodeKind::Call(_) => {
                let computed = node.arguments.iter().filter(|argument| argument.value.variable().is_none());
                computed.for_each(|argument| self.require_copy(&argument.value, "a subtree's argument"));
            }
            NodeKind::For(_, list) if self.host_type(&list.ty).is_some_and(|ty| ty.element.is_none()) => {
                let message = format!("the elements of `{}` are not `Clone`", list.ty);
                self.report(list.span, message, "`for` clones each element into its variable");
            }
            NodeKind::Do(_) => {
                let message = "a `do` leaf is Rust, which cannot be loaded while the program runs".to_owned();
                self.report(node.head, message, "declare a node, and implement it in the environment");
            }
            NodeKind::If
            | NodeKind::While
            | NodeKind::For(..)
            | NodeKind::Match(..)
            | NodeKind::Select(_)
            | NodeKind::Condition(_)
            | NodeKind::Let(..)
            | NodeKind::Error => {}
        }
        node.patterns().iter().for_each(|pattern| self.pattern(pattern, node.head));
        expressions(node, |expr| expr.walk(&mut |part| self.part(part)));
    }

    fn pattern(&mut self, pattern: &Pattern, place: Span) {
        if let Pattern::Variant(id, _) = pattern {
            self.operation(*id, place);
        }
        pattern.parts().iter().for_each(|part| self.pattern(part, place));
    }

    fn operation(&mut self, id: usize, place: Span) {
        let operation = &self.model.operations[id];
        if !is_compiled(self.model, &operation.name) {
            let owner = operation.owner.as_ref().map(|owner| format!("{owner}::")).unwrap_or_default();
            self.report(
                place,
                format!("`{owner}{}` is not compiled into this program", operation.name.text),
                REBUILD,
            );
        }
    }

    fn part(&mut self, expr: &Expr) {
        match &expr.kind {
            ExprKind::Associated(id) => self.operation(*id, expr.span),
            ExprKind::Field(id, of) => {
                self.operation(*id, expr.span);
                if !is_borrowed(self.model, of) && !of.is_fixed() {
                    self.require_clone(expr, "a field of a value that no variable holds");
                }
            }
            ExprKind::Apply(id, operands) => {
                self.operation(*id, expr.span);
                let operation = &self.model.operations[*id];
                let taken = operands.iter().zip(&operation.parameters).filter(|(_, passed)| !passed.by_ref);
                for (operand, _) in taken.filter(|_| operation.kind != OperationKind::Query) {
                    self.require_copy(operand, "passed without `&`");
                }
            }
            ExprKind::Intrinsic(Intrinsic::Some, held) => self.require_copy(&held[0], "put in a `Some`"),
            ExprKind::Value(_)
            | ExprKind::Variable(_)
            | ExprKind::Constant(_)
            | ExprKind::Not(_)
            | ExprKind::Negate(_)
            | ExprKind::Binary(..)
            | ExprKind::Milliseconds(_)
            | ExprKind::Intrinsic(..)
            | ExprKind::Error => self.constant(expr),
        }
    }

    fn require_copy(&mut self, value: &Expr, role: &str) {
        if is_borrowed(self.model, value) {
            self.require_clone(value, role);
        }
    }

    fn constant(&mut self, expr: &Expr) {
        let ExprKind::Constant(id) = expr.kind else { return };
        let name = &self.model.constants[id].name;
        if !is_compiled(self.model, name) && self.model.constants[id].value.is_none() {
            self.report(
                expr.span,
                format!("the constant `{}` is not compiled into this program", name.text),
                REBUILD,
            );
        }
    }

    fn builtin(&mut self, node: &Node, builtin: Builtin) {
        let (what, option, bound) = if builtin.needs_clock() && !V::HAS_CLOCK {
            ("a clock", "clock", "Clock")
        } else if builtin.needs_random() && !V::HAS_RANDOM {
            ("a random source", "random", "Random")
        } else {
            return;
        };
        self.report(
            node.head,
            format!("`{}` needs {what}, and this program was built without one", builtin.name()),
            format!("add `{option}` to the trait line's attribute, as in `#[dynamic({option})]`, and implement `bracetree::{bound}`"),
        );
    }

    fn declared(&mut self, node: &Node, declaration: &Declaration) {
        if !is_compiled(self.model, &declaration.name) {
            let message = format!("the node `{}` is not compiled into this program", declaration.name.text);
            return self.report(node.head, message, REBUILD);
        }
        for argument in &node.arguments {
            let (port, value) = (&declaration.ports[argument.port], &argument.value);
            if port.ty == Type::DynDebug && self.host_type(&value.ty).is_some_and(|ty| ty.show.is_none()) {
                let help = format!("the port `{}` takes `dyn Debug`", port.name.text);
                self.report(value.span, format!("`{}` is not `Debug`", value.ty), help);
            }
            let is_changed = |other: &Argument| declaration.ports[other.port].direction == Direction::InOut;
            let shares = |other: &Argument| {
                other.port != argument.port
                    && other.value.place() == value.place()
                    && (is_changed(argument) || is_changed(other))
            };
            if port.direction != Direction::Out
                && value.place().is_some()
                && value.variable().is_none()
                && node.arguments.iter().any(shares)
            {
                self.require_clone(value, "one of several fields of a variable on a node that changes one");
            } else if declaration.children.is_some() && port.direction == Direction::In {
                self.require_clone(value, "an input of a node with children");
            } else if port.direction == Direction::In
                && value.place().is_none()
                && !self.is_element_lent(value)
            {
                self.require_copy(value, "an input that lies in no variable");
            }
        }
    }

    fn is_element_lent(&self, value: &Expr) -> bool {
        let mut asks = false;
        value.walk(&mut |part| asks |= matches!(part.kind, ExprKind::Apply(..)));
        lends(self.model) && !asks
    }

    fn require_clone(&mut self, value: &Expr, role: &str) {
        if self.host_type(&value.ty).is_some_and(|ty| ty.clone.is_none()) {
            let message = format!("`{}` is not `Clone`", value.ty);
            self.report(value.span, message, format!("a value is cloned when it is {role}"));
        }
    }
}

fn has_literals(ty: &Type) -> bool {
    if let Type::Array(element, _) = ty { has_literals(element) } else { !matches!(ty, Type::Opaque { .. }) }
}
