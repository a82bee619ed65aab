//! What a written type stands for.

use super::Checker;
use super::link::Kind;
use crate::model::{Symbol, WrittenDuration};
use bracetree_syntax::ast::{self, TypeKind};
use bracetree_syntax::diagnostic::Diagnostic;
use bracetree_syntax::types::Type;

impl Checker<'_> {
    /// The type of a node's input. A `String` is lent as `&str`, so `str` means the same.
    pub(super) fn input_type(&mut self, written: &ast::Type) -> Type {
        if self.is_str(written) { Type::String } else { self.written_type(written) }
    }

    /// The type of a variable, a constant, a state or an output.
    pub(super) fn stored_type(&mut self, written: &ast::Type) -> Type {
        if self.is_str(written) {
            let error = Diagnostic::error(written.span, "a `str` has no size, so it cannot be stored");
            self.report.push(error.help("write `String`"));
            return Type::String;
        }
        let ty = self.written_type(written);
        if ty == Type::DynDebug {
            self.report.error(written.span, "only an input of a node can be `dyn Debug`");
            return Type::Unknown;
        }
        ty
    }

    /// The type of a `state` or a `memory`. No value of it leaves its node, so a set's is told from any other
    /// type of its name.
    pub(super) fn private_type(&mut self, written: &ast::Type) -> Type {
        let ty = self.stored_type(written);
        let is_opaque = |ty: &Type| matches!(ty, Type::Opaque { .. });
        let has_name = std::iter::successors(Some(&ty), |ty| ty.element()).any(is_opaque);
        match self.link.set_name(written.span) {
            Some(set) if has_name => Type::Opaque { text: format!("{set}::{ty}"), element: None },
            _ => ty,
        }
    }

    /// The type that a path without arguments stands for, unless it is `Duration`.
    fn named_type(&mut self, path: &ast::Path, written: &ast::Type) -> Type {
        let name =
            self.link.without_set(&written.text, path.span).map_or(written.text.as_str(), |(_, name)| name);
        if !self.model.sets.is_empty() && self.model.is_own(path.span) && path.single().is_some() {
            self.model.own_type_names.entry(name.to_owned()).or_insert(path.span);
        }
        if let Some(id) = self.enum_named(&written.text, path.span) {
            self.refer(path.last().span, Symbol::Enum(id));
            return Type::Enum(self.model.enums[id].name.text.clone());
        }
        if let Some(error) = self.link.ambiguity(Kind::Type, &written.text, path.span) {
            self.report.push(error);
            return Type::Unknown;
        }
        Type::primitive(name).unwrap_or_else(|| Type::Opaque { text: name.to_owned(), element: None })
    }

    fn is_str(&self, written: &ast::Type) -> bool {
        written.text == "str" && self.enum_named("str", written.span).is_none()
    }

    fn written_type(&mut self, written: &ast::Type) -> Type {
        let opaque = |element: Option<Type>| Type::Opaque {
            text: written.text.clone(),
            element: element.map(Box::new),
        };
        let earlier_durations = self.model.written_durations.len();
        let ty = match &written.kind {
            TypeKind::DynDebug => Type::DynDebug,
            TypeKind::Array(element, Some(length)) => {
                Type::Array(Box::new(self.stored_type(element)), *length)
            }
            TypeKind::Array(element, None) => opaque(Some(self.stored_type(element))),
            TypeKind::Other => opaque(None),
            TypeKind::Path(path, arguments) => match (path.last().text.as_str(), arguments.as_slice()) {
                ("Vec", [element]) if self.is_str(element) => opaque(Some(self.stored_type(element))),
                ("Vec", [element]) => opaque(Some(self.written_type(element))),
                ("Option", [value]) if self.is_str(value) => {
                    self.stored_type(value);
                    Type::Unknown
                }
                ("Self", []) if self.enum_named("Self", path.span).is_none() => {
                    self.report.error(written.span, "there is no `Self` here; write the type's name");
                    Type::Unknown
                }
                ("Duration", []) => {
                    self.model.written_durations.push(WrittenDuration { span: path.span, list: None });
                    Type::Duration
                }
                (_, []) => self.named_type(path, written),
                _ => {
                    let mut types: Vec<_> =
                        arguments.iter().map(|argument| self.written_type(argument)).collect();
                    if let ("Option", Some(held), true) =
                        (path.last().text.as_str(), types.pop(), types.is_empty())
                    {
                        self.model.options.insert(opaque(None), held);
                    }
                    self.model.written_durations.truncate(earlier_durations);
                    opaque(None)
                }
            },
        };
        if matches!(ty, Type::Opaque { .. }) {
            for duration in &mut self.model.written_durations[earlier_durations..] {
                duration.list.get_or_insert_with(|| ty.clone());
            }
        }
        self.model.written_types.entry(ty.clone()).or_insert(written.span);
        ty
    }
}
