//! Finding a type for each variable and each port without one.
//!
//! BehaviorTree.CPP converts between strings, numbers and bools as it runs, and `.btc` does not. So
//! all that is known of one value is gathered, and the type that suits it best is chosen. A port
//! that no one type suits is left without any, with a warning.

use super::evidence::{BOOL, COMPUTED, Evidence, FRACTION, NUMBER, ON_PORT, TESTED, signs};
use super::sets::{Sets, Slot};
use super::{Expr, Kind, Node, Origin, Program};
use crate::report::{Report, quoted};
use bracetree_compiler::builtin::{Builtin, PortKind};
use bracetree_syntax::ast::{Direction, Operator};
use bracetree_syntax::source::Span;
use bracetree_syntax::types::{IntType, Type};
use std::collections::HashMap;

/// The type of each variable, by tree.
pub type Types = Vec<HashMap<String, Type>>;

#[derive(Default)]
struct Inference {
    sets: Sets<Evidence>,
    /// Each `==` and `!=`, which is not the same test on floats.
    equalities: Vec<(usize, Span)>,
}

impl Inference {
    fn mark(&mut self, set: usize, signs: u16) -> usize {
        self.sets.value(set).signs |= signs;
        set
    }

    fn join(&mut self, first: usize, second: usize) -> usize {
        let other = self.sets.join(first, second);
        let joined = self.sets.value(first);
        joined.firm = joined.firm.take().or(other.firm);
        self.mark(first, other.signs)
    }

    /// Joins two sets unless that would leave them with no type that suits both.
    fn try_join(&mut self, first: usize, second: usize) -> bool {
        let (a, b) = (self.sets.value(first).clone(), self.sets.value(second).clone());
        let clash = a.firm.is_some() && b.firm.is_some() && a.firm != b.firm;
        let fits = !clash && Evidence { firm: a.firm.or(b.firm), signs: a.signs | b.signs }.is_consistent();
        if fits {
            self.join(first, second);
        }
        fits
    }

    fn test(&mut self, tree: usize, condition: &Expr, span: Span) {
        let set = self.expression(tree, condition, span);
        self.mark(set, TESTED);
    }

    fn expression(&mut self, tree: usize, expr: &Expr, span: Span) -> usize {
        match expr {
            Expr::Variable(name) => return self.sets.of(Slot::variable(tree, name)),
            Expr::Negate(inner) => {
                let set = self.expression(tree, inner, span);
                return self.mark(set, COMPUTED);
            }
            Expr::Not(inner) => self.test(tree, inner, span),
            Expr::Binary(Operator::And | Operator::Or, left, right) => {
                [left, right].into_iter().for_each(|side| self.test(tree, side, span));
            }
            Expr::Binary(operator, left, right) => {
                let sides = (self.expression(tree, left, span), self.expression(tree, right, span));
                let set = self.join(sides.0, sides.1);
                if operator.is_arithmetic() {
                    return self.mark(
                        set,
                        if *operator == Operator::Divide { COMPUTED | FRACTION } else { COMPUTED },
                    );
                }
                if matches!(operator, Operator::Equal | Operator::NotEqual) {
                    self.equalities.push((set, span));
                }
            }
            Expr::Text(_) | Expr::String(_) | Expr::Number(_) | Expr::Bool(_) | Expr::Written(_) => {}
        }
        self.sets.fresh(Evidence { firm: None, signs: signs(expr) })
    }

    fn equate(&mut self, set: usize, tree: usize, value: &Expr, span: Span) {
        let value = self.expression(tree, value, span);
        self.join(set, value);
    }

    /// Everything but the ports of users' nodes.
    fn constrain(&mut self, tree: usize, node: &Node) {
        match &node.kind {
            Kind::Condition(condition) => self.test(tree, condition, node.span),
            Kind::Assign(name, value) => {
                let set = self.sets.of(Slot::variable(tree, name));
                self.equate(set, tree, value, node.span);
            }
            Kind::Match(value, cases) => {
                let set = self.expression(tree, value, node.span);
                cases.iter().for_each(|case| self.equate(set, tree, case, node.span));
            }
            &Kind::Call { tree: callee, .. } => {
                for argument in &node.arguments {
                    let set = self.sets.of(Slot::variable(callee, &argument.port));
                    self.equate(set, tree, &argument.value, argument.span);
                }
            }
            Kind::Builtin(name) => {
                for argument in &node.arguments {
                    let set = self.expression(tree, &argument.value, argument.span);
                    self.mark(
                        set,
                        if builtin_type(name, &argument.port) == Type::Bool { BOOL } else { NUMBER },
                    );
                }
            }
            Kind::User(_) | Kind::If => {}
        }
    }
}

/// The type in which a literal is written on a built-in's port.
pub fn builtin_type(node: &str, port: &str) -> Type {
    let ports = Builtin::named(node).map_or(&[][..], |builtin| builtin.info().ports);
    match ports.iter().find(|known| known.name == port || known.alias == Some(port)) {
        Some(known) if known.kind == PortKind::Time && known.name == port => Type::Duration,
        Some(known) if matches!(known.kind, PortKind::Flag | PortKind::FlagOutput) => Type::Bool,
        _ => Type::Int(IntType::I64),
    }
}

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
    let mut uses = Vec::new();
    let mut node_uses = vec![0; program.nodes.all.len()];
    for (id, tree) in program.trees.iter().enumerate() {
        for port in &tree.parameters {
            let set = inference.sets.of(Slot::variable(id, &port.name));
            let firm = Some(port.ty.clone()).filter(Type::is_known);
            let modelled =
                inference.sets.fresh(Evidence { firm, signs: port.default.as_ref().map_or(0, signs) });
            inference.join(set, modelled);
        }
        for node in tree.root.descendants() {
            inference.constrain(id, node);
            let Kind::User(user) = node.kind else { continue };
            node_uses[user] += 1;
            uses.extend(node.arguments.iter().map(|argument| Use {
                node: user,
                port: program.nodes.port_index(user, &argument.port),
                value: inference.expression(id, &argument.value, argument.span),
                variable: argument.value.variable().map(str::to_owned),
                is_literal: argument.value.variable().is_none() && !argument.value.is_blank(),
                span: argument.span,
            }));
        }
    }
    type_ports(program, &mut inference, &mut uses, report);
    mark_optional(program, &uses, &node_uses);
    for (set, span) in std::mem::take(&mut inference.equalities) {
        if matches!(inference.sets.value(set).best(), Type::F32 | Type::F64) {
            report
                .warn(span, "floats are compared exactly here, where BehaviorTree.CPP allows a small error");
        }
    }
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
        port.optional |= used.variable.is_some() && declaration.origin != Origin::Given;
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
