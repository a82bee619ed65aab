//! The Rust names that the macro makes from the names in a program.

use crate::model::{Declaration, Model, Tree, unqualified};
use bracetree_syntax::ast::{Name, Returns};
use bracetree_syntax::lexer::{composed, continues_word};
use bracetree_syntax::source::Span;
use bracetree_syntax::types::Type;
use std::collections::BTreeMap;

/// Splits where lower case turns to upper, before an acronym's last capital, and at `_` and `::`.
fn words(name: &str) -> Vec<String> {
    let mut words = Vec::new();
    for part in name.split(['_', ':']) {
        let chars: Vec<char> = part.chars().collect();
        for (i, &c) in chars.iter().enumerate() {
            let splits = i > 0 && c.is_uppercase() && {
                let before_lower = chars.get(i + 1).is_some_and(|next| next.is_lowercase());
                chars[i - 1].is_lowercase() || chars[i - 1].is_uppercase() && before_lower
            };
            match words.last_mut() {
                Some(word) if i > 0 && !splits => String::push(word, c),
                _ => words.push(c.to_string()),
            }
        }
    }
    words
}

/// Keeps the result a valid identifier when the name was all underscores and digits.
fn identifier(name: &str, converted: String) -> String {
    if converted.starts_with(bracetree_syntax::lexer::starts_word) {
        converted
    } else {
        name.replace("::", "_")
    }
}

/// `SeeEnemy` as `see_enemy`, and `HTTPGet` as `http_get`.
pub fn snake_case(name: &str) -> String {
    identifier(name, words(name).join("_").to_lowercase())
}

/// `go_home` as `GoHome`, and `red::main` as `RedMain`. Capitals stay as they are.
pub fn upper_camel_case(name: &str) -> String {
    let capitalised = |word: &String| {
        let mut chars = word.chars();
        chars.next().into_iter().flat_map(char::to_uppercase).chain(chars).collect::<String>()
    };
    identifier(name, words(name).iter().map(capitalised).collect())
}

/// Adds `_` to the keywords that Rust cannot write raw.
pub fn usable(name: &str) -> String {
    if matches!(name, "self" | "Self" | "super" | "crate") { format!("{name}_") } else { name.to_owned() }
}

/// A name as rustc compares it.
pub fn identity(name: &str) -> String {
    composed(&usable(name))
}

impl Model {
    /// The names in written types that cannot mean a generated type, each with a place where it is written.
    /// They are those that take type arguments, and a tree's own name as the type of its variable.
    pub fn foreign_type_names(&self) -> BTreeMap<String, Span> {
        let mut names = BTreeMap::new();
        let mut note = |name: &str, place: Span| {
            let first = names.entry(identity(name)).or_insert(place);
            *first = place.min(*first);
        };
        for (ty, &place) in self.written_types.iter().filter(|(_, place)| self.is_own(**place)) {
            let Type::Opaque { text, .. } = ty else { continue };
            for (at, _) in text.match_indices('<').filter(|&(at, _)| !text[at + 1..].starts_with('\'')) {
                let before = text[..at].trim_end_matches(continues_word);
                if !before.ends_with(':') {
                    note(&text[before.len()..at], place);
                }
            }
        }
        for tree in self.trees.iter().filter(|tree| tree.exported) {
            let name = tree.type_name();
            let is_own = |ty: &&Type| matches!(ty, Type::Opaque { text, .. } if *text == name);
            let own = tree.variables.iter().map(|variable| &variable.ty).find(is_own);
            if let Some(&place) = own.and_then(|ty| self.written_types.get(ty)) {
                note(&name, place);
            }
        }
        names
    }

    /// The names of all the types that the macro generates, each with the name that it comes from.
    pub fn generated_types(&self) -> impl Iterator<Item = (Vec<String>, Option<&Name>)> {
        let api = self.api.trait_name();
        let program = self.api.dynamic.as_ref().map(|_| format!("{api}Program"));
        let enums = self.enums.iter().map(|known| (vec![usable(&known.name.text)], Some(&known.name)));
        let nodes = self.declarations.iter().filter(|node| !node.inferred && node.takes_ports());
        let trees = self.trees.iter().filter(|tree| tree.exported);
        [([usable(api)].into_iter().chain(program).collect(), self.api.name.as_ref())]
            .into_iter()
            .chain(enums)
            .chain(nodes.map(|node| (vec![node.ports_name()], Some(&node.name))))
            .chain(trees.map(|tree| (tree.type_names().into(), Some(&tree.name))))
            .filter(|(_, owner)| owner.is_none_or(|owner| self.is_own(owner.span)))
    }
}

impl crate::model::Operation {
    /// The name of a query's method.
    pub fn method_name(&self) -> String {
        usable(unqualified(&self.name.text))
    }
}

impl Declaration {
    /// The name of its method.
    pub fn method_name(&self) -> String {
        usable(&snake_case(unqualified(&self.name.text)))
    }

    /// The name of the method that is told of a halt.
    pub fn halt_method_name(&self) -> String {
        format!("halt_{}", snake_case(unqualified(&self.name.text)))
    }

    /// The name of the method that is called after a halt, until it has ended, if the node `winds_down`.
    pub fn wind_down_method_name(&self) -> String {
        format!("wind_down_{}", snake_case(unqualified(&self.name.text)))
    }

    /// The names of all the methods that it adds to the trait.
    pub fn method_names(&self) -> Vec<String> {
        let halt = (self.returns == Returns::Status).then(|| self.halt_method_name());
        let wind_down = self.winds_down.then(|| self.wind_down_method_name());
        [self.method_name()].into_iter().chain(halt).chain(wind_down).collect()
    }

    /// The name of the struct of its ports.
    pub fn ports_name(&self) -> String {
        format!("{}Ports", upper_camel_case(unqualified(&self.name.text)))
    }
}

impl Tree {
    /// The name of its Rust type.
    pub fn type_name(&self) -> String {
        usable(&upper_camel_case(&self.path))
    }

    /// The names of all the types that it gets if it is exported.
    pub fn type_names(&self) -> [String; 3] {
        ["", "State", "Blackboard"].map(|suffix| self.type_name() + suffix)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_split_at_case_changes_and_never_at_digits() {
        for (name, snake, camel) in [
            ("SeeEnemy", "see_enemy", "SeeEnemy"),
            ("HTTPGet", "http_get", "HTTPGet"),
            ("Is0", "is0", "Is0"),
            ("Move2D", "move2d", "Move2D"),
            ("go_home", "go_home", "GoHome"),
            ("red::main", "red_main", "RedMain"),
            ("歩く", "歩く", "歩く"),
            ("_1", "_1", "_1"),
        ] {
            assert_eq!((snake_case(name), upper_camel_case(name)), (snake.into(), camel.into()));
        }
    }
}
