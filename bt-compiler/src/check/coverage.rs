//! Whether the patterns of a `match` leave out any value.

use super::Checker;
use crate::model::{Expr, OperationKind, Pattern};
use bracetree_syntax::diagnostic::{Diagnostic, listed};
use bracetree_syntax::print::inner_name;
use bracetree_syntax::types::{IntType, Type, Value};
use std::collections::HashMap;

/// The patterns that one arm still has to match, the next one last.
type Row<'p> = Vec<&'p Pattern>;

/// One of the few forms that a type's values have.
struct Form {
    name: String,
    fields: Vec<Type>,
}

const ANY: &Pattern = &Pattern::Any;
/// Deciding can take exponential time. Past these bounds a `match` needs a `_`.
const STEPS: usize = 2_000_000;
const DEPTH: usize = 256;

impl Checker<'_> {
    /// The form that a pattern tests for, and the patterns of its fields.
    pub(super) fn form_of<'p>(&self, pattern: &'p Pattern) -> Option<(String, &'p [Pattern])> {
        match pattern {
            Pattern::Value(value) => Some((value.value()?.to_string(), &[])),
            Pattern::Variant(id, fields) => {
                let variant = &self.model.operations[*id];
                Some((format!("{}::{}", variant.owner_path(), variant.name.text), fields))
            }
            Pattern::Some(inner) | Pattern::Set(inner) => {
                Some(("Some".to_owned(), std::slice::from_ref(inner)))
            }
            Pattern::None | Pattern::Unset => Some(("None".to_owned(), &[])),
            Pattern::Any | Pattern::Bind(_) | Pattern::Or(_) | Pattern::Range(_) => None,
        }
    }

    /// All the forms of a type, if they can be listed.
    fn forms(&self, ty: &Type) -> Option<Vec<Form>> {
        let bare = |name: String| Form { name, fields: Vec::new() };
        if let Some(known) = self.enum_of(ty) {
            let name = |variant: &str| format!("{}::{}", inner_name(&known.name.text), inner_name(variant));
            return Some(known.variants.iter().map(|variant| bare(name(&variant.name.text))).collect());
        }
        if let Some(held) = self.model.option_of(ty) {
            return Some(optional_forms(held));
        }
        if *ty == Type::Bool {
            return Some(vec![bare("true".to_owned()), bare("false".to_owned())]);
        }
        self.catalog
            .rust_type(ty)
            .map(|id| &self.model.rust_types[id])
            .filter(|known| known.is_enum && !known.is_open)?;
        let variants = self.members_of(ty).filter(|member| matches!(member.kind, OperationKind::Variant(_)));
        let forms = variants.map(|variant| Form {
            name: format!("{}::{}", variant.owner_path(), variant.name.text),
            fields: variant.parameters.iter().map(|field| field.ty.clone()).collect(),
        });
        Some(forms.collect::<Vec<_>>()).filter(|forms| !forms.is_empty())
    }

    pub(super) fn check_coverage(&mut self, scrutinee: &Expr, arms: &[Pattern]) {
        let (ty, mut steps) = (&scrutinee.ty, STEPS);
        let rows = alternatives(arms.iter().map(|arm| vec![arm]).collect());
        let forms =
            if arms.iter().any(Pattern::tests_for_unset) { Some(optional_forms(ty)) } else { self.forms(ty) };
        let error = match forms {
            Some(forms) => {
                let missing = self.missing_forms(&forms, &rows, &[], &mut steps, 0);
                if missing.is_empty() {
                    return;
                }
                let names: Vec<_> = missing
                    .iter()
                    .map(|form| format!("{}{}", form.name, if form.fields.is_empty() { "" } else { "(..)" }))
                    .collect();
                Diagnostic::error(
                    scrutinee.span,
                    format!("this `match` misses {}", listed(names.iter().map(String::as_str))),
                )
                .help("add an arm for each, or `_ => ...`")
            }
            None if self.covers(rows, vec![ty], &mut steps, 0) => return,
            None => Diagnostic::error(scrutinee.span, format!("this `match` misses some values of `{ty}`"))
                .help("add an arm `_ => ...`"),
        };
        self.report.push(error);
    }

    /// Whether the rows match all values of these types.
    fn covers(&self, rows: Vec<Row<'_>>, mut types: Vec<&Type>, steps: &mut usize, depth: usize) -> bool {
        if rows.iter().any(|row| row.iter().all(|pattern| pattern.is_irrefutable())) {
            return true;
        }
        *steps = steps.saturating_sub(1 + rows.len() * types.len());
        let Some(ty) = types.pop().filter(|_| !rows.is_empty() && *steps > 0 && depth < DEPTH) else {
            return false;
        };
        let rows = alternatives(rows);
        let is_tested = rows.iter().any(|row| row.last().is_some_and(|next| !next.is_irrefutable()));
        if let Some(forms) = is_tested.then(|| self.forms(ty)).flatten() {
            return self.missing_forms(&forms, &rows, &types, steps, depth).is_empty();
        }
        if matches!(ty, Type::Int(int) if spans(*int, &rows)) {
            return true;
        }
        let untested = rows.into_iter().filter_map(|mut row| row.pop()?.is_irrefutable().then_some(row));
        self.covers(untested.collect(), types, steps, depth + 1)
    }

    fn missing_forms<'f>(
        &self,
        forms: &'f [Form],
        rows: &[Row<'_>],
        rest: &[&Type],
        steps: &mut usize,
        depth: usize,
    ) -> Vec<&'f Form> {
        let (mut by_form, mut untested) = (HashMap::<_, Vec<Row<'_>>>::new(), Vec::new());
        for (next, others) in rows.iter().filter_map(|row| row.split_last()) {
            match self.form_of(next) {
                Some((name, fields)) => {
                    by_form.entry(name).or_default().push(others.iter().copied().chain(fields).collect())
                }
                None => untested.extend(next.is_irrefutable().then_some(others)),
            }
        }
        let is_missing = |form: &&Form| {
            *steps = steps.saturating_sub(untested.len());
            let mut rows = by_form.remove(&form.name).unwrap_or_default();
            let wild = untested
                .iter()
                .take(*steps)
                .map(|others| others.iter().copied().chain(form.fields.iter().map(|_| ANY)).collect());
            rows.extend(wild);
            !self.covers(rows, rest.iter().copied().chain(&form.fields).collect(), steps, depth + 1)
        };
        forms.iter().filter(is_missing).collect()
    }
}

fn optional_forms(held: &Type) -> Vec<Form> {
    vec![
        Form { name: "Some".to_owned(), fields: vec![held.clone()] },
        Form { name: "None".to_owned(), fields: Vec::new() },
    ]
}

/// A row for each alternative of each row's next pattern.
fn alternatives(rows: Vec<Row<'_>>) -> Vec<Row<'_>> {
    let mut split = Vec::new();
    for (next, others) in rows.iter().filter_map(|row| row.split_last()) {
        split.extend(next.alternatives().iter().map(|one| others.iter().copied().chain([one]).collect()));
    }
    split
}

/// Whether the rows that ask nothing more of the later values have every value of an integer type between them.
fn spans(int: IntType, rows: &[Row<'_>]) -> bool {
    // Counted from the type's least value, all integers are in order as `u128`s.
    let least = int.min().unsigned_abs();
    let place = |value: &Expr| {
        let value = value.value()?;
        if let Value::Signed(signed) = *value {
            Some((signed as u128).wrapping_add(least))
        } else if let Value::Unsigned(unsigned) = *value {
            Some(unsigned)
        } else {
            None
        }
    };
    let last = int.max() + least;
    let stretch = |pattern: &Pattern| {
        if let Pattern::Value(value) = pattern {
            return place(value).map(|place| (place, place));
        }
        let Pattern::Range(range) = pattern else { return None };
        let high = range
            .high
            .as_ref()
            .map_or(Some(last), |high| place(high)?.checked_sub((!range.is_inclusive).into()))?;
        Some((range.low.as_ref().map_or(Some(0), place)?, high))
    };
    let complete = rows
        .iter()
        .filter_map(|row| row.split_last())
        .filter(|(_, others)| others.iter().all(|other| other.is_irrefutable()));
    let mut stretches: Vec<_> = complete.filter_map(|(next, _)| stretch(next)).collect();
    stretches.sort_unstable();
    let mut first_missing = Some(0);
    for (low, high) in stretches {
        first_missing = first_missing
            .and_then(|first| if (low..=high).contains(&first) { high.checked_add(1) } else { Some(first) });
    }
    first_missing.is_none_or(|first| first > last)
}
