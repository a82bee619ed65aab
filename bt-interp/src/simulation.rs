//! Runs a tree with no Rust behind it, for the tools.

use crate::admit;
use crate::code::{BUILT_IN, Code};
use crate::compile::{Catalog, compile, plain};
use crate::engine::{Call, Host, Kept, Machine, Outcome};
use crate::value::{NoValues, Plain, Scalar, Slot};
use bracetree_compiler::check::{Checked, fit};
use bracetree_compiler::model::{Model, TreeId};
use bracetree_runtime::engine::Probe;
use bracetree_runtime::{Children, Description, Inspect, NodeId, Observer, Status, Variable};
use bracetree_syntax::ast::{self, Direction, Returns};
use bracetree_syntax::diagnostic::Diagnostic;
use bracetree_syntax::parser::parse_expression;
use bracetree_syntax::source::FileId;
use bracetree_syntax::types::{IntType, Type, Value};
use std::sync::Arc;
use std::time::Duration;

/// A user's leaf in a simulation.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Leaf<'a> {
    /// Its id.
    pub node: NodeId,
    /// The name that it is declared with, or `do`.
    pub name: &'a str,
    /// Whether it is running.
    pub resumes: bool,
}

/// Answers for the leaves of a [`Simulation`]. A closure is one.
pub trait Script {
    /// A leaf's result. One that is declared `-> ()` succeeds whatever this gives, and one that is declared
    /// `-> bool` fails unless this gives success.
    fn tick(&mut self, leaf: Leaf<'_>) -> Status;

    /// Is told that a running leaf is halted.
    fn halt(&mut self, _leaf: Leaf<'_>) {}
}

impl<F: FnMut(Leaf<'_>) -> Status> Script for F {
    fn tick(&mut self, leaf: Leaf<'_>) -> Status {
        self(leaf)
    }
}

/// One agent of a tree whose leaves are scripted.
///
/// A leaf gives each unset variable on its outputs a stand-in: zero, `false`, an empty string or list, an
/// enum's first variant, or a value that stands for any type. Constants are stand-ins too. A user's control
/// node runs as a Sequence.
#[derive(Clone)]
pub struct Simulation {
    machine: Machine<NoValues>,
    model: Arc<Model>,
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
        let enum_named = |name: &str| model.enums.iter().position(|known| known.name.text == name);
        let constants = model.constants.iter().map(|constant| Some(stand_in(&constant.ty, &enum_named)));
        let catalog = Catalog { constants: constants.collect(), ..Catalog::default() };
        let code = compile(&model, &Arc::new(checked.sources.clone()), tree, &catalog);
        Ok(Simulation { machine: Machine::new(Arc::new(code)), model, now: Duration::ZERO, random: 0 })
    }

    /// Sets the clock.
    pub fn set_time(&mut self, now: Duration) {
        self.now = now;
    }

    /// Restarts the random source.
    pub fn set_seed(&mut self, seed: u64) {
        self.random = seed;
    }

    /// Sets one of the tree's own variables to a literal. A string needs no quotes, and a variable of a type
    /// that has no literals takes any text.
    ///
    /// # Errors
    /// A message, if there is no such variable or the text does not fit its type.
    pub fn set(&mut self, name: &str, text: &str) -> Result<(), String> {
        let code = &self.machine.code;
        let variable = code.root_variable(name).map_err(|error| error.to_string())?;
        let ty = &code.types[variable.ty as usize];
        let (value, ty) = read_literal(&self.model, text, ty).map_err(|error| {
            let help = error.help.map(|help| format!(" ({help})")).unwrap_or_default();
            format!("`{text}` is not a value for `{name}`: {}{help}", error.message)
        })?;
        let value = plain(&value, &ty, &|name| code.enum_named(name).unwrap_or(0) as u32);
        self.machine.slots[variable.operand.slot as usize] = Slot::Plain(value);
        Ok(())
    }

    /// Runs the tree until it ends or a node is left running.
    pub fn tick(&mut self, script: &mut dyn Script, observer: &mut dyn Observer) -> Status {
        self.on_stage(script, |machine, stage| machine.tick_with(stage, observer))
    }

    /// Halts every running node.
    pub fn halt(&mut self, script: &mut dyn Script, observer: &mut dyn Observer) {
        self.on_stage(script, |machine, stage| machine.halt_with(stage, observer));
    }

    fn on_stage<R>(
        &mut self,
        script: &mut dyn Script,
        run: impl FnOnce(&mut Machine<NoValues>, &mut Stage<'_>) -> R,
    ) -> R {
        let (code, Simulation { machine, model, now, random }) = (self.machine.code.clone(), self);
        run(machine, &mut Stage { script, model, code: &code, now: *now, random })
    }
}

impl Inspect for Simulation {
    crate::forward_inspect!();
}

fn stand_in(ty: &Type, enum_named: &dyn Fn(&str) -> Option<usize>) -> Plain {
    /// An array's length is the user's to write, and may be any.
    const LONGEST_ARRAY: usize = 4096;
    let zero = |value| Plain::Scalar(Scalar::of(&value, ty));
    match ty {
        Type::Bool => zero(Value::Bool(false)),
        Type::Int(_) => zero(Value::Unsigned(0)),
        Type::F32 | Type::F64 => zero(Value::Float(0.0)),
        Type::Duration => zero(Value::Duration(Duration::ZERO)),
        Type::String => Plain::Text(String::new()),
        Type::Enum(name) => {
            Plain::Scalar(Scalar::Variant { of: enum_named(name).unwrap_or(0) as u32, index: 0 })
        }
        Type::Array(element, length) if *length <= LONGEST_ARRAY && element.element().is_none() => {
            Plain::List(vec![stand_in(element, enum_named); *length].into())
        }
        Type::Opaque { element: Some(_), .. } => Plain::List([].into()),
        _ => Plain::Scalar(Scalar::StandIn),
    }
}

/// The value of a text for a variable, and the type that it was read as.
fn read_literal(model: &Model, text: &str, ty: &Type) -> Result<(Value, Type), Diagnostic> {
    let parsed = parse_expression(FileId(0), text);
    let as_type = |ty: Type| match parsed.diagnostics.first() {
        Some(error) => Err(error.clone()),
        None => Ok((fit(model, &parsed.syntax, &ty)?, ty)),
    };
    let as_text = || as_type(Type::String).unwrap_or_else(|_| (Value::String(text.to_owned()), Type::String));
    let guesses = [Type::Bool, Type::Int(IntType::I64), Type::F64, Type::Duration, Type::String];
    Ok(match (ty, &parsed.syntax.ungrouped().kind) {
        (Type::String, _) => as_text(),
        (Type::Opaque { .. } | Type::Unknown, ast::ExprKind::Array(items)) => {
            let list_of = |element: Type| as_type(Type::Array(Box::new(element), items.len()));
            match ty.element().filter(|element| element.is_scalar() || **element == Type::String) {
                Some(element) => list_of(element.clone())?,
                None => guesses.into_iter().find_map(|element| list_of(element).ok()).unwrap_or_else(as_text),
            }
        }
        (Type::Opaque { .. } | Type::Unknown | Type::Char, _) => {
            guesses.into_iter().find_map(|ty| as_type(ty).ok()).unwrap_or_else(as_text)
        }
        _ => as_type(ty.clone())?,
    })
}

/// The environment of a simulation.
struct Stage<'a> {
    script: &'a mut dyn Script,
    model: &'a Model,
    code: &'a Code,
    now: Duration,
    random: &'a mut u64,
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

    fn write_outputs<P: Probe>(&self, call: &mut Call<'_, '_, NoValues, P>) {
        for (port, argument) in call.arguments().iter().enumerate() {
            let Some(slot) = call.variable(port).filter(|_| argument.direction != Direction::In) else {
                continue;
            };
            if slot.is_unset() {
                let ty = &self.code.types[self.code.variables[argument.operand.slot as usize].ty as usize];
                *slot = Slot::Plain(stand_in(ty, &|name| self.code.enum_named(name)));
            }
            call.tell_of_write(port);
        }
    }
}

impl Host<Stage<'_>> for NoValues {
    fn call<P: Probe>(callee: u32, mut call: Call<'_, '_, Self, P>, stage: &mut Stage<'_>) -> Outcome {
        if callee == BUILT_IN {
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
        let status = match declared.map_or(Returns::Status, |declared| declared.returns) {
            Returns::Status => status,
            Returns::Bool => status.is_success().into(),
            Returns::Unit => Status::Success,
        };
        stage.write_outputs(&mut call);
        call.settle_children(status, stage);
        Outcome::status(status)
    }

    fn halt(callee: u32, kept: Kept<'_, Self>, stage: &mut Stage<'_>) {
        if stage.model.declarations.get(callee as usize).is_none_or(|declared| declared.children.is_none()) {
            stage.script.halt(stage.leaf(callee, kept.node(), true));
        }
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
