//! Subtrees, and what their variables stand for.

use super::activities::Regions;
use super::guards::FAULTED;
use super::skips::SKIPPED;
use super::{Frame, Lowerer, Site};
use crate::ir::{ActivityKind, Edge, Expr, ExprKind, Home, Place, Test, Unit, UnitId, Variable, VariableId};
use crate::model::{self, Model, TreeId};
use bracetree_syntax::ast::Direction;

/// How a shared subtree gets one parameter. Calls with the same loans share code.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Loan {
    Read,
    Write {
        always_set: bool,
    },
    /// It is the same variable as an earlier parameter, and is written.
    Same(usize),
}

/// The arguments that are evaluated when a call starts, and the variables that keep them.
type Evaluated<'m> = Vec<(VariableId, Expr<'m>)>;

impl<'m> Frame<'m> {
    pub fn place(&self, variable: model::VariableId) -> Place<'m> {
        self.variables[variable]
            .place()
            .expect("only `in` parameters stand for values, and they are not written")
    }

    /// Adds the next variable, which keeps its own name if it stands for another.
    fn bind(&mut self, mut value: Expr<'m>) {
        if let ExprKind::Variable(place) = &mut value.kind {
            place.name = &self.tree.variables[self.variables.len()].name.text;
        }
        self.variables.push(value);
    }
}

impl<'m> Lowerer<'m> {
    /// Lowers a tree as a unit: a shared subtree with a loan for each parameter, or the root with none.
    pub(super) fn unit(&mut self, tree: TreeId, loans: &[Loan], is_in_guard: bool) -> UnitId {
        let outer = Box::new(std::mem::replace(&mut self.unit, Unit { tree, ..Unit::default() }));
        let mut frame = self.unit_frame(tree, loans);
        let faulted = is_in_guard.then(|| self.lent_flag(FAULTED));
        // The root's skip is a success.
        let skipped =
            (self.plan.is_shared(tree) && self.skipping.has(tree, 0)).then(|| self.lent_flag(SKIPPED));
        self.declare_locals(&mut frame, None);
        self.region(|this| {
            let out = this.region_exits(faulted, skipped);
            this.node(&frame, 0, &out)
        });
        self.units.push(std::mem::replace(&mut self.unit, *outer))
    }

    fn unit_frame(&mut self, tree: TreeId, loans: &[Loan]) -> Frame<'m> {
        let mut frame = self.frame(tree, 0);
        for loan in loans {
            match *loan {
                Loan::Read => drop(self.declare(&mut frame, None, Home::Borrowed)),
                Loan::Write { always_set } => drop(self.declare(&mut frame, None, Home::Lent { always_set })),
                Loan::Same(earlier) => frame.bind(frame.variables[earlier].clone()),
            }
        }
        frame
    }

    fn frame(&self, id: TreeId, base: u32) -> Frame<'m> {
        Frame { model: self.model, id, tree: &self.model.trees[id], base, variables: Vec::new() }
    }

    /// Gives the frame's next variable a place in the unit.
    fn declare(&mut self, frame: &mut Frame<'m>, call: Option<u32>, home: Home<'m>) -> VariableId {
        let model::Variable { name, ty, shown, .. } = &frame.tree.variables[frame.variables.len()];
        let place = Place { variable: self.unit.variables.next_idx(), name: &name.text, span: name.span };
        self.unit.variables.push(Variable {
            name: place.name,
            call,
            ty,
            home,
            is_scratch: false,
            is_bound: shown.is_some(),
        });
        frame.bind(Expr { kind: ExprKind::Variable(place), ty });
        place.variable
    }

    fn declare_locals(&mut self, frame: &mut Frame<'m>, call: Option<u32>) {
        for variable in &frame.tree.variables[frame.variables.len()..] {
            let initial = variable.initial.as_ref().map(|initial| frame.expr(initial));
            self.declare(frame, call, Home::Owned(initial));
        }
    }

    pub(super) fn call(&mut self, site: &Site<'_, 'm>, callee: TreeId) -> Edge {
        let (mut frame, evaluated) = self.parameters(site, callee);
        let start = if self.plan.is_shared(callee) {
            self.shared_call(site, &frame)
        } else {
            self.declare_locals(&mut frame, Some(site.id));
            self.node(&frame, 0, &site.exits)
        };
        let bind = |next, (variable, value)| self.test(site, Test::Bind(variable, value), next, next);
        evaluated.into_iter().rev().fold(start, bind)
    }

    /// The callee's frame, with its parameters alone.
    fn parameters(&mut self, site: &Site<'_, 'm>, callee: TreeId) -> (Frame<'m>, Evaluated<'m>) {
        let (mut frame, mut evaluated) = (self.frame(callee, site.id + 1), Vec::new());
        for (position, parameter) in frame.tree.parameters.iter().enumerate() {
            let default = parameter.default.as_ref().map(|default| frame.expr(default));
            match (site.node.argument(position).map(|argument| site.frame.expr(argument)), default) {
                (Some(value), _) if value.is_fixed() || value.place().is_some() => frame.bind(value),
                (Some(value), _) => {
                    evaluated.push((self.declare(&mut frame, Some(site.id), Home::Owned(None)), value))
                }
                (None, Some(default)) if parameter.direction == Direction::In => frame.bind(default),
                (None, default) => drop(self.declare(&mut frame, Some(site.id), Home::Owned(default))),
            }
        }
        (frame, evaluated)
    }

    fn shared_call(&mut self, site: &Site<'_, 'm>, frame: &Frame<'m>) -> Edge {
        let faulted = self.faulted(site.id, &site.exits);
        let key = (frame.id, self.loans(frame), faulted.is_some());
        let unit = self.shared.get(&key).copied().unwrap_or_else(|| self.unit(frame.id, &key.1, key.2));
        let lent = frame.variables.iter().zip(&key.1).filter(|(_, loan)| !matches!(loan, Loan::Same(_)));
        let skipped = site.skips.then(|| self.flag(site.id, SKIPPED));
        let flags = faulted.into_iter().chain(skipped).map(|flag| flag.read());
        let arguments = lent.map(|(value, _)| value.clone()).chain(flags).collect();
        self.shared.insert(key, unit);
        let can_run = self.units[unit].regions[self.units[unit].top()].can_run();
        self.run(
            site,
            ActivityKind::Call(unit, arguments),
            Regions { faulted, skipped, ..Regions::default() },
            can_run,
        )
    }

    fn loans(&self, frame: &Frame<'m>) -> Vec<Loan> {
        let variables: Vec<_> = frame.variables.iter().map(|value| Some(value.place()?.variable)).collect();
        let parameters = variables.iter().zip(&frame.tree.parameters);
        let written: Vec<_> =
            parameters.filter(|(_, port)| port.direction != Direction::In).map(|(id, _)| id).collect();
        let loan = |(position, variable): (usize, &Option<VariableId>)| match variable {
            Some(id) if written.contains(&variable) => {
                match variables[..position].iter().position(|other| other == variable) {
                    Some(earlier) => Loan::Same(earlier),
                    None => Loan::Write { always_set: self.unit.variables[*id].is_always_set() },
                }
            }
            _ => Loan::Read,
        };
        variables.iter().enumerate().map(loan).collect()
    }
}

/// An expression on the variables of a root, as they are numbered in that root's unit.
pub fn expression<'m>(model: &'m Model, root: TreeId, expr: &'m model::Expr) -> Expr<'m> {
    let tree = &model.trees[root];
    let variable = |(id, model::Variable { name, ty, .. }): (usize, &'m model::Variable)| {
        let place = Place { variable: VariableId::new(id), name: &name.text, span: name.span };
        Expr { kind: ExprKind::Variable(place), ty }
    };
    let variables = tree.variables.iter().enumerate().map(variable).collect();
    Frame { model, id: root, tree, base: 0, variables }.expr(expr)
}
