//! Which elements can give SKIPPED, and what their parents then do with them.

use super::document::Element;
use super::vocabulary::{is_fallback, is_loop, is_sequence, node_name};
use bracetree_syntax::limits;
use bracetree_syntax::source::Span;
use std::collections::HashMap;

/// Where an element stands.
#[derive(Clone, Copy)]
pub struct Place<'e> {
    pub parent: &'e Element,
    pub index: usize,
    /// Whether, after SKIPPED, BehaviorTree.CPP may tick it again without having reset it.
    pub keeps_skipped: bool,
}

impl<'e> Place<'e> {
    /// That of a tree's root, which may be called from anywhere.
    pub fn root(tree: &'e Element) -> Self {
        Place { parent: tree, index: 0, keeps_skipped: true }
    }

    /// That of the first child of the element that stands here.
    pub fn beneath(self, parent: &'e Element) -> Self {
        let keeps_skipped = match node_name(parent).unwrap_or_default() {
            "Parallel" | "ParallelAll" | "PipelineSequence" | "KeepRunningUntilFailure" => true,
            "Repeat" | "RetryUntilSuccessful" => false,
            name if is_sequence(name) || is_fallback(name) => false,
            name => is_loop(name) || self.keeps_skipped,
        };
        Place { parent, index: 0, keeps_skipped }
    }

    /// Whether, after it has ended, BehaviorTree.CPP may tick it again without having reset it.
    pub fn keeps_ended(self) -> bool {
        match node_name(self.parent) {
            Some("PipelineSequence") => self.index + 1 < self.parent.children.len(),
            Some("NonblockingSequence") => true,
            Some("WhileDoElse") => self.index == 0,
            Some("IfThenElse") => self.index == 0 && self.parent.children.len() == 2,
            _ => false,
        }
    }
}

pub struct Skips<'a> {
    /// Each `<BehaviorTree>`, by its name.
    trees: HashMap<&'a str, &'a Element>,
    known: HashMap<Span, bool>,
    depth: usize,
}

impl<'a> Skips<'a> {
    pub fn new(trees: HashMap<&'a str, &'a Element>) -> Self {
        Skips { trees, known: HashMap::new(), depth: 0 }
    }

    /// In doubt it says yes, which costs only a longer translation.
    pub fn can_skip(&mut self, element: &Element) -> bool {
        ["_skipIf", "_while"].iter().any(|guard| element.value(guard).is_some())
            || self.can_skip_unguarded(element)
    }

    /// As [`Skips::can_skip`], once its own guards have let it run.
    pub fn can_skip_unguarded(&mut self, element: &Element) -> bool {
        if let Some(&known) = self.known.get(&element.span) {
            return known;
        }
        if self.depth > limits::NESTING {
            return true;
        }
        self.depth += 1;
        let can_skip = self.by_its_rule(element);
        self.depth -= 1;
        self.known.insert(element.span, can_skip);
        can_skip
    }

    /// Whether a skip in this place comes to the same as a success.
    pub fn is_like_success(&mut self, place: Place) -> bool {
        let siblings = place.parent.children.iter().enumerate().filter(|&(index, _)| index != place.index);
        matches!(node_name(place.parent), Some("Sequence" | "ReactiveSequence"))
            && siblings.rev().any(|(_, sibling)| !self.can_skip(sibling))
    }

    fn by_its_rule(&mut self, element: &Element) -> bool {
        let name = node_name(element).unwrap_or_default();
        let children = match self.trees.get(name) {
            Some(tree) if element.children.is_empty() => &tree.children[..],
            _ => &element.children[..],
        };
        let says = |attribute| element.value(attribute).is_some_and(|status| status.trim() == "SKIPPED");
        let mut skipping = children.iter().map(|child| self.can_skip(child));
        match name {
            _ if says("else") || says("if_empty") || says("return_on_mismatch") => true,
            "RunOnce" if !matches!(element.value("then_skip"), Some("false" | "0")) => true,
            "KeepRunningUntilFailure" | "PersistentSequence" | "NonblockingSequence" => false,
            "TryCatch" | "RecoveryNode" => skipping.next().unwrap_or(false),
            "Parallel" | "ParallelAll" | "PipelineSequence" | "RoundRobin" => skipping.all(|can| can),
            _ if is_sequence(name) || is_fallback(name) => !children.is_empty() && skipping.all(|can| can),
            _ => !is_loop(name) && skipping.any(|can| can),
        }
    }
}
