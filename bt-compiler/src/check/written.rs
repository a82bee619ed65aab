//! What a written type stands for.

use super::Checker;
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

    fn is_str(&self, written: &ast::Type) -> bool {
        written.text == "str" && !self.names.enums.contains_key("str")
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
                (_, []) if self.names.enums.contains_key(&written.text) => {
                    self.refer(path.span, Symbol::Enum(self.names.enums[&written.text]));
                    Type::Enum(written.text.clone())
                }
                ("Option", [value]) if self.is_str(value) => {
                    self.stored_type(value);
                    Type::Unknown
                }
                ("Self", []) => {
                    self.report.error(written.span, "there is no `Self` here; write the type's name");
                    Type::Unknown
                }
                ("Duration", []) => {
                    self.model.written_durations.push(WrittenDuration { span: path.span, list: None });
                    Type::Duration
                }
                _ => {
                    for argument in arguments {
                        self.written_type(argument);
                    }
                    self.model.written_durations.truncate(earlier_durations);
                    Type::primitive(&written.text).unwrap_or_else(|| opaque(None))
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
