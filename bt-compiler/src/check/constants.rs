//! Declaring constants, whose values are Rust's or the text's.

use super::{Checker, Input, Purpose, attributes};
use crate::model::{Constant, Symbol};
use bracetree_syntax::ast::{self, Item, Name};
use bracetree_syntax::diagnostic::Diagnostic;
use bracetree_syntax::source::FileId;
use bracetree_syntax::types::{Type, Value};

impl Checker<'_> {
    pub(super) fn declare_constant(
        &mut self,
        item: &Item,
        name: &Name,
        written: &ast::Type,
        value: Option<&ast::Expr>,
    ) {
        attributes::allowed(&item.attributes, &[], &mut self.report);
        let ty = self.stored_type(written);
        let constant = Constant {
            name: name.clone(),
            value: value.and_then(|value| self.constant_value(name, value, &ty)),
            ty,
        };
        let id = *self.names.constants.entry(name.text.clone()).or_insert(self.model.constants.len());
        self.refer(name.span, Symbol::Constant(id));
        let Some(first) = self.model.constants.get_mut(id) else {
            return self.model.constants.push(constant);
        };
        // A loaded text tunes what was compiled, which is the first input or a node set.
        let was_compiled = first.name.span.file == FileId(0) || self.link.set_of(first.name.span).is_some();
        let is_loaded =
            self.options.purpose == Purpose::Interpreter || self.sources[FileId(0)].name() == Input::COMPILED;
        if is_loaded
            && was_compiled
            && first.ty == constant.ty
            && first.value.is_some()
            && constant.value.is_some()
        {
            first.value.clone_from(&constant.value);
        }
        let agrees = first.ty == constant.ty
            && (first.value == constant.value || value.is_some() && constant.value.is_none());
        let difference = (!agrees).then(|| {
            if first.ty == constant.ty {
                (first.text(), constant.text())
            } else {
                (first.ty.to_string(), constant.ty.to_string())
            }
        });
        let first = first.name.span;
        self.repeat("a constant", name, first, difference);
    }

    fn constant_value(&mut self, name: &Name, written: &ast::Expr, ty: &Type) -> Option<Value> {
        // A name may be that of a constant which is declared later.
        let typed = written.ungrouped().name().is_none().then(|| self.typed(None, written, ty));
        if typed.as_ref().is_none_or(|typed| typed.value().is_none() && !typed.is_error()) {
            let help = format!(
                "for any other, write `const {}: {ty};` here, and define it in Rust beside the macro call",
                name.text
            );
            self.report.push(
                Diagnostic::error(written.span, "a constant's value in the text is a literal").help(help),
            );
        }
        typed?.value().cloned()
    }
}
