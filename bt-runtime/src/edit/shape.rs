//! An outline once it is read: a tree's nodes with its subtrees expanded, and all that it can hold between ticks.

use crate::engine::outline::{Mark, Trait};
use alloc::{string::String, sync::Arc, vec::Vec};

/// A set of [`Trait`]s or of [`Mark`]s, with a bit for each letter.
#[derive(Clone, Copy, Default)]
pub(super) struct Letters(pub u32);

impl Letters {
    pub fn has(self, letter: u8) -> bool {
        self.0 >> (letter - b'a') & 1 == 1
    }
}

/// Mixes a number into a hash. These hashes are never stored.
pub(super) fn mix(hash: u64, number: u64) -> u64 {
    let product = u128::from(hash.rotate_left(23) ^ number ^ 0x243f_6a88_85a3_08d3) * 0x9e37_79b9_7f4a_7c15;
    product as u64 ^ (product >> 64) as u64
}

/// A node as it is written, which stands for one node in each call of its tree.
#[derive(Default)]
pub(super) struct Written {
    /// Its name and its label, which each report of it shares.
    pub names: Arc<Names>,
    pub traits: Letters,
    /// How many of its parent's first children have ended before it starts.
    pub after: u32,
    pub hashes: Hashes,
}

#[derive(Debug, Default, PartialEq, Eq)]
pub(super) struct Names {
    pub name: String,
    pub label: String,
}

/// What a node is compared by.
#[derive(Clone, Copy, Default)]
pub(super) struct Hashes {
    pub name: u64,
    pub label: u64,
    /// What it is to its parent.
    pub role: u64,
    /// Its name and the bindings that it relies on while it runs.
    pub head: u64,
    /// The heads of it and of all beneath it.
    pub whole: u64,
    /// The same, with the guards, counts and times.
    pub exact: u64,
    /// The same as `whole`, but blind to where the text is cut into subtrees.
    pub step: u64,
    /// The head of its first leaf.
    pub opening: u64,
}

/// A value as it is declared.
pub(super) struct Declared {
    pub name: String,
    /// The name as written, which a pattern's variable may share with others.
    pub shown: String,
    pub ty: String,
    pub marks: Letters,
    /// If its type is a declared enum, the variants with a space after each.
    pub variants: String,
}

pub(super) struct Placed {
    pub written: u32,
    pub parent: Option<u32>,
    /// Its place among its parent's children.
    pub position: u32,
    pub size: u32,
}

pub(super) struct Value {
    pub node: Option<u32>,
    pub declared: u32,
    /// The node whose pattern binds it.
    pub binder: Option<u32>,
}

/// A tree, as far as an edit needs to know it. Nodes go by their ids, and values by their place in a snapshot's order.
pub struct Shape {
    pub(crate) name: String,
    pub(crate) fingerprint: u64,
    pub(super) written: Vec<Written>,
    pub(super) declared: Vec<Declared>,
    pub(super) nodes: Vec<Placed>,
    pub(super) values: Vec<Value>,
}

/// One value of a [`Shape`].
#[derive(Clone, Copy)]
pub struct Held<'a> {
    /// Its place among the shape's values.
    pub index: usize,
    /// The node that it belongs to, unless it is a variable of the root.
    pub node: Option<u32>,
    pub(super) declared: &'a Declared,
}

impl<'a> Held<'a> {
    /// Its name in a snapshot.
    pub fn name(self) -> &'a str {
        &self.declared.name
    }

    /// Its type, as it is written.
    pub fn ty(self) -> &'a str {
        &self.declared.ty
    }

    /// The variants of its type, if that is a declared enum.
    pub fn variants(self) -> impl Iterator<Item = &'a str> {
        self.declared.variants.split_whitespace()
    }

    /// Whether it has a mark.
    pub fn is(self, mark: Mark) -> bool {
        self.declared.marks.has(mark as u8)
    }
}

impl Shape {
    /// How many nodes it has.
    pub fn node_count(&self) -> u32 {
        self.nodes.len() as u32
    }

    pub(super) fn written(&self, node: u32) -> &Written {
        &self.written[self.nodes[node as usize].written as usize]
    }

    pub(super) fn hashes(&self, node: u32) -> &Hashes {
        &self.written(node).hashes
    }

    /// A node's name.
    pub fn name_of(&self, node: u32) -> &str {
        &self.written(node).names.name
    }

    /// Whether a node has a trait.
    pub fn is(&self, node: u32, fact: Trait) -> bool {
        self.written(node).traits.has(fact as u8)
    }

    /// A node's parent.
    pub fn parent(&self, node: u32) -> Option<u32> {
        self.nodes[node as usize].parent
    }

    pub(super) fn position(&self, node: u32) -> u32 {
        self.nodes[node as usize].position
    }

    /// The guard of the arm of a `select` that a node is the body of.
    pub(super) fn guard_of(&self, body: u32) -> Option<u32> {
        let before = body.checked_sub(1).filter(|_| self.is(body, Trait::Guarded))?;
        let mut above = core::iter::successors(Some(before), |&node| self.parent(node));
        above.find(|&node| self.parent(node) == self.parent(body))
    }

    /// The id after the last that is beneath a node.
    pub fn end(&self, node: u32) -> u32 {
        node + self.nodes[node as usize].size
    }

    /// A node's children.
    pub fn children(&self, node: u32) -> impl Iterator<Item = u32> + Clone {
        let within = move |child: u32| (child < self.end(node)).then_some(child);
        core::iter::successors(within(node + 1), move |&child| within(self.end(child)))
    }

    /// The value at a place.
    pub fn value(&self, index: usize) -> Held<'_> {
        let Value { node, declared, .. } = self.values[index];
        Held { index, node, declared: &self.declared[declared as usize] }
    }

    /// All its values.
    pub fn values(&self) -> impl ExactSizeIterator<Item = Held<'_>> {
        (0..self.values.len()).map(|index| self.value(index))
    }

    /// The values of one node.
    pub fn values_of(&self, node: u32) -> impl Iterator<Item = Held<'_>> {
        let first = self.values.partition_point(|value| value.node < Some(node));
        (first..self.values.len())
            .map(|index| self.value(index))
            .take_while(move |held| held.node == Some(node))
    }

    /// The value with a snapshot's key.
    pub fn value_named(&self, node: Option<u32>, name: &str) -> Option<Held<'_>> {
        let key = |value: &Value| (value.node, self.declared[value.declared as usize].name.as_str());
        self.values.binary_search_by_key(&(node, name), key).ok().map(|index| self.value(index))
    }
}
