//! Keeping bindings, weights and scores in step with what reads them, after a gesture has changed that.

use super::Refusal;
use super::draft::{Draft, Step};
use super::properties::{self, Property};
use super::snippet::Snippet;
use crate::known::{Known, starting_value};
use crate::shape::{self, Id, Shape};
use bracetree_compiler::builtin::Rating;
use bracetree_compiler::model::Model;
use bracetree_syntax::ast::NodeKind;

fn rating_property(rating: Rating, text: &str) -> Property {
    match (rating, text.to_owned()) {
        (Rating::Weight, text) => Property::Weight { text },
        (Rating::Score, text) => Property::Score { text },
    }
}

impl Draft {
    /// Changes what is written on nodes, all at once. That leaves every id as it is.
    fn set_all(&mut self, changes: Vec<(Id, Property)>) -> Result<(), Refusal> {
        let (shape, mut splices) = (self.shape(), Vec::new());
        for (id, property) in &changes {
            splices.extend(properties::set(&self.document, &shape, *id, property)?.splices);
        }
        if splices.is_empty() { Ok(()) } else { self.apply(Step::new(splices, 0)) }
    }

    fn rating(&self, shape: &Shape, id: Id) -> Option<(Rating, String)> {
        let node = shape.entries.get(id)?.node()?;
        Rating::ALL.into_iter().find_map(|rating| {
            let value = shape::attribute(node, rating.attribute())?.value.as_ref()?;
            Some((rating, self.document.masked[value.span.range()].to_owned()))
        })
    }

    /// Moves a node's weight or score to the parent that is about to take its place.
    pub fn lift_rating(&mut self, id: Id, parent: Snippet) -> Result<Snippet, Refusal> {
        let Some((rating, value)) = self.rating(&self.shape(), id) else { return Ok(parent) };
        self.set_all(vec![(id, rating_property(rating, ""))])?;
        let body = format!("#[{} = {value}] {}", rating.attribute(), parent.body);
        Ok(Snippet { body, tight: false, is_if: false, ..parent })
    }

    /// Gives nodes the attribute that their parents read, and no other. One without a parent keeps its own.
    pub fn fit_ratings(&mut self, ids: &[Id], model: &Model) -> Result<(), Refusal> {
        let (shape, mut removed, mut added) = (self.shape(), Vec::new(), Vec::new());
        for &id in ids {
            let Some(place) = shape.entries[id].place else { continue };
            let wanted = Known::of(&shape.entries[place.parent], model).builtin().and_then(|info| info.rates);
            let had = self.rating(&shape, id);
            if had.as_ref().map(|(rating, _)| *rating) == wanted {
                continue;
            }
            removed.extend(had.as_ref().map(|(rating, _)| (id, rating_property(*rating, ""))));
            let value =
                had.map(|(_, value)| value).or((wanted == Some(Rating::Score)).then(|| "1".to_owned()));
            added.extend(wanted.zip(value).map(|(rating, value)| (id, rating_property(rating, &value))));
        }
        self.set_all(removed)?;
        self.set_all(added)
    }

    pub fn fit_children(&mut self, parent: Id, model: &Model) -> Result<(), Refusal> {
        let children: Vec<_> =
            self.shape().entries[parent].pins.iter().flat_map(|pin| pin.children.clone()).collect();
        self.fit_ratings(&children, model)
    }

    /// Unbinds the ports that a node's new type lacks, and binds those that a built-in needs.
    pub fn fit_to_type(&mut self, id: Id, model: &Model) -> Result<(), Refusal> {
        let shape = self.shape();
        let Some(NodeKind::Use(used)) = shape.entries[id].kind() else { return Ok(()) };
        let known = Known::of(&shape.entries[id], model);
        let bound: Vec<_> = used.bindings.iter().map(|binding| binding.port.text.as_str()).collect();
        let mut changes: Vec<_> =
            bound.iter().filter(|port| known.lacks(port)).map(|&port| (port, "")).collect();
        let ports = known.builtin().into_iter().flat_map(|info| info.ports);
        let unbound =
            ports.filter(|port| !bound.iter().any(|&name| name == port.name || Some(name) == port.alias));
        changes.extend(unbound.filter_map(|port| Some((port.name, starting_value(port)?))));
        let binding = |(port, text): (&str, &str)| Property::Binding {
            port: port.into(),
            arrow: "<-".into(),
            text: text.into(),
        };
        for change in changes.into_iter().map(binding).collect::<Vec<_>>() {
            self.set_all(vec![(id, change)])?;
        }
        self.fit_children(id, model)
    }
}
