//! Rust's types, functions and constants as they are declared.

use crate::model::{Constant, Model, Operation, OperationKind, Passed, RustType, unqualified};
use bracetree_syntax::ast::VariantShape;
use bracetree_syntax::print::inner_name;
use bracetree_syntax::types::Type;

impl Model {
    /// The program's own enums, types, constants, queries and nodes, in the order that numbers them.
    pub fn declarations_text(&self) -> String {
        let enums = self.enums.iter().filter(|known| self.is_own(known.name.span)).map(|known| {
            let variants: Vec<_> =
                known.variants.iter().map(|variant| inner_name(&variant.name.text)).collect();
            format!("enum {} {{ {} }}\n", inner_name(unqualified(&known.name.text)), variants.join(", "))
        });
        let is_own = |operation: &&Operation| self.is_own(operation.name.span);
        let bare_types = self
            .rust_types
            .iter()
            .filter(|known| self.is_own(known.span))
            .map(|known| self.type_text(known, &[]) + "\n");
        // Each operation stands alone, since those of several types may have been declared in any order.
        let owners: std::collections::HashMap<_, _> =
            self.rust_types.iter().map(|known| (&known.ty, known)).collect();
        let operations = self.operations.iter().filter(is_own).map(|operation| {
            match operation.owner.as_ref().and_then(|ty| owners.get(ty)) {
                Some(owner) => self.type_text(owner, &[operation]) + "\n",
                None => operation.text() + "\n",
            }
        });
        let constants = self
            .constants
            .iter()
            .filter(|constant| self.is_own(constant.name.span))
            .map(|constant| constant.text() + "\n");
        let nodes = self
            .declarations
            .iter()
            .filter(|node| self.is_own(node.name.span))
            .map(|node| self.declaration_text(node) + "\n");
        enums.chain(bare_types).chain(operations).chain(constants).chain(nodes).collect()
    }

    /// A `use struct` or a `use enum` on one line, with these of its operations.
    pub fn type_text(&self, known: &RustType, operations: &[&Operation]) -> String {
        let (mut bounds, mut members) = (Vec::new(), Vec::new());
        for operation in operations {
            if operation.is_operator() { &mut bounds } else { &mut members }.push(operation.text());
        }
        bounds.dedup();
        members.extend(known.is_open.then(|| "..".to_owned()));
        let bounds = if bounds.is_empty() { String::new() } else { format!(": {}", bounds.join(" + ")) };
        let members =
            if members.is_empty() { ";".to_owned() } else { format!(" {{ {} }}", members.join(" ")) };
        format!("use {} {}{bounds}{members}", if known.is_enum { "enum" } else { "struct" }, known.ty)
    }
}

impl Constant {
    /// Its declaration.
    pub fn text(&self) -> String {
        let value = self.value.as_ref().map(|value| format!(" = {value}")).unwrap_or_default();
        format!("const {}: {}{value};", inner_name(unqualified(&self.name.text)), self.ty)
    }
}

impl Operation {
    fn is_operator(&self) -> bool {
        matches!(self.kind, OperationKind::Infix(_) | OperationKind::Negate | OperationKind::Not)
    }

    /// Its declaration: `x: f32,`, `fn length(self) -> f32;` or `Mul<f32>`.
    pub fn text(&self) -> String {
        let (name, result) = (inner_name(unqualified(&self.name.text)), passed_type(&self.result));
        let parameters =
            self.parameters.iter().enumerate().map(|(position, parameter)| match parameter.name.as_str() {
                _ if position == 0 && self.kind == OperationKind::Method => {
                    if parameter.by_ref { "&self" } else { "self" }.to_owned()
                }
                "" => passed_type(parameter),
                name => format!("{}: {}", inner_name(name), passed_type(parameter)),
            });
        let parameters = parameters.collect::<Vec<_>>().join(", ");
        match self.kind {
            OperationKind::Field => format!("{name}: {result},"),
            OperationKind::Const => format!("const {name}: {result};"),
            OperationKind::Function | OperationKind::Method | OperationKind::Query => {
                format!(
                    "fn {name}({parameters}) -> {result}{}",
                    if self.sleeps { " { sleeps }" } else { ";" }
                )
            }
            OperationKind::Variant(VariantShape::Unit) => format!("{name},"),
            OperationKind::Variant(VariantShape::Tuple) => format!("{name}({parameters}),"),
            OperationKind::Variant(VariantShape::Named) => format!("{name} {{ {parameters} }},"),
            OperationKind::Infix(infix) if infix.is_comparison() => name,
            OperationKind::Infix(_) | OperationKind::Negate | OperationKind::Not => {
                let is_other = |passed: &&Passed| passed.by_ref || Some(&passed.ty) != self.owner.as_ref();
                let right = self.parameters.get(1).filter(is_other).map(passed_type);
                let output = Some(&self.result).filter(is_other).map(|_| format!("Output = {result}"));
                let arguments: Vec<_> = right.into_iter().chain(output).collect();
                if arguments.is_empty() { name } else { format!("{name}<{}>", arguments.join(", ")) }
            }
        }
    }
}

fn passed_type(passed: &Passed) -> String {
    match passed.by_ref {
        true if passed.ty == Type::String => "&str".to_owned(),
        true => format!("&{}", passed.ty),
        false => passed.ty.to_string(),
    }
}
