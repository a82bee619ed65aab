//! The declared operations, with no Rust behind them.
//!
//! Fields, variants and `==` work on values with parts. Any other gives what it has been set to, or a stand-in.

use super::Simulation;
use super::values::{stand_in, variant};
use crate::value::{Data, Lent, NoValues, Operands, Plain, Val};
use bracetree_compiler::model::{Model, Operation, OperationId, OperationKind, unqualified};
use bracetree_syntax::ast::{Infix, Operator};
use bracetree_syntax::diagnostic::listed;
use bracetree_syntax::types::Type;
use std::collections::HashMap;
use std::sync::Arc;

/// What a simulation has been told to give.
#[derive(Clone, Default)]
pub(super) struct Answers {
    pub operations: HashMap<OperationId, Plain>,
    /// By declaration, the error that stands for each of a node's failures.
    pub errors: HashMap<usize, Plain>,
}

/// One of those.
pub(super) enum Answer {
    Operation(OperationId),
    Error(usize),
}

impl Simulation {
    /// The names of the answers that [`Simulation::set`] takes, with their types.
    pub fn answers(&self) -> impl Iterator<Item = (String, &Type)> {
        answers(&self.model).map(|(name, (_, ty))| (name, ty))
    }
}

fn answers(model: &Model) -> impl Iterator<Item = (String, (Answer, &Type))> {
    let operations = model.operations.iter().enumerate().filter_map(|(id, operation)| {
        let name = if operation.kind == OperationKind::Query {
            Some(format!("self.{}", operation.name.text))
        } else {
            let is_function = matches!(operation.kind, OperationKind::Function | OperationKind::Method);
            is_function.then(|| format!("{}::{}", operation.owner_path(), operation.name.text))
        };
        Some((name?, (Answer::Operation(id), &operation.result.ty)))
    });
    let errors = model.declarations.iter().enumerate().filter_map(|(id, node)| {
        Some((format!("{}.error", node.name.text), (Answer::Error(id), node.error.as_ref()?)))
    });
    operations.chain(errors)
}

/// The answer of that name, with its type. `None` is for a name that could be a variable's.
pub(super) fn answer_named<'m>(model: &'m Model, name: &str) -> Result<Option<(Answer, &'m Type)>, String> {
    if !name.contains(['.', ':']) {
        return Ok(None);
    }
    let (names, answers): (Vec<_>, Vec<_>) = answers(model).unzip();
    match names.iter().position(|known| known == name.trim_end_matches("()")) {
        Some(at) => Ok(answers.into_iter().nth(at)),
        None if names.is_empty() => Err(format!("there is no variable, query or error `{name}`")),
        None => Err(format!(
            "there is no query, function or error `{name}`; there are {}",
            listed(names.iter().map(String::as_str))
        )),
    }
}

pub(super) fn apply<'a>(
    model: &Model,
    answers: &Answers,
    id: OperationId,
    operands: Operands<'_, 'a, NoValues>,
) -> Option<Val<'a, NoValues>> {
    let operation = &model.operations[id];
    let stand_in =
        || answers.operations.get(&id).cloned().unwrap_or_else(|| stand_in(model, &operation.result.ty));
    if operation.kind == OperationKind::Field {
        return Some(field(operation, operands()?, stand_in));
    }
    let values: Vec<_> =
        operation.parameters.iter().map(|_| operands()?.into_plain()).collect::<Option<_>>()?;
    Some(Val::of_plain(Lent::Own(match operation.kind {
        OperationKind::Variant(_) => variant(operation, values),
        OperationKind::Infix(Infix::Plain(Operator::Equal)) => {
            return Some(Val::of_bool(values[0] == values[1]));
        }
        OperationKind::Infix(Infix::Plain(Operator::NotEqual)) => {
            return Some(Val::of_bool(values[0] != values[1]));
        }
        OperationKind::Field
        | OperationKind::Const
        | OperationKind::Function
        | OperationKind::Method
        | OperationKind::Query
        | OperationKind::Infix(_)
        | OperationKind::Negate
        | OperationKind::Not => stand_in(),
    })))
}

fn field<'a>(
    operation: &Operation,
    of: Val<'a, NoValues>,
    stand_in: impl Fn() -> Plain,
) -> Val<'a, NoValues> {
    let name = &operation.name.text;
    let position = |data: &Data| data.fields.iter().position(|(field, _)| field == name);
    if let Val::Plain(Lent::Unique(whole)) = of {
        // A stand-in gets parts as they are written.
        if !matches!(whole, Plain::Data(_)) {
            *whole = Plain::data(unqualified(&operation.owner_path()), Vec::new());
        }
        let Plain::Data(data) = whole else { return Val::of_plain(Lent::Own(stand_in())) };
        let data = Arc::make_mut(data);
        let at = position(data).unwrap_or_else(|| {
            data.fields.push((name.clone(), stand_in()));
            data.fields.len() - 1
        });
        return Val::Plain(Lent::Unique(&mut data.fields[at].1));
    }
    let known = if let Some(Plain::Data(data)) = of.into_plain() {
        position(&data).map(|at| data.fields[at].1.clone())
    } else {
        None
    };
    Val::of_plain(Lent::Own(known.unwrap_or_else(stand_in)))
}

pub(super) fn part<'a>(
    variant: &Operation,
    field: Option<usize>,
    of: Val<'a, NoValues>,
) -> Option<Val<'a, NoValues>> {
    let whole = of
        .into_plain()
        .filter(|whole| matches!(whole, Plain::Data(data) if data.name == variant.name.text))?;
    Some(Val::of_plain(Lent::Own(field.map_or(Some(&whole), |field| whole.part(field))?.clone())))
}
