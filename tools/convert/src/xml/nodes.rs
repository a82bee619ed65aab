//! Elements to nodes.

use super::document::{Element, unindent};
use super::load::Version;
use super::reader::{Reader, Skip, Use};
use super::vocabulary::{
    CATEGORIES, GUARDS, NEW_IN_FORMAT_4, WITHOUT_TWIN, is_builtin, is_sequence, port_value,
};
use crate::draft::{Expr, Kind, Node};
use crate::report::quoted;
use bracetree_compiler::builtin::Builtin;
use bracetree_syntax::ast::Returns;
use bracetree_syntax::diagnostic::Diagnostic;

fn node_name(element: &Element) -> Option<&str> {
    if CATEGORIES.contains(&element.name.as_str()) { element.value("ID") } else { Some(&element.name) }
}

impl Reader<'_> {
    pub fn children(&mut self, parent: &Element, skip: Skip) -> Vec<Node> {
        let in_order = node_name(parent).is_some_and(is_sequence);
        let (mut children, mut assigned) = (Vec::new(), Vec::new());
        for element in &parent.children {
            let children_skip = skip.beneath(node_name(element).unwrap_or_default());
            let inner = self.children(element, children_skip);
            let child = self.node(element, inner, skip);
            for variable in assignments(&child).filter(|_| in_order) {
                *self.assigned.entry(variable.clone()).or_default() += 1;
                assigned.push(variable.clone());
            }
            children.push(child);
        }
        for variable in assigned {
            self.assigned.entry(variable).and_modify(|count| *count -= 1);
        }
        if let Some(last) = children.last_mut() {
            last.comments_after.extend_from_slice(&parent.last_comments);
        }
        if !parent.text.trim().is_empty() {
            let message =
                format!("the text {} has no meaning here, and is left out", quoted(parent.text.trim()));
            self.report.warn(parent.span, message);
        }
        children
    }

    // Kept out of `children`, whose frame is on the stack once for each level.
    #[inline(never)]
    fn node(&mut self, element: &Element, children: Vec<Node>, skip: Skip) -> Node {
        let Some(name) = node_name(element) else {
            self.report.error(element.span, format!("{} needs an `ID`", element.tag()));
            return Node::series(children, element.span);
        };
        let mut used = Use { element, name, attributes: element.attributes.iter().collect(), children, skip };
        if CATEGORIES.contains(&element.name.as_str()) {
            used.take("ID");
        }
        let label = used.take("name").map(|label| label.value.clone()).filter(|label| !label.is_empty());
        let description =
            used.take("_description").map(|text| unindent(&text.value)).filter(|text| !text.is_empty());
        let guards = GUARDS.map(|name| used.take(name).filter(|guard| !guard.value.trim().is_empty()));
        let mut node = self.unguarded(&mut used);
        if label.is_some() {
            if node.label.is_some() {
                node = Node::builtin(Builtin::Sequence, element.span, vec![node]);
            }
            node.label = label;
        }
        for unread in used.attributes {
            let message =
                format!("{} has no attribute {}, so that is left out", quoted(name), quoted(&unread.name));
            let known = GUARDS.into_iter().chain(["_autoremap"]);
            self.report.push(
                Diagnostic::warning(unread.span, message).suggest(self.report.nearest(&unread.name, known)),
            );
        }
        let mut node = self.guarded(node, guards, skip);
        let inside = if element.children.is_empty() { &element.last_comments[..] } else { &[] };
        node.comments.splice(..0, element.comments.iter().chain(inside).cloned().chain(description));
        node
    }

    fn unguarded(&mut self, used: &mut Use) -> Node {
        let (name, element) = (used.name, used.element);
        let is_subtree = element.name.to_ascii_lowercase().starts_with("subtree") && name != element.name;
        let is_declared = self.nodes.is_given(name) || self.nodes.named(name).is_some();
        let may_be_users = self.version == Version::Three && NEW_IN_FORMAT_4.contains(&name);
        let is_users =
            may_be_users && (is_declared || name == "Sleep" && element.attribute("msec").is_none());
        if !is_subtree && !is_users && is_builtin(name) {
            return self.builtin(used);
        }
        // Format 3 lets a tree's name stand as a tag.
        if is_subtree
            || self.version == Version::Three
                && !is_declared
                && name == element.name
                && self.trees.contains_key(name)
        {
            return self.subtree(used);
        }
        if WITHOUT_TWIN.contains(&name) {
            let message = format!("`{name}` has no twin, so it is declared as a node for you to write");
            self.report.warn(element.span, message);
        }
        let node = used.take_ports(|port| port_value(&port.name, &port.value));
        let returns = if element.name == "Condition" { Returns::Bool } else { Returns::Status };
        self.nodes.apply(name, node, returns, self.declared, self.report)
    }

    fn subtree(&mut self, used: &mut Use) -> Node {
        let (name, span) = (used.name, used.element.span);
        let mut flag = |name| used.take(name).is_some_and(|flag| self.flag(flag));
        let shares = flag("_autoremap") | flag("__autoremap") | flag("__shared_blackboard");
        // A plain SubTree of format 3 takes only variables, and names them without braces.
        let names_variables = self.version == Version::Three && used.element.name != "SubTreePlus";
        let mut node = used.take_ports(|port| {
            let value = port_value(&port.name, &port.value);
            if let Expr::Text(text) = &value
                && names_variables
                && !text.is_empty()
            {
                return Expr::Variable(text.clone());
            }
            value
        });
        if names_variables {
            node.arguments.retain(|argument| !argument.value.is_blank());
        }
        if let Some(&tree) = self.trees.get(name) {
            if !node.children.is_empty() {
                self.report.error(span, "a `<SubTree>` takes no children");
            }
            return Node { kind: Kind::Call { tree, shares }, ..node };
        }
        if self.nodes.named(name).is_none() {
            let message =
                format!("no file here defines the subtree {}, so it is declared as a node", quoted(name));
            let warning = Diagnostic::warning(span, message)
                .suggest(self.report.nearest(name, self.trees.keys().copied()));
            self.report.push(warning.help("add an `<include>` of its file to convert it too"));
            self.undefined_subtrees.remove(name).map(|model| self.nodes.add(model));
        }
        self.nodes.apply(name, node, Returns::Status, self.declared, self.report)
    }
}

/// The variables that have a value once a script has succeeded.
fn assignments(node: &Node) -> impl Iterator<Item = &String> {
    let is_series = node.is(Builtin::Sequence);
    let statements = if is_series { &node.children[..] } else { std::slice::from_ref(node) };
    statements
        .iter()
        .filter_map(|node| if let Kind::Assign(variable, _) = &node.kind { Some(variable) } else { None })
}
