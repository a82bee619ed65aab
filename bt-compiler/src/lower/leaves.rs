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
        match site.node.argument(1).and_then(|output| output.variable()) {
            Some(output) => self.answer(site, Test::Assign(site.frame.place(output), site.input(0))),
            None => self.answer(site, Test::Evaluate(site.input(0))),
        }
    }
}
