//! Turning the names of another tool into identifiers that do not collide.

use super::{Declaration, Expr, GLOBAL, Kind, Node, Origin, Program, TEMPORARY, Tree};
use crate::report::{Report, quoted};
use bracetree_compiler::builtin::Builtin;
use bracetree_compiler::model::{self, Model};
use bracetree_compiler::names::{snake_case, usable};
use bracetree_syntax::ast::Name;
use bracetree_syntax::lexer::{continues_word, starts_word};
use bracetree_syntax::print;
use bracetree_syntax::source::Span;
use std::collections::{HashMap, HashSet};

/// What a name takes up, which no other may.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Key {
    Name(String),
    /// A method that the macro generates.
    Method(String),
    /// A type that the macro generates.
    Type(String),
}

/// The names in use where one more is needed.
#[derive(Default)]
pub struct Scope {
    taken: HashSet<Key>,
    /// The last number added to each name, so that many collisions stay cheap.
    numbers: HashMap<Vec<Key>, usize>,
}

impl Scope {
    /// An identifier like `wanted` that is not `reserved`, and shares none of its `keys` with an earlier one.
    pub fn claim(
        &mut self,
        wanted: &str,
        keys: impl Fn(&str) -> Vec<Key>,
        reserved: &HashSet<String>,
    ) -> String {
        let base = identifier(wanted);
        let mut name = base.clone();
        while reserved.contains(&name) || keys(&name).iter().any(|key| self.taken.contains(key)) {
            let number = self.numbers.entry(keys(&base)).or_insert(1);
            *number += 1;
            name = format!("{base}_{number}");
        }
        self.taken.extend(keys(&name));
        name
    }

    /// Claims all the names, first those that need no change, and warns of the others. `keys` is given the index.
    fn claim_all(
        &mut self,
        names: &[(&str, Span)],
        keys: impl Fn(usize, &str) -> Vec<Key>,
        reserved: &HashSet<String>,
        report: &mut Report,
    ) -> Vec<String> {
        let mut order: Vec<_> = (0..names.len()).collect();
        order.sort_by_cached_key(|&index| identifier(names[index].0) != names[index].0);
        let mut claimed = vec![String::new(); names.len()];
        for index in order {
            let (wanted, span) = names[index];
            let name = self.claim(wanted, |name| keys(index, name), reserved);
            if name != wanted && !wanted.starts_with(TEMPORARY) && !wanted.starts_with(GLOBAL) {
                let cause = if name == identifier(wanted) {
                    "is not an identifier"
                } else {
                    "collides with another name"
                };
                let wanted = if wanted.is_empty() { "an empty name".to_owned() } else { quoted(wanted) };
                report.warn(span, format!("{wanted} {cause}, so it becomes {}", quoted(&name)));
            }
            claimed[index] = print::name(&name);
        }
        claimed
    }
}

fn identifier(name: &str) -> String {
    let name = match name.strip_prefix(GLOBAL) {
        Some(global) => format!("global_{global}"),
        None => name.replace(TEMPORARY, "_").replace("::", "_"),
    };
    let parts: Vec<_> = name.split(|c| !continues_word(c)).filter(|part| !part.is_empty()).collect();
    let word = parts.join("_");
    match word.as_str() {
        "" | "_" => "unnamed".to_owned(),
        _ if word.starts_with(starts_word) => word,
        _ => format!("n{word}"),
    }
}

fn node_keys(node: &Declaration, name: &str) -> Vec<Key> {
    let name = Name { text: name.to_owned(), ..Name::default() };
    let named = model::Declaration {
        name,
        returns: node.returns,
        children: node.children,
        winds_down: node.storage.iter().any(|member| member == "winds_down"),
        ..Default::default()
    };
    let ports = (!node.ports.is_empty() || !node.storage.is_empty()).then(|| Key::Type(named.ports_name()));
    named.method_names().into_iter().map(Key::Method).chain(ports).collect()
}

fn tree_keys(name: &str, is_exported: bool) -> Vec<Key> {
    let types = is_exported.then(|| model::Tree { path: name.to_owned(), ..Default::default() }.type_names());
    [tree_name_key(name)].into_iter().chain(types.into_iter().flatten().map(Key::Type)).collect()
}

/// A tree that is only called still keeps clear of the others' types, so that it can be made `pub`.
fn tree_name_key(name: &str) -> Key {
    Key::Name(usable(&snake_case(name)))
}

fn field_keys(_: usize, name: &str) -> Vec<Key> {
    vec![Key::Name(usable(name))]
}

/// The scope of the nodes and trees, with the trait, `main` and the user's enums in it.
fn item_scope(program: &Program, declared: &Model) -> Scope {
    let (api, main) = (model::Api::default(), model::Tree { path: "main".to_owned(), ..Default::default() });
    let types = main.type_names().into_iter().chain([api.trait_name().to_owned()]);
    let mut taken: HashSet<_> = types.flat_map(|name| [tree_name_key(&name), Key::Type(name)]).collect();
    if program.needs(declared) {
        taken.extend(declared.enums.iter().map(|known| Key::Type(usable(&known.name.text))));
    }
    Scope { taken, ..Scope::default() }
}

/// Every name as it is written.
pub struct Names {
    pub nodes: Vec<String>,
    pub ports: Vec<Vec<String>>,
    pub trees: Vec<String>,
    pub variables: Vec<HashMap<String, String>>,
    /// What a constant may not be named.
    pub in_use: HashSet<String>,
}

impl Names {
    pub fn new(program: &Program, declared: &Model, report: &mut Report) -> Names {
        // A user's name would hide a built-in that the translation needs.
        let builtins = (program.trees.iter().flat_map(|tree| tree.root.descendants()))
            .filter_map(|node| if let Kind::Builtin(name) = node.kind { Some(name) } else { None });
        let mut reserved: HashSet<_> =
            builtins.chain([Builtin::Sequence.name(), "main"]).map(str::to_owned).collect();
        let exprs = program.trees.iter().flat_map(|tree| tree.root.descendants()).flat_map(Node::expressions);
        reserved.extend(
            exprs.flat_map(Expr::parts).find(|part| **part == Expr::Unset).map(|_| "None".to_owned()),
        );
        let declarations = &program.nodes.all;
        let mut scope = item_scope(program, declared);
        let mut nodes = vec![String::new(); declarations.len()];
        // The user's own nodes come first: their names are in Rust code already.
        let (given, others): (Vec<_>, Vec<_>) =
            (0..nodes.len()).partition(|&id| declarations[id].origin == Origin::Given);
        for ids in [given, others] {
            let wanted: Vec<_> =
                ids.iter().map(|&id| (declarations[id].name.as_str(), declarations[id].span)).collect();
            let keys = |index: usize, name: &str| node_keys(&declarations[ids[index]], name);
            for (&id, name) in ids.iter().zip(scope.claim_all(&wanted, keys, &reserved, report)) {
                nodes[id] = name;
            }
        }
        reserved.extend(unraw(&nodes));

        let others = program.trees.iter().enumerate().filter(|&(id, _)| Some(id) != program.main);
        let others: Vec<&Tree> = others.map(|(_, tree)| tree).collect();
        let wanted: Vec<_> = others.iter().map(|tree| (tree.name.as_str(), tree.span)).collect();
        let keys = |index: usize, name: &str| tree_keys(name, !others[index].is_called);
        let mut trees = scope.claim_all(&wanted, keys, &reserved, report);
        if let Some(main) = program.main {
            trees.insert(main, "main".to_owned());
        }
        reserved.extend(
            unraw(&trees).chain(declared.constants.iter().map(|constant| constant.name.text.clone())),
        );

        let ports = declarations.iter().map(|node| {
            let mut scope = Scope::default();
            let storage = node.storage.iter().filter_map(|member| member.split(':').next());
            scope.taken.extend(storage.map(|member| Key::Name(member.to_owned())));
            let wanted: Vec<_> = node.ports.iter().map(|port| (port.name.as_str(), port.span)).collect();
            scope.claim_all(&wanted, field_keys, &HashSet::new(), report)
        });
        let ports = ports.collect();
        let variables: Vec<HashMap<_, _>> = (program.trees.iter())
            .map(|tree| {
                let wanted = tree.variables();
                let claimed = Scope::default().claim_all(&wanted, field_keys, &reserved, report);
                wanted.iter().map(|(name, _)| (*name).to_owned()).zip(claimed).collect()
            })
            .collect();
        reserved.extend(variables.iter().flat_map(HashMap::values).cloned());
        Names { nodes, ports, trees, variables, in_use: reserved }
    }
}

fn unraw(names: &[String]) -> impl Iterator<Item = String> {
    names.iter().map(|name| name.trim_start_matches("r#").to_owned())
}
