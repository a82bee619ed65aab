//! What is known while a tree's elements are read. `nodes` walks them, with `builtins` and `guards`.

use super::document::{Attribute, Element};
use super::load::Version;
use super::vocabulary::{is_fallback, is_sequence};
use crate::draft::{self, Argument, Declaration, Expr, Kind, Node, Nodes};
use crate::report::Report;
use bracetree_compiler::model::Model;
use std::collections::HashMap;

pub struct Reader<'a> {
    pub nodes: &'a mut Nodes,
    pub declared: &'a Model,
    pub trees: &'a HashMap<&'a str, usize>,
    /// The models of subtrees that no file defines.
    pub undefined_subtrees: HashMap<String, Declaration>,
    pub report: &'a mut Report,
    /// The format of the tree being read.
    pub version: Version,
    /// How many of the nodes that must have run before this one assign each variable.
    pub assigned: HashMap<String, usize>,
    temporaries: usize,
}

/// An element whose children have been read. What reads it takes the attributes that it understands.
pub struct Use<'e> {
    pub element: &'e Element,
    pub name: &'e str,
    pub attributes: Vec<&'e Attribute>,
    pub children: Vec<Node>,
    /// What stands for SKIPPED in its place.
    pub skip: Skip,
}

impl<'e> Use<'e> {
    pub fn take(&mut self, name: &str) -> Option<&'e Attribute> {
        let position = self.attributes.iter().position(|attribute| attribute.name == name)?;
        Some(self.attributes.remove(position))
    }

    /// Takes every attribute that can be a port.
    pub fn take_ports(&mut self, value: impl Fn(&Attribute) -> Expr) -> Node {
        let ports = self.attributes.extract_if(.., |attribute| !attribute.name.starts_with('_'));
        let arguments =
            ports.map(|port| Argument { port: port.name.clone(), value: value(port), span: port.span });
        let arguments = arguments.collect();
        Node { arguments, ..Node::new(Kind::If, self.element.span, std::mem::take(&mut self.children)) }
    }
}

/// What a node gives where BehaviorTree.CPP gives SKIPPED.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Skip {
    /// Success, which lets a sequence go on.
    Succeed,
    /// Failure, which lets a fallback go on.
    Fail,
    /// Success, which its parent takes at face value.
    Seen,
}

impl Skip {
    /// The choice for the children of a node, where `self` is the node's own.
    pub fn beneath(self, parent: &str) -> Skip {
        match (parent, self) {
            _ if is_sequence(parent) => Skip::Succeed,
            _ if is_fallback(parent) => Skip::Fail,
            ("Inverter", Skip::Succeed) => Skip::Fail,
            ("Inverter", Skip::Fail) => Skip::Succeed,
            ("ForceSuccess", Skip::Succeed) | ("ForceFailure", Skip::Fail) => self,
            ("Timeout" | "Delay" | "Precondition", _) => self,
            _ => Skip::Seen,
        }
    }
}

impl<'a> Reader<'a> {
    pub fn new(
        nodes: &'a mut Nodes,
        declared: &'a Model,
        trees: &'a HashMap<&str, usize>,
        report: &'a mut Report,
    ) -> Self {
        let (undefined_subtrees, assigned) = Default::default();
        Reader {
            nodes,
            declared,
            trees,
            undefined_subtrees,
            report,
            version: Version::Four,
            assigned,
            temporaries: 0,
        }
    }

    pub fn temporary(&mut self, purpose: &str) -> String {
        self.temporaries += 1;
        draft::temporary(purpose, self.temporaries)
    }

    /// Whether the node being read cannot be reached before the variable has a value.
    pub fn is_assigned(&self, variable: &str) -> bool {
        self.assigned.get(variable).is_some_and(|&count| count > 0)
    }

    pub fn flag(&mut self, attribute: &Attribute) -> bool {
        match attribute.value.trim().to_ascii_lowercase().as_str() {
            "true" | "1" => return true,
            "false" | "0" | "" => {}
            _ => self.report.error(attribute.span, format!("`{}` must be `true` or `false`", attribute.name)),
        }
        false
    }
}
