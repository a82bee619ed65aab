//! The Rust names that the macro makes from the names in a program.

use crate::model::{Declaration, Tree};
use bracetree_syntax::ast::Returns;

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

impl Declaration {
    /// The name of its method.
    pub fn method_name(&self) -> String {
        usable(&snake_case(&self.name.text))
    }

    /// The name of the method that is told of a halt.
    pub fn halt_method_name(&self) -> String {
        format!("halt_{}", snake_case(&self.name.text))
    }

    /// The name of the method that is called after a halt, until it has ended, if the node `winds_down`.
    pub fn wind_down_method_name(&self) -> String {
        format!("wind_down_{}", snake_case(&self.name.text))
    }

    /// The names of all the methods that it adds to the trait.
    pub fn method_names(&self) -> Vec<String> {
        let halt = (self.returns == Returns::Status).then(|| self.halt_method_name());
        let wind_down = self.winds_down.then(|| self.wind_down_method_name());
        [self.method_name()].into_iter().chain(halt).chain(wind_down).collect()
    }

    /// The name of the struct of its ports.
    pub fn ports_name(&self) -> String {
        format!("{}Ports", upper_camel_case(&self.name.text))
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
