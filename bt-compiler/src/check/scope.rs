//! What a name stands for, and what to say when it stands for nothing.

use super::shape::is_bare;
use super::{Checker, slips};
use crate::builtin::{BUILTINS, Builtin};
use crate::model::{DeclarationId, Enum, Symbol, TreeId, namespaces};
use bracetree_syntax::ast::{self, Path};
use bracetree_syntax::diagnostic::{Diagnostic, listed};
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

impl Checker<'_> {
    /// What a name in a node's place stands for. The user's names hide the built-ins.
    pub(super) fn node_symbol(&self, tree: TreeId, used: &ast::Use) -> Option<Symbol> {
        let name = used.path.key();
        self.user_node(tree, &name)
            .or_else(|| self.value_symbol(Some(tree), &used.path).filter(|_| is_bare(used)))
            .or_else(|| Builtin::named(&name).map(Symbol::Builtin))
    }

    pub(super) fn user_node(&self, tree: TreeId, name: &str) -> Option<Symbol> {
        namespaces(&self.trees[tree].namespace)
            .find_map(|namespace| match namespace {
                "" => self.names.trees.get(name),
                _ => self.names.trees.get(&format!("{namespace}{name}")),
            })
            .map(|&callee| Symbol::Tree(callee))
            .or_else(|| self.names.declarations.get(name).map(|&id| Symbol::Declaration(id)))
    }

    /// What a name in an expression stands for. Outside a tree there are no variables.
    pub(super) fn value_symbol(&self, tree: Option<TreeId>, path: &Path) -> Option<Symbol> {
        match &path.segments[..] {
            [name] => tree
                .and_then(|tree| Some(Symbol::Variable(tree, *self.trees[tree].variables.get(&name.text)?)))
                .or_else(|| self.names.constants.get(&name.text).map(|&id| Symbol::Constant(id))),
            [of, variant] => {
                let id = *self.names.enums.get(&of.text)?;
                Some(Symbol::Variant(id, *self.names.variants.get(&(id, variant.text.clone()))?))
            }
            _ => None,
        }
    }

    pub(super) fn unknown_node(&mut self, tree: TreeId, used: &ast::Use) {
        let name = used.path.text();
        let facts = &self.trees[tree];
        if facts.variables.contains_key(&name) {
            return self
                .report
                .error(used.path.span, format!("`{name}` is a variable, so it takes no ports or children"));
        }
        if self.report.is_full() || self.names.undeclared.contains(&name) {
            return;
        }
        if let Some(help) = slips::foreign_word(&name) {
            return self
                .report
                .push(Diagnostic::error(used.path.span, format!("unknown node `{name}`")).help(help));
        }
        let trees = namespaces(&facts.namespace).flat_map(|namespace| {
            self.model.trees.iter().filter_map(move |other| other.path.strip_prefix(namespace))
        });
        let candidates = (self.model.declarations.iter().map(|declaration| declaration.name.text.as_str()))
            .chain(trees)
            .chain(BUILTINS.iter().flat_map(|info| info.names.iter().copied()))
            .chain(
                self.model.trees[tree]
                    .variables
                    .iter()
                    .take_while(|_| is_bare(used))
                    .map(|variable| variable.name.text.as_str()),
            );
        let in_namespace =
            self.names.trees_by_last_name.get(&name).map(|&id| self.model.trees[id].path.clone());
        let nearest = in_namespace.or_else(|| self.report.nearest(&name, candidates));
        if nearest.is_none() {
            // A missing declaration is one mistake, however often the node is used.
            self.names.undeclared.insert(name.clone());
            if self.incomplete {
                return;
            }
        }
        let error = if used.path.single().is_some() {
            Diagnostic::error(used.path.span, format!("unknown node `{name}`"))
                .suggest(nearest)
                .help(format!("declare it with `node {name}`, or define it with `tree {name} = ...`"))
        } else {
            Diagnostic::error(used.path.span, format!("unknown tree `{name}`")).suggest(nearest)
        };
        self.report.push(error);
    }

    pub(super) fn unknown_value(&mut self, path: &Path) {
        let error = match &path.segments[..] {
            [of, variant] if self.names.enums.contains_key(&of.text) => {
                let variants = || {
                    self.model.enums[self.names.enums[&of.text]]
                        .variants
                        .iter()
                        .map(|variant| variant.name.text.as_str())
                };
                Diagnostic::error(variant.span, format!("`{}` has no variant `{}`", of.text, variant.text))
                    .suggest(self.report.nearest(&variant.text, variants()))
                    .help(format!("its variants are {}", listed(variants())))
            }
            _ if self.incomplete => return,
            [of, _] => Diagnostic::error(of.span, format!("unknown enum `{}`", of.text))
                .suggest(
                    self.report
                        .nearest(&of.text, self.model.enums.iter().map(|known| known.name.text.as_str())),
                )
                .help(format!(
                    "declare it with `enum {} {{ ... }}`, or name a Rust value with `const`",
                    of.text
                )),
            _ => {
                Diagnostic::error(path.span, format!("unknown constant `{}`", path.text()))
                    .suggest(self.report.nearest(
                        &path.text(),
                        self.model.constants.iter().map(|known| known.name.text.as_str()),
                    ))
                    .help("declare a Rust constant with `const NAME: Type;`")
            }
        };
        self.report.push(error);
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
