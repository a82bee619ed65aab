//! Scripts as nodes, and the scripts that any node may carry before and after its tick.

use super::document::Attribute;
use super::reader::{Reader, Skip};
use super::script::{self, Problem, Script};
use super::vocabulary::port_value;
use crate::draft::{Expr, Kind, Node};
use crate::report::quoted;
use bracetree_compiler::builtin::Builtin::{self, *};
use bracetree_syntax::ast::Returns;
use bracetree_syntax::source::Span;

/// The node that stands for a script that cannot be translated.
const UNTRANSLATED: &str = "UntranslatedScript";

pub fn leaf(builtin: Builtin, span: Span) -> Node {
    Node::builtin(builtin, span, Vec::new())
}

pub fn branch(condition: Node, branches: impl IntoIterator<Item = Node>) -> Node {
    Node::new(Kind::If, condition.span, [condition].into_iter().chain(branches).collect())
}

/// Runs `node` unless `condition` holds as it starts, and otherwise gives `instead`.
pub fn unless(mut condition: Node, instead: Node, node: Node) -> Node {
    if instead.is(AlwaysSuccess)
        && let Kind::Condition(test) = condition.kind
    {
        condition.kind = Kind::Condition(test.negated());
        return branch(condition, [node]);
    }
    branch(condition, [instead, node])
}

/// Runs the statements that suit the result of `node`, and gives that result.
pub fn followed(node: Node, on_success: Vec<Node>, on_failure: Vec<Node>) -> Node {
    let span = node.span;
    let failing = |statements| Node::builtin(ForceFailure, span, vec![Node::series(statements, span)]);
    match (on_success.is_empty(), on_failure.is_empty()) {
        (_, true) => Node::series([node].into_iter().chain(on_success).collect(), span),
        (true, false) => Node::builtin(Fallback, span, vec![node, failing(on_failure)]),
        (false, false) => {
            Node::builtin(IfThenElse, span, vec![node, Node::series(on_success, span), failing(on_failure)])
        }
    }
}

fn statement(script: Script, span: Span) -> Option<Node> {
    Some(match script {
        Script::Value(value) => Node::builtin(ForceSuccess, span, vec![Node::condition(value, span)]),
        Script::Choose(test, then, otherwise) => {
            branch(Node::condition(test, span), [statement(*then, span)?, statement(*otherwise, span)?])
        }
        Script::Assign(name, value) => match *value {
            Script::Value(value) => Node::assign(&name, value, span),
            Script::Choose(test, then, otherwise) => {
                let assign = |value| Box::new(Script::Assign(name.clone(), value));
                statement(Script::Choose(test, assign(then), assign(otherwise)), span)?
            }
            Script::Assign(..) => return None,
        },
    })
}

fn test(script: Script, span: Span) -> Option<Node> {
    Some(match script {
        Script::Value(value) => Node::condition(value, span),
        Script::Choose(first, then, otherwise) => {
            branch(Node::condition(first, span), [test(*then, span)?, test(*otherwise, span)?])
        }
        Script::Assign(ref name, _) => {
            let result = Node::condition(Expr::Variable(name.clone()), span);
            Node::series(vec![statement(script, span)?, result], span)
        }
    })
}

impl Reader<'_> {
    /// A script as nodes that succeed.
    pub fn statements(&mut self, code: &Attribute) -> Vec<Node> {
        self.script(code, statement)
    }

    /// A script as a node that succeeds if its last value is true.
    pub fn condition(&mut self, code: &Attribute) -> Node {
        Node::series(self.script(code, test), code.span)
    }

    fn script(&mut self, code: &Attribute, last: fn(Script, Span) -> Option<Node>) -> Vec<Node> {
        let span = code.span;
        let parsed = match port_value(&code.name, &code.value).variable() {
            Some(_) => Err(Problem::NoTwin("code that is read from a variable".to_owned())),
            None => script::parse(&code.value),
        };
        let nodes = parsed.and_then(|parsed| {
            if parsed.is_ambiguous {
                let help =
                    "BehaviorTree.CPP 4.8 reads it as `(a || b) && c`; write the parentheses that you mean";
                self.report.warn_with(span, "`a || b && c` is read as `a || (b && c)`", help);
            }
            let count = parsed.statements.len();
            let nodes = (parsed.statements.into_iter().zip(1..)).map(|(script, number)| {
                if number == count { last(script, span) } else { statement(script, span) }
            });
            nodes
                .collect::<Option<_>>()
                .ok_or(Problem::NoTwin("an assignment inside an expression".to_owned()))
        });
        nodes.unwrap_or_else(|problem| {
            match problem {
                Problem::Syntax(cause) => {
                    self.report.error(span, format!("this script cannot be read: {cause}"))
                }
                Problem::NoTwin(what) => self.report.warn_with(
                    span,
                    format!("{what} has no twin, so the script {} is not translated", quoted(&code.value)),
                    format!("the node `{UNTRANSLATED}` stands in its place; replace it with one of your own"),
                ),
            }
            let node = leaf(AlwaysSuccess, span).bind("code", Expr::String(code.value.clone()));
            vec![self.nodes.apply(UNTRANSLATED, node, Returns::Bool, self.declared, self.report)]
        })
    }

    /// The node that stands for SKIPPED, with a warning of how it differs.
    pub fn skipped(&mut self, skip: Skip, span: Span) -> Node {
        let (result, help) = match skip {
            Skip::Succeed => (
                "succeeds, so that its parent goes on",
                "a sequence whose children are all skipped succeeds here, where BehaviorTree.CPP skips it too",
            ),
            Skip::Fail => (
                "fails, so that its parent goes on",
                "a fallback whose children are all skipped fails here, where BehaviorTree.CPP skips it too",
            ),
            Skip::Seen => {
                ("succeeds", "its parent sees a success, where BehaviorTree.CPP tells the two apart")
            }
        };
        self.report.warn_with(
            span,
            format!("there is no SKIPPED status: a node that is skipped here {result}"),
            help,
        );
        leaf(if skip == Skip::Fail { AlwaysFailure } else { AlwaysSuccess }, span)
    }

    /// Wraps a node in what its `GUARDS` ask for, from the last that BehaviorTree.CPP looks at to the first.
    pub fn guarded(&mut self, mut node: Node, guards: [Option<&Attribute>; 8], skip: Skip) -> Node {
        let [failure_if, success_if, skip_if, only_while, on_success, on_failure, always, on_halted] = guards;
        let span = node.span;
        if let Some(code) = on_halted {
            node = self.on_halted(node, code);
        }
        let [on_success, on_failure] = [on_success, on_failure].map(|code| {
            code.into_iter().chain(always).flat_map(|code| self.statements(code)).collect::<Vec<_>>()
        });
        node = followed(node, on_success.clone(), on_failure.clone());
        if let Some(code) = only_while {
            node = Node::builtin(
                WhileDoElse,
                span,
                vec![self.condition(code), node, self.skipped(skip, code.span)],
            );
        }
        if let Some(code) = skip_if {
            node = unless(self.condition(code), self.skipped(skip, code.span), node);
        }
        // The scripts that follow a result also follow one that a condition forces.
        if let Some(code) = success_if {
            let instead = if on_success.is_empty() {
                leaf(AlwaysSuccess, span)
            } else {
                Node::series(on_success, span)
            };
            node = unless(self.condition(code), instead, node);
        }
        if let Some(code) = failure_if {
            let instead =
                Node::series(on_failure.into_iter().chain([leaf(AlwaysFailure, span)]).collect(), span);
            node = unless(self.condition(code), instead, node);
        }
        node
    }

    /// A TryCatch also catches failures, so the node's result goes round it in a variable.
    fn on_halted(&mut self, node: Node, code: &Attribute) -> Node {
        let help = "BehaviorTree.CPP's `haltTree` also runs it for nodes that are not running";
        self.report.warn_with(code.span, "`_onHalted` runs only when the node is halted while running", help);
        let (span, result) = (node.span, self.temporary("succeeded"));
        let [then, otherwise] = [true, false].map(|value| Node::assign(&result, Expr::Bool(value), span));
        let attempt = Node::builtin(IfThenElse, span, vec![node, then, otherwise]);
        let caught = Node::builtin(TryCatch, span, vec![attempt, Node::series(self.statements(code), span)]);
        let result = Node::condition(Expr::Variable(result), span);
        Node::series(vec![caught.bind("catch_on_halt", Expr::Bool(true)), result], span)
    }
}
