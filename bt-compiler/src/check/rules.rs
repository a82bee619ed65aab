//! Resolving the names in rules and assumptions.

use super::load::Loaded;
use super::scope::Owner;
use super::{Checker, attributes, index};
use crate::builtin::{BUILTINS, Builtin};
use crate::model::{Expr, Rule, Subject, Subjects, Symbol, TreeId, namespaces};
use bracetree_syntax::ast::{self, ItemKind, Mapper, Name, Path};
use bracetree_syntax::diagnostic::{Diagnostic, listed};
use bracetree_syntax::source::Span;
use bracetree_syntax::types::Type;
use std::collections::{BTreeSet, HashMap};

/// For each name, where the nodes that have it are written, in one root and its subtrees.
type Places = HashMap<Subject, BTreeSet<Span>>;

/// Resolves one claim for one root.
struct Resolver<'c, 'a> {
    checker: &'c mut Checker<'a>,
    root: TreeId,
    places: &'c Places,
    /// An assumption serves several roots, so each may lack some of its nodes.
    is_assumption: bool,
    /// Whether an earlier mistake may have hidden a node.
    is_partial: bool,
}

impl Checker<'_> {
    pub(super) fn check_rules(&mut self, loaded: &Loaded) {
        let mut written = Vec::new();
        for instance in &loaded.instances {
            for item in &loaded.syntax[index(instance.file)].items {
                // A set's rules are proved by its own call.
                if let ItemKind::Rule(rule) = &item.kind
                    && self.model.is_own(item.span)
                {
                    attributes::allowed(&item.attributes, &[], &mut self.report);
                    written.push((&**rule, instance.namespace.as_str()));
                }
            }
        }
        let is_partial = self.report.has_errors();
        let (mut places, mut names) = (HashMap::new(), HashMap::new());
        let mut resolve = |checker: &mut Self, rule: &ast::Rule, name: Name, root: TreeId| {
            let places = places.entry(root).or_insert_with(|| checker.places(root));
            let mut resolver =
                Resolver { checker, root, places, is_assumption: rule.name.is_none(), is_partial };
            let claim = rule.claim.map(&mut resolver);
            let (subjects, values) = claim.parts();
            let is_here = |name: &Subject| matches!(name, Subject::Variable(_)) || places.contains_key(name);
            let applies = !values.is_empty() || subjects.iter().flat_map(|of| &of.names).any(is_here);
            applies.then_some(Rule { name, tree: root, claim, said: rule.said })
        };
        for &(rule, namespace) in &written {
            let Some(name) = &rule.name else { continue };
            let path = format!("{namespace}{}", name.text);
            if let Some(first) = names.insert(path.clone(), name.span) {
                self.duplicate("a rule", name, first);
            } else if let Some(root) = self.root_of(rule, namespace) {
                let resolved = resolve(self, rule, Name { text: path, span: name.span }, root);
                self.model.rules.extend(resolved);
            }
        }
        for &(assumption, namespace) in written.iter().filter(|(rule, _)| rule.name.is_none()) {
            for root in self.roots_of(assumption, namespace) {
                let name = Name { text: "assume".to_owned(), span: assumption.keyword };
                let resolved = resolve(self, assumption, name, root);
                self.model.assumptions.extend(resolved);
            }
        }
    }

    fn tree_in(&self, namespace: &str, name: &str) -> Option<TreeId> {
        namespaces(namespace).find_map(|outer| self.names.trees.get(&format!("{outer}{name}")).copied())
    }

    fn root_of(&mut self, rule: &ast::Rule, namespace: &str) -> Option<TreeId> {
        let name = rule.tree.as_ref().map_or_else(|| "main".to_owned(), Path::text);
        let trees =
            || self.model.trees.iter().filter(|tree| tree.instance_of.is_none()).map(|tree| &*tree.path);
        let error = match (self.tree_in(namespace, &name), &rule.tree) {
            (Some(root), Some(path)) if self.trees[root].syntax.children.is_some() => {
                Diagnostic::error(path.span, format!("`{name}` takes children, so it cannot be a root"))
                    .help("write the rule for a tree that calls it")
            }
            (Some(root), written) => {
                written.iter().for_each(|path| self.refer(path.last().span, Symbol::Tree(root)));
                return Some(root);
            }
            (None, _) if self.incomplete => return None,
            (None, Some(path)) => Diagnostic::error(path.span, format!("there is no tree `{name}`"))
                .suggest(self.report.nearest(&name, trees()))
                .help(format!("the trees are {}", listed(trees()))),
            (None, None) => {
                let rule = rule.name.as_ref()?;
                let help = match trees().next() {
                    Some(tree) => format!("name its tree: `rule {} for {tree} = ...`", rule.text),
                    None => "include the file that has its tree".to_owned(),
                };
                Diagnostic::error(rule.span, "this rule is about `main`, and there is no such tree")
                    .help(help)
            }
        };
        self.report.push(error);
        None
    }

    /// The roots with rules that have an assumption's variables, or else one root that shows its mistakes.
    fn roots_of(&mut self, assumption: &ast::Rule, namespace: &str) -> Vec<TreeId> {
        if assumption.tree.is_some() {
            return self.root_of(assumption, namespace).into_iter().collect();
        }
        let ((subjects, values), mut paths) = (assumption.claim.parts(), Vec::new());
        values.iter().for_each(|value| value.paths(&mut |path| paths.push(path)));
        for name in subjects.iter().filter(|of| of.are_variables).flat_map(|of| &of.names) {
            if let ast::Subject::Path(path) = name {
                paths.push(path);
            }
        }
        paths.retain(|path| !["None", "self"].contains(&&*path.key()));
        let ruled = self.model.rules.iter().map(|rule| rule.tree);
        let ruled: BTreeSet<_> =
            ruled.filter(|&root| self.model.trees[root].path.starts_with(namespace)).collect();
        let fits = |&root: &TreeId| paths.iter().all(|path| self.value_named(Some(root), path).is_some());
        let fitting: Vec<_> = ruled.iter().copied().filter(fits).collect();
        if fitting.is_empty() {
            return self.tree_in(namespace, "main").or(ruled.first().copied()).into_iter().collect();
        }
        fitting
    }

    fn places(&self, root: TreeId) -> Places {
        let mut places = Places::from([(Subject::Tree(root), [self.model.trees[root].name.span].into())]);
        for node in self.model.reached_from(root).into_iter().flat_map(|tree| &self.model.trees[tree].nodes) {
            self.model.names_of(node).for_each(|name| _ = places.entry(name).or_default().insert(node.head));
        }
        places
    }
}

impl Mapper<'_, ast::Subjects, ast::Expr> for Resolver<'_, '_> {
    type Subjects = Subjects;
    type Value = Expr;

    fn subjects(&mut self, written: &ast::Subjects) -> Subjects {
        let names = written.names.iter().filter_map(|name| match name {
            ast::Subject::Path(path) if written.are_variables => self.variable(path),
            ast::Subject::Path(path) => self.node(path),
            ast::Subject::Label(label) => self.label(label),
        });
        Subjects { names: names.collect(), span: written.span }
    }

    fn value(&mut self, value: &ast::Expr) -> Expr {
        if let ast::ExprKind::Path(path) = &value.kind
            && self.checker.value_named(Some(self.root), path).is_none()
            && self.checker.user_node(self.root, &path.key()).is_some()
        {
            let name = path.text();
            let error = Diagnostic::error(path.span, format!("`{name}` is a node, so say what it does"));
            return self.checker.refuse(error.help(format!("write `success({name})` or `running({name})`")));
        }
        self.checker.typed(Some(self.root), value, &Type::Bool)
    }
}

impl Resolver<'_, '_> {
    fn root_name(&self) -> &str {
        &self.checker.model.trees[self.root].path
    }

    fn refuse(&mut self, error: Diagnostic) -> Option<Subject> {
        if !self.is_partial {
            self.checker.report.push(error);
        }
        None
    }

    fn variable(&mut self, path: &Path) -> Option<Subject> {
        let (name, known) = (path.text(), &self.checker.model.trees[self.root].variables);
        let Some(&variable) = self.checker.trees[self.root].variables.get(&name) else {
            let error =
                Diagnostic::error(path.span, format!("`{}` has no variable `{name}`", self.root_name()))
                    .suggest(
                        self.checker.report.nearest(&name, known.iter().map(|known| known.written_name())),
                    )
                    .help("a rule sees the variables of its root; name another root with `for`");
            return self.refuse(error);
        };
        self.checker.refer(path.span, Symbol::Variable(self.root, variable));
        Some(Subject::Variable(variable))
    }

    fn node(&mut self, path: &Path) -> Option<Subject> {
        let name = path.text();
        let Some(owner) =
            self.checker.user_node(self.root, &name).or(Builtin::named(&name).map(Owner::Builtin))
        else {
            return self.refuse(self.unknown_node(path.span, &name));
        };
        self.checker.refer(path.last().span, owner.symbol());
        let subject = match owner {
            Owner::Declaration(id) => Subject::Declared(id),
            Owner::Builtin(builtin) => Subject::Builtin(builtin),
            Owner::Tree(id) => Subject::Tree(id),
        };
        if self.is_assumption || self.places.contains_key(&subject) {
            return Some(subject);
        }
        let root = self.root_name();
        let error = Diagnostic::error(path.span, format!("there is no `{name}` in `{root}` or its subtrees"));
        self.refuse(
            error.help("remove it from the rule, or name the tree that has it: `rule name for tree = ...`"),
        )
    }

    fn unknown_node(&self, span: Span, name: &str) -> Diagnostic {
        let Checker { model, report, .. } = &*self.checker;
        let error = Diagnostic::error(span, format!("no node or tree is named `{name}`"));
        if self.places.contains_key(&Subject::Label(name.to_owned())) {
            return error.suggest(Some(format!("{name:?}")));
        }
        let nodes = model.declarations.iter().map(|node| node.name.text.as_str());
        let known = nodes.chain(model.trees.iter().map(|tree| tree.path.as_str()));
        error
            .suggest(
                report.nearest(name, known.clone().chain(BUILTINS.iter().map(|builtin| builtin.names[0]))),
            )
            .help(format!("the nodes and trees are {}", listed(known)))
    }

    fn label(&mut self, label: &Name) -> Option<Subject> {
        let (subject, model) = (Subject::Label(label.text.clone()), &self.checker.model);
        let labels =
            || model.trees.iter().flat_map(|tree| &tree.nodes).filter_map(|node| node.label.as_deref());
        let (text, root) = (format!("{:?}", label.text), self.root_name());
        let error = match self.places.get(&subject) {
            Some(places) if places.len() == 1 => return Some(subject),
            None if self.is_assumption && labels().any(|known| known == label.text) => return Some(subject),
            Some(places) => {
                let message = format!("{} nodes of `{root}` have the label {text}", places.len());
                (places.iter().take(4))
                    .fold(Diagnostic::error(label.span, message), |error, &at| {
                        error.related(at, "this has it")
                    })
                    .help("give each its own `#[name = ...]`, and join those that you mean with `|`")
            }
            None => Diagnostic::error(label.span, format!("no node of `{root}` has the label {text}"))
                .suggest(self.checker.report.nearest(&label.text, labels()).map(|near| format!("{near:?}")))
                .help(format!("write `#[name = {text}]` before the node, or name it without quotes")),
        };
        self.refuse(error)
    }
}
