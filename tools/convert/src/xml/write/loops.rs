//! The one kind of `for` that has a twin: that which pauses after each round, as `LoopInt` and its kin do.

use super::Writer;
use super::markup::Tag;
use bracetree_compiler::builtin::Builtin;
use bracetree_compiler::model::{Expr, Node, NodeKind, Tree, VariableId};
use bracetree_syntax::types::{IntType, Type, Value};

/// Whether a `for` has a body of one node and `WaitTicks (n <- 1)`.
pub fn is_queue_loop(tree: &Tree, node: &Node) -> bool {
    let body = &tree.nodes[node.children[0]];
    let [_, pause] = body.children[..] else { return false };
    let pause = &tree.nodes[pause];
    matches!(
        (&body.kind, &pause.kind),
        (NodeKind::Builtin(Builtin::Sequence), NodeKind::Builtin(Builtin::WaitTicks))
    ) && pause.argument(0).and_then(Expr::value).and_then(Value::as_i64) == Some(1)
}

impl Writer<'_> {
    pub fn queue_loop(&mut self, tree: &Tree, variable: VariableId, list: &Expr, child: Vec<Tag>) -> Tag {
        let variable = &tree.variables[variable];
        let loops = [
            (Type::Int(IntType::I32), "LoopInt"),
            (Type::F64, "LoopDouble"),
            (Type::Bool, "LoopBool"),
            (Type::String, "LoopString"),
        ];
        let name = loops.into_iter().find(|(ty, _)| *ty == variable.ty).map(|(_, name)| name);
        let Some((name, queue)) = name.zip(self.attribute(tree, list)) else {
            return Tag::leaf(&self.refuse(list.span, "`for` over this list"));
        };
        Tag::new(name, child).with("queue", queue).with("value", format!("{{{}}}", variable.name.text))
    }
}
