//! The model's nodes and expressions as short texts, for tools and observers.

use crate::model::{Declaration, Expr, ExprKind, Model, Node, NodeKind, Port, Tree};
use bracetree_syntax::ast::{Arity, Returns};
use bracetree_syntax::types::{IntType, Type, Value};

impl Model {
    /// A node's name, or for sugar its text up to its children: `Walk`, `hp < 20`, `for x in list`.
    pub fn title(&self, tree: &Tree, node: &Node) -> String {
        let text = |expr| self.expression_text(tree, expr);
        match &node.kind {
            NodeKind::Declared(id) => self.declarations[*id].name.text.clone(),
            NodeKind::Builtin(builtin) => builtin.name().to_owned(),
            NodeKind::Call(callee) => self.trees[*callee].path.clone(),
            NodeKind::If => "if".to_owned(),
            NodeKind::While => "while".to_owned(),
            NodeKind::For(variable, list) => {
                format!("for {} in {}", tree.variables[*variable].name.text, text(list))
            }
            NodeKind::Match(scrutinee, _) => format!("match {}", text(scrutinee)),
            NodeKind::Condition(condition) => text(condition),
            NodeKind::Assign(variable, value) => {
                format!("{} = {}", tree.variables[*variable].name.text, text(value))
            }
            NodeKind::Do(_) => "do".to_owned(),
            NodeKind::Error => "?".to_owned(),
        }
    }

    /// A node's bindings, such as `to <- enemy`, in the order written.
    pub fn bindings_text(&self, tree: &Tree, node: &Node) -> Vec<String> {
        (node.arguments.iter())
            .filter_map(|argument| {
                let (name, direction) = self.port_of(node, argument.port)?;
                Some(format!("{name} {} {}", direction.arrow(), self.expression_text(tree, &argument.value)))
            })
            .collect()
    }

    /// What the `index`th child is to its parent, where order alone does not say: `then`, `Gear::Forward`.
    pub fn child_role(&self, tree: &Tree, parent: &Node, index: usize) -> Option<String> {
        match &parent.kind {
            NodeKind::If => ["condition", "then", "else"].get(index).map(|&role| role.to_owned()),
            NodeKind::While => ["condition", "body"].get(index).map(|&role| role.to_owned()),
            NodeKind::Match(_, arms) => arms.get(index).map(|patterns| {
                let texts: Vec<_> = patterns.iter().map(|value| self.expression_text(tree, value)).collect();
                if texts.is_empty() { "_".to_owned() } else { texts.join(" | ") }
            }),
            _ => None,
        }
    }

    /// An expression, with only the parentheses that it needs.
    pub fn expression_text(&self, tree: &Tree, expr: &Expr) -> String {
        const UNARY: u8 = u8::MAX;
        let operand = |inner: &Expr, needed: u8| match inner.kind {
            ExprKind::Binary(operator, ..) if operator.precedence() < needed => {
                format!("({})", self.expression_text(tree, inner))
            }
            _ => self.expression_text(tree, inner),
        };
        match &expr.kind {
            ExprKind::Value(value) => value.to_string(),
            ExprKind::Variable(variable) => tree.variables[*variable].name.text.clone(),
            ExprKind::Constant(constant) => self.constants[*constant].name.text.clone(),
            ExprKind::Not(inner) => format!("!{}", operand(inner, UNARY)),
            ExprKind::Negate(inner) => format!("-{}", operand(inner, UNARY)),
            ExprKind::Milliseconds(inner) => format!("1ms * {}", operand(inner, UNARY)),
            ExprKind::Binary(operator, left, right) => {
                let level = operator.precedence();
                let left = operand(left, level + u8::from(operator.is_comparison()));
                format!("{left} {} {}", operator.symbol(), operand(right, level + 1))
            }
            ExprKind::Error => "?".to_owned(),
        }
    }
}

impl Model {
    /// A port or parameter as it is declared: `in speed: i32 = 1`.
    pub fn port_text(&self, port: &Port) -> String {
        let mut text = format!(
            "{} {}{}",
            port.direction.keyword(),
            port.name.text,
            if port.optional { "?" } else { "" }
        );
        if port.ty != Type::Unknown {
            text += &format!(": {}", port.ty);
        }
        if let Some(default) = &port.default {
            let written = match default.value() {
                Some(value) if port.ty == Type::DynDebug => suffixed(value, &default.ty),
                _ => self.expression_text(&Tree::default(), default),
            };
            text += &format!(" = {written}");
        }
        text
    }

    /// A node's declaration on one line: `node Walk { in to: Spot } -> bool`.
    pub fn declaration_text(&self, declaration: &Declaration) -> String {
        let mut members: Vec<_> = declaration.ports.iter().map(|port| self.port_text(port)).collect();
        members.extend(declaration.other_members_text());
        let mut text = format!("node {}", declaration.name.text);
        if !members.is_empty() {
            text += &format!(" {{ {} }}", members.join(", "));
        }
        if declaration.returns != Returns::Status {
            text += &format!(" -> {}", declaration.returns.text());
        }
        text
    }
}

/// A literal that has its type where no port gives it one.
fn suffixed(value: &Value, ty: &Type) -> String {
    match (value, ty) {
        (Value::Array(values), Type::Array(element, _)) => {
            let texts: Vec<_> = values.iter().map(|value| suffixed(value, element)).collect();
            format!("[{}]", texts.join(", "))
        }
        (_, Type::Int(IntType::I32)) => value.to_string(),
        (_, Type::Int(_) | Type::F32) => format!("{value}{ty}"),
        _ => value.to_string(),
    }
}

impl Declaration {
    /// Its `state`, `memory` and `children`, as they are declared.
    pub fn other_members_text(&self) -> Vec<String> {
        let state = self.state.as_ref().map(|ty| format!("state: {ty}"));
        let memory = self.memory.as_ref().map(|ty| format!("memory: {ty}"));
        let children = self.children.map(|Arity { min, max }| match max {
            None => format!("children: {min}.."),
            Some(max) if max == min => format!("children: {min}"),
            Some(max) => format!("children: {min}..={max}"),
        });
        [state, memory, children].into_iter().flatten().collect()
    }
}
