//! Elements to nodes.

use super::document::{Element, unindent};
use super::load::Version;
use super::reader::{Reader, Use};
use super::skips::Place;
use super::vocabulary::{
    CATEGORIES, GUARDS, NAV2, NEW_IN_FORMAT_4, WITHOUT_TWIN, is_builtin, is_loop, is_nav2, is_sequence,
    node_name, port_value,
};
use crate::draft::{Argument, Expr, Kind, Node};
use crate::report::quoted;
use bracetree_compiler::builtin::Builtin;
use bracetree_syntax::ast::Returns;
use bracetree_syntax::diagnostic::Diagnostic;

impl Reader<'_> {
    /// Reads the children of `first.parent`.
    pub fn children(&mut self, first: Place) -> Vec<Node> {
        let parent = first.parent;
        let name = node_name(parent).unwrap_or_default();
        let (mut children, mark) = (Vec::<Node>::new(), self.assigned.mark());
        if is_loop(name)
            && let Some(value) = parent.attribute("value")
        {
            port_value(&value.name, &value.value)
                .variable()
                .into_iter()
                .for_each(|name| self.assigned.add(name));
        }
        for (index, element) in parent.children.iter().enumerate() {
            let place = Place { index, ..first };
            let inner = self.children(place.beneath(element));
            let just_assigned = children.last().filter(|_| name == "Sequence").and_then(Node::assigned);
            let child = self.node(element, inner, place, just_assigned);
            if is_sequence(name) {
                self.assigned.add_after(&child);
            }
            children.push(child);
        }
        self.assigned.rewind(mark);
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
    fn node(
        &mut self,
        element: &Element,
        children: Vec<Node>,
        place: Place,
        just_assigned: Option<&str>,
    ) -> Node {
        let Some(name) = node_name(element) else {
            self.report.error(element.span, format!("{} needs an `ID`", element.tag()));
            return Node::series(children, element.span);
        };
        let mut used = Use {
            element,
            name,
            attributes: element.attributes.iter().collect(),
            children,
            place,
            just_assigned,
        };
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
        if guards.iter().any(Option::is_some) {
            let is_tested = guards[..4].iter().any(Option::is_some);
            if place.keeps_ended() && (is_tested || name == "RateController") {
                let help =
                    "BehaviorTree.CPP does not start it anew there, and so tests none of its conditions";
                self.report.warn_with(
                    element.span,
                    "after it has ended in this place, a node with scripts starts anew",
                    help,
                );
            }
            let can_skip = self.skips.can_skip_unguarded(element);
            node = self.guarded(node, guards, can_skip);
        }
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
        // These were the user's to write before they had twins.
        let was_users = self.nodes.is_given(name) && (is_loop(name) || name == "UnsetBlackboard");
        if !is_subtree && !is_users && !was_users && is_builtin(name) {
            return self.builtin(used);
        }
        let ports =
            used.attributes.iter().map(|port| port.name.as_str()).filter(|port| !port.starts_with('_'));
        let has_its_children = NAV2
            .iter()
            .any(|&(known, _, min, max)| known == name && (min..=max).contains(&used.children.len()));
        if !is_declared && has_its_children && is_nav2(name, ports) {
            return self.nav2(used);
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

    /// A subtree's literal is a number if it looks like one.
    fn read_as_number(&mut self, argument: &mut Argument) {
        let Expr::Text(text) = &argument.value else { return };
        if text.starts_with('+') || !text.parse::<f64>().is_ok_and(f64::is_finite) {
            return;
        }
        let number = text.parse::<i64>().map_or_else(|_| text.clone(), |whole| whole.to_string());
        if number != *text {
            self.report.warn(
                argument.span,
                format!("{} is the number {number}, as in BehaviorTree.CPP 4.10", quoted(text)),
            );
        }
        argument.value = Expr::Number(number);
    }

    fn subtree(&mut self, used: &mut Use) -> Node {
        let (name, span) = (used.name, used.element.span);
        let is_old = self.version == Version::Three;
        let mut flag = |name| used.take(name).is_some_and(|flag| self.flag(flag));
        let shares = flag("_autoremap") | (is_old && flag("__autoremap") | flag("__shared_blackboard"));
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
            if !is_old {
                node.arguments.iter_mut().for_each(|argument| self.read_as_number(argument));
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
