//! Disjoint sets of the variables and ports that stand for one value.

use std::collections::HashMap;

/// A place that holds a value.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Slot {
    /// A variable of a tree.
    Variable(usize, String),
    /// A port of a user's node.
    Port(usize, usize),
}

impl Slot {
    pub fn variable(tree: usize, name: &str) -> Slot {
        Slot::Variable(tree, name.to_owned())
    }
}

/// Each set carries a `T`.
#[derive(Default)]
pub struct Sets<T> {
    slots: HashMap<Slot, usize>,
    parents: Vec<usize>,
    pub values: Vec<T>,
}

impl<T: Default> Sets<T> {
    pub fn fresh(&mut self, value: T) -> usize {
        self.parents.push(self.values.len());
        self.values.push(value);
        self.values.len() - 1
    }

    pub fn of(&mut self, slot: Slot) -> usize {
        let set = self.slots.get(&slot).copied().unwrap_or_else(|| self.fresh(T::default()));
        self.slots.insert(slot, set);
        self.root(set)
    }

    pub fn root(&mut self, mut set: usize) -> usize {
        while self.parents[set] != set {
            self.parents[set] = self.parents[self.parents[set]];
            set = self.parents[set];
        }
        set
    }

    pub fn value(&mut self, set: usize) -> &mut T {
        let root = self.root(set);
        &mut self.values[root]
    }

    /// Makes two sets one, and gives back the value of the second.
    pub fn join(&mut self, first: usize, second: usize) -> T {
        let (first, second) = (self.root(first), self.root(second));
        self.parents[second] = first;
        if first == second { T::default() } else { std::mem::take(&mut self.values[second]) }
    }
}
