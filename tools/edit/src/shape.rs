//! The syntax as the canvas has it: numbered nodes, whose children hang from pins.
//!
//! It is made from the syntax tree and not the model, so that it has what was written, mistakes included.
//! Parentheses are no node, and neither are the braces of an `if`.

use super::document::{Document, Unconnected};
use bracetree_syntax::ast::{self, ArmBody, Else, ItemKind, NodeKind};
use bracetree_syntax::source::Span;

/// Stands where the grammar needs a node and the user has not given one. To the checker it is an unknown node.
pub const HOLE: &str = "___";

/// An index into [`Shape::entries`]. It holds only for one text.
pub type Id = usize;

/// What an [`Entry`] stands for.
#[derive(Clone, Copy)]
pub enum Syntax<'a> {
    Tree(&'a ast::TreeDef),
    /// With any parentheses around it.
    Node(&'a ast::Node),
}

/// How a pin's children are written.
#[derive(Clone, Copy)]
pub enum Slot<'a> {
    Block(&'a ast::Block),
    /// The block of an `else`, which goes when it is empty. The offset is the end of the block before.
    Else(usize, &'a ast::Block),
    /// Braces that would go at this offset.
    NoBlock(usize),
    /// An `else` that would go at this offset.
    NoElse(usize),
    /// One node where a block could stand: after `else` or `=>`.
    Unbraced(&'a ast::Node),
    /// Exactly one node: a condition, or what follows `!`.
    Operand(&'a ast::Node),
    /// A tree's root.
    Root(&'a ast::Node),
    /// Two or more nodes, joined by this operator.
    Chain(&'static str, &'a [ast::Node]),
}

impl<'a> Slot<'a> {
    pub fn nodes(self) -> &'a [ast::Node] {
        match self {
            Slot::Block(block) | Slot::Else(_, block) => &block.nodes,
            Slot::NoBlock(_) | Slot::NoElse(_) => &[],
            Slot::Unbraced(node) | Slot::Operand(node) | Slot::Root(node) => std::slice::from_ref(node),
            Slot::Chain(_, nodes) => nodes,
        }
    }
}

pub struct Pin<'a> {
    pub slot: Slot<'a>,
    pub children: Vec<Id>,
}

/// A position among the children of a pin.
#[derive(Clone, Copy, Debug, serde::Deserialize)]
pub struct Place {
    pub parent: Id,
    pub pin: usize,
    pub index: usize,
}

pub struct Entry<'a> {
    pub syntax: Syntax<'a>,
    pub place: Option<Place>,
    pub pins: Vec<Pin<'a>>,
    /// How many entries it and those beneath it take.
    pub size: usize,
    /// Set on the root of an unconnected node.
    pub unconnected: Option<&'a Unconnected>,
}

/// Names an entry across edits that keep the structure above and before it.
#[derive(Clone)]
pub struct Path {
    root: usize,
    steps: Vec<(usize, usize)>,
}

#[derive(Default)]
pub struct Shape<'a> {
    /// Parents first.
    pub entries: Vec<Entry<'a>>,
    pub roots: Vec<Id>,
}

impl<'a> Shape<'a> {
    /// A document's trees, and then its unconnected nodes.
    pub fn of(document: &'a Document) -> Shape<'a> {
        let mut shape = Shape::default();
        for tree in trees(&document.syntax) {
            shape.add_root(Syntax::Tree(tree));
        }
        for unconnected in &document.unconnected {
            let root = shape.add_root(Syntax::Node(&unconnected.root));
            shape.entries[root].unconnected = Some(unconnected);
        }
        shape
    }

    pub fn add_root(&mut self, syntax: Syntax<'a>) -> Id {
        let root = self.add(syntax, None);
        self.roots.push(root);
        root
    }

    fn add(&mut self, syntax: Syntax<'a>, place: Option<Place>) -> Id {
        let parent = self.entries.len();
        self.entries.push(Entry { syntax, place, pins: Vec::new(), size: 1, unconnected: None });
        for (pin, slot) in slots(syntax).into_iter().enumerate() {
            let add = |(index, node)| self.add(Syntax::Node(node), Some(Place { parent, pin, index }));
            let children = slot.nodes().iter().enumerate().map(add).collect();
            self.entries[parent].pins.push(Pin { slot, children });
        }
        self.entries[parent].size = self.entries.len() - parent;
        parent
    }

    /// The slot that holds an entry.
    pub fn slot_of(&self, id: Id) -> Option<Slot<'a>> {
        self.entries[id].place.map(|place| self.entries[place.parent].pins[place.pin].slot)
    }

    /// Whether `inner` is `outer` or lies beneath it.
    pub fn holds(&self, outer: Id, inner: Id) -> bool {
        (outer..outer + self.entries[outer].size).contains(&inner)
    }

    pub fn root_of(&self, id: Id) -> Id {
        self.roots[self.roots.partition_point(|&root| root <= id) - 1]
    }

    pub fn path(&self, mut id: Id) -> Path {
        let mut steps = Vec::new();
        while let Some(place) = self.entries[id].place {
            steps.push((place.pin, place.index));
            id = place.parent;
        }
        Path { root: self.roots.partition_point(|&root| root < id), steps }
    }

    pub fn find(&self, path: &Path) -> Option<Id> {
        let step = |id: Id, &(pin, index): &(usize, usize)| {
            self.entries[id].pins.get(pin)?.children.get(index).copied()
        };
        path.steps.iter().rev().try_fold(*self.roots.get(path.root)?, step)
    }

    /// The nodes among `ids` that lie beneath none of the others, in order.
    pub fn topmost(&self, ids: impl IntoIterator<Item = Id>) -> Vec<Id> {
        let is_node = |&id: &Id| self.entries.get(id).is_some_and(|entry| entry.node().is_some());
        let mut ids: Vec<_> = ids.into_iter().filter(is_node).collect();
        ids.sort_unstable();
        ids.dedup_by(|inner, outer| self.holds(*outer, *inner));
        ids
    }
}

impl<'a> Entry<'a> {
    /// The node with its parentheses, unless this is a tree.
    pub fn node(&self) -> Option<&'a ast::Node> {
        if let Syntax::Node(node) = self.syntax { Some(node) } else { None }
    }

    pub fn kind(&self) -> Option<&'a NodeKind> {
        self.node().map(|node| &node.ungrouped().kind)
    }

    pub fn span(&self) -> Span {
        match self.syntax {
            Syntax::Tree(tree) => tree.name.span.to(tree.root.span),
            Syntax::Node(node) => node.span,
        }
    }

    /// Whether it is a use of this name and no more.
    pub fn is(&self, name: &str) -> bool {
        matches!(self.kind(), Some(NodeKind::Use(used))
            if used.block.is_none() && used.path.single().is_some_and(|only| only.text == name))
    }
}

pub fn trees(file: &ast::File) -> impl Iterator<Item = &ast::TreeDef> {
    file.items.iter().filter_map(|item| if let ItemKind::Tree(tree) = &item.kind { Some(tree) } else { None })
}

pub fn attribute<'a>(node: &'a ast::Node, name: &str) -> Option<&'a ast::Attribute> {
    node.layers().flat_map(|layer| &layer.attributes).find(|attribute| attribute.name.text == name)
}

/// The text that stands for a node without children, or for what a `for` or `match` goes by.
pub fn formula(node: &ast::Node, text: &str) -> Option<Span> {
    let node = node.ungrouped();
    match &node.kind {
        NodeKind::For(each) => Some(each.variable.span.to(each.list.span)),
        NodeKind::Match(choice) => Some(choice.scrutinee.span),
        NodeKind::Use(used) if used.parens.is_none() && used.block.is_none() => Some(used.path.span),
        NodeKind::Var(_) | NodeKind::Assign(_) | NodeKind::Condition(_) => {
            Some(Span { start: node.first_token(text).start, ..node.span })
        }
        NodeKind::Use(_)
        | NodeKind::Not(_)
        | NodeKind::And(_)
        | NodeKind::Or(_)
        | NodeKind::Group(_)
        | NodeKind::If(_)
        | NodeKind::BareIf(_)
        | NodeKind::While(..)
        | NodeKind::Select(_)
        | NodeKind::Do(_)
        | NodeKind::Error => None,
    }
}

fn arm_slot(body: &ArmBody) -> Slot<'_> {
    match body {
        ArmBody::Node(node) => Slot::Unbraced(node),
        ArmBody::Block(block) => Slot::Block(block),
    }
}

fn slots(syntax: Syntax<'_>) -> Vec<Slot<'_>> {
    let node = match syntax {
        Syntax::Tree(tree) => return vec![Slot::Root(&tree.root)],
        Syntax::Node(node) => node.ungrouped(),
    };
    match &node.kind {
        NodeKind::Use(used) => {
            vec![used.block.as_deref().map_or(Slot::NoBlock(node.span.end as usize), Slot::Block)]
        }
        NodeKind::Not(inner) => vec![Slot::Operand(inner)],
        NodeKind::And(nodes) => vec![Slot::Chain("&&", nodes)],
        NodeKind::Or(nodes) => vec![Slot::Chain("||", nodes)],
        NodeKind::If(branch) => {
            let end = branch.then.span.end as usize;
            let otherwise = match &branch.otherwise {
                Some(Else::Block(block)) => Slot::Else(end, block),
                Some(Else::If(node)) => Slot::Unbraced(node),
                None => Slot::NoElse(end),
            };
            vec![Slot::Operand(&branch.condition), Slot::Block(&branch.then), otherwise]
        }
        NodeKind::BareIf(block) => vec![Slot::Block(block)],
        NodeKind::While(condition, body) => vec![Slot::Operand(condition), Slot::Block(body)],
        NodeKind::For(each) => vec![Slot::Block(&each.body)],
        NodeKind::Match(choice) => (choice.arms.iter()).map(|arm| arm_slot(&arm.body)).collect(),
        NodeKind::Select(select) => (select.arms.iter())
            .flat_map(|arm| arm.guard.iter().map(Slot::Operand).chain([arm_slot(&arm.body)]))
            .collect(),
        NodeKind::Group(_)
        | NodeKind::Var(_)
        | NodeKind::Assign(_)
        | NodeKind::Condition(_)
        | NodeKind::Do(_)
        | NodeKind::Error => Vec::new(),
    }
}
