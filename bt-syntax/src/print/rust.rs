//! The spacing of `use struct`, `use enum` and `fn`.

use super::writer::Writer;
use crate::ast::{Function, Parameter, Passed, TypeDecl, TypeMemberKind, VariantShape};

impl Writer<'_> {
    /// What follows `use`.
    pub fn type_declaration(&mut self, declaration: &TypeDecl) {
        self.token().space().rust(declaration.ty.span);
        for (index, bound) in declaration.bounds.iter().enumerate() {
            if index > 0 {
                self.space();
            }
            self.token().space().rust(bound.span);
        }
        if declaration.braces.is_none() {
            return;
        }
        let mut members = declaration.members.iter();
        self.space()
            .terminated(|writer| members.next().map_or(",", |member| writer.type_member(&member.kind)));
    }

    /// Gives the separator that belongs after it.
    fn type_member(&mut self, member: &TypeMemberKind) -> &'static str {
        self.attributes();
        match member {
            TypeMemberKind::Field(_, ty) => self.token().typed(Some(ty), None),
            TypeMemberKind::Const(_, ty) => self.token().space().token().typed(Some(ty), None),
            TypeMemberKind::Function(function) => self.token().space().function(function),
            TypeMemberKind::Variant(_, VariantShape::Unit, _) => _ = self.token(),
            TypeMemberKind::Variant(_, VariantShape::Tuple, fields) => {
                self.token().list(fields, Self::passed)
            }
            TypeMemberKind::Variant(_, VariantShape::Named, fields) => {
                self.token().space().list(fields, Self::passed)
            }
            TypeMemberKind::Rest => _ = self.tokens(2),
        }
        if matches!(member, TypeMemberKind::Const(..) | TypeMemberKind::Function(_)) { ";" } else { "," }
    }

    /// What follows `fn`.
    pub fn function(&mut self, function: &Function) {
        self.token().list(&function.parameters, |writer, parameter| match parameter {
            Parameter::Receiver { span, .. } => _ = writer.rust(*span),
            Parameter::Typed(passed) => writer.passed(passed),
        });
        self.space().tokens(2).space().passed(&function.result);
        if function.sleeps.is_some() {
            self.space().bracketed(|writer| _ = writer.token());
        }
    }

    fn passed(&mut self, passed: &Passed) {
        if passed.name.is_some() {
            self.token().token().space();
        }
        self.rust(passed.ty.span);
    }
}
