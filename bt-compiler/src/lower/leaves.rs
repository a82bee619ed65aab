//! Nodes that are one test.

use super::{Lowerer, Site};
use crate::ir::{Edge, Test};
use crate::model;

impl<'m> Lowerer<'m> {
    pub(super) fn answer(&mut self, site: &Site<'_, 'm>, test: Test<'m>) -> Edge {
        self.test(site, test, site.exits.success, site.exits.failure)
    }

    pub(super) fn condition(&mut self, site: &Site<'_, 'm>, condition: &'m model::Expr) -> Edge {
        self.answer(site, Test::Holds(site.frame.expr(condition)))
    }

    pub(super) fn assignment(
        &mut self,
        site: &Site<'_, 'm>,
        variable: model::VariableId,
        value: &'m model::Expr,
    ) -> Edge {
        self.answer(site, Test::Assign(site.frame.place(variable), site.frame.expr(value)))
    }

    pub(super) fn set_bool(&mut self, site: &Site<'_, 'm>) -> Edge {
        let test = match site.node.argument(1).map(|output| site.frame.expr(output)) {
            Some(output) => output.place().map_or_else(
                || Test::AssignField(output.clone(), site.input(0)),
                |place| Test::Assign(place, site.input(0)),
            ),
            None => Test::Evaluate(site.input(0)),
        };
        self.answer(site, test)
    }
}
