//! Nodes to elements.

use super::markup::Tag;
use super::{Writer, category};
use crate::report::quoted;
use crate::xml::vocabulary::CATEGORIES;
use bracetree_compiler::builtin::Builtin;
use bracetree_compiler::find::is_lone_block;
use bracetree_compiler::model::{Expr, ExprKind, Node, NodeKind, Pattern, Port, Tree, VariableId};
use bracetree_syntax::ast::Operator;
use bracetree_syntax::source::Span;
use bracetree_syntax::types::{Type, Value};
use std::collections::HashSet;

fn script(statements: &[String]) -> Tag {
    Tag::leaf("Script").with("code", statements.join("; "))
}

/// Runs `statements` before a node: on every tick under a ReactiveSequence, or as it starts under a Sequence.
fn after(statements: &[String], parent: &str, tag: Tag) -> Tag {
    if statements.is_empty() { tag } else { Tag::new(parent, vec![script(statements), tag]) }
}

/// The variables that the tree sets to their initial values before anything else happens.
fn set_first(tree: &Tree) -> HashSet<VariableId> {
    let root = &tree.nodes[0];
    let in_order = matches!(root.kind, NodeKind::Builtin(Builtin::Sequence | Builtin::ReactiveSequence));
    let first = if in_order { &root.children[..] } else { &[0] };
    let assigned = first.iter().map_while(|&child| {
        let NodeKind::Assign(variable, value) = &tree.nodes[child].kind else { return None };
        value.is_fixed().then_some(*variable)
    });
    assigned.collect()
}

impl Writer<'_> {
    /// The root, after a script for the values that variables hold from the start.
    pub fn root(&mut self, tree: &Tree, is_called: bool) -> Tag {
        let set_first = set_first(tree);
        let mut statements = Vec::new();
        for (id, variable) in tree.variables.iter().enumerate().filter(|(id, _)| !set_first.contains(id)) {
            let Some(initial) = &variable.initial else { continue };
            if id >= tree.parameters.len() {
                statements.push(self.assignment(tree, id, initial));
            } else if !is_called {
                let message =
                    format!("BehaviorTree.CPP applies no default to {}", quoted(&variable.name.text));
                self.report.warn_with(
                    initial.span,
                    message,
                    "set it on the blackboard before the first tick",
                );
            }
        }
        let root = self.node(tree, &tree.nodes[0]);
        if statements.is_empty() {
            return root;
        }
        let once = Tag::new("RunOnce", vec![script(&statements)]).with("then_skip", "false");
        Tag::new("Sequence", vec![once, root])
    }

    fn assignment(&mut self, tree: &Tree, variable: VariableId, value: &Expr) -> String {
        format!("{} := {}", self.script_name(tree, variable, value.span), self.script(tree, value))
    }

    fn node(&mut self, tree: &Tree, node: &Node) -> Tag {
        let comments = self.comments.take(Span { end: node.head.start, ..self.item });
        let children = node.children.iter().map(|&child| self.node(tree, &tree.nodes[child])).collect();
        let mut tag = self.element(tree, node, children);
        if !node.children.is_empty() && !tag.children.is_empty() {
            tag.last_comments.extend(self.comments.take(node.span));
        }
        tag.comments.splice(..0, comments);
        tag
    }

    // Kept out of `node`, whose frame is on the stack once for each level.
    #[inline(never)]
    fn element(&mut self, tree: &Tree, node: &Node, mut children: Vec<Tag>) -> Tag {
        let mut statements = Vec::new();
        let mut tag = match &node.kind {
            _ if is_lone_block(node, self.sources) => return children.remove(0),
            NodeKind::Builtin(builtin) => self.builtin(tree, node, *builtin, children, &mut statements),
            NodeKind::Declared(id) => {
                let declaration = &self.model.declarations[*id];
                let name = declaration.name.text.as_str();
                let tag = match category(declaration) {
                    _ if name.is_ascii() && !CATEGORIES.contains(&name) => Tag::new(name, children),
                    category => Tag::new(category, children).with("ID", name),
                };
                self.bind(tree, node, &declaration.ports, tag, &mut statements)
            }
            NodeKind::Call(id) => {
                let callee = &self.model.trees[*id];
                self.bind(
                    tree,
                    node,
                    &callee.parameters,
                    Tag::leaf("SubTree").with("ID", &callee.path),
                    &mut statements,
                )
            }
            NodeKind::If if children.len() == 1 => Tag::new("ForceSuccess", children),
            NodeKind::If => {
                children.resize_with(3, || Tag::leaf("AlwaysSuccess"));
                Tag::new("IfThenElse", children)
            }
            NodeKind::Match(value, arms) => self.choice(tree, value, arms, children),
            NodeKind::Condition(test) => Tag::leaf("ScriptCondition").with("code", self.script(tree, test)),
            NodeKind::Assign(variable, value) => script(&[self.assignment(tree, *variable, value)]),
            NodeKind::Select(_) | NodeKind::While | NodeKind::For(..) | NodeKind::Do(_) | NodeKind::Error => {
                Tag::leaf(&self.refuse(node.head, &quoted(self.sources.text(node.head))))
            }
        };
        if let Some(label) = &node.label {
            let place = usize::from(tag.attributes.first().is_some_and(|(name, _)| name == "ID"));
            tag.attributes.insert(place, ("name".to_owned(), self.text(label, node.span)));
        }
        after(
            &statements,
            if matches!(node.kind, NodeKind::Call(_)) { "Sequence" } else { "ReactiveSequence" },
            tag,
        )
    }

    fn temporary(&mut self, purpose: &str) -> String {
        loop {
            self.temporaries += 1;
            let name = format!("_{purpose}_{}", self.temporaries);
            if !self.variables.contains(name.as_str()) {
                return name;
            }
        }
    }

    /// An attribute's value. What no attribute can say goes through a variable, which `statements` set.
    fn argument(&mut self, tree: &Tree, port: &str, value: &Expr, statements: &mut Vec<String>) -> String {
        self.attribute(tree, value).unwrap_or_else(|| {
            let name = self.temporary(port);
            statements.push(format!("{name} := {}", self.script(tree, value)));
            format!("{{{name}}}")
        })
    }

    /// Defaults are written out, since BehaviorTree.CPP takes a node's from C++ and not from the model.
    fn bind(
        &mut self,
        tree: &Tree,
        node: &Node,
        ports: &[Port],
        mut tag: Tag,
        statements: &mut Vec<String>,
    ) -> Tag {
        let mut values: Vec<_> = ports.iter().map(|port| port.default.as_ref()).collect();
        node.arguments.iter().for_each(|argument| values[argument.port] = Some(&argument.value));
        for (port, value) in ports.iter().zip(values) {
            let Some(value) = value else { continue };
            self.check_port_name(&port.name);
            tag = tag.with(&port.name.text, self.argument(tree, &port.name.text, value, statements));
        }
        tag
    }

    fn builtin(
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
            (Race | RandomSequence | RandomFallback | Utility | Cooldown | Switch | Finally | Every, _) => {
                return Tag::leaf(&self.refuse(node.head, &quoted(builtin.name())));
            }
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
            _ => builtin.name(),
        };
        node.arguments.iter().fold(Tag::new(name, children), |tag, argument| {
            let port = &builtin.info().ports[argument.port];
            let (name, value) = (port.alias.unwrap_or(port.name), &argument.value);
            if value.ty == Type::Duration && value.variable().is_some() {
                self.refuse(value.span, &format!("a `Duration` variable on `{}`", builtin.name()));
            }
            tag.with(name, self.argument(tree, name, value, statements))
        })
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

    fn choice(&mut self, tree: &Tree, value: &Expr, arms: &[Pattern], mut children: Vec<Tag>) -> Tag {
        // The arms cover every value, so the last one that can be reached needs no test.
        let tested = arms.iter().position(Pattern::is_irrefutable).unwrap_or(arms.len().saturating_sub(1));
        children.truncate(tested + 1);
        let arms = &arms[..tested];
        let fits_switch = (2..=6).contains(&tested)
            && value.variable().is_some()
            && !matches!(value.ty, Type::Bool | Type::Duration);
        let case = |writer: &mut Self, arm: &Pattern| {
            if let Pattern::Value(case) = arm { writer.attribute(tree, case) } else { None }
        };
        if fits_switch
            && let Some(cases) = arms.iter().map(|arm| case(self, arm)).collect::<Option<Vec<_>>>()
            && let Some(variable) = self.attribute(tree, value)
        {
            let switch = Tag::new(&format!("Switch{tested}"), children).with("variable", variable);
            return cases
                .into_iter()
                .zip(1..)
                .fold(switch, |tag, (case, number)| tag.with(&format!("case_{number}"), case));
        }
        const MOST_ARMS: usize = 64;
        if tested > MOST_ARMS {
            return Tag::leaf(&self.refuse(value.span, &format!("a `match` of more than {MOST_ARMS} arms")));
        }
        let last = children.pop().unwrap_or_default();
        if arms.is_empty() {
            return Tag::new("Sequence", vec![last]);
        }
        arms.iter().zip(children).rfold(last, |rest, (arm, child)| {
            let tests = arm.values().into_iter().map(|pattern| {
                let kind =
                    ExprKind::Binary(Operator::Equal, Box::new(value.clone()), Box::new(pattern.clone()));
                self.script(tree, &Expr { kind, ty: Type::Bool, span: pattern.span })
            });
            let test = Tag::leaf("ScriptCondition").with("code", tests.collect::<Vec<_>>().join(" || "));
            Tag::new("WhileDoElse", vec![test, child, rest])
        })
    }
}
