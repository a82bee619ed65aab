//! Subtrees that take children.
//!
//! Each call gets its own copy of the subtree, with the call's children in the place of the word `children`.
//! The caller's variables that those name become further parameters. After this no call has children, so
//! nothing later knows of them.

use super::bound::unique;
use super::{Checker, TreeFacts};
use crate::model::{
    Argument, Expr, ExprKind, Node, NodeIndex, NodeKind, Port, Tree, TreeId, Variable, VariableId,
};
use bracetree_syntax::ast::{self, Direction};
use bracetree_syntax::diagnostic::Diagnostic;
use bracetree_syntax::limits;
use bracetree_syntax::source::Span;
use std::collections::{BTreeMap, HashMap, HashSet};

/// A subtree as it is written, and the empty Sequence that stands for its children.
struct Template {
    tree: Tree,
    slot: NodeIndex,
}

impl Checker<'_> {
    /// Whether this is the word `children`, in a tree that takes them.
    pub(super) fn is_slot(&self, tree: TreeId, used: &ast::Use) -> bool {
        self.trees[tree].syntax.children.is_some() && used.is_bare() && used.path.key() == "children"
    }

    /// Returns whether any tree has changed.
    pub(super) fn instantiate(&mut self) -> bool {
        let templates: HashMap<_, _> =
            (0..self.trees.len()).filter_map(|id| Some((id, self.template(id)?))).collect();
        let (mut id, mut room) = (0, limits::EXPANDED_NODES);
        while id < self.trees.len() && !templates.is_empty() {
            if !self.instantiate_calls(id, &templates, &mut room) {
                let span = self.model.trees[id].name.span;
                self.report.error(span, "with a copy of its subtree for each call with children, there are more nodes than the limit of 1,000,000");
                break;
            }
            id += 1;
        }
        !templates.is_empty()
    }

    fn template(&mut self, id: TreeId) -> Option<Template> {
        let (tree, facts) = (&self.model.trees[id], &self.trees[id]);
        let word = facts.syntax.children?;
        let error = match facts.slots[..] {
            _ if tree.exported => Diagnostic::error(
                word,
                format!("`{}` is a root, so nothing can give it children", tree.name.text),
            )
            .help("remove `pub`, or name it otherwise than `main`"),
            [slot] => {
                return Some(Template {
                    slot: tree.nodes.iter().position(|node| node.head == slot)?,
                    tree: tree.clone(),
                });
            }
            _ if facts.syntax.damaged => return None,
            [] => Diagnostic::error(word, format!("`{}` never runs its children", tree.name.text))
                .help("write `children` where they should run"),
            [first, second, ..] => Diagnostic::error(second, "`children` stands once in a tree")
                .related(first, "the first is here")
                .help("to run them again, put it in a loop"),
        };
        self.report.push(error);
        None
    }

    /// Returns whether the copies fit in `room`.
    fn instantiate_calls(
        &mut self,
        id: TreeId,
        templates: &HashMap<TreeId, Template>,
        room: &mut usize,
    ) -> bool {
        let mut written = std::mem::take(&mut self.model.trees[id].nodes).into_iter().enumerate();
        let (mut kept, mut places, mut fits) = (Vec::new(), HashMap::new(), true);
        while let Some((index, mut node)) = written.next() {
            if let Some((callee, template)) =
                node.callee().and_then(|callee| templates.get_key_value(&callee))
                && !node.children.is_empty()
            {
                let cost = template.tree.nodes.len() + template.tree.variables.len();
                fits &= *room >= cost;
                if fits {
                    *room -= cost;
                    let moved = take_beneath(&node, &mut written);
                    self.move_children(id, (index, &mut node), moved, (*callee, template));
                }
            }
            places.insert(index, kept.len());
            kept.push(node);
        }
        kept.iter_mut().flat_map(|node| &mut node.children).for_each(|child| *child = places[child]);
        self.model.trees[id].nodes = kept;
        fits
    }

    fn move_children(
        &mut self,
        caller: TreeId,
        (index, call): (NodeIndex, &mut Node),
        mut moved: Vec<Node>,
        (callee, template): (TreeId, &Template),
    ) {
        let mut copy = Tree { instance_of: Some(callee), ..template.tree.clone() };
        let own = copy.parameters.len();
        let written: HashSet<_> =
            moved.iter().flat_map(|node| self.model.writes(node)).map(|(variable, _)| variable).collect();
        let mut captured: BTreeMap<VariableId, Span> = BTreeMap::new();
        moved.iter_mut().for_each(|node| {
            node.variables_mut(&mut |variable, span| _ = captured.entry(*variable).or_insert(span))
        });
        let (mut taken, mut next) =
            (copy.variables.iter().map(|variable| variable.name.text.clone()).collect(), HashMap::new());
        let locals = copy.variables.split_off(own);
        let mut parameters = HashMap::new();
        for (&variable, &span) in &captured {
            let original = &self.model.trees[caller].variables[variable];
            let (ty, name) = (
                original.ty.clone(),
                ast::Name {
                    text: unique(&original.name.text, &mut taken, &mut next),
                    ..original.name.clone()
                },
            );
            let direction = if written.contains(&variable) { Direction::InOut } else { Direction::In };
            parameters.insert(variable, copy.parameters.len());
            call.arguments.push(Argument {
                port: copy.parameters.len(),
                value: Expr { kind: ExprKind::Variable(variable), ty: ty.clone(), span },
            });
            copy.parameters.push(Port {
                name: name.clone(),
                docs: Vec::new(),
                direction,
                ty: ty.clone(),
                optional: false,
                default: None,
            });
            copy.variables.push(Variable {
                name,
                ty,
                initial: None,
                shown: Some(original.written_name().to_owned()),
                scope: None,
            });
        }
        copy.variables.extend(locals);
        let (slot, count) = (template.slot, moved.len());
        let shifted =
            |variable: VariableId| if variable < own { variable } else { variable + captured.len() };
        for node in &mut copy.nodes {
            node.variables_mut(&mut |variable, _| *variable = shifted(*variable));
            node.children.iter_mut().filter(|child| **child > slot).for_each(|child| *child += count);
        }
        let new_place = |child: NodeIndex| child - index + slot;
        for node in &mut moved {
            node.variables_mut(&mut |variable, _| *variable = parameters[variable]);
            node.children.iter_mut().for_each(|child| *child = new_place(*child));
        }
        copy.nodes[slot].children = call.children.drain(..).map(new_place).collect();
        copy.nodes.splice(slot + 1..slot + 1, moved);
        call.kind = NodeKind::Call(self.model.trees.len());
        self.model.trees.push(copy);
        let (of_callee, of_caller) = (&self.trees[callee], &self.trees[caller]);
        self.trees.push(TreeFacts {
            levels: of_callee.levels.or_milder(of_caller.levels),
            included: true,
            maybe_written: of_callee.maybe_written.iter().map(|&variable| shifted(variable)).collect(),
            ..TreeFacts::new(of_callee.syntax, of_callee.namespace.clone())
        });
    }
}

/// Takes the nodes beneath one, which are those that come next.
fn take_beneath(top: &Node, rest: &mut impl Iterator<Item = (NodeIndex, Node)>) -> Vec<Node> {
    let (mut taken, mut owed) = (Vec::new(), top.children.len());
    while owed > 0
        && let Some((_, node)) = rest.next()
    {
        owed += node.children.len();
        owed -= 1;
        taken.push(node);
    }
    taken
}
