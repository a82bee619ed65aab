//! The nodes that BehaviorTree.CPP has built in, as their twins.

use super::document::Attribute;
use super::load::Version;
use super::reader::{Reader, Use};
use super::shapes::{branch, leaf, preceded, skip};
use super::vocabulary::{NAV2, OLD_ATTRIBUTES, RENAMED, SAME, is_loop, node_name, port_value};
use crate::draft::{Argument, Expr, Kind, Node};
use crate::report::quoted;
use bracetree_compiler::builtin::Builtin::{self, *};
use bracetree_syntax::ast::Operator;
use std::mem::take;

fn value(attribute: &Attribute) -> Expr {
    port_value(&attribute.name, &attribute.value)
}

impl Reader<'_> {
    pub fn builtin(&mut self, used: &mut Use) -> Node {
        let span = used.element.span;
        let node = match used.name {
            "Script" => self
                .takes(used, 0)
                .and_then(|()| self.required(used, "code"))
                .map(|code| Node::series(self.statements(code), span)),
            "ScriptCondition" => self.takes(used, 0).and_then(|()| self.required(used, "code")).map(|code| {
                let test = self.test(code);
                self.condition(test)
            }),
            "SetBlackboard" => self.set_blackboard(used),
            "UnsetBlackboard" => self.unset(used),
            "Precondition" => self.precondition(used),
            "RunOnce" => self.run_once(used),
            "Timeout" => self.timed(used, Timeout, "msec"),
            "Delay" => self.timed(used, Delay, "delay_msec"),
            name if is_loop(name) => self.queue_loop(used),
            name if name.starts_with("Switch") => self.switch(used),
            name if name.starts_with("BlackboardCheck") => self.blackboard_check(used),
            _ => self.twin(used),
        };
        // Only after an error.
        node.unwrap_or_else(|| leaf(AlwaysFailure, span))
    }

    fn twin(&mut self, used: &mut Use) -> Option<Node> {
        let span = used.element.span;
        let renamed = RENAMED.iter().find(|(old, ..)| *old == used.name);
        if let Some((old, new, Some(difference))) = renamed {
            self.report.warn(span, format!("`{old}` becomes `{new}`, which {difference}"));
        }
        let name = renamed.map_or(used.name, |(_, new, _)| new);
        let (name, ports) = *SAME.iter().find(|(same, _)| *same == name)?;
        let mut node = Node::new(Kind::Builtin(name), span, take(&mut used.children));
        let has_rounds =
            (node.is(Repeat) || node.is(Retry)) && !matches!(used.element.value(ports[0]), Some("0" | "1"));
        if self.version == Version::Three && has_rounds {
            let message = format!("when a round of `{name}` ends at once, the next starts in the next tick");
            self.report.warn_with(span, message, "BehaviorTree.CPP 3 runs all such rounds within one tick");
        }
        let is_oldest_parallel = node.is(Parallel)
            && used.element.value("threshold").is_some()
            && used.element.value("failure_threshold").is_none();
        let has_defaults = !(node.is(Repeat) || node.is(Retry) || node.is(Wait));
        for &port in ports {
            let old_names = OLD_ATTRIBUTES.iter().filter(|(_, new)| *new == port).map(|(old, _)| *old);
            let attribute = match [port].into_iter().chain(old_names).find_map(|name| used.take(name)) {
                None if !has_defaults => self.required(used, port)?,
                Some(attribute) if !attribute.value.is_empty() || !has_defaults => attribute,
                _ => continue,
            };
            node.arguments.push(Argument {
                port: port.to_owned(),
                value: value(attribute),
                span: attribute.span,
            });
        }
        Some(self.with_same_timing(node, used, is_oldest_parallel))
    }

    /// Makes up for the ways in which a twin reads its ports differently.
    fn with_same_timing(&mut self, node: Node, used: &Use, is_oldest_parallel: bool) -> Node {
        if node.is(Repeat) || node.is(Retry) {
            let can_skip = self.warn_if_kept_after_skip(used, "count");
            if node.is(Retry) { self.with_count_reread(node, can_skip) } else { node }
        } else if node.is(Wait) {
            self.with_time_read_once(node, used, false)
        } else if is_oldest_parallel {
            // It has no count of failures, and fails when too few children are left.
            self.without_zero_counts(node.bind("failure_count", Expr::Text("-1".to_owned())), used.element)
        } else if node.is(Parallel) || node.is(ParallelAll) {
            self.without_zero_counts(node, used.element)
        } else {
            node
        }
    }

    /// Tells whether the node can be skipped from within.
    fn warn_if_kept_after_skip(&mut self, used: &Use, what: &str) -> bool {
        let can_skip = self.skips.can_skip_unguarded(used.element);
        if can_skip && used.place.keeps_skipped {
            let message = format!(
                "when its child is skipped `{}` forgets its {what}, which BehaviorTree.CPP may keep",
                used.name
            );
            self.report.warn(used.element.span, message);
        }
        can_skip
    }

    fn with_time_read_once(&mut self, mut node: Node, used: &Use, can_skip: bool) -> Node {
        let time = &mut node.arguments[0];
        let is_own_copy = |name: &str| name.starts_with('_') && used.just_assigned == Some(name);
        if time.value.variable().is_none_or(is_own_copy) {
            return node;
        }
        let copy = self.temporary(&time.port);
        let value = std::mem::replace(&mut time.value, Expr::Variable(copy.clone()));
        preceded(Node::assign(&copy, value, time.span), node, can_skip)
    }

    pub fn nav2(&mut self, used: &mut Use) -> Node {
        let span = used.element.span;
        let Some(&(name, ports, ..)) = NAV2.iter().find(|known| known.0 == used.name) else {
            return leaf(AlwaysFailure, span);
        };
        let mut node = Node::new(Kind::Builtin(name), span, take(&mut used.children));
        for attribute in
            ports.iter().filter_map(|port| used.take(port)).filter(|given| !given.value.is_empty())
        {
            node.arguments.push(Argument {
                port: attribute.name.clone(),
                value: value(attribute),
                span: attribute.span,
            });
        }
        let first = node.arguments.first().map(|argument| argument.value.variable().is_some());
        let is_kept =
            node_name(used.place.parent).and_then(Builtin::named).is_some_and(Builtin::keeps_succeeded);
        let difference = match name {
            // Before the port came, it always wrapped.
            "RoundRobin" if first.is_none() && self.version == Version::Three => {
                return node.bind("wrap_around", Expr::Bool(true));
            }
            "RoundRobin" if first == Some(true) => {
                "`wrap_around` is read as the node runs, where Nav2 reads it as the tree is loaded"
            }
            "RecoveryNode" if first == Some(true) => {
                "`number_of_retries` is read after a failure, where Nav2 reads it on every tick"
            }
            "RateController" if first == Some(true) && is_kept => {
                "`hz` is read on every tick, where Nav2 reads it as the node first starts"
            }
            "RecoveryNode" if self.skips.can_skip(&used.element.children[1]) => {
                "when its recovery is skipped `RecoveryNode` forgets its retries, which Nav2 keeps"
            }
            "RateController" if used.place.keeps_ended() && !is_kept => {
                "as a condition `RateController` always ticks its child, where Nav2's keeps to its rate"
            }
            "RateController"
                if used.place.keeps_skipped && !is_kept && self.skips.can_skip_unguarded(used.element) =>
            {
                "after a skip `RateController` ticks its child again at once, where Nav2's may keep to its rate"
            }
            _ => return node,
        };
        self.report.warn(span, difference);
        node
    }

    fn unset(&mut self, used: &mut Use) -> Option<Node> {
        self.takes(used, 0)?;
        let variable = self.written_key(used, "key")?;
        Some(Node::assign(&variable, Expr::Unset, used.element.span))
    }

    fn timed(&mut self, used: &mut Use, builtin: Builtin, port: &str) -> Option<Node> {
        let (span, time) = (used.element.span, self.required(used, port)?);
        let child = self.only_child(used)?;
        let limit = value(time);
        // There, a timeout of 0 is none.
        if builtin == Timeout && matches!(&limit, Expr::Text(text) if text.trim() == "0") {
            return Some(Node::builtin(Sequence, span, vec![child]));
        }
        if builtin == Timeout && limit.variable().is_some() {
            let message =
                "if this variable is 0 the child is timed out, where BehaviorTree.CPP sets no limit";
            self.report.warn(time.span, message);
        }
        let can_skip = self.warn_if_kept_after_skip(used, "timer");
        Some(self.with_time_read_once(
            Node::builtin(builtin, span, vec![child]).bind(port, limit),
            used,
            can_skip,
        ))
    }

    fn set_blackboard(&mut self, used: &mut Use) -> Option<Node> {
        self.takes(used, 0)?;
        let variable = self.written_key(used, "output_key")?;
        Some(Node::assign(&variable, value(self.required(used, "value")?), used.element.span))
    }

    /// The variable that an attribute names.
    fn written_key(&mut self, used: &mut Use, attribute: &str) -> Option<String> {
        let key = self.required(used, attribute)?;
        let Expr::Variable(name) = value(key) else { return Some(key.value.clone()) };
        if self.version == Version::Four {
            let help = "BehaviorTree.CPP 4 takes the name of the variable to write from this one's value";
            self.report.warn_with(key.span, format!("{} itself is written", quoted(&name)), help);
        }
        Some(name)
    }

    /// Its condition is tested until it holds, and not again while the child runs.
    fn precondition(&mut self, used: &mut Use) -> Option<Node> {
        let code = self.required(used, "if")?;
        let (test, child) = (self.test(code), self.only_child(used)?);
        let otherwise = self.status(used, "else", AlwaysFailure)?;
        let can_skip = self.skips.can_skip_unguarded(used.element);
        Some(self.provided(test, child, otherwise, can_skip))
    }

    fn run_once(&mut self, used: &mut Use) -> Option<Node> {
        let (span, child) = (used.element.span, self.only_child(used)?);
        let then_skip = used.take("then_skip").is_none_or(|flag| self.flag(flag));
        let only_assigns =
            child.descendants().all(|node| matches!(node.kind, Kind::Assign(..)) || node.is(Sequence));
        if !then_skip || only_assigns && self.skips.is_like_success(used.place) {
            return Some(Node::builtin(RunOnce, span, vec![child]));
        }
        let done = self.temporary("done");
        let set = vec![Node::assign(&done, Expr::Bool(true), span)];
        let can_skip = self.skips.can_skip(&used.element.children[0]);
        let first_run = self.followed(child, set.clone(), set, can_skip);
        // The variable starts unset, which fails the test.
        Some(branch(Node::condition(Expr::Variable(done), span), [skip(span), first_run]))
    }

    fn switch(&mut self, used: &mut Use) -> Option<Node> {
        let (span, count) =
            (used.element.span, used.name.trim_start_matches("Switch").parse::<usize>().ok()?);
        self.takes(used, count + 1)?;
        let variable = value(self.required(used, "variable")?);
        let (mut cases, mut children) = (Vec::new(), Vec::new());
        for (number, child) in (1..).zip(take(&mut used.children)) {
            let case = used.take(&format!("case_{number}"));
            if case.is_none() && number <= count {
                self.report.warn(
                    child.span,
                    format!("there is no `case_{number}`, so this child never runs and is left out"),
                );
                continue;
            }
            cases.extend(case.map(value).filter(|_| number <= count));
            children.push(child);
        }
        if cases.iter().any(|case| case.variable().is_some()) {
            let last = children.pop()?;
            return Some(cases.into_iter().zip(children).rfold(last, |rest, (case, child)| {
                let test = Node::condition(Expr::binary(Operator::Equal, variable.clone(), case), span);
                Node::builtin(WhileDoElse, span, vec![test, child, rest])
            }));
        }
        let may_fault = variable.variable().is_some_and(|name| !self.assigned.has(name));
        Some(Node { may_fault, ..Node::new(Kind::Match(variable, cases), span, children) })
    }

    /// Its values are compared on every tick.
    fn blackboard_check(&mut self, used: &mut Use) -> Option<Node> {
        let span = used.element.span;
        let [left, right] = ["value_A", "value_B"].map(|name| {
            let side = value(self.required(used, name)?);
            if let Expr::Text(text) = &side
                && used.name.ends_with("String")
            {
                return Some(Expr::String(text.clone()));
            }
            Some(side)
        });
        let test = Node::condition(Expr::binary(Operator::Equal, left?, right?), span);
        let children =
            vec![test, self.only_child(used)?, self.status(used, "return_on_mismatch", AlwaysFailure)?];
        Some(Node::builtin(WhileDoElse, span, children))
    }
}
