//! Scripts as nodes. What is an expression there and a node here, an assignment or `? :`, runs first.
//!
//! Where a script would throw, its nodes fail. So a test that can meet an unset variable or overflow is never
//! written as an `if`, a `!` or a `||` of nodes, which would take that failure for false.

use super::document::Attribute;
use super::reader::Reader;
use super::script::{self, Infix, Script};
use super::shapes::{branch, leaf, select, skip};
use super::vocabulary::port_value;
use crate::draft::{Expr, Node};
use crate::report::quoted;
use bracetree_compiler::builtin::Builtin;
use bracetree_syntax::ast::{ArmKind, Operator, Returns};
use bracetree_syntax::source::Span;

/// The node that stands for a script that cannot be translated.
const UNTRANSLATED: &str = "UntranslatedScript";

/// The nodes of a script so far.
struct Steps {
    nodes: Vec<Node>,
    span: Span,
}

/// A script that is tested.
pub struct Test {
    before: Vec<Node>,
    value: Expr,
    span: Span,
}

impl Test {
    #[must_use]
    pub fn negated(self) -> Test {
        Test { value: self.value.negated(), ..self }
    }

    /// Skips `node` if the test holds as it starts.
    pub fn skipping(self, node: Node) -> Node {
        let span = self.span;
        if !self.before.is_empty() {
            return select(ArmKind::If, self.negated().into_guard(), node, Some(skip(span)));
        }
        let skip = Node::builtin(Builtin::Skip, span, vec![node]);
        if matches!(self.value, Expr::Bool(true)) { skip } else { skip.bind("when", self.value) }
    }

    /// As the guard of a `select`, where a fault is never taken for false.
    pub fn into_guard(mut self) -> Node {
        self.before.push(Node::condition(self.value, self.span));
        Node::series(self.before, self.span)
    }
}

fn assigns(script: &Script) -> bool {
    match script {
        Script::Atom(_) => false,
        Script::Not(inner) | Script::Negate(inner) => assigns(inner),
        Script::Binary(_, left, right) => assigns(left) || assigns(right),
        Script::Compare(first, rest) => assigns(first) || rest.iter().any(|(_, side)| assigns(side)),
        Script::Assign(..) => true,
        Script::Choose(parts) => parts.iter().any(assigns),
    }
}

fn combine(infix: Infix, left: Expr, right: Expr) -> Expr {
    let is_string = |side: &Expr| matches!(side, Expr::String(_) | Expr::Join(..));
    let text = |side: Expr| {
        let Expr::Number(digits) = &side else { return Box::new(side) };
        // As C++ writes a number.
        let real = digits.parse::<f64>().ok().filter(|_| digits.parse::<i64>().is_err());
        Box::new(Expr::String(real.map_or(digits.clone(), |real| format!("{real:.6}"))))
    };
    match infix {
        Infix::Plain(Operator::Add) if is_string(&left) || is_string(&right) => {
            Expr::Join(text(left), text(right))
        }
        Infix::Plain(operator) => Expr::binary(operator, left, right),
        Infix::Bits(operator) => Expr::Bits(operator, Box::new(left), Box::new(right)),
        Infix::Join => Expr::Join(text(left), text(right)),
    }
}

/// Whether a test, written in a node's place, would have a `||` of nodes.
fn has_alternatives(test: &Expr) -> bool {
    matches!(test, Expr::Binary(Operator::Or, ..))
        || matches!(test, Expr::Binary(Operator::And, left, right) if has_alternatives(left) || has_alternatives(right))
}

/// `!a` as `a == false`, among the tests that `&&` joins.
fn without_inverters(test: Expr) -> Expr {
    if let Expr::Not(inner) = test {
        Expr::binary(Operator::Equal, *inner, Expr::Bool(false))
    } else if let Expr::Binary(Operator::And, left, right) = test {
        Expr::binary(Operator::And, without_inverters(*left), without_inverters(*right))
    } else {
        test
    }
}

impl Reader<'_> {
    /// A script as nodes that succeed.
    pub fn statements(&mut self, code: &Attribute) -> Vec<Node> {
        let Some(scripts) = self.parse(code) else { return vec![self.untranslated(code, None)] };
        let mut steps = Steps { nodes: Vec::new(), span: code.span };
        let mark = self.assigned.mark();
        scripts.into_iter().for_each(|script| self.run(script, &mut steps));
        self.assigned.rewind(mark);
        steps.nodes
    }

    /// A script whose last value is tested.
    pub fn test(&mut self, code: &Attribute) -> Test {
        let span = code.span;
        let Some(mut scripts) = self.parse(code) else {
            let result = self.temporary("result");
            let before = vec![self.untranslated(code, Some(&result))];
            return Test { before, value: Expr::Variable(result), span };
        };
        let (mut steps, mark) = (Steps { nodes: Vec::new(), span }, self.assigned.mark());
        let last = scripts.pop().unwrap_or(Script::Atom(Expr::Bool(true)));
        scripts.into_iter().for_each(|script| self.run(script, &mut steps));
        let value = self.value(last, &mut steps);
        self.assigned.rewind(mark);
        Test { before: steps.nodes, value, span }
    }

    /// A node that succeeds if the test holds, and fails if it does not or has a fault.
    pub fn condition(&self, mut test: Test) -> Node {
        if self.may_fault(&test.value) {
            let value = test.value.without_outer_nots();
            if has_alternatives(&value) {
                test.before.push(leaf(Builtin::IsTrue, test.span).bind("input", value));
                return Node::series(test.before, test.span);
            }
            test.value = without_inverters(value);
        }
        test.into_guard()
    }

    fn may_fault(&self, expr: &Expr) -> bool {
        expr.parts().any(|part| {
            part.variable().is_some_and(|name| !self.assigned.has(name))
                || matches!(part, Expr::Binary(operator, ..) if operator.is_arithmetic())
        })
    }

    /// Gives nothing for a script that has no twin, and warns of it.
    fn parse(&mut self, code: &Attribute) -> Option<Vec<Script>> {
        let is_variable = port_value(&code.name, &code.value).variable().is_some();
        let no_twin = is_variable.then_some("code that is read from a variable");
        if let Some(what) =
            no_twin.or(self.joins_numbers.contains(&code.span).then_some("a number in a string"))
        {
            self.report.warn_with(
                code.span,
                format!("{what} has no twin, so the script {} is not translated", quoted(&code.value)),
                format!("the node `{UNTRANSLATED}` stands in its place; replace it with one of your own"),
            );
            return None;
        }
        match script::parse(&code.value) {
            Ok(parsed) => {
                if parsed.is_ambiguous {
                    let help = "BehaviorTree.CPP 4.8 reads it as `(a || b) && c`; write the parentheses that you mean";
                    self.report.warn_with(code.span, "`a || b && c` is read as `a || (b && c)`", help);
                }
                Some(parsed.statements)
            }
            Err(cause) => {
                self.report.error(code.span, format!("this script cannot be read: {cause}"));
                Some(Vec::new())
            }
        }
    }

    fn untranslated(&mut self, code: &Attribute, result: Option<&str>) -> Node {
        let span = code.span;
        let node = leaf(Builtin::AlwaysSuccess, span).bind("code", Expr::String(code.value.clone()));
        let node = self.nodes.apply(UNTRANSLATED, node, Returns::Bool, self.declared, self.report);
        let Some(result) = result else { return node };
        branch(node, [true, false].map(|value| Node::assign(result, Expr::Bool(value), span)))
    }

    /// Adds a script's effects.
    fn run(&mut self, script: Script, steps: &mut Steps) {
        if let Script::Choose(parts) = script {
            self.choose(*parts, steps, &mut Self::run);
        } else {
            self.value(script, steps);
        }
    }

    /// Adds a script's effects, and gives what is left of it.
    fn value(&mut self, script: Script, steps: &mut Steps) -> Expr {
        match script {
            Script::Atom(value) => value,
            Script::Not(inner) => Expr::Not(Box::new(self.value(*inner, steps))),
            Script::Negate(inner) => Expr::Negate(Box::new(self.operand(*inner, false, steps))),
            Script::Binary(Infix::Plain(operator @ (Operator::And | Operator::Or)), left, right) => {
                let left = if assigns(&right) { self.stored(*left, steps) } else { self.value(*left, steps) };
                Expr::binary(operator, left, self.value(*right, steps))
            }
            Script::Binary(infix, left, right) => {
                let left = self.operand(*left, assigns(&right), steps);
                combine(infix, left, self.operand(*right, false, steps))
            }
            Script::Compare(first, rest) => self.compare(*first, rest, steps),
            Script::Assign(name, None, value) => {
                self.store(&name, *value, steps);
                Expr::Variable(name)
            }
            Script::Assign(name, Some(operator), value) => {
                let (old, change) = (Expr::Variable(name.clone()), self.operand(*value, false, steps));
                steps.nodes.push(Node::assign(
                    &name,
                    combine(Infix::Plain(operator), old.clone(), change),
                    steps.span,
                ));
                old
            }
            Script::Choose(_) => self.stored(script, steps),
        }
    }

    /// A value to compute with. A test goes through a variable, which can be a number as it is there.
    fn operand(&mut self, script: Script, may_change: bool, steps: &mut Steps) -> Expr {
        let value = self.value(script, steps);
        let is_stale = may_change && !value.variables().is_empty();
        if value.is_test() || is_stale { self.stored(Script::Atom(value), steps) } else { value }
    }

    fn compare(&mut self, first: Script, rest: Vec<(Operator, Script)>, steps: &mut Steps) -> Expr {
        let may_change = rest.iter().any(|(_, side)| assigns(side));
        let mut left = self.operand(first, may_change, steps);
        let mut tests = Vec::new();
        for (operator, side) in rest {
            let right = self.operand(side, may_change, steps);
            tests.push(Expr::binary(operator, std::mem::replace(&mut left, right.clone()), right));
        }
        tests.into_iter().reduce(|all, next| Expr::binary(Operator::And, all, next)).unwrap_or(left)
    }

    fn stored(&mut self, script: Script, steps: &mut Steps) -> Expr {
        let name = self.temporary("value");
        self.store(&name, script, steps);
        Expr::Variable(name)
    }

    fn store(&mut self, name: &str, script: Script, steps: &mut Steps) {
        if let Script::Choose(parts) = script {
            self.choose(*parts, steps, &mut |reader, side, steps| reader.store(name, side, steps));
        } else {
            let value = self.value(script, steps);
            let may_fault = self.may_fault(&value);
            steps.nodes.push(Node { may_fault, ..Node::assign(name, value, steps.span) });
        }
        self.assigned.add(name);
    }

    fn choose(
        &mut self,
        [test, then, otherwise]: [Script; 3],
        steps: &mut Steps,
        side: &mut dyn FnMut(&mut Self, Script, &mut Steps),
    ) {
        let (span, test) = (steps.span, self.value(test, steps));
        let [then, otherwise] = [then, otherwise].map(|script| {
            let (mut inner, mark) = (Steps { nodes: Vec::new(), span }, self.assigned.mark());
            side(self, script, &mut inner);
            self.assigned.rewind(mark);
            Node::series(inner.nodes, span)
        });
        steps.nodes.push(if self.may_fault(&test) {
            select(ArmKind::If, Node::condition(test, span), then, Some(otherwise))
        } else {
            branch(Node::condition(test, span), [then, otherwise])
        });
    }
}
