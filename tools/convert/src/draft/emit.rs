//! Writing a completed program as text, for the formatter to lay out.

use super::builtin_ports::{builtin_direction, builtin_type};
use super::evidence::numeral;
use super::names::Names;
use super::typing::Types;
use super::values::{Values, literal};
use super::{Argument, Declaration, Expr, Kind, Node, Port, Program};
use crate::header::origin_doc;

use crate::report::{Report, quoted};
use bracetree_compiler::builtin::Builtin;
use bracetree_compiler::model::{self, Model};
use bracetree_syntax::ast::{ArmKind, Direction, Operator, Returns};
use bracetree_syntax::print;
use bracetree_syntax::source::Span;
use bracetree_syntax::types::Type;
use std::collections::{BTreeSet, HashMap, HashSet};

/// A text, and where in the source each part of it came from.
#[derive(Default)]
pub struct Emitted {
    pub text: String,
    marks: Vec<(usize, Span)>,
}

impl Emitted {
    pub fn origin(&self, span: Span) -> Span {
        let after = self.marks.partition_point(|&(offset, _)| offset <= span.start as usize);
        after.checked_sub(1).map(|mark| self.marks[mark].1).unwrap_or_default()
    }
}

struct Emitter<'a> {
    program: &'a Program,
    types: &'a Types,
    declared: &'a Model,
    names: &'a Names,
    values: Values<'a>,
    /// The direction of each tree's parameters.
    directions: Vec<HashMap<&'a str, Direction>>,
    /// The texts in the program that look like numbers.
    numerals: BTreeSet<&'a str>,
    out: Emitted,
}

pub fn program(program: &Program, types: &Types, declared: &Model, report: &mut Report) -> Emitted {
    let names = Names::new(program, declared, report);
    let directions = (program.trees.iter())
        .map(|tree| tree.parameters.iter().map(|port| (port.name.as_str(), direction(port))).collect())
        .collect();
    let exprs = program.trees.iter().flat_map(|tree| tree.root.descendants()).flat_map(Node::expressions);
    let numerals = exprs.filter_map(Expr::text).filter(|text| numeral(text).is_some()).collect();
    let values = Values::new(types, declared, &names, report);
    let mut emitter = Emitter {
        program,
        types,
        declared,
        names: &names,
        values,
        directions,
        numerals,
        out: Emitted::default(),
    };
    emitter.comments(&program.header).push("\n");
    if program.needs(declared) {
        emitter.given_items();
    }
    let mut nodes: Vec<_> = program.nodes.all.iter().enumerate().collect();
    nodes.sort_by_key(|(_, node)| node.span);
    nodes.into_iter().for_each(|(id, node)| emitter.declaration(id, node));
    let others = (0..program.trees.len()).filter(|&tree| Some(tree) != program.main);
    program.main.into_iter().chain(others).for_each(|tree| emitter.tree(tree));
    let constants = std::mem::take(&mut emitter.values.constants);
    emitter.push("\n").push(&constants).push("\n").comments(&program.footer);
    emitter.out
}

fn direction(port: &Port) -> Direction {
    port.direction.unwrap_or(Direction::In)
}

fn annotation(ty: &Type) -> String {
    if ty.is_known() { format!(": {ty}") } else { String::new() }
}

impl Emitter<'_> {
    fn push(&mut self, text: &str) -> &mut Self {
        self.out.text.push_str(text);
        self
    }

    fn mark(&mut self, span: Span) -> &mut Self {
        self.out.marks.push((self.out.text.len(), span));
        self
    }

    fn comments(&mut self, comments: &[String]) -> &mut Self {
        comments.iter().fold(self, |emitter, comment| emitter.push(&print::comment(comment)))
    }

    fn docs(&mut self, docs: &[String]) -> &mut Self {
        for line in docs.iter().flat_map(|doc| doc.split(['\n', '\r'])) {
            self.push(format!("/// {}", line.strip_prefix(' ').unwrap_or(line)).trim_end()).push("\n");
        }
        self
    }

    /// The user's own declarations may name these.
    fn given_items(&mut self) {
        for known in &self.declared.enums {
            self.docs(&known.docs);
            let derives: Vec<_> = (known.derives.iter().filter(|derive| derive.conditions.is_empty()))
                .map(|derive| derive.path.text())
                .collect();
            if !derives.is_empty() {
                self.push(&format!("#[derive({})]\n", derives.join(", ")));
            }
            let variants: Vec<_> =
                known.variants.iter().map(|variant| print::name(&variant.name.text)).collect();
            self.push(&format!("enum {} {{ {} }}\n", print::name(&known.name.text), variants.join(", ")));
        }
        for constant in &self.declared.constants {
            self.push(&constant.text()).push("\n");
        }
        self.push("\n");
    }

    fn declaration(&mut self, id: usize, node: &Declaration) {
        let is_long = node.ports.iter().any(|port| !port.docs.is_empty());
        let spacing = if is_long || !node.docs.is_empty() || !node.comments.is_empty() { "\n" } else { "" };
        let name = self.names.nodes[id].clone();
        self.push(spacing)
            .comments(&node.comments)
            .docs(&node.docs)
            .mark(node.span)
            .push("node ")
            .push(&name);
        let arity = model::Declaration { children: node.children, ..Default::default() }.other_members_text();
        if !(node.ports.is_empty() && node.storage.is_empty() && arity.is_empty()) {
            self.push(if is_long { " {\n" } else { " { " });
            // A `Result` brings its own output.
            for (index, port) in
                node.ports.iter().enumerate().filter(|(_, port)| node.error.is_none() || port.name != "error")
            {
                self.port(port, &self.names.ports[id][index].clone(), is_long);
            }
            node.storage.iter().chain(&arity).for_each(|member| _ = self.push(member).push(", "));
            self.push("}");
        }
        if node.returns != Returns::Status || node.error.is_some() {
            let result =
                model::Declaration { returns: node.returns, error: node.error.clone(), ..Default::default() };
            self.push(" -> ").push(&result.result_text());
        }
        self.push("\n").push(spacing);
    }

    fn port(&mut self, port: &Port, name: &str, own_line: bool) {
        let default = port.default.as_ref().and_then(|default| {
            let (Expr::Text(text) | Expr::Written(text)) = default else { return None };
            let written = if matches!(default, Expr::Text(_)) {
                literal(text, &port.ty, self.declared)
            } else {
                Some(text.clone())
            };
            let written = written.filter(|_| direction(port) == Direction::In);
            if written.is_none() {
                let message = format!("the default {} of {} is left out", quoted(text), quoted(&port.name));
                let help =
                    "only an input has a default, which is a literal; apply this one in the node's own code";
                self.values.report.warn_with(port.span, message, help);
            }
            written
        });
        let lost_default = port.default.is_some() && default.is_none() && direction(port) != Direction::Out;
        let mark = if port.optional || lost_default { "?" } else { "" };
        let default = default.map(|default| format!(" = {default}")).unwrap_or_default();
        let text = format!("{} {name}{mark}{}{default},", direction(port).keyword(), annotation(&port.ty));
        self.docs(&port.docs).mark(port.span).push(&text).push(if own_line { "\n" } else { " " });
    }

    fn tree(&mut self, id: usize) {
        self.values.tree = id;
        let tree = &self.program.trees[id];
        let is_main = self.program.main == Some(id);
        self.push("\n").comments(&tree.comments);
        if is_main && !matches!(tree.name.as_str(), "" | "main") {
            self.docs(&[origin_doc(&tree.name)]);
        }
        let variables = self.unexplained_variables();
        // A root's comments would otherwise stand between `=` and the node.
        self.comments(&tree.root.comments).mark(tree.span);
        let name = self.names.trees[id].clone();
        self.push(if is_main || tree.is_called { "tree " } else { "pub tree " }).push(&name);
        if !tree.parameters.is_empty() {
            let is_long = tree.parameters.iter().any(|port| !port.docs.is_empty());
            self.push(if is_long { "(\n" } else { "(" });
            for port in &tree.parameters {
                self.port(port, &self.names.variables[id][&port.name].clone(), is_long);
            }
            self.push(")");
        }
        self.push(" = ");
        let has_block = matches!(tree.root.kind, Kind::Builtin(_)) && !tree.root.children.is_empty();
        if variables.is_empty() || has_block {
            self.node(&tree.root, &variables);
        } else {
            self.push("Sequence {\n").push(&variables).node(&tree.root, "");
            self.push("\n}");
        }
        self.push("\n").comments(&tree.root.comments_after);
    }

    /// Declares the variables whose type no port and no parameter gives.
    fn unexplained_variables(&self) -> String {
        let tree = &self.program.trees[self.values.tree];
        let mut explained: HashSet<_> = tree.parameters.iter().map(|port| port.name.as_str()).collect();
        for node in tree.root.descendants() {
            let typed = node.arguments.iter().filter(|argument| {
                if let Kind::User(id) = node.kind {
                    !matches!(self.program.nodes.port(id, &argument.port).ty, Type::Unknown | Type::DynDebug)
                } else {
                    matches!(node.kind, Kind::Call { .. })
                }
            });
            explained.extend(typed.filter_map(|argument| argument.value.variable()));
        }
        let (names, types) = (&self.names.variables[self.values.tree], &self.types[self.values.tree]);
        (tree.variables().into_iter())
            .filter(|(name, _)| !explained.contains(name) && types[*name].is_known())
            .map(|(name, _)| format!("var {}: {};\n", names[name], types[name]))
            .collect()
    }

    fn child(&mut self, node: &Node, before: &str, after: &str) {
        self.comments(&node.comments).push(before).node(node, "");
        self.push(after).comments(&node.comments_after);
    }

    fn block(&mut self, nodes: &[Node], variables: &str) {
        self.push(" {\n").push(variables);
        nodes.iter().for_each(|node| self.child(node, "", ";\n"));
        self.push("}");
    }

    /// Writes a node without its comments, and with `variables` at the top of its children.
    fn node(&mut self, node: &Node, variables: &str) {
        self.mark(node.span);
        if let Some(label) = &node.label {
            let own_line = !node.children.is_empty() && self.out.text.ends_with('\n');
            self.push(&format!("#[name = {}]", print::string(label))).push(if own_line { "\n" } else { " " });
        }
        let name = match &node.kind {
            Kind::If => return self.branch(node),
            Kind::Select(kind) => return self.select(*kind, &node.children),
            Kind::For { variable, list, .. } => return self.each(node, variable, list),
            Kind::Match(value, cases) => return self.choice(node, value, cases),
            Kind::Assign(name, value) => return self.assignment(name, value, node),
            Kind::Condition(condition) => {
                let text = self.values.value(condition, &Type::Bool, node.span);
                self.push(&text);
                return;
            }
            Kind::Builtin(name) => (*name).to_owned(),
            Kind::User(id) => self.names.nodes[*id].clone(),
            Kind::Call { tree, .. } => self.names.trees[*tree].clone(),
        };
        let bindings: Vec<_> =
            node.arguments.iter().filter_map(|argument| self.binding(node, argument)).collect();
        self.push(&name);
        if !bindings.is_empty() {
            self.push(" (").push(&bindings.join(", ")).push(")");
        }
        if !node.children.is_empty() {
            self.block(&node.children, variables);
        } else if node.is(Builtin::Sequence) {
            self.push(" {}");
        }
    }

    fn binding(&mut self, node: &Node, argument: &Argument) -> Option<String> {
        let port = argument.port.as_str();
        let (name, direction, ty) = match node.kind {
            Kind::User(id) => {
                let declared = self.program.nodes.port(id, port);
                let name = &self.names.ports[id][self.program.nodes.port_index(id, port)];
                (name.clone(), direction(declared), declared.ty.clone())
            }
            Kind::Call { tree, .. } => (
                self.names.variables[tree][port].clone(),
                self.directions[tree][port],
                self.types[tree][port].clone(),
            ),
            Kind::Builtin(name) => (port.to_owned(), builtin_direction(name, port), builtin_type(name, port)),
            Kind::If
            | Kind::Select(_)
            | Kind::For { .. }
            | Kind::Match(..)
            | Kind::Condition(_)
            | Kind::Assign(..) => return None,
        };
        if argument.value.is_blank() && ty != Type::String && matches!(node.kind, Kind::User(_)) {
            return None;
        }
        // A built-in takes a variable of any type of number, and a port of the user's has been fitted to it.
        let own = argument.value.variable().map(|name| &self.types[self.values.tree][name]);
        let own = own.filter(|own| {
            !matches!(node.kind, Kind::Builtin(_))
                || ty == Type::F64
                || matches!((own, &ty), (Type::Int(_), Type::Int(_)))
        });
        let value = self.values.value(&argument.value, own.unwrap_or(&ty), argument.span);
        let is_short = matches!(node.kind, Kind::Call { .. }) && value == name;
        Some(if is_short { value } else { format!("{name} {} {value}", direction.arrow()) })
    }

    fn branch(&mut self, node: &Node) {
        let is_plain =
            |node: &Node| node.label.is_none() && node.comments.is_empty() && node.comments_after.is_empty();
        self.push("if (").child(&node.children[0], "", ")");
        for (index, branch) in node.children[1..].iter().enumerate() {
            self.push(if index == 1 { " else" } else { "" });
            if matches!(branch.kind, Kind::If) && index == 1 && is_plain(branch) {
                self.push(" ").node(branch, "");
            } else if branch.is(Builtin::Sequence) && branch.children.len() > 1 && is_plain(branch) {
                // The braces are a Sequence, but one of a single child would be lost on the way back.
                self.block(&branch.children, "");
            } else {
                self.block(std::slice::from_ref(branch), "");
            }
        }
    }

    fn select(&mut self, kind: ArmKind, children: &[Node]) {
        let (open, close) = if children[0].children.is_empty() { (" ", "") } else { (" (", ")") };
        self.push("select {\n").comments(&children[1].comments);
        self.push(if kind == ArmKind::While { "while" } else { "if" }).child(&children[0], open, close);
        self.push(" => ").node(&children[1], "");
        self.push(",\n").comments(&children[1].comments_after);
        children[2..].iter().for_each(|otherwise| self.child(otherwise, "_ => ", ",\n"));
        self.push("}");
    }

    fn each(&mut self, node: &Node, variable: &str, list: &Expr) {
        let tree = self.values.tree;
        let list = match list.text() {
            Some(text) => self.values.list(text, &self.types[tree][variable], node.span),
            None => self.values.value(list, &Type::Unknown, node.span),
        };
        self.push(&format!("for {} in {list}", self.names.variables[tree][variable]));
        self.block(&node.children[0].children, "");
    }

    /// A Switch takes `1.0` for `1`, so a string's pattern has each such text that the program has.
    fn pattern(&mut self, case: &Expr, ty: &Type, span: Span) -> String {
        let number = case.text().and_then(numeral).filter(|_| *ty == Type::String);
        let alike = number
            .into_iter()
            .flat_map(|number| self.numerals.iter().filter(move |text| numeral(text) == Some(number)));
        let others: Vec<_> =
            alike.filter(|text| case.text() != Some(text)).map(|text| print::string(text)).collect();
        [vec![self.values.value(case, ty, span)], others].concat().join(" | ")
    }

    fn choice(&mut self, node: &Node, value: &Expr, cases: &[Expr]) {
        let ty = self.values.shared_type([value].into_iter().chain(cases));
        let value = self.values.value(value, &ty, node.span);
        self.push("match ").push(&value).push(" {\n");
        for (index, child) in node.children.iter().enumerate() {
            let pattern = cases.get(index).map(|case| self.pattern(case, &ty, node.span));
            // With `Some`, an unset variable takes the last arm.
            let pattern = pattern
                .map_or("_".to_owned(), |text| if node.may_fault { format!("Some({text})") } else { text });
            self.child(child, &format!("{pattern} => "), ",\n");
        }
        self.push("}");
    }

    fn assignment(&mut self, name: &str, value: &Expr, node: &Node) {
        let span = node.span;
        let (written, ty) =
            (self.names.variables[self.values.tree][name].clone(), &self.types[self.values.tree][name]);
        let text = if value.is_test() && ty.is_number() {
            let [one, zero] = [true, false].map(|value| self.values.value(&Expr::Bool(value), ty, span));
            let test = self.values.value(value, &Type::Bool, span);
            if node.may_fault {
                format!("select {{ if {test} => {written} = {one}, _ => {written} = {zero} }}")
            } else {
                format!("if ({test}) {{ {written} = {one} }} else {{ {written} = {zero} }}")
            }
        } else if let Expr::Binary(operator @ (Operator::Add | Operator::Subtract), left, right) = value
            && left.variable() == Some(name)
            && self.values.shared_type([value]) == *ty
        {
            format!("{written} {}= {}", operator.symbol(), self.values.value(right, ty, span))
        } else {
            format!("{written} = {}", self.values.value(value, ty, span))
        };
        self.push(&text);
    }
}
