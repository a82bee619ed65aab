//! What to say of a name that stands for nothing.

use super::Checker;
use super::link::Kind;
use crate::builtin::BUILTINS;
use crate::model::{TreeId, namespaces};
use bracetree_syntax::ast::{self, Path};
use bracetree_syntax::diagnostic::{Diagnostic, listed};
use bracetree_syntax::keyword::Role;

/// Advice for a word of another language in a node's place.
fn foreign_word(word: &str) -> Option<&'static str> {
    Some(match word {
        "let" => "declare a variable with `var`",
        "loop" => "loop for ever with `Repeat (n <- -1) { ... }` or `while (true) { ... }`",
        "elif" | "elsif" | "elseif" => "write `else if`",
        "and" => "write `&&`",
        "or" => "write `||`",
        "not" => "write `!`",
        "return" | "break" | "continue" => {
            "a node ends its parent by its result; see `AlwaysSuccess` and `AlwaysFailure`"
        }
        "children" => "add `children` to the tree's parameters, so that its calls can give it some",
        "select" => "a `select` has arms: `select { while guard => node, _ => node }`",
        _ if Role::Item.has(word) => "declarations go at the top level, outside any tree",
        _ => return None,
    })
}

/// What is written here for a node of another library.
fn counterpart(name: &str) -> Option<&'static str> {
    Some(match name {
        "Throttle" | "RateLimit" | "RateLimiter" | "Interval" | "Periodic" => {
            "`Every (time <- 200ms) { ... }` starts its child at most once in each period"
        }
        "Finalize" | "Finalizer" | "TryFinally" | "Ensure" | "Defer" | "Eventually" | "Cleanup" => {
            "`Finally { Body  Cleanup }` runs its cleanup however the body ends"
        }
        "Select"
        | "Priority"
        | "PrioritySelector"
        | "DynamicSelector"
        | "ActiveSelector"
        | "ReactiveSelector"
        | "DynamicGuardSelector"
        | "EternalGuard"
        | "Guard"
        | "Precondition"
        | "Interrupt" => "`select { while guard => node, _ => node }` chooses anew on every tick",
        "UtilitySelector" | "ScoredSelector" => {
            "`Utility { #[score = ...] node }` runs the child with the best score"
        }
        "TimeLimit" => "`Timeout (time <- 5s) { ... }` halts a child that takes too long",
        "OneShot" | "Once" => "`RunOnce { ... }` runs its child to the end once",
        "Repeater" => "`Repeat (n <- 3) { ... }` runs its child again, or for ever with -1",
        "Succeeder" => "`ForceSuccess { ... }` succeeds when its child ends",
        "Failer" => "`ForceFailure { ... }` fails when its child ends",
        "UntilFail" | "RepeatUntilFail" => "`KeepRunningUntilFailure { ... }` runs its child until it fails",
        "SequenceStar" => "`SequenceWithMemory { ... }` keeps its place through failures and halts",
        _ => return None,
    })
}

impl Checker<'_> {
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
        if let Some(error) = self.link.ambiguity(Kind::Node, &name, used.path.span) {
            return self.report.push(error);
        }
        if let Some(help) = foreign_word(&name) {
            return self
                .report
                .push(Diagnostic::error(used.path.span, format!("unknown node `{name}`")).help(help));
        }
        if let Some(ours) = counterpart(&name).filter(|_| used.block.is_some() && !self.incomplete) {
            let error = Diagnostic::error(used.path.span, format!("unknown node `{name}`"));
            self.report.push(
                error.help(format!(
                    "{ours}; for a node of your own, declare `node {name} {{ children: 1.. }}`"
                )),
            );
            self.names.undeclared.insert(name);
            return;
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
                    .take_while(|_| used.is_bare())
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
        let (name, variant) = (path.text(), path.last());
        let of = name.rsplit_once("::").map_or("", |(of, _)| of);
        let ambiguity = |kind, name| self.link.ambiguity(kind, name, path.span);
        if let Some(error) = ambiguity(Kind::Constant, &name).or_else(|| ambiguity(Kind::Type, of)) {
            return self.report.push(error);
        }
        if let Some(known) = self.type_before(path).map(|id| &self.model.rust_types[id]) {
            let (ty, text) = (&known.ty, &variant.text);
            let line = if !text.starts_with(char::is_uppercase) {
                format!("fn {text}(...) -> Type;")
            } else if known.is_enum {
                text.clone()
            } else {
                format!("const {text}: {ty};")
            };
            let error = Diagnostic::error(variant.span, format!("no `{text}` is declared for `{ty}`"))
                .suggest(
                    self.report.nearest(text, self.members_of(ty).map(|member| member.name.text.as_str())),
                )
                .help(format!("if Rust has it, add `{} {{ {line} }}`", self.use_line(ty)));
            if !self.incomplete {
                self.report.push(error);
            }
            return;
        }
        if let Some(id) = self.enum_named(of, path.span) {
            let variants = || self.model.enums[id].variants.iter().map(|variant| variant.name.text.as_str());
            let error = Diagnostic::error(variant.span, format!("`{of}` has no variant `{}`", variant.text))
                .suggest(self.report.nearest(&variant.text, variants()))
                .help(format!("its variants are {}", listed(variants())));
            return self.report.push(error);
        }
        let error =
            match &path.segments[..] {
                _ if self.incomplete => return,
                [of, _] => Diagnostic::error(of.span, format!("unknown enum `{}`", of.text))
                    .suggest(
                        self.report
                            .nearest(&of.text, self.model.enums.iter().map(|known| known.name.text.as_str())),
                    )
                    .help(format!(
                        "declare it with `enum {0} {{ ... }}`, or if it is a type of Rust's with `use enum {0} {{ ... }}` or `use struct {0} {{ ... }}`",
                        of.text
                    )),
                _ => Diagnostic::error(path.span, format!("unknown constant `{}`", path.text()))
                    .suggest(self.report.nearest(
                        &path.text(),
                        self.model.constants.iter().map(|known| known.name.text.as_str()),
                    ))
                    .help("declare a Rust constant with `const NAME: Type;`"),
            };
        self.report.push(error);
    }
}
