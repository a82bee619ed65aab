//! Nodes to elements.

use super::choices::is_plain;
use super::loops::is_queue_loop;
use super::markup::{Tag, script};
use super::{Writer, category};
use crate::report::quoted;
use crate::xml::vocabulary::CATEGORIES;
use bracetree_compiler::builtin::Builtin;
use bracetree_compiler::find::is_lone_block;
use bracetree_compiler::model::{Expr, Node, NodeKind, Port, Tree, Update, VariableId};

use bracetree_syntax::source::Span;
use bracetree_syntax::types::Value;
use std::collections::HashSet;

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
    pub fn root(&mut self, tree: &Tree) -> Tag {
        let set_first = set_first(tree);
        let mut statements = Vec::new();
        for (id, variable) in tree.variables.iter().enumerate().filter(|(id, _)| !set_first.contains(id)) {
            let Some(initial) = &variable.initial else { continue };
            if id >= tree.parameters.len() {
                statements.push(self.assignment(tree, id, initial));
            } else if !self.is_called {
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
        let root = self.placed(tree, None, 0, root);
        if statements.is_empty() {
            return root;
        }
        let once = Tag::new("RunOnce", vec![script(&statements)]).with("then_skip", "false");
        Tag::new("Sequence", vec![once, root])
    }

    pub fn assignment(&mut self, tree: &Tree, variable: VariableId, value: &Expr) -> String {
        format!("{} := {}", self.script_name(tree, variable, value.span), self.script(tree, value))
    }

    fn node(&mut self, tree: &Tree, node: &Node) -> Tag {
        let comments = self.comments.take(Span { end: node.head.start, ..self.item });
        let is_loop = matches!(node.kind, NodeKind::For(..)) && is_queue_loop(tree, node);
        let children = if is_loop { &tree.nodes[node.children[0]].children[..1] } else { &node.children[..] };
        let children = children.iter().map(|&child| {
            let tag = self.node(tree, &tree.nodes[child]);
            self.placed(tree, Some(node), child, tag)
        });
        let children = children.collect();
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
                if let Some(error) = declaration.error_port().and_then(|port| node.argument(port)) {
                    self.refuse(error.span, "the `error` of a `Result`");
                }
                let name = declaration.name.text.as_str();
                let tag = match category(declaration) {
                    _ if name.is_ascii() && !CATEGORIES.contains(&name) => Tag::new(name, children),
                    category => Tag::new(category, children).with("ID", name),
                };
                self.bind(tree, node, &declaration.ports, tag, &mut statements)
            }
            NodeKind::Call(id) if self.model.trees[*id].instance_of.is_some() => {
                Tag::leaf(&self.refuse(node.head, "a subtree with children"))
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
            NodeKind::Match(_, arms) if !arms.iter().all(is_plain) => {
                Tag::leaf(&self.refuse(node.head, "a `match` on ranges, data or `None`"))
            }
            NodeKind::Update(update) => match **update {
                // There, a subtree cannot unset its caller's variable.
                Update::Unset(id) if id >= tree.parameters.len() || !self.is_called => {
                    Tag::leaf("UnsetBlackboard").with("key", &tree.variables[id].name.text)
                }
                Update::Unset(_) | Update::Optional(..) | Update::Field(..) => {
                    Tag::leaf(&self.refuse(node.head, &quoted(&self.model.title(tree, node))))
                }
            },
            NodeKind::Let(..) => Tag::leaf(&self.refuse(node.head, &quoted(&self.model.title(tree, node)))),
            NodeKind::Match(value, arms) => self.choice(tree, value, arms, children),
            NodeKind::Condition(test) => Tag::leaf("ScriptCondition").with("code", self.script(tree, test)),
            NodeKind::Assign(variable, value) => script(&[self.assignment(tree, *variable, value)]),
            NodeKind::Select(_) => self.select(tree, node, children),
            NodeKind::For(variable, list) if is_queue_loop(tree, node) => {
                self.queue_loop(tree, *variable, list, children)
            }
            NodeKind::While | NodeKind::For(..) | NodeKind::Do(_) | NodeKind::Error => {
                Tag::leaf(&self.refuse(node.head, &quoted(self.sources.text(node.head))))
            }
        };
        if let Some(label) = &node.label {
            let place = usize::from(tag.attributes.first().is_some_and(|(name, _)| name == "ID"));
            if label.contains('\u{7F}') {
                self.report.error(node.span, "BehaviorTree.CPP allows no control character in a label");
            }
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
    pub fn argument(
        &mut self,
        tree: &Tree,
        port: &str,
        value: &Expr,
        statements: &mut Vec<String>,
    ) -> String {
        self.attribute(tree, value).unwrap_or_else(|| self.through_script(tree, port, value, statements))
    }

    pub fn through_script(
        &mut self,
        tree: &Tree,
        port: &str,
        value: &Expr,
        statements: &mut Vec<String>,
    ) -> String {
        let name = self.temporary(&port.replace(|c: char| !c.is_ascii(), ""));
        statements.push(format!("{name} := {}", self.script(tree, value)));
        format!("{{{name}}}")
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
            let name = &port.name.text;
            // A subtree's literal has no type there: it is a number if it looks like one, and else a string.
            let text = match (&node.kind, value.value()) {
                (NodeKind::Call(_), Some(Value::Bool(flag))) => u8::from(*flag).to_string(),
                (NodeKind::Call(_), Some(Value::String(text))) if text.parse::<f64>().is_ok() => {
                    self.through_script(tree, name, value, statements)
                }
                _ => self.argument(tree, name, value, statements),
            };
            tag = tag.with(name, text);
        }
        tag
    }
}
