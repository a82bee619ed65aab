//! `use struct`, `use enum` and `fn`: gathering what trees may use of Rust, and finding it again.

use super::link::Kind;
use super::{Checker, attributes};
use crate::model::{Operation, OperationId, OperationKind, Passed, RustType, Symbol, path_of, unqualified};
use bracetree_syntax::ast::{self, Infix, Item, Name, Parameter, Path, TypeMemberKind, VariantShape};
use bracetree_syntax::diagnostic::{Diagnostic, listed};
use bracetree_syntax::source::Span;
use bracetree_syntax::types::Type;
use std::collections::{BTreeSet, HashMap, HashSet};

/// Traits that give no operator. They may be listed, as in a derive.
const INERT_TRAITS: [&str; 7] = ["Clone", "Copy", "Debug", "Default", "Eq", "Hash", "Ord"];

/// What tells an operation from the others of its owner.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Key {
    Field(String),
    /// A method, a function, a constant, a variant or a query.
    Item(String),
    /// With the type of the right side, if it has one.
    Operator(OperationKind, Option<Type>),
}

#[derive(Default)]
pub(super) struct Catalog {
    types: HashMap<Type, usize>,
    /// By what stands before `::`.
    paths: HashMap<String, usize>,
    operations: HashMap<(Option<Type>, Key), OperationId>,
    by_left: HashMap<(Infix, Type), Vec<OperationId>>,
    by_right: HashMap<(Infix, Type), Vec<OperationId>>,
    /// The operators that somewhere join or give different types.
    mixed: HashSet<Infix>,
    /// Whether a number type has members of its own.
    pub extends_numbers: bool,
}

impl Catalog {
    fn find(&self, owner: &Type, key: Key) -> Option<OperationId> {
        self.operations.get(&(Some(owner.clone()), key)).copied()
    }

    pub fn rust_type(&self, ty: &Type) -> Option<usize> {
        self.types.get(ty).copied()
    }

    /// What follows a dot: a field, or with parentheses any function.
    pub fn member(&self, owner: &Type, name: &str, is_call: bool) -> Option<OperationId> {
        self.find(owner, if is_call { Key::Item(name.to_owned()) } else { Key::Field(name.to_owned()) })
    }

    pub fn prefix(&self, owner: &Type, kind: OperationKind) -> Option<OperationId> {
        self.find(owner, Key::Operator(kind, None))
    }

    pub fn infix(&self, infix: Infix, left: &Type, right: &Type) -> Option<OperationId> {
        self.find(left, Key::Operator(OperationKind::Infix(infix), Some(right.clone())))
    }

    pub fn with_left(&self, infix: Infix, left: &Type) -> &[OperationId] {
        if self.by_left.is_empty() {
            &[]
        } else {
            self.by_left.get(&(infix, left.clone())).map_or(&[], Vec::as_slice)
        }
    }

    pub fn with_right(&self, infix: Infix, right: &Type) -> &[OperationId] {
        self.by_right.get(&(infix, right.clone())).map_or(&[], Vec::as_slice)
    }

    pub fn is_mixed(&self, infix: Infix) -> bool {
        self.mixed.contains(&infix)
    }
}

fn plain(ty: &Type) -> Passed {
    Passed { name: String::new(), ty: ty.clone(), by_ref: false }
}

impl Checker<'_> {
    /// The type that stands before the last `::` of a path.
    pub(super) fn type_before(&self, path: &Path) -> Option<usize> {
        if path.single().is_some() {
            return None;
        }
        let text = path.key();
        let (of, _) = text.rsplit_once("::")?;
        let of = self.link.without_set(of, path.span).map_or(of, |(_, name)| name);
        self.catalog.paths.get(of).copied()
    }

    /// The constant, function or variant that a path names.
    pub(super) fn associated_named(&self, path: &Path) -> Option<OperationId> {
        self.catalog.member(&self.model.rust_types[self.type_before(path)?].ty, &path.last().text, true)
    }

    pub(super) fn query_named(&self, name: &Name) -> Option<OperationId> {
        let key = self.link.key(Kind::Query, &name.text, name.span)?;
        self.catalog.operations.get(&(None, Key::Item(key.into_owned()))).copied()
    }

    pub(super) fn declare_query(&mut self, item: &Item, function: &ast::Function) {
        attributes::allowed(&item.attributes, &[], &mut self.report);
        let query = self.function(None, function, &item.docs);
        self.add_operation(
            Operation { name: self.link.declared(Kind::Query, &function.name), ..query },
            Span::default(),
        );
    }

    /// Several may declare one type: it has all their members.
    pub(super) fn declare_type(&mut self, item: &Item, declaration: &ast::TypeDecl) {
        attributes::allowed(&item.attributes, &[], &mut self.report);
        self.incomplete |= declaration.damaged;
        let (ty, span) = (self.stored_type(&declaration.ty), declaration.ty.span);
        if let Type::Enum(name) = &ty {
            let error = Diagnostic::error(
                span,
                format!("`{name}` is declared here with `enum`, so it is no type of Rust's to use"),
            );
            return self
                .report
                .push(error.help("keep `enum` to have it generated, or `use enum` if Rust defines it"));
        }
        let id = *self.catalog.types.entry(ty.clone()).or_insert(self.model.rust_types.len());
        if id == self.model.rust_types.len() {
            let (docs, is_enum) = (item.docs.clone(), declaration.is_enum);
            self.model.rust_types.push(RustType {
                ty: ty.clone(),
                span,
                docs,
                is_enum,
                is_open: false,
                operations: Vec::new(),
            });
            self.catalog.paths.entry(unqualified(&path_of(&ty)).to_owned()).or_insert(id);
            self.catalog.paths.insert(path_of(&ty), id);
            self.catalog.extends_numbers |= ty.is_number();
        }
        let known = &mut self.model.rust_types[id];
        known.is_open |= declaration.members.iter().any(|member| matches!(member.kind, TypeMemberKind::Rest));
        if known.is_enum != declaration.is_enum {
            let error = Diagnostic::error(span, format!("`{ty}` cannot be both a struct and an enum"));
            self.report.push(error.related(known.span, "it is first declared here"));
        }
        declaration.bounds.iter().for_each(|bound| self.declare_bound(&ty, bound));
        for member in &declaration.members {
            if let Some(operation) = self.type_member(&ty, member) {
                self.add_operation(operation, item.span);
            }
        }
    }

    fn type_member(&mut self, owner: &Type, member: &ast::TypeMember) -> Option<Operation> {
        let (name, kind, parameters, result) = match &member.kind {
            TypeMemberKind::Field(name, ty) => (
                name,
                OperationKind::Field,
                vec![Passed { by_ref: true, ..plain(owner) }],
                self.member_type(Some(owner), ty, false),
            ),
            TypeMemberKind::Const(name, ty) => {
                (name, OperationKind::Const, Vec::new(), self.member_type(Some(owner), ty, false))
            }
            TypeMemberKind::Variant(name, shape, fields) => (
                name,
                OperationKind::Variant(*shape),
                self.all_passed(Some(owner), fields.iter()),
                owner.clone(),
            ),
            TypeMemberKind::Function(function) => {
                return Some(self.function(Some(owner), function, &member.docs));
            }
            TypeMemberKind::Rest => return None,
        };
        Some(Operation {
            owner: Some(owner.clone()),
            name: name.clone(),
            docs: member.docs.clone(),
            kind,
            parameters,
            result: plain(&result),
            sleeps: false,
        })
    }

    fn function(&mut self, owner: Option<&Type>, function: &ast::Function, docs: &[String]) -> Operation {
        let mut kind = if owner.is_some() { OperationKind::Function } else { OperationKind::Query };
        let (mut parameters, mut typed) = (Vec::new(), Vec::new());
        for (position, parameter) in function.parameters.iter().enumerate() {
            match (parameter, owner) {
                (Parameter::Typed(passed), _) => typed.push(passed),
                (&Parameter::Receiver { by_ref, .. }, Some(owner)) if position == 0 => {
                    kind = OperationKind::Method;
                    parameters.push(Passed { by_ref, ..plain(owner) });
                }
                (Parameter::Receiver { span, .. }, Some(_)) => {
                    self.report.error(*span, "`self` is the first parameter")
                }
                (Parameter::Receiver { span, .. }, None) => {
                    let error = Diagnostic::error(*span, "a query is declared without `self`");
                    self.report.push(error.help("remove it: the trait's method takes `&self` by itself"));
                }
            }
        }
        parameters.extend(self.all_passed(owner, typed.into_iter()));
        let mut result = self.passed(owner, &function.result);
        if result.ty.to_string() == "()" {
            let error = Diagnostic::error(function.result.ty.span, "a `fn` gives a value");
            self.report.push(error.help("to do something, declare a `node`"));
            result.ty = Type::Unknown;
        }
        if let (Some(span), Some(_)) = (function.sleeps, owner) {
            let error = Diagnostic::error(span, "only a node or a query is declared `sleeps`");
            self.report.push(error.help("remove it: a function of a type never keeps a tree awake"));
        }
        Operation {
            sleeps: function.sleeps.is_some() && owner.is_none(),
            owner: owner.cloned(),
            name: function.name.clone(),
            docs: docs.to_vec(),
            kind,
            parameters,
            result,
        }
    }

    fn all_passed<'p>(
        &mut self,
        owner: Option<&Type>,
        written: impl Iterator<Item = &'p ast::Passed>,
    ) -> Vec<Passed> {
        let mut seen = HashMap::new();
        written
            .map(|passed| {
                if let Some(name) = &passed.name
                    && let Some(first) = seen.insert(&name.text, name.span)
                {
                    self.duplicate("a field or parameter", name, first);
                }
                self.passed(owner, passed)
            })
            .collect()
    }

    fn passed(&mut self, owner: Option<&Type>, passed: &ast::Passed) -> Passed {
        let name = passed.name.as_ref().map_or_else(String::new, |name| name.text.clone());
        Passed { name, ty: self.member_type(owner, &passed.ty, passed.by_ref), by_ref: passed.by_ref }
    }

    fn member_type(&mut self, owner: Option<&Type>, written: &ast::Type, by_ref: bool) -> Type {
        match owner {
            Some(owner) if written.text == "Self" => owner.clone(),
            _ if by_ref && written.text == "str" => Type::String,
            _ => self.stored_type(written),
        }
    }

    fn declare_bound(&mut self, owner: &Type, bound: &ast::Bound) {
        let name = bound.name.text.as_str();
        let all = || {
            let infixes =
                Infix::all().filter_map(|infix| Some((infix.rust_trait()?, OperationKind::Infix(infix))));
            infixes.chain([("Neg", OperationKind::Negate), ("Not", OperationKind::Not)])
        };
        if !INERT_TRAITS.contains(&name) && all().all(|(known, _)| known != name) {
            let names: BTreeSet<_> = all().map(|(known, _)| known).collect();
            let error = Diagnostic::error(bound.name.span, format!("`{name}` gives no operator"));
            let error = error.suggest(self.report.nearest(name, names.iter().copied()));
            return self.report.push(
                error.help(format!("declare a method with `fn`; the operators come from {}", listed(names))),
            );
        }
        let right = bound.right.as_ref().map(|right| self.passed(Some(owner), right));
        let output = bound.output.as_ref().map(|output| self.member_type(Some(owner), output, false));
        for (_, kind) in all().filter(|&(known, _)| known == name) {
            let compares = matches!(kind, OperationKind::Infix(infix) if infix.is_comparison());
            let is_infix = matches!(kind, OperationKind::Infix(_));
            if right.is_some() && (compares || !is_infix) || output.is_some() && compares {
                return self.report.error(bound.span, format!("`{name}` is listed without another type"));
            }
            let own = Passed { by_ref: compares, ..plain(owner) };
            let parameters =
                [own.clone()].into_iter().chain(is_infix.then(|| right.clone().unwrap_or(own))).collect();
            let result = plain(if compares { &Type::Bool } else { output.as_ref().unwrap_or(owner) });
            let operation = Operation {
                owner: Some(owner.clone()),
                name: bound.name.clone(),
                docs: Vec::new(),
                kind,
                parameters,
                result,
                sleeps: false,
            };
            self.add_operation(operation, bound.span);
        }
    }

    /// It may repeat an earlier one that agrees with it, unless that lies in `within` or both are queries of one file.
    fn add_operation(&mut self, operation: Operation, within: Span) {
        let (name, right) = (&operation.name, operation.parameters.get(1).map(|right| right.ty.clone()));
        let key = match operation.kind {
            OperationKind::Field => Key::Field(name.text.clone()),
            OperationKind::Const
            | OperationKind::Function
            | OperationKind::Method
            | OperationKind::Query
            | OperationKind::Variant(_) => Key::Item(name.text.clone()),
            OperationKind::Infix(_) | OperationKind::Negate | OperationKind::Not => {
                Key::Operator(operation.kind, right.clone())
            }
        };
        let id = *self
            .catalog
            .operations
            .entry((operation.owner.clone(), key))
            .or_insert(self.model.operations.len());
        self.refer(name.span, Symbol::Operation(id));
        if let Some(first) = self.model.operations.get(id) {
            let (place, old) = (first.name.span, first.text());
            if within.file == place.file && within.contains(place)
                || operation.owner.is_none() && place.file == name.span.file
            {
                self.duplicate(if operation.owner.is_some() { "a member" } else { "a query" }, name, place);
            } else if !agree(first, &operation) {
                self.differs(name, place, &old, &operation.text());
            }
            return;
        }
        if let Some(owner) = &operation.owner {
            self.model.rust_types[self.catalog.types[owner]].operations.push(id);
        }
        if let (OperationKind::Infix(infix), Some(left), Some(right)) =
            (operation.kind, &operation.owner, right)
        {
            if !infix.is_comparison() && (*left != right || *left != operation.result.ty) {
                self.catalog.mixed.insert(infix);
            }
            self.catalog.by_left.entry((infix, left.clone())).or_default().push(id);
            self.catalog.by_right.entry((infix, right)).or_default().push(id);
        }
        self.model.operations.push(operation);
    }
}

/// The names of a function's parameters are nothing to Rust.
fn agree(first: &Operation, second: &Operation) -> bool {
    let is_named = first.kind == OperationKind::Variant(VariantShape::Named);
    let same =
        |(a, b): (&Passed, &Passed)| a.ty == b.ty && a.by_ref == b.by_ref && (!is_named || a.name == b.name);
    first.kind == second.kind
        && first.sleeps == second.sleeps
        && first.result == second.result
        && first.parameters.len() == second.parameters.len()
        && first.parameters.iter().zip(&second.parameters).all(same)
}
