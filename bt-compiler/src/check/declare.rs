//! Gathering the items: the trait line, enums, constants, nodes and the headers of trees.

use super::attributes::{self, TreeAttributes};
use super::link::Kind;
use super::load::{Instance, Loaded};
use super::scope::Owner;
use super::{Checker, Purpose, TreeFacts, index};
use crate::model::{Api, Declaration, Enum, Port, Symbol, Tree};
use bracetree_syntax::ast::{self, Direction, Item, ItemKind, MemberKind, Name, Returns};
use bracetree_syntax::diagnostic::Diagnostic;
use bracetree_syntax::source::Span;
use bracetree_syntax::types::Type;
use std::collections::HashMap;

/// What `#[dynamic(...)]` takes.
pub const DYNAMIC_OPTIONS: [&str; 5] = ["clock", "random", "serde", "hot_reload", "keep_running"];

impl<'a> Checker<'a> {
    pub(super) fn declare(&mut self, loaded: &'a Loaded) {
        for &(span, file) in &loaded.references {
            self.refer(span, Symbol::File(file));
        }
        let items = || loaded.items();
        // Types name enums and defaults name constants, so those come first.
        for item in items() {
            match &item.kind {
                ItemKind::Enum { name, variants } => {
                    self.declare_enum(item, &self.link.declared(Kind::Type, name), variants)
                }
                ItemKind::Trait { .. } | ItemKind::UseTrait(_) if !self.model.is_own(item.span) => {}
                ItemKind::UseTrait(path) if loaded.set_lines.contains(&path.span) => {
                    attributes::allowed(&item.attributes, &[], &mut self.report);
                }
                ItemKind::Trait { name, supertraits } => {
                    self.declare_trait(item, name, Api { supertraits: *supertraits, ..Api::default() })
                }
                ItemKind::UseTrait(path) => self.declare_trait(
                    item,
                    path.last(),
                    Api { reused: Some(path.clone()), ..Api::default() },
                ),
                ItemKind::Include(_)
                | ItemKind::UseType(_)
                | ItemKind::Query(_)
                | ItemKind::Const { .. }
                | ItemKind::Node(_)
                | ItemKind::Rule(_)
                | ItemKind::Tree(_) => {}
            }
        }
        for item in items() {
            if let ItemKind::UseType(declaration) = &item.kind {
                self.declare_type(item, declaration);
            } else if let ItemKind::Query(query) = &item.kind {
                self.declare_query(item, query);
            }
        }
        for item in items() {
            if let ItemKind::Const { name, ty, value } = &item.kind {
                self.declare_constant(item, &self.link.declared(Kind::Constant, name), ty, value.as_ref());
            }
        }
        for item in items() {
            if let ItemKind::Node(node) = &item.kind {
                self.declare_node(item, node);
            }
        }
        for instance in &loaded.instances {
            for &position in &loaded.trees[index(instance.file)] {
                let item = &loaded.syntax[index(instance.file)].items[position];
                if let ItemKind::Tree(tree) = &item.kind {
                    self.declare_tree(item, tree, instance, loaded.crate_dirs.contains_key(&instance.file));
                }
            }
        }
    }

    fn declare_trait(&mut self, item: &Item, name: &Name, api: Api) {
        let mut api = Api { docs: item.docs.clone(), visibility: item.visibility, ..api };
        for attribute in attributes::allowed(&item.attributes, &["dynamic"], &mut self.report) {
            let options = api.dynamic.get_or_insert_default();
            for option in attributes::list(attribute, &mut self.report) {
                match option.single().filter(|name| DYNAMIC_OPTIONS.contains(&name.text.as_str())) {
                    Some(name) => options.push(name.clone()),
                    None => self.report.push(attributes::unknown(
                        option,
                        "option",
                        &DYNAMIC_OPTIONS,
                        &self.report,
                    )),
                }
            }
        }
        let option = |name: &str| api.dynamic.iter().flatten().find(|option| option.text == name);
        if let (Some(keeps), None) = (option("keep_running"), option("hot_reload")) {
            let help =
                "add `hot_reload`; for a loaded program, call `agent.update` in place of `agent.reload`";
            self.report.push(
                Diagnostic::error(keeps.span, "`keep_running` is an option of `hot_reload`").help(help),
            );
        }
        match &self.model.api.name {
            None => self.model.api = Api { name: Some(name.clone()), ..api },
            // A tool may read the declarations of several macro calls together.
            Some(first) if first.span.file != name.span.file && self.options.purpose != Purpose::Macro => {}
            Some(first) => {
                let error = Diagnostic::error(name.span, "there is already a trait line");
                self.report.push(error.related(first.span, "the first is here"));
            }
        }
    }

    /// Files may repeat each other's declarations, if they agree.
    pub(super) fn repeat(
        &mut self,
        what: &str,
        name: &Name,
        first: Span,
        difference: Option<(String, String)>,
    ) {
        if first.file == name.span.file {
            self.duplicate(what, name, first);
        } else if let Some((old, new)) = difference {
            self.differs(name, first, &old, &new);
        }
    }

    pub(super) fn differs(&mut self, name: &Name, first: Span, old: &str, new: &str) {
        let message = format!("this declaration of `{}` differs from an earlier one", name.text);
        let error = Diagnostic::error(name.span, message).related(first, "the earlier one is here");
        self.report.push(error.help(format!("this has `{new}` and that has `{old}`")));
    }

    fn declare_enum(&mut self, item: &Item, name: &Name, variants: &[ast::Variant]) {
        let names = |variants: &[ast::Variant]| {
            variants.iter().map(|variant| variant.name.text.as_str()).collect::<Vec<_>>().join(", ")
        };
        if Type::primitive(&name.text).is_some() {
            self.report
                .error(name.span, format!("`{}` is a built-in type, so it cannot name an enum", name.text));
            return;
        }
        let repeated = self.names.enums.get(&name.text).copied();
        let id = repeated.unwrap_or(self.model.enums.len());
        self.refer(name.span, Symbol::Enum(id));
        if repeated.is_some() {
            let first = &self.model.enums[id];
            let difference = Some((names(&first.variants), names(variants))).filter(|(old, new)| old != new);
            for (position, variant) in variants.iter().enumerate().filter(|_| difference.is_none()) {
                self.refer(variant.name.span, Symbol::Variant(id, position));
            }
            return self.repeat("an enum", name, self.model.enums[id].name.span, difference);
        }
        if variants.is_empty() {
            self.report.error(name.span, format!("`{}` needs at least one variant", name.text));
        }
        let mut unique: Vec<ast::Variant> = Vec::new();
        for variant in variants {
            let position =
                *self.names.variants.entry((id, variant.name.text.clone())).or_insert(unique.len());
            self.refer(variant.name.span, Symbol::Variant(id, position));
            match unique.get(position) {
                Some(first) => self.duplicate("a variant", &variant.name, first.name.span),
                None => unique.push(variant.clone()),
            }
        }
        let TreeAttributes { derives, passed_on, .. } =
            TreeAttributes::of_enum(&item.attributes, &mut self.report);
        self.names.enums.insert(name.text.clone(), id);
        self.model.enums.push(Enum {
            name: name.clone(),
            docs: item.docs.clone(),
            variants: unique,
            derives,
            passed_on,
        });
    }

    fn declare_node(&mut self, item: &Item, node: &ast::NodeDecl) {
        attributes::allowed(&item.attributes, &[], &mut self.report);
        let declaration = self.declaration(item, node);
        let id = *self
            .names
            .declarations
            .entry(declaration.name.text.clone())
            .or_insert(self.model.declarations.len());
        self.refer(node.name.span, Symbol::Declaration(id));
        let is_new = id == self.model.declarations.len();
        for (position, port) in declaration.written_ports().iter().enumerate() {
            let position = if is_new {
                Some(position)
            } else {
                self.port_index(Owner::Declaration(id), &port.name.text)
            };
            if let Some(position) = position {
                self.refer(port.name.span, Symbol::Port(id, position));
            }
        }
        if is_new {
            return self.model.declarations.push(declaration);
        }
        let first = &self.model.declarations[id];
        let (old, new) = (self.signature(first), self.signature(&declaration));
        let only_in = |these: &[String], those: &[String]| {
            let extra: Vec<_> =
                these.iter().filter(|part| those.binary_search(part).is_err()).cloned().collect();
            if extra.is_empty() { "nothing".to_owned() } else { extra.join(", ") }
        };
        let differs = old != new && !first.damaged && !declaration.damaged;
        self.repeat(
            "a node",
            &node.name,
            first.name.span,
            differs.then(|| (only_in(&old, &new), only_in(&new, &old))),
        );
    }

    /// The parts that two declarations of a node must share, sorted.
    fn signature(&self, declaration: &Declaration) -> Vec<String> {
        let mut parts: Vec<_> =
            declaration.written_ports().iter().map(|port| self.model.port_text(port)).collect();
        parts.extend(declaration.other_members_text());
        parts.push(format!("-> {}", declaration.result_text()));
        parts.sort();
        parts
    }

    fn declaration(&mut self, item: &Item, node: &ast::NodeDecl) -> Declaration {
        let mut declaration = Declaration {
            name: self.link.declared(Kind::Node, &node.name),
            docs: item.docs.clone(),
            returns: node.returns.map(|(returns, _)| returns).unwrap_or_default(),
            damaged: node.damaged,
            ..Declaration::default()
        };
        let is_control = node.members.iter().any(|member| matches!(member.kind, MemberKind::Children(_)));
        let mut seen = HashMap::new();
        for member in &node.members {
            let (key, span) = match &member.kind {
                MemberKind::Port(port) => (port.name.text.as_str(), port.name.span),
                MemberKind::State(_) => ("state", member.span),
                MemberKind::Memory(_) => ("memory", member.span),
                MemberKind::Children(_) => ("children:", member.span),
                MemberKind::WindsDown => ("winds_down:", member.span),
                MemberKind::Sleeps => ("sleeps:", member.span),
            };
            if let Some(first) = seen.insert(key, span) {
                self.duplicate(
                    "a port or member",
                    &Name { text: key.trim_end_matches(':').to_owned(), span },
                    first,
                );
                continue;
            }
            match &member.kind {
                MemberKind::Port(port) => {
                    declaration.ports.push(self.node_port(port, is_control, node.damaged))
                }
                MemberKind::State(ty) => declaration.state = Some(self.private_type(ty)),
                MemberKind::Memory(ty) => declaration.memory = Some(self.private_type(ty)),
                MemberKind::Children(arity) => declaration.children = Some(*arity),
                MemberKind::Sleeps => declaration.sleeps = true,
                MemberKind::WindsDown if declaration.returns == Returns::Status => {
                    declaration.winds_down = true
                }
                MemberKind::WindsDown => {
                    let (name, returns) = (&node.name.text, declaration.returns.text());
                    let message = format!(
                        "`{name}` cannot wind down: it returns `{returns}`, so it is never running and never halted"
                    );
                    let help = format!("remove `winds_down`, or remove `-> {returns}` to let it run");
                    self.report.push(Diagnostic::error(member.span, message).help(help));
                }
            }
        }
        if let Some(&port) = seen.get("wake").filter(|_| declaration.sleeps) {
            let error = Diagnostic::error(port, "a node that `sleeps` already has `p.wake`");
            self.report.push(error.help("rename this port"));
            // Its `Ports` struct would otherwise have the field twice.
            declaration.sleeps = false;
        }
        if let Some(written) = &node.error {
            self.add_error_port(&mut declaration, written);
        }
        declaration
    }

    fn add_error_port(&mut self, declaration: &mut Declaration, written: &ast::Type) {
        let (name, ty) = (Name { text: "error".to_owned(), span: written.span }, self.stored_type(written));
        if let Some(port) = declaration.ports.iter().find(|port| port.name.text == name.text) {
            let error = Diagnostic::error(
                port.name.span,
                "a node that returns a `Result` already has an output `error`",
            );
            self.report.push(error.help("rename this port"));
        }
        let docs =
            vec![" What the node last gave as `Err`. It is unset whenever the node starts.".to_owned()];
        declaration.ports.push(Port {
            name,
            docs,
            direction: Direction::Out,
            ty: ty.clone(),
            optional: false,
            default: None,
        });
        declaration.error = Some(ty);
    }

    fn node_port(&mut self, written: &ast::Port, is_control: bool, damaged: bool) -> Port {
        let (name, is_input) = (&written.name, written.direction == Direction::In);
        let ty = match &written.ty {
            Some(ty) if is_input => self.input_type(ty),
            Some(ty) => self.stored_type(ty),
            None => Type::Unknown,
        };
        if written.ty.is_none() && !damaged && self.options.purpose == Purpose::Macro {
            let error = Diagnostic::error(name.span, format!("the port `{}` needs a type", name.text));
            self.report.push(error.help(format!(
                "write `{} {}: Type`",
                written.direction.keyword(),
                name.text
            )));
        }
        if is_control && written.direction == Direction::InOut {
            let error = Diagnostic::error(name.span, "a node with children cannot have an `inout` port");
            self.report.push(
                error.help(
                    "its children use the blackboard during its call; declare an `in` and an `out` port",
                ),
            );
        }
        let mut port = port_header(written, ty);
        match &written.default {
            Some(default) if is_input => port.default = Some(self.default_value(default, &port.ty, name)),
            Some(default) => self.report.error(default.span, "only an `in` port can have a default"),
            None => {}
        }
        port
    }

    fn declare_tree(&mut self, item: &Item, syntax: &'a ast::TreeDef, instance: &Instance, in_rust: bool) {
        let attributes = TreeAttributes::read(&item.attributes, &mut self.report).over(&instance.inherited);
        let (id, name) = (self.model.trees.len(), &syntax.name);
        let path = format!("{}{}", instance.namespace, name.text);
        let mut exported = (item.visibility.is_some() || name.text == "main") && self.model.is_own(name.span);
        if let Some(&first) = self.names.trees.get(&path) {
            self.duplicate("a tree", name, self.model.trees[first].name.span);
            exported = false;
        } else if let Some(&node) = self.names.declarations.get(&path)
            && self.model.set_of(self.model.declarations[node].name.span) == self.model.set_of(name.span)
        {
            self.duplicate("a node", name, self.model.declarations[node].name.span);
        } else {
            self.names.trees.insert(path.clone(), id);
            self.names.trees_by_last_name.entry(name.text.clone()).or_insert(id);
        }
        self.refer(name.span, Symbol::Tree(id));
        let mut parameters: Vec<Port> = Vec::new();
        for written in &syntax.parameters {
            if let Some(first) = parameters.iter().find(|first| first.name.text == written.name.text) {
                self.duplicate("a parameter", &written.name, first.name.span);
                continue;
            }
            let ty = written.ty.as_ref().map_or(Type::Unknown, |ty| self.stored_type(ty));
            parameters.push(port_header(written, ty));
        }
        self.model.trees.push(Tree {
            name: name.clone(),
            path,
            docs: item.docs.clone(),
            exported,
            derives: attributes.derives,
            passed_on: attributes.passed_on,
            parameters,
            ..Tree::default()
        });
        self.trees.push(TreeFacts {
            levels: attributes.levels,
            included: instance.included,
            in_rust,
            ..TreeFacts::new(syntax, instance.namespace.clone())
        });
    }
}

fn port_header(written: &ast::Port, ty: Type) -> Port {
    let ast::Port { name, docs, direction, optional, .. } = written;
    Port {
        name: name.clone(),
        docs: docs.clone(),
        direction: *direction,
        ty,
        optional: *optional,
        default: None,
    }
}
