//! What a name stands for.

use super::Checker;
use super::link::Kind;
use crate::builtin::Builtin;
use crate::model::{DeclarationId, Enum, OperationId, Symbol, TreeId, VariableId, namespaces};
use bracetree_syntax::ast::{self, Path};
use bracetree_syntax::source::Span;
use bracetree_syntax::types::Type;
use std::collections::{HashMap, HashSet};

/// The program's items by name.
#[derive(Default)]
pub(super) struct Names {
    pub declarations: HashMap<String, DeclarationId>,
    pub trees: HashMap<String, TreeId>,
    pub enums: HashMap<String, usize>,
    pub variants: HashMap<(usize, String), usize>,
    pub constants: HashMap<String, usize>,
    /// The first tree of each name, whatever its namespace.
    pub trees_by_last_name: HashMap<String, TreeId>,
    /// The nodes whose missing declaration has been reported.
    pub undeclared: HashSet<String>,
}

/// The tree whose variables an expression may name, if any.
pub(super) type Scope = Option<TreeId>;

/// What has ports.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Owner {
    Declaration(DeclarationId),
    Builtin(Builtin),
    Tree(TreeId),
}

/// What a name in an expression stands for.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum ValueName {
    Variable(TreeId, VariableId),
    Constant(usize),
    Variant(usize, usize),
    /// A member of a Rust type, which is a value if it takes no arguments.
    Associated(OperationId),
}

/// What a name in a node's place stands for.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Named {
    Node(Owner),
    Value(ValueName),
}

impl Owner {
    pub fn symbol(self) -> Symbol {
        match self {
            Owner::Declaration(id) => Symbol::Declaration(id),
            Owner::Builtin(builtin) => Symbol::Builtin(builtin),
            Owner::Tree(id) => Symbol::Tree(id),
        }
    }

    pub fn port_symbol(self, port: usize) -> Symbol {
        match self {
            Owner::Declaration(id) => Symbol::Port(id, port),
            Owner::Builtin(builtin) => Symbol::BuiltinPort(builtin, port),
            Owner::Tree(id) => Symbol::Variable(id, port),
        }
    }
}

impl Checker<'_> {
    /// The user's names hide the built-ins.
    pub(super) fn node_named(&self, tree: TreeId, used: &ast::Use) -> Option<Named> {
        let name = used.path.key();
        (self.user_node(tree, &name).map(Named::Node))
            .or_else(|| self.value_named(Some(tree), &used.path).filter(|_| used.is_bare()).map(Named::Value))
            .or_else(|| Builtin::named(&name).map(|builtin| Named::Node(Owner::Builtin(builtin))))
    }

    pub(super) fn user_node(&self, tree: TreeId, name: &str) -> Option<Owner> {
        let place = self.model.trees[tree].name.span;
        let in_namespace = |namespace| match namespace {
            "" => self.names.trees.get(name).filter(|_| self.model.is_own(place)),
            _ => self.names.trees.get(&format!("{namespace}{name}")),
        };
        if let Some(&callee) = namespaces(&self.trees[tree].namespace).find_map(in_namespace) {
            return Some(Owner::Tree(callee));
        }
        let key = self.link.key(Kind::Node, name, place)?;
        let of_set =
            || self.names.trees.get(&*key).filter(|&&id| !self.model.is_own(self.model.trees[id].name.span));
        (self.names.declarations.get(&*key).map(|&id| Owner::Declaration(id)))
            .or_else(|| of_set().map(|&id| Owner::Tree(id)))
    }

    pub(super) fn constant_named(&self, name: &str, place: Span) -> Option<usize> {
        self.names.constants.get(&*self.link.key(Kind::Constant, name, place)?).copied()
    }

    pub(super) fn enum_named(&self, name: &str, place: Span) -> Option<usize> {
        self.names.enums.get(&*self.link.key(Kind::Type, name, place)?).copied()
    }

    /// A name that a pattern binds hides the tree's variable within its arm.
    pub(super) fn variable_named(&self, tree: TreeId, name: &str, place: Span) -> Option<VariableId> {
        let facts = &self.trees[tree];
        facts.bound.at(name, place.start).or_else(|| facts.variables.get(name).copied())
    }

    /// Whether an expression is this word alone, and the user has given that no meaning.
    fn is_word(&self, scope: Scope, expr: &ast::Expr, word: &str) -> bool {
        matches!(&expr.ungrouped().kind, ast::ExprKind::Path(path) if path.key() == word && self.value_named(scope, path).is_none())
    }

    pub(super) fn is_none(&self, scope: Scope, expr: &ast::Expr) -> bool {
        self.is_word(scope, expr, "None")
    }

    /// Whether this is the `self` that queries are called on.
    pub(super) fn is_environment(&self, scope: Scope, expr: &ast::Expr) -> bool {
        self.is_word(scope, expr, "self")
    }

    pub(super) fn value_named(&self, scope: Scope, path: &Path) -> Option<ValueName> {
        let name = path.key();
        let variable =
            |tree: TreeId| Some(ValueName::Variable(tree, self.variable_named(tree, &name, path.span)?));
        let variant = || {
            let (of, variant) = path.single().is_none().then(|| name.rsplit_once("::"))??;
            let id = self.enum_named(of, path.span)?;
            Some(ValueName::Variant(id, *self.names.variants.get(&(id, variant.to_owned()))?))
        };
        (scope.and_then(variable).or_else(variant))
            .or_else(|| self.constant_named(&name, path.span).map(ValueName::Constant))
            .or_else(|| self.associated_named(path).map(ValueName::Associated))
    }

    pub(super) fn type_of_value(&self, value: ValueName) -> Type {
        match value {
            ValueName::Variable(tree, id) => self.model.trees[tree].variables[id].ty.clone(),
            ValueName::Associated(id) => self.model.operations[id].result.ty.clone(),
            ValueName::Constant(id) => self.model.constants[id].ty.clone(),
            ValueName::Variant(id, _) => Type::Enum(self.model.enums[id].name.text.clone()),
        }
    }

    pub(super) fn enum_of(&self, ty: &Type) -> Option<&Enum> {
        let Type::Enum(name) = ty else { return None };
        self.names.enums.get(name).map(|&id| &self.model.enums[id])
    }

    /// Whether this may be an enum whose declaration was lost to an error.
    pub(super) fn may_be_lost_enum(&self, ty: &Type) -> bool {
        self.incomplete && matches!(ty, Type::Opaque { element: None, .. })
    }

    pub(super) fn is_comparable(&self, ty: &Type) -> bool {
        ty.is_scalar() || matches!(ty, Type::String | Type::Unknown) || self.may_be_lost_enum(ty)
    }
}
