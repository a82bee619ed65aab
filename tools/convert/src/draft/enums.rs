//! Finding scripting enums. C++ registers their variants, so in a script they look like any variable.
//!
//! A capitalised name that only scripts read is a variant if `--nodes` declares it as one. So it is if a variable
//! that is assigned such names is also compared with one, or if a Switch has it as a case.

use super::sets::{Sets, Slot};
use super::{Expr, Kind, Node, Program};
use crate::report::{Report, quoted};
use bracetree_compiler::model::{self, Model};
use bracetree_compiler::names::upper_camel_case;
use bracetree_syntax::ast::{Name, Operator, Variant};
use bracetree_syntax::lexer::is_name;
use bracetree_syntax::source::Span;
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

/// How the variables that stand for one value meet the candidates.
#[derive(Default)]
struct Group<'a> {
    variable: Option<(&'a str, Span)>,
    names: BTreeSet<&'a str>,
    cases: BTreeSet<&'a str>,
    is_assigned: bool,
    is_tested: bool,
    /// It meets something that no variant is, such as a number.
    is_other: bool,
}

struct Search<'a> {
    candidates: HashSet<&'a str>,
    sets: Sets<()>,
    /// Each variable with what it is assigned (true) or compared with.
    meetings: Vec<(&'a str, &'a Expr, bool, Span)>,
    switches: Vec<(&'a str, &'a [Expr])>,
}

/// Turns the names of variants into variants, and gives the enums that have to be declared for them.
pub fn infer(program: &mut Program, declared: &Model, report: &mut Report) -> Vec<model::Enum> {
    let mut search = Search {
        candidates: candidates(program),
        sets: Sets::default(),
        meetings: Vec::new(),
        switches: Vec::new(),
    };
    if search.candidates.is_empty() {
        return Vec::new();
    }
    let mut variants = HashMap::new();
    for known in declared.enums.iter().rev() {
        let names = known.variants.iter().map(|variant| &variant.name.text);
        let names = names.filter(|name| search.candidates.remove(name.as_str()));
        variants.extend(names.map(|name| (name.clone(), known.name.text.clone())));
    }
    nodes(program).for_each(|node| search.visit(node));
    let mut taken: HashSet<_> = declared.enums.iter().map(|known| known.name.text.clone()).collect();
    let mut enums = Vec::new();
    for group in search.groups() {
        let is_enum = group.is_assigned && group.is_tested || !group.names.is_disjoint(&group.cases);
        let Some((variable, span)) = group.variable.filter(|_| is_enum && !group.is_other) else { continue };
        let mut name =
            Some(upper_camel_case(variable)).filter(|name| is_name(name)).unwrap_or("Mode".to_owned());
        while matches!(
            name.as_str(),
            "Main" | "Nodes" | "Status" | "Self" | "String" | "Duration" | "Option" | "Vec"
        ) || !taken.insert(name.clone())
        {
            name += "Kind";
        }
        let names: Vec<_> = group.names.iter().map(|name| quoted(name)).collect();
        let message = format!("the scripting enum `{name}` is inferred from {}", names.join(", "));
        report.warn_with(
            span,
            message,
            "to choose its name and variants, declare an `enum` in a file for `--nodes`",
        );
        variants.extend(group.names.iter().map(|variant| ((*variant).to_owned(), name.clone())));
        let named = |text: &str| Name { text: text.to_owned(), span };
        let all = group.names.union(&group.cases).map(|text| Variant { docs: Vec::new(), name: named(text) });
        enums.push(model::Enum {
            name: named(&name),
            docs: Vec::new(),
            variants: all.collect(),
            derives: Vec::new(),
            passed_on: Vec::new(),
        });
    }
    let mut replace = |expr: &mut Expr| {
        if let Some((variant, of)) = expr.variable().and_then(|name| variants.get_key_value(name)) {
            *expr = Expr::Variant(of.clone(), variant.clone());
        }
    };
    for tree in &mut program.trees {
        tree.root.edit(&mut |node| node.expressions_mut().for_each(|expr| expr.edit(&mut replace)));
    }
    enums
}

fn nodes(program: &Program) -> impl Iterator<Item = &Node> {
    program.trees.iter().flat_map(|tree| tree.root.descendants())
}

/// The capitalised names that are only ever assigned to a variable, or tested for being equal to one.
fn candidates(program: &Program) -> HashSet<&str> {
    let (mut uses, mut fitting) = (HashMap::<_, usize>::new(), HashMap::<_, usize>::new());
    for node in nodes(program) {
        let ports = node.arguments.iter().filter(|_| matches!(node.kind, Kind::Call { .. }));
        let names = node.variables().chain(ports.map(|argument| argument.port.as_str()));
        names
            .filter(|name| name.starts_with(char::is_uppercase))
            .for_each(|name| *uses.entry(name).or_default() += 1);
        for (_, other, _) in meetings(node) {
            other.variable().into_iter().for_each(|name| *fitting.entry(name).or_default() += 1);
        }
    }
    uses.into_iter().filter(|(name, count)| fitting.get(name) == Some(count)).map(|(name, _)| name).collect()
}

/// Each variable that a node assigns (true) or tests for equality, with the other side.
fn meetings(node: &Node) -> Vec<(&str, &Expr, bool)> {
    let mut found = Vec::new();
    if let Kind::Assign(variable, value) = &node.kind {
        found.push((variable.as_str(), value, true));
    }
    for part in node.expressions().flat_map(Expr::parts) {
        let Expr::Binary(Operator::Equal | Operator::NotEqual, left, right) = part else { continue };
        let is_reversed = left.variable().is_none_or(|name| name.starts_with(char::is_uppercase));
        let (variable, other) = if is_reversed { (right, left) } else { (left, right) };
        found.extend(variable.variable().map(|name| (name, &**other, false)));
    }
    found
}

impl<'a> Search<'a> {
    /// Names stand for one value in all trees, which at worst gives two enums one declaration.
    fn set(&mut self, name: &str) -> usize {
        self.sets.of(Slot::variable(0, name.trim_start_matches(super::GLOBAL)))
    }

    fn visit(&mut self, node: &'a Node) {
        let bound = node.arguments.iter().filter(|_| matches!(node.kind, Kind::Call { .. }));
        let bound = bound.map(|argument| (argument.port.as_str(), &argument.value, true));
        for (variable, other, is_assigned) in meetings(node).into_iter().chain(bound) {
            if let Some(other) = other.variable() {
                let sides = (self.set(variable), self.set(other));
                self.sets.join(sides.0, sides.1);
            }
            self.meetings.push((variable, other, is_assigned, node.span));
        }
        if let Kind::Match(Expr::Variable(variable), cases) = &node.kind {
            self.switches.push((variable, cases));
        }
    }

    fn groups(mut self) -> Vec<Group<'a>> {
        let mut groups = BTreeMap::<_, Group>::new();
        for (variable, other, is_assigned, span) in std::mem::take(&mut self.meetings) {
            let group = groups.entry(self.set(variable)).or_default();
            match (other.variable(), other.text().filter(|text| is_name(text))) {
                (Some(name), _) if self.candidates.contains(name) => {
                    group.variable.get_or_insert((variable, span));
                    group.names.insert(name);
                    *(if is_assigned { &mut group.is_assigned } else { &mut group.is_tested }) = true;
                }
                (Some(_), _) => {}
                (None, Some(text)) => _ = group.cases.insert(text),
                (None, None) => group.is_other |= *other != Expr::Unset,
            }
        }
        for (variable, cases) in std::mem::take(&mut self.switches) {
            let group = groups.entry(self.set(variable)).or_default();
            let names: Vec<_> = cases.iter().filter_map(Expr::text).filter(|text| is_name(text)).collect();
            group.is_other |= names.len() < cases.len();
            group.is_tested = true;
            group.cases.extend(names);
        }
        groups.into_values().collect()
    }
}
