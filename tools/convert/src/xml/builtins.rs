//! The nodes that BehaviorTree.CPP has built in, as their twins.

use super::document::Attribute;
use super::guards::{branch, followed, leaf, unless};
use super::load::Version;
use super::reader::{Reader, Skip, Use};
use super::vocabulary::{OLD_ATTRIBUTES, RENAMED, SAME, port_value};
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
            "ScriptCondition" => self
                .takes(used, 0)
                .and_then(|()| self.required(used, "code"))
                .map(|code| self.condition(code)),
            "SetBlackboard" => self.set_blackboard(used),
            "Precondition" => self.precondition(used),
            "RunOnce" => self.run_once(used),
            "Timeout" => self.timed(used, Timeout, "msec"),
            "Delay" => self.timed(used, Delay, "delay_msec"),
            name if name.starts_with("Switch") => self.switch(used),
            name if name.starts_with("BlackboardCheck") => self.blackboard_check(used),
            _ => self.twin(used),
        };
        // Only after an error.
        node.unwrap_or_else(|| leaf(AlwaysFailure, span))
    }

    fn required<'e>(&mut self, used: &mut Use<'e>, name: &str) -> Option<&'e Attribute> {
        let attribute = used.take(name);
        if attribute.is_none() {
            self.report.error(used.element.span, format!("`{}` needs the attribute `{name}`", used.name));
        }
        attribute
    }

    fn takes(&mut self, used: &Use, wanted: usize) -> Option<()> {
        let found = used.children.len();
        if found != wanted {
            let noun = if wanted == 1 { "child" } else { "children" };
            self.report
                .error(used.element.span, format!("`{}` takes {wanted} {noun}, but has {found}", used.name));
        }
        (found == wanted).then_some(())
    }

    fn only_child(&mut self, used: &mut Use) -> Option<Node> {
        self.takes(used, 1).and_then(|()| used.children.pop())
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
        Some(node)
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
        Some(Node::builtin(builtin, span, vec![child]).bind(port, limit))
    }

    fn set_blackboard(&mut self, used: &mut Use) -> Option<Node> {
        self.takes(used, 0)?;
        let (key, new) = (self.required(used, "output_key")?, self.required(used, "value")?);
        let variable = if let Expr::Variable(name) = value(key) {
            if self.version == Version::Four {
                let help = "BehaviorTree.CPP 4 takes the name of the variable to write from this one's value";
                self.report.warn_with(key.span, format!("{} itself is written", quoted(&name)), help);
            }
            name
        } else {
            key.value.clone()
        };
        Some(Node::assign(&variable, value(new), used.element.span))
    }

    /// The leaf for a status that an attribute names. The default is failure.
    fn status(&mut self, used: &mut Use, name: &str) -> Option<Node> {
        let Some(attribute) = used.take(name) else { return Some(leaf(AlwaysFailure, used.element.span)) };
        let builtin = match attribute.value.trim() {
            "SUCCESS" => AlwaysSuccess,
            "FAILURE" | "" => AlwaysFailure,
            "RUNNING" => AlwaysRunning,
            "SKIPPED" => return Some(self.skipped(used.skip, attribute.span)),
            _ => {
                self.report
                    .error(attribute.span, format!("`{name}` must be SUCCESS, FAILURE, RUNNING or SKIPPED"));
                return None;
            }
        };
        Some(leaf(builtin, attribute.span))
    }

    /// Its condition is tested until it holds, and not again while the child runs.
    fn precondition(&mut self, used: &mut Use) -> Option<Node> {
        let (span, code) = (used.element.span, self.required(used, "if")?);
        let (condition, child, otherwise) =
            (self.condition(code), self.only_child(used)?, self.status(used, "else")?);
        Some(if otherwise.is(AlwaysSuccess) {
            branch(condition, [child])
        } else if otherwise.is(AlwaysFailure) {
            Node::series(vec![condition, child], span)
        } else {
            Node::series(vec![Node::builtin(ReactiveFallback, span, vec![condition, otherwise]), child], span)
        })
    }

    fn run_once(&mut self, used: &mut Use) -> Option<Node> {
        let (span, child) = (used.element.span, self.only_child(used)?);
        let then_skip = used.take("then_skip").is_none_or(|flag| self.flag(flag));
        let skipped = then_skip.then(|| self.skipped(used.skip, span));
        let succeeds = |node: &Node| matches!(node.kind, Kind::Assign(..)) || node.is(Sequence);
        let repeats_success = used.skip != Skip::Fail && child.descendants().all(succeeds);
        let Some(skipped) = skipped.filter(|_| !repeats_success) else {
            return Some(Node::builtin(RunOnce, span, vec![child]));
        };
        let done = self.temporary("done");
        let set = vec![Node::assign(&done, Expr::Bool(true), span)];
        Some(unless(Node::condition(Expr::Variable(done), span), skipped, followed(child, set.clone(), set)))
    }

    fn switch(&mut self, used: &mut Use) -> Option<Node> {
        let (span, count) =
            (used.element.span, used.name.trim_start_matches("Switch").parse::<usize>().ok()?);
        self.takes(used, count + 1)?;
        let variable = value(self.required(used, "variable")?);
        let cases = (1..=count).map(|case| self.required(used, &format!("case_{case}")).map(value));
        let cases = cases.collect::<Option<Vec<_>>>()?;
        let mut children = take(&mut used.children);
        if cases.iter().any(|case| case.variable().is_some()) {
            let last = children.pop()?;
            return Some(cases.into_iter().zip(children).rfold(last, |rest, (case, child)| {
                let test = Node::condition(Expr::binary(Operator::Equal, variable.clone(), case), span);
                Node::builtin(WhileDoElse, span, vec![test, child, rest])
            }));
        }
        if let Some(name) = variable.variable().filter(|name| !self.is_assigned(name)) {
            let message = format!(
                "while {} is unset this fails, where BehaviorTree.CPP runs the last child",
                quoted(name)
            );
            self.report.warn(span, message);
        }
        Some(Node::new(Kind::Match(variable, cases), span, children))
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
        let children = vec![test, self.only_child(used)?, self.status(used, "return_on_mismatch")?];
        Some(Node::builtin(WhileDoElse, span, children))
    }
}
