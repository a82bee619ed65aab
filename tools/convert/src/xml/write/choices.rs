//! `match` and `select`, as a Switch or a chain of tests.

use super::Writer;
use super::markup::Tag;
use bracetree_compiler::builtin::Builtin;
use bracetree_compiler::find::is_lone_block;
use bracetree_compiler::model::{Expr, ExprKind, Node, NodeKind, Pattern, Tree};
use bracetree_syntax::ast::{ArmKind, Operator};
use bracetree_syntax::types::Type;

/// What a pattern asks of a variable that is set.
fn when_set(pattern: &Pattern) -> &Pattern {
    if let Pattern::Set(inner) = pattern { inner } else { pattern }
}

/// Whether a pattern is `_`, or only lists values.
pub fn is_plain(pattern: &Pattern) -> bool {
    pattern.is_plain() || when_set(pattern).is_plain() && !when_set(pattern).is_irrefutable()
}

/// Whether a node is made of scripts alone, and so ends in the tick in which it starts.
fn is_instant(tree: &Tree, node: &Node) -> bool {
    use Builtin::*;
    let is_simple = matches!(
        node.kind,
        NodeKind::Condition(_) | NodeKind::Assign(..) | NodeKind::If | NodeKind::Select(_)
    ) || matches!(node.kind, NodeKind::Builtin(builtin) if matches!(builtin, Sequence | Fallback | Inverter | IsTrue | AlwaysSuccess | AlwaysFailure | Skip));
    is_simple && node.children.iter().all(|&child| is_instant(tree, &tree.nodes[child]))
}

impl Writer<'_> {
    /// It has a twin if its guards are scripts, and no arm that can run on lies below an `if` arm.
    pub fn select(&mut self, tree: &Tree, node: &Node, children: Vec<Tag>) -> Tag {
        let mut children = children.into_iter();
        let (mut arms, mut rest) = (Vec::new(), Tag::leaf("AlwaysFailure"));
        // Whether an arm below those so far may run on. An IfThenElse would not test its guard again.
        let mut may_run = true;
        for arm in node.select_arms() {
            let body = &tree.nodes[arm.body];
            let plain = if is_lone_block(body, self.sources) { &tree.nodes[body.children[0]] } else { body };
            let waits =
                arm.guard.is_none() && matches!(plain.kind, NodeKind::Builtin(Builtin::AlwaysRunning));
            let has_twin = arm.guard.is_none_or(|guard| is_instant(tree, &tree.nodes[guard]))
                && (may_run || is_instant(tree, body) || waits && arms.len() == 1);
            if !has_twin {
                return Tag::leaf(&self.refuse(node.head, "this `select`"));
            }
            let guard = arm.guard.and_then(|_| children.next());
            let tag = children.next().unwrap_or_default();
            match guard {
                Some(guard) => arms.push((arm.kind, guard, tag)),
                None if waits && !may_run => {
                    let (_, guard, body) = arms.remove(0);
                    return Tag::new(
                        "IfThenElse",
                        vec![Tag::new("ReactiveFallback", vec![guard, tag]), body],
                    );
                }
                None => {
                    rest = tag;
                    break;
                }
            }
            may_run &= arm.kind == ArmKind::While;
        }
        arms.into_iter().rfold(rest, |rest, (kind, guard, body)| {
            Tag::new(
                if kind == ArmKind::While { "WhileDoElse" } else { "IfThenElse" },
                vec![guard, body, rest],
            )
        })
    }

    pub fn choice(&mut self, tree: &Tree, value: &Expr, arms: &[Pattern], mut children: Vec<Tag>) -> Tag {
        // The arms cover every value, so the last one that can be reached needs no test.
        let tested = arms.iter().position(Pattern::is_irrefutable).unwrap_or(arms.len().saturating_sub(1));
        children.truncate(tested + 1);
        let arms = &arms[..tested];
        let fits_switch = (2..=6).contains(&tested)
            && value.variable().is_some()
            && !matches!(value.ty, Type::Bool | Type::Duration | Type::F32 | Type::F64);
        let case = |writer: &mut Self, arm: &Pattern| {
            let Pattern::Value(case) = when_set(arm) else { return None };
            // A Switch would take "1.1" for "1.10".
            writer
                .attribute(tree, case)
                .filter(|text| case.ty != Type::String || text.parse::<f64>().is_err())
        };
        if fits_switch
            && let Some(cases) = arms.iter().map(|arm| case(self, arm)).collect::<Option<Vec<_>>>()
            && value.variable().is_some_and(|variable| self.entries.claim(variable, &Type::String))
            && let Some(variable) = self.attribute(tree, value)
        {
            let switch = Tag::new(&format!("Switch{tested}"), children).with("variable", variable);
            return cases
                .into_iter()
                .zip(1..)
                .fold(switch, |tag, (case, number)| tag.with(&format!("case_{number}"), case));
        }
        const MOST_ARMS: usize = 64;
        if tested > MOST_ARMS {
            return Tag::leaf(&self.refuse(value.span, &format!("a `match` of more than {MOST_ARMS} arms")));
        }
        if arms.iter().any(|arm| matches!(arm, Pattern::Set(_))) {
            self.report.warn(
                value.span,
                "while this is unset BehaviorTree.CPP throws, and does not run the last arm",
            );
        }
        let last = children.pop().unwrap_or_default();
        if arms.is_empty() {
            return Tag::new("Sequence", vec![last]);
        }
        arms.iter().zip(children).rfold(last, |rest, (arm, child)| {
            let tests = arm.values().into_iter().map(|pattern| {
                let kind =
                    ExprKind::Binary(Operator::Equal, Box::new(value.clone()), Box::new(pattern.clone()));
                self.script(tree, &Expr { kind, ty: Type::Bool, span: pattern.span })
            });
            let test = Tag::leaf("ScriptCondition").with("code", tests.collect::<Vec<_>>().join(" || "));
            Tag::new("WhileDoElse", vec![test, child, rest])
        })
    }
}
