//! `--infer`: declaring each unknown node with the ports and children that it is used with.

use super::Checker;
use super::roots::Roots;
use super::scope::{Named, Owner};
use super::shape::is_bare_var;
use crate::builtin::Builtin;
use crate::model::{Declaration, DeclarationId, Port, TreeId};
use bracetree_syntax::ast::{self, Arity, Direction, Name, NodeKind};
use bracetree_syntax::diagnostic::Diagnostic;
use bracetree_syntax::limits;
use bracetree_syntax::types::Type;

/// The built-ins whose names were free for users' nodes in the first release.
const NEWER_BUILTINS: [Builtin; 9] = [
    Builtin::Finally,
    Builtin::Every,
    Builtin::RecoveryNode,
    Builtin::PipelineSequence,
    Builtin::NonblockingSequence,
    Builtin::RoundRobin,
    Builtin::PersistentSequence,
    Builtin::RateController,
    Builtin::Skip,
];

impl Checker<'_> {
    pub(super) fn declare_unknown_nodes(&mut self, roots: &Roots) {
        let uses: Vec<(TreeId, &ast::Use)> = (self.trees.iter().enumerate())
            .flat_map(|(tree, facts)| roots.of(facts.syntax).descendants().map(move |node| (tree, node)))
            .filter_map(
                |(tree, node)| {
                    if let NodeKind::Use(used) = &node.kind { Some((tree, &**used)) } else { None }
                },
            )
            .collect();
        for builtin in [Builtin::Timeout, Builtin::Delay, Builtin::Cooldown] {
            self.declare_leaf_named_as(builtin, &uses);
        }
        for builtin in NEWER_BUILTINS {
            self.declare_namesake(builtin, &uses);
        }
        for (tree, used) in uses {
            if self.is_slot(tree, used) {
                continue;
            }
            match (self.node_named(tree, used), used.path.single()) {
                (Some(Named::Node(Owner::Declaration(id))), _) if self.model.declarations[id].inferred => {
                    self.widen(id, used)
                }
                (None, Some(name)) => {
                    let id = self.declare_inferred(name);
                    self.widen(id, used);
                }
                _ => {}
            }
        }
    }

    /// Trees written for libraries without the timed decorators have leaves of those names.
    fn declare_leaf_named_as(&mut self, builtin: Builtin, uses: &[(TreeId, &ast::Use)]) {
        let mut same = uses.iter().filter(|(_, used)| used.path.key() == builtin.name());
        let is_builtin_leaf =
            |&(tree, used): &(TreeId, &ast::Use)| used.block.is_none() && self.is_use_of(builtin, tree, used);
        let Some(&(_, first)) = same.clone().next().filter(|_| same.all(is_builtin_leaf)) else { return };
        let name = builtin.name();
        let message =
            format!("`{name}` has no child, so it is taken for a node of your own and not the built-in");
        let help = format!("declare it with `node {name}`, or give the built-in its child");
        self.report.push(Diagnostic::warning(first.path.span, message).help(help));
        self.declare_inferred(first.path.last());
    }

    fn is_use_of(&self, builtin: Builtin, tree: TreeId, used: &ast::Use) -> bool {
        used.path.key() == builtin.name()
            && self.node_named(tree, used) == Some(Named::Node(Owner::Builtin(builtin)))
    }

    /// Trees that are older than a built-in may have a node of its name, which a use that does not fit shows.
    fn declare_namesake(&mut self, builtin: Builtin, uses: &[(TreeId, &ast::Use)]) {
        let (info, owner) = (builtin.info(), Owner::Builtin(builtin));
        let fits = |used: &ast::Use| {
            let is_bound = |name| used.bindings.iter().any(|binding| binding.port.text == name);
            let children = used.block.iter().flat_map(|block| &block.nodes).filter(|node| !is_bare_var(node));
            info.children.allows(children.count())
                && used.bindings.iter().all(|binding| self.port_index(owner, &binding.port.text).is_some())
                && info.ports.iter().all(|port| !port.is_required() || is_bound(port.name))
        };
        let Some((_, misfit)) =
            uses.iter().find(|&&(tree, used)| self.is_use_of(builtin, tree, used) && !fits(used))
        else {
            return;
        };
        let name = builtin.name();
        let message = format!(
            "this `{name}` has other ports or children than the built-in, so it is taken for a node of your own"
        );
        let help = format!("declare it with `node {name}`, or write it as the built-in is written");
        self.report.push(Diagnostic::warning(misfit.path.span, message).help(help));
        self.declare_inferred(misfit.path.last());
    }

    fn declare_inferred(&mut self, name: &Name) -> DeclarationId {
        let id = self.model.declarations.len();
        self.names.declarations.insert(name.text.clone(), id);
        self.model.declarations.push(Declaration {
            name: name.clone(),
            inferred: true,
            ..Declaration::default()
        });
        id
    }

    /// Makes an inferred declaration allow one more use.
    fn widen(&mut self, id: DeclarationId, used: &ast::Use) {
        let declaration = &mut self.model.declarations[id];
        if let Some(count) = used.block.as_ref().map(|block| block.nodes.len()).filter(|&count| count > 0) {
            let only_one = count == 1 && declaration.children.is_none_or(|arity| arity.max.is_some());
            declaration.children = Some(Arity { min: 1, max: only_one.then_some(1) });
        }
        for binding in &used.bindings {
            let ports = &mut declaration.ports;
            if ports.len() < limits::PORTS && ports.iter().all(|port| port.name.text != binding.port.text) {
                let direction = binding.arrow.map_or(Direction::In, |(direction, _)| direction);
                ports.push(Port {
                    name: binding.port.clone(),
                    docs: Vec::new(),
                    direction,
                    ty: Type::Unknown,
                    optional: direction != Direction::Out,
                    default: None,
                });
            }
        }
    }
}
