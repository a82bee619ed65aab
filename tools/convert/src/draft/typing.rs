//! Finding a type for each variable and each port without one.
//!
//! BehaviorTree.CPP converts between strings, numbers and bools as it runs, and `.btc` does not. So
//! all that is known of one value is gathered, and the type that suits it best is chosen. A port
//! that no one type suits is left without any, with a warning.

use super::constraints::Inference;
use super::evidence::{Evidence, ON_PORT, OPEN, signs};
use super::sets::Slot;
use super::{Kind, Origin, Program};
use crate::report::{Report, quoted};
use bracetree_syntax::ast::Direction;
use bracetree_syntax::source::Span;
use bracetree_syntax::types::Type;
use std::collections::HashMap;

/// The type of each variable, by tree.
pub type Types = Vec<HashMap<String, Type>>;

/// One binding of a port of a user's node.
struct Use {
    node: usize,
    port: usize,
    value: usize,
    variable: Option<String>,
    /// An empty attribute is none: editors save an unbound port that way.
    is_literal: bool,
    span: Span,
}

/// Types the ports and parameters in place, marks the inputs that may be unset, and gives the variables' types.
pub fn infer(program: &mut Program, report: &mut Report) -> Types {
    let mut inference = Inference::default();
    inference.fix_numbers(program);
    let mut uses = Vec::new();
    let mut node_uses = vec![0; program.nodes.all.len()];
    for (id, tree) in program.trees.iter().enumerate() {
        for port in &tree.parameters {
            let set = inference.sets.of(Slot::variable(id, &port.name));
            let firm = Some(port.ty.clone()).filter(Type::is_known);
            inference
                .mark(set, port.default.as_ref().map_or(0, signs) | if tree.is_called { 0 } else { OPEN });
            let is_whole = matches!(firm, Some(Type::Int(_)));
            let modelled = inference.sets.fresh(Evidence { firm, signs: 0 });
            // Nothing there holds a variable to the type in a subtree's model.
            if is_whole {
                inference.wishes.push((set, modelled));
            } else {
                inference.join(set, modelled);
            }
        }
        for node in tree.root.descendants() {
            inference.constrain(id, node);
            let Kind::User(user) = node.kind else { continue };
            node_uses[user] += 1;
            uses.extend(node.arguments.iter().map(|argument| Use {
                node: user,
                port: program.nodes.port_index(user, &argument.port),
                value: inference.bound(id, &argument.value, argument.span),
                variable: argument.value.variable().map(str::to_owned),
                is_literal: argument.value.variable().is_none() && !argument.value.is_blank(),
                span: argument.span,
            }));
        }
    }
    inference.settle();
    type_ports(program, &mut inference, &mut uses, report);
    mark_optional(program, &uses, &node_uses);
    program.joins_numbers = inference.review(report);
    let mut types = Types::new();
    for (id, tree) in program.trees.iter_mut().enumerate() {
        let typed = tree.variables().into_iter().map(|(name, _)| {
            let set = inference.sets.of(Slot::variable(id, name));
            (name.to_owned(), inference.sets.value(set).best())
        });
        types.push(typed.collect());
        tree.parameters.iter_mut().for_each(|port| port.ty = types[id][&port.name].clone());
    }
    types
}

fn type_ports(program: &mut Program, inference: &mut Inference, uses: &mut [Use], report: &mut Report) {
    // Declared types come first, so that a guess never displaces one.
    uses.sort_by_key(|used| {
        (!program.nodes.all[used.node].ports[used.port].ty.is_known(), used.variable.is_some())
    });
    for used in uses.iter() {
        let declaration = &mut program.nodes.all[used.node];
        let port = &mut declaration.ports[used.port];
        let set = if port.ty == Type::Unknown && port.inferred {
            inference.sets.of(Slot::Port(used.node, used.port))
        } else if matches!(port.ty, Type::Unknown | Type::DynDebug) {
            inference.mark(used.value, if port.ty == Type::Unknown { ON_PORT } else { 0 });
            continue;
        } else if used.variable.is_none() {
            continue;
        } else {
            inference.sets.fresh(Evidence { firm: Some(port.ty.clone()), signs: 0 })
        };
        inference.mark(used.value, ON_PORT);
        if !inference.try_join(set, used.value) {
            let (wanted, found) = (inference.sets.value(set).best(), inference.sets.value(used.value).best());
            let message = format!(
                "the port {} of {} takes `{wanted}`, but {} is `{found}`, so the port is left without a type",
                quoted(&port.name),
                quoted(&declaration.name),
                used.variable.as_deref().map_or("this value".to_owned(), quoted),
            );
            let help =
                "values are not converted as the tree runs; give them one type, or make the port `dyn Debug`";
            report.warn_with(used.span, message, help);
            (port.ty, port.inferred) = (Type::Unknown, false);
        }
    }
    for (node, declaration) in program.nodes.all.iter_mut().enumerate() {
        for (index, port) in declaration.ports.iter_mut().enumerate().filter(|(_, port)| port.inferred) {
            let set = inference.sets.of(Slot::Port(node, index));
            let default = port.default.as_ref().map_or(0, signs);
            let default = inference.sets.fresh(Evidence { firm: None, signs: ON_PORT | default });
            port.ty = if inference.try_join(set, default) {
                inference.sets.value(set).best()
            } else {
                Type::Unknown
            };
        }
    }
}

/// BehaviorTree.CPP calls a node even when an input is unbound or unset, as only an optional port allows.
fn mark_optional(program: &mut Program, uses: &[Use], node_uses: &[usize]) {
    let mut literals: HashMap<(usize, usize), usize> = HashMap::new();
    for used in uses {
        let declaration = &mut program.nodes.all[used.node];
        let port = &mut declaration.ports[used.port];
        port.optional |=
            used.variable.is_some() && (declaration.origin != Origin::Given || declaration.is_modelled);
        *literals.entry((used.node, used.port)).or_default() += usize::from(used.is_literal);
    }
    for (node, declaration) in program.nodes.all.iter_mut().enumerate() {
        for (index, port) in declaration.ports.iter_mut().enumerate() {
            let always_given = literals.get(&(node, index)) == Some(&node_uses[node]);
            port.optional |= match declaration.origin {
                Origin::Given => port.inferred,
                Origin::Model => port.default.is_none(),
                Origin::Inferred => !always_given,
            };
            port.optional &= port.direction != Some(Direction::Out);
        }
    }
}
