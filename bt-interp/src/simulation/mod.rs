//! Runs a tree with no Rust behind it, for the tools.

mod operations;
mod script;
mod stage;
mod values;

use crate::admit;
use crate::compile::{Catalog, compile};
use crate::engine::{Audience, Machine};
use crate::value::{NoValues, Slot};
use bracetree_compiler::check::Checked;
use bracetree_compiler::model::{Model, Operation, OperationKind, TreeId};
use bracetree_runtime::{Description, Inspect, Observer, Status, Variable};
use bracetree_syntax::ast::{Name, VariantShape};
use bracetree_syntax::diagnostic::Diagnostic;
use bracetree_syntax::types::Type;
use operations::{Answer, Answers, answer_named};
use stage::Stage;
use std::sync::Arc;
use std::time::Duration;
use values::{read_value, stand_in, variant};

pub use script::{Leaf, Script};

/// One agent of a tree whose leaves are scripted.
///
/// A leaf gives each unset variable on its outputs a stand-in: zero, `false`, an empty string or list, an
/// enum's first variant, or a value that stands for any type. Constants, queries and functions give
/// stand-ins too. A user's control node runs as a Sequence.
#[derive(Clone)]
pub struct Simulation {
    machine: Machine<NoValues>,
    model: Arc<Model>,
    answers: Answers,
    now: Duration,
    random: u64,
}

impl Simulation {
    /// A simulation of any tree of a program, at time zero and with seed 0.
    ///
    /// # Errors
    /// The program's first error, or that the tree is too large to expand.
    pub fn new(checked: &Checked, tree: TreeId) -> Result<Self, Diagnostic> {
        let error = checked.diagnostics.iter().find(|found| found.is_error()).cloned();
        error.or_else(|| admit::oversized(&checked.model)).map_or(Ok(()), Err)?;
        let model = Arc::new(checked.model.clone());
        let constants = model.constants.iter().map(|constant| Some(stand_in(&model, &constant.ty)));
        let fixed = |(id, operation): (usize, &Operation)| {
            let is_unit = operation.kind == OperationKind::Variant(VariantShape::Unit);
            let value =
                || if is_unit { variant(operation, []) } else { stand_in(&model, &operation.result.ty) };
            (is_unit || operation.kind == OperationKind::Const).then(|| (id, value()))
        };
        let associated = model.operations.iter().enumerate().filter_map(fixed).collect();
        let catalog = Catalog { constants: constants.collect(), associated, ..Catalog::default() };
        let code = compile(&model, &Arc::new(checked.sources.clone()), tree, &catalog);
        Ok(Simulation {
            machine: Machine::new(Arc::new(code)),
            model,
            answers: Answers::default(),
            now: Duration::ZERO,
            random: 0,
        })
    }

    /// Sets the clock.
    pub fn set_time(&mut self, now: Duration) {
        self.now = now;
    }

    /// Restarts the random source.
    pub fn set_seed(&mut self, seed: u64) {
        self.random = seed;
    }

    /// Sets one of the tree's own variables to a value. A string needs no quotes, and a variable of a type
    /// that has no literals or declared parts takes any text. `None` unsets it, as it does in a tree.
    ///
    /// The name may also be that of an answer: `self.hp` is what that query gives, `Vec3::length` what that function
    /// does, and with `Plan.error` each failure of that node is this `Err`.
    ///
    /// # Errors
    /// A message, if nothing has that name or the text does not fit its type.
    pub fn set(&mut self, name: &str, text: &str) -> Result<(), String> {
        let read = |ty| {
            read_value(&self.model, text, ty).map_err(|error| {
                let help = error.help.map(|help| format!(" ({help})")).unwrap_or_default();
                format!("`{text}` is not a value for `{name}`: {}{help}", error.message)
            })
        };
        match answer_named(&self.model, name)? {
            Some((Answer::Operation(id), ty)) => drop(self.answers.operations.insert(id, read(ty)?)),
            Some((Answer::Error(node), ty)) => drop(self.answers.errors.insert(node, read(ty)?)),
            None => {
                let code = &self.machine.code;
                let variable = code.root_variable(name).map_err(|error| error.to_string())?;
                let ty = &code.types[variable.ty as usize];
                if text.trim() == "None" && *ty != Type::String && !self.has_none(ty) {
                    return self.unset_variable(name);
                }
                self.machine.slots[variable.operand.at.slot()] = Slot::Plain(read(ty)?);
            }
        }
        Ok(())
    }

    /// Whether a type has a value that is written `None`.
    fn has_none(&self, ty: &Type) -> bool {
        let model = &self.model;
        let is_none = |name: &Name| name.text.eq_ignore_ascii_case("None");
        let mut own =
            model.enums.iter().filter(|known| matches!(ty, Type::Enum(name) if *name == known.name.text));
        model.option_of(ty).is_some()
            || own.any(|known| known.variants.iter().any(|variant| is_none(&variant.name)))
            || model.operations.iter().any(|it| it.owner.as_ref() == Some(ty) && is_none(&it.name))
    }

    /// Unsets one of the tree's own variables, or takes an answer back.
    ///
    /// # Errors
    /// A message, if nothing has that name or the variable has an initial value.
    pub fn unset(&mut self, name: &str) -> Result<(), String> {
        match answer_named(&self.model, name)? {
            Some((Answer::Operation(id), _)) => drop(self.answers.operations.remove(&id)),
            Some((Answer::Error(node), _)) => drop(self.answers.errors.remove(&node)),
            None => return self.unset_variable(name),
        }
        Ok(())
    }

    fn unset_variable(&mut self, name: &str) -> Result<(), String> {
        let variable = self.machine.code.root_variable(name).map_err(|error| error.to_string())?;
        if variable.is_always_set {
            return Err(format!("`{name}` has an initial value, so it cannot be unset"));
        }
        self.machine.slots[variable.operand.at.slot()] = Slot::UNSET;
        Ok(())
    }

    /// Runs the tree until it ends or a node is left running.
    pub fn tick(&mut self, script: &mut dyn Script, observer: &mut dyn Observer) -> Status {
        self.on_stage(script, |machine, stage| machine.tick_before(stage, Audience::observed(observer)))
    }

    /// Halts every running node.
    pub fn halt(&mut self, script: &mut dyn Script, observer: &mut dyn Observer) {
        self.stop(script, observer);
    }

    /// Halts the tree and gives what is stopping its step, as `Tree::stop` does.
    pub fn stop(&mut self, script: &mut dyn Script, observer: &mut dyn Observer) -> Status {
        self.on_stage(script, |machine, stage| machine.stop(stage, Audience::observed(observer)))
    }

    fn on_stage<R>(
        &mut self,
        script: &mut dyn Script,
        run: impl FnOnce(&mut Machine<NoValues>, &mut Stage<'_>) -> R,
    ) -> R {
        let (code, Simulation { machine, model, answers, now, random }) = (self.machine.code.clone(), self);
        run(machine, &mut Stage { script, model, code: &code, answers, now: *now, random })
    }
}

impl Inspect for Simulation {
    crate::forward::forward_inspect!();
}
