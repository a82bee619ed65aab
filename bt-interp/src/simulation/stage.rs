//! The host of a simulation: it calls the script where a program would call its methods.

use super::operations::{self, Answers};
use super::script::{Leaf, Script};
use super::values::stand_in;
use crate::code::Code;
use crate::engine::{Call, Host, Kept, Outcome};
use crate::value::{NoValues, Operands, PlainText, Slot, Val};
use bracetree_compiler::model::Model;
use bracetree_runtime::engine::Probe;
use bracetree_runtime::{Children, NodeId, Status, Value, Wake};
use bracetree_syntax::ast::{Direction, Returns};
use std::time::Duration;

/// The environment of a simulation.
pub(super) struct Stage<'a> {
    pub script: &'a mut dyn Script,
    pub model: &'a Model,
    pub code: &'a Code,
    pub answers: &'a Answers,
    pub now: Duration,
    pub random: &'a mut u64,
}

impl<'a> Stage<'a> {
    fn leaf(&self, callee: u32, node: u32, resumes: bool) -> Leaf<'a> {
        let name = self.model.declarations.get(callee as usize).map_or("do", |declared| &declared.name.text);
        Leaf { node: NodeId::new(node), name, resumes }
    }

    fn run_children<P: Probe>(&mut self, call: &mut Call<'_, '_, NoValues, P>) -> Status {
        let first = call.running_child();
        let mut children = call.children();
        let mut results = (first..children.len()).map(|child| children.tick(child, self));
        results.find(|status| !status.is_success()).unwrap_or(Status::Success)
    }

    fn write_outputs<P: Probe>(&self, call: &mut Call<'_, '_, NoValues, P>, ports: usize) {
        for (port, argument) in call.arguments().iter().enumerate().take(ports) {
            let Some(slot) = call.variable(port).filter(|_| argument.direction != Direction::In) else {
                continue;
            };
            if slot.is_unset() {
                let ty = &self.code.types[self.code.variables[argument.operand.at.slot()].ty as usize];
                *slot = Slot::Plain(stand_in(self.model, ty));
            }
            call.tell_of_write(port);
        }
    }
}

impl Host<Stage<'_>> for NoValues {
    fn call<P: Probe>(callee: u32, mut call: Call<'_, '_, Self, P>, stage: &mut Stage<'_>) -> Outcome {
        // A `do` leaf has the place after the last declaration.
        if callee as usize > stage.model.declarations.len() {
            return Outcome::BuiltIn;
        }
        let is_read = |direction| direction != Direction::Out;
        let mut ports = call.arguments().iter().enumerate();
        if ports.any(|(port, bound)| {
            bound.is_required && is_read(bound.direction) && call.inputs().shown(port).is_none()
        }) {
            return Outcome::Unset;
        }
        let declared = stage.model.declarations.get(callee as usize);
        let status = match declared.and_then(|declared| declared.children) {
            Some(_) => stage.run_children(&mut call),
            None => stage.script.tick(stage.leaf(callee, call.node(), call.is_resuming())),
        };
        // An error is the only way for a `Result<(), E>` to fail.
        let needed = declared.filter(|declared| declared.returns == Returns::Unit);
        let needed = needed.and_then(|declared| declared.error.as_ref()).map(|ty| stand_in(stage.model, ty));
        let error = stage.answers.errors.get(&(callee as usize)).or(needed.as_ref());
        let error = error.filter(|_| status == Status::Failure);
        let status =
            match declared.filter(|_| error.is_none()).map_or(Returns::Status, |declared| declared.returns) {
                Returns::Status => status,
                Returns::Bool => status.is_success().into(),
                Returns::Unit => Status::Success,
            };
        if let Some(error) = error {
            call.tell_of_error(Value::Shown(&PlainText(error, &stage.code.enums)));
        }
        let written = declared.map_or(0, |declared| declared.written_ports().len());
        stage.write_outputs(&mut call, written);
        if let Some((error, slot)) = error.and_then(|error| Some((error, call.variable(written)?))) {
            *slot = Slot::Plain(error.clone());
            call.tell_of_write(written);
        }
        match call.settle_children(status, stage) {
            Status::Failure if error.is_some() => Outcome::Erred,
            status @ (Status::Success | Status::Failure | Status::Running) => Outcome::status(status),
        }
    }

    fn ask<'a>(
        operation: u32,
        operands: Operands<'_, 'a, Self>,
        stage: &'a Stage<'_>,
    ) -> Option<Val<'a, Self>> {
        operations::apply(stage.model, stage.answers, operation as usize, operands)
    }

    fn ask_part<'a>(
        variant: u32,
        field: Option<usize>,
        of: Val<'a, Self>,
        stage: &Stage<'_>,
    ) -> Option<Val<'a, Self>> {
        operations::part(&stage.model.operations[variant as usize], field, of)
    }

    fn halt(callee: u32, kept: Kept<'_, Self>, stage: &mut Stage<'_>) {
        if stage.model.declarations.get(callee as usize).is_none_or(|declared| declared.children.is_none()) {
            stage.script.halt(stage.leaf(callee, kept.node(), true));
        }
    }

    fn wind_down(callee: u32, kept: Kept<'_, Self>, _: Wake<'_>, stage: &mut Stage<'_>) -> Status {
        stage.script.wind_down(stage.leaf(callee, kept.node(), true))
    }

    fn now(stage: &Stage<'_>) -> Duration {
        stage.now
    }

    /// SplitMix64, so that a seed gives the same run in every release.
    fn random(stage: &mut Stage<'_>) -> u32 {
        *stage.random = stage.random.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let mixed = (*stage.random ^ (*stage.random >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
        ((mixed ^ (mixed >> 31)) >> 32) as u32
    }
}
