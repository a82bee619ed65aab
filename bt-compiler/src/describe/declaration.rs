//! Nodes and ports as they are declared.

use super::expr::Context;
use crate::model::{Declaration, Model, Port, Tree};
use bracetree_syntax::ast::{Arity, Returns};
use bracetree_syntax::print::inner_name;
use bracetree_syntax::types::Type;

impl Model {
    /// A port or parameter as it is declared: `in speed: i32 = 1`.
    pub fn port_text(&self, port: &Port) -> String {
        let mut text = format!(
            "{} {}{}",
            port.direction.keyword(),
            inner_name(&port.name.text),
            if port.optional { "?" } else { "" }
        );
        if port.ty != Type::Unknown {
            text += &format!(": {}", port.ty);
        }
        if let Some(default) = &port.default {
            let context = if port.ty == Type::DynDebug { Context::Untyped } else { Context::Typed };
            text += &format!(" = {}", self.text_in(&Tree::default(), default, context));
        }
        text
    }

    /// A node's declaration on one line: `node Walk { in to: Spot } -> bool`.
    pub fn declaration_text(&self, declaration: &Declaration) -> String {
        let mut members: Vec<_> =
            declaration.written_ports().iter().map(|port| self.port_text(port)).collect();
        members.extend(declaration.other_members_text());
        let mut text = format!("node {}", inner_name(&declaration.name.text));
        if !members.is_empty() {
            text += &format!(" {{ {} }}", members.join(", "));
        }
        if declaration.returns != Returns::Status || declaration.error.is_some() {
            text += &format!(" -> {}", declaration.result_text());
        }
        text
    }
}

impl Declaration {
    /// What follows its `->`.
    pub fn result_text(&self) -> String {
        let returns = self.returns.text();
        self.error.as_ref().map_or_else(|| returns.to_owned(), |error| format!("Result<{returns}, {error}>"))
    }

    /// Its `state`, `memory`, `children`, `winds_down` and `sleeps`, as they are declared.
    pub fn other_members_text(&self) -> Vec<String> {
        let state = self.state.as_ref().map(|ty| format!("state: {ty}"));
        let memory = self.memory.as_ref().map(|ty| format!("memory: {ty}"));
        let children = self.children.map(|Arity { min, max }| match max {
            None => format!("children: {min}.."),
            Some(max) if max == min => format!("children: {min}"),
            Some(max) => format!("children: {min}..={max}"),
        });
        let winds_down = self.winds_down.then(|| "winds_down".to_owned());
        let sleeps = self.sleeps.then(|| "sleeps".to_owned());
        [state, memory, children, winds_down, sleeps].into_iter().flatten().collect()
    }
}
