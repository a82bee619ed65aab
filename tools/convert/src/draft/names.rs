//! Turning the names of another tool into identifiers that do not collide.

use super::{GLOBAL, Kind, Program, TEMPORARY};
use crate::report::{Report, quoted};
use bracetree_compiler::builtin::Builtin;
use bracetree_compiler::names::{snake_case, usable};
use bracetree_syntax::lexer::{continues_word, starts_word};
use bracetree_syntax::print;
use bracetree_syntax::source::Span;
use std::collections::{HashMap, HashSet};

/// The names in use where one more is needed.
#[derive(Default)]
pub struct Scope {
    taken: HashSet<String>,
    /// The last number added to each name, so that many collisions stay cheap.
    numbers: HashMap<String, usize>,
}

impl Scope {
    /// An identifier like `wanted` that is not `reserved`, and whose `key` no earlier one has.
    pub fn claim(&mut self, wanted: &str, key: fn(&str) -> String, reserved: &HashSet<String>) -> String {
        let base = identifier(wanted);
        let mut name = base.clone();
        while reserved.contains(&name) || !self.taken.insert(key(&name)) {
            let number = self.numbers.entry(key(&base)).or_insert(1);
            *number += 1;
            name = format!("{base}_{number}");
        }
        name
    }

    /// Claims all the names, first those that need no change, and warns of the others.
    fn claim_all(
        &mut self,
        names: &[(&str, Span)],
        key: fn(&str) -> String,
        reserved: &HashSet<String>,
        report: &mut Report,
    ) -> Vec<String> {
        let mut order: Vec<_> = (0..names.len()).collect();
        order.sort_by_cached_key(|&index| identifier(names[index].0) != names[index].0);
        let mut claimed = vec![String::new(); names.len()];
        for index in order {
            let (wanted, span) = names[index];
            let name = self.claim(wanted, key, reserved);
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

/// Nodes and trees collide if the Rust names made from them would.
fn item_key(name: &str) -> String {
    usable(&snake_case(name))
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
    pub fn new(program: &Program, constants: impl Iterator<Item = String>, report: &mut Report) -> Names {
        // A user's name would hide a built-in that the translation needs.
        let builtins = (program.trees.iter().flat_map(|tree| tree.root.descendants()))
            .filter_map(|node| if let Kind::Builtin(name) = node.kind { Some(name) } else { None });
        let mut reserved: HashSet<_> =
            builtins.chain([Builtin::Sequence.name(), "main"]).map(str::to_owned).collect();
        let declarations = &program.nodes.all;
        let wanted: Vec<_> = declarations.iter().map(|node| (node.name.as_str(), node.span)).collect();
        let nodes = Scope::default().claim_all(&wanted, item_key, &reserved, report);
        reserved.extend(unraw(&nodes));

        let others = program.trees.iter().enumerate().filter(|&(id, _)| Some(id) != program.main);
        let wanted: Vec<_> = others.map(|(_, tree)| (tree.name.as_str(), tree.span)).collect();
        let generated = ["Nodes", "Main", "MainState", "MainBlackboard"].map(item_key);
        let mut scope = Scope { taken: generated.into(), ..Scope::default() };
        let mut trees = scope.claim_all(&wanted, item_key, &reserved, report);
        if let Some(main) = program.main {
            trees.insert(main, "main".to_owned());
        }
        reserved.extend(unraw(&trees).chain(constants));

        let ports = declarations.iter().map(|node| {
            let mut scope = Scope::default();
            let storage = node.storage.iter().filter_map(|member| member.split(':').next());
            scope.taken.extend(storage.map(str::to_owned));
            let wanted: Vec<_> = node.ports.iter().map(|port| (port.name.as_str(), port.span)).collect();
            scope.claim_all(&wanted, usable, &HashSet::new(), report)
        });
        let ports = ports.collect();
        let variables: Vec<HashMap<_, _>> = (program.trees.iter())
            .map(|tree| {
                let wanted = tree.variables();
                let claimed = Scope::default().claim_all(&wanted, usable, &reserved, report);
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
