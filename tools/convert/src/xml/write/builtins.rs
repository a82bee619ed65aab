//! Built-in nodes to their twins.

use super::Writer;
use super::entries::port_type;
use super::markup::{Tag, script};
use crate::report::quoted;
use crate::xml::vocabulary::{NAV2, is_builtin};
use bracetree_compiler::builtin::{Builtin, PortKind};
use bracetree_compiler::model::{Expr, ExprKind, Node, NodeKind, Tree, VariableId};
use bracetree_syntax::ast::Direction;
use bracetree_syntax::types::{Type, Value};

/// Whether a node may give a variable a new value.
fn may_write(writer: &Writer, node: &Node, variable: VariableId) -> bool {
    let mut bound = writer.model.bound(node, &[Direction::Out, Direction::InOut]);
    node.assignment().is_some_and(|(assigned, _)| assigned == variable)
        || bound.any(|value| value.variable() == Some(variable))
}

impl Writer<'_> {
    pub fn builtin(
        &mut self,
        tree: &Tree,
        node: &Node,
        builtin: Builtin,
        children: Vec<Tag>,
        statements: &mut Vec<String>,
    ) -> Tag {
        use Builtin::*;
        let first = node.argument(0);
        let name = match (builtin, first) {
            (Sequence | ReactiveSequence | SequenceWithMemory, _) if children.is_empty() => "AlwaysSuccess",
            (Fallback | ReactiveFallback, _) if children.is_empty() => "AlwaysFailure",

            (Timeout, Some(time)) if time.value() == Some(&Value::Duration(Default::default())) => {
                return Tag::leaf(&self.refuse(time.span, "a Timeout of 0"));
            }
            (AlwaysRunning, _) => {
                return Tag::new("KeepRunningUntilFailure", vec![Tag::leaf("AlwaysSuccess")]);
            }
            (RunOnce, _) => return Tag::new("RunOnce", children).with("then_skip", "false"),
            (WaitTicks, Some(ticks)) => return self.wait_ticks(ticks),
            (IsTrue, Some(input)) => {
                return Tag::leaf("ScriptCondition").with("code", self.script(tree, input));
            }
            (SetBool, Some(value)) => match node.argument(1).and_then(Expr::variable) {
                Some(output) => return script(&[self.assignment(tree, output, value)]),
                None => return Tag::leaf("AlwaysSuccess"),
            },
            (Retry, _) => "RetryUntilSuccessful",
            (Wait, _) => "Sleep",
            (Skip, Some(when)) => return self.skip(tree, when, children),
            _ if is_builtin(builtin.name()) || NAV2.iter().any(|known| known.0 == builtin.name()) => {
                builtin.name()
            }
            _ => return Tag::leaf(&self.refuse(node.head, &quoted(builtin.name()))),
        };
        node.arguments.iter().fold(Tag::new(name, children), |tag, argument| {
            let port = &builtin.info().ports[argument.port];
            let (name, value) = (port.alias.unwrap_or(port.name), &argument.value);
            if value.ty == Type::Duration && value.variable().is_some() {
                self.refuse(value.span, &format!("a `Duration` variable on `{}`", builtin.name()));
            }
            let plain = if let ExprKind::Milliseconds(count) = &value.kind { count } else { value };
            self.warn_of_reading(tree, node, port.kind, plain);
            let fits = plain
                .variable()
                .is_none_or(|variable| self.entries.claim(variable, &port_type(builtin, argument.port)));
            tag.with(
                name,
                if fits {
                    self.argument(tree, name, value, statements)
                } else {
                    self.through_script(tree, name, value, statements)
                },
            )
        })
    }

    /// Warns where a twin reads a value that may change at other moments than ours.
    fn warn_of_reading(&mut self, tree: &Tree, node: &Node, kind: PortKind, value: &Expr) {
        let mut variables = Vec::new();
        value.walk(&mut |part| variables.extend(part.variable()));
        let writes = |other: &Node| variables.iter().any(|&variable| may_write(self, other, variable));
        let beneath = || {
            tree.nodes[tree.nodes.partition_point(|other| other.id < node.id)..]
                .iter()
                .take_while(|other| other.id < node.id + node.size)
        };
        // An import copies the time into a variable of its own, whose name starts so.
        let is_copy = |variable: &VariableId| tree.variables[*variable].name.text.starts_with('_');
        let message = if kind == PortKind::Time && !variables.iter().all(is_copy) {
            "BehaviorTree.CPP reads this time only as the node starts, and not on every tick"
        } else if matches!(node.kind, NodeKind::Builtin(Builtin::Retry))
            && !variables.is_empty()
            && beneath().any(writes)
        {
            "BehaviorTree.CPP reads this count again after a failure, and not once a tick"
        } else {
            return;
        };
        self.report.warn(value.span, message);
    }

    /// A Repeat gives Running after each round but its last.
    fn wait_ticks(&mut self, ticks: &Expr) -> Tag {
        let count = ticks.value().and_then(Value::as_i64).and_then(|count| i32::try_from(count + 1).ok());
        let Some(rounds) = count else {
            return Tag::leaf(&self.refuse(ticks.span, "`WaitTicks` with this count"));
        };
        let help = "`tickOnce` and `tickWhileRunning` run its rounds without a pause";
        self.report.warn_with(
            ticks.span,
            "`WaitTicks` becomes a Repeat, which counts ticks only under `tickExactlyOnce`",
            help,
        );
        Tag::new("Repeat", vec![Tag::leaf("AlwaysSuccess")]).with("num_cycles", rounds.to_string())
    }
}
