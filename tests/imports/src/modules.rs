//! A crate's modules, and which others each one names.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use syn::punctuated::Punctuated;
use syn::visit::{self, Visit};

/// Names joined by `::`. A module's path starts at its crate's root.
pub type Names = Vec<String>;

#[derive(Default)]
pub struct Crate(BTreeMap<Names, Module>);

#[derive(Default)]
struct Module {
    /// What each imported name stands for.
    imports: BTreeMap<String, Names>,
    /// Every path that it writes.
    paths: BTreeSet<Names>,
}

impl Crate {
    pub fn read(root: &Path) -> Crate {
        Crate::parse(&std::fs::read_to_string(root).unwrap(), root.parent().unwrap())
    }

    pub fn parse(text: &str, folder: &Path) -> Crate {
        let mut parsed = Crate::default();
        parsed.add(Names::new(), &syn::parse_file(text).unwrap().items, folder);
        parsed
    }

    fn add(&mut self, path: Names, items: &[syn::Item], folder: &Path) {
        let mut module = Module::default();
        for item in items {
            match item {
                syn::Item::Mod(child) if child.attrs.iter().any(is_for_tests) => {}
                syn::Item::Mod(child) => {
                    let name = child.ident.to_string();
                    let folder = folder.join(&name);
                    let path = joined(&path, &[name]);
                    match &child.content {
                        Some((_, items)) => self.add(path, items, &folder),
                        None => self.add(path, &read_module(&folder), &folder),
                    }
                }
                _ => module.visit_item(item),
            }
        }
        self.0.insert(path, module);
    }

    /// Each module with each module that it takes something from.
    pub fn imports(&self) -> BTreeSet<(Names, Names)> {
        let written =
            self.0.iter().flat_map(|(from, module)| module.paths.iter().map(move |path| (from, path)));
        written.map(|(from, path)| (from.clone(), self.home(from, path))).collect()
    }

    /// The module that defines what `path` names in `from`. For another crate's item, that is its importer.
    fn home(&self, from: &[String], path: &[String]) -> Names {
        let Some((first, rest)) = path.split_first() else { return from.to_vec() };
        let child = joined(from, &path[..1]);
        match first.as_str() {
            "crate" => self.home(&[], rest),
            "self" => self.home(from, rest),
            "super" => self.home(&from[..from.len().saturating_sub(1)], rest),
            _ if self.0.contains_key(&child) => self.home(&child, rest),
            _ => match self.0[from].imports.get(first).filter(|import| import[0] != *first) {
                Some(import) => self.home(from, &joined(import, rest)),
                None => from.to_vec(),
            },
        }
    }
}

fn joined(start: &[String], end: &[String]) -> Names {
    [start, end].concat()
}

fn is_for_tests(attribute: &syn::Attribute) -> bool {
    attribute.path().is_ident("cfg") && attribute.parse_args::<syn::Ident>().is_ok_and(|word| word == "test")
}

fn read_module(folder: &Path) -> Vec<syn::Item> {
    let file =
        if folder.join("mod.rs").exists() { folder.join("mod.rs") } else { folder.with_extension("rs") };
    let text = std::fs::read_to_string(&file).unwrap_or_else(|error| panic!("{}: {error}", file.display()));
    syn::parse_file(&text).unwrap().items
}

impl Module {
    fn import(&mut self, prefix: &[String], tree: &syn::UseTree) {
        let mut add = |name: &syn::Ident, alias: &syn::Ident| {
            let path = if name == "self" { prefix.to_vec() } else { joined(prefix, &[name.to_string()]) };
            let alias = if alias == "self" { path[path.len() - 1].clone() } else { alias.to_string() };
            self.paths.insert(path.clone());
            self.imports.insert(alias, path);
        };
        match tree {
            syn::UseTree::Name(used) => add(&used.ident, &used.ident),
            syn::UseTree::Rename(used) => add(&used.ident, &used.rename),
            syn::UseTree::Glob(_) => _ = self.paths.insert(prefix.to_vec()),
            syn::UseTree::Path(used) => self.import(&joined(prefix, &[used.ident.to_string()]), &used.tree),
            syn::UseTree::Group(group) => group.items.iter().for_each(|tree| self.import(prefix, tree)),
        }
    }
}

impl Visit<'_> for Module {
    fn visit_item_use(&mut self, item: &syn::ItemUse) {
        self.import(&[], &item.tree);
    }

    fn visit_path(&mut self, path: &syn::Path) {
        // A single name is local, or was imported by a `use`.
        if path.segments.len() > 1 {
            self.paths.insert(path.segments.iter().map(|segment| segment.ident.to_string()).collect());
        }
        visit::visit_path(self, path);
    }

    /// `pub(in path)` takes nothing from that module.
    fn visit_visibility(&mut self, _: &syn::Visibility) {}

    /// Looks into the macros that take expressions, such as `format!`.
    fn visit_macro(&mut self, call: &syn::Macro) {
        let arguments = call.parse_body_with(Punctuated::<syn::Expr, syn::Token![,]>::parse_terminated);
        arguments.iter().flatten().for_each(|argument| self.visit_expr(argument));
    }
}
