//! What is known while a tree's elements are read. `nodes` walks them, and the others translate.

use super::assigned::Assigned;
use super::document::{Attribute, Element};
use super::load::Version;
use super::shapes::{leaf, skip};
use super::skips::{Place, Skips};
use crate::draft::{self, Argument, Declaration, Expr, Kind, Node, Nodes};
use crate::report::Report;
use bracetree_compiler::builtin::Builtin::{self, AlwaysFailure, AlwaysRunning, AlwaysSuccess};
use bracetree_compiler::model::Model;
use bracetree_syntax::source::Span;
use std::collections::{BTreeSet, HashMap};

pub struct Reader<'a> {
    pub nodes: &'a mut Nodes,
    pub declared: &'a Model,
    pub trees: &'a HashMap<&'a str, usize>,
    /// The models of subtrees that no file defines.
    pub undefined_subtrees: HashMap<String, Declaration>,
    pub report: &'a mut Report,
    /// The format of the tree being read.
    pub version: Version,
    pub assigned: Assigned,
    pub skips: Skips<'a>,
    /// The scripts that an earlier attempt found to put a number in a string.
    pub joins_numbers: &'a BTreeSet<Span>,
    pub temporaries: usize,
}

/// An element whose children have been read. What reads it takes the attributes that it understands.
pub struct Use<'e> {
    pub element: &'e Element,
    pub name: &'e str,
    pub attributes: Vec<&'e Attribute>,
    pub children: Vec<Node>,
    pub place: Place<'e>,
    /// The variable that the node just before it assigns, in a Sequence.
    pub just_assigned: Option<&'e str>,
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

impl Reader<'_> {
    pub fn temporary(&mut self, purpose: &str) -> String {
        self.temporaries += 1;
        draft::temporary(purpose, self.temporaries)
    }

    pub fn required<'e>(&mut self, used: &mut Use<'e>, name: &str) -> Option<&'e Attribute> {
        let attribute = used.take(name);
        if attribute.is_none() {
            self.report.error(used.element.span, format!("`{}` needs the attribute `{name}`", used.name));
        }
        attribute
    }

    pub fn takes(&mut self, used: &Use, wanted: usize) -> Option<()> {
        let found = used.children.len();
        if found != wanted {
            let noun = if wanted == 1 { "child" } else { "children" };
            self.report
                .error(used.element.span, format!("`{}` takes {wanted} {noun}, but has {found}", used.name));
        }
        (found == wanted).then_some(())
    }

    pub fn only_child(&mut self, used: &mut Use) -> Option<Node> {
        self.takes(used, 1).and_then(|()| used.children.pop())
    }

    /// The leaf for a status that an attribute names.
    pub fn status(&mut self, used: &mut Use, name: &str, default: Builtin) -> Option<Node> {
        let Some(attribute) = used.take(name) else { return Some(leaf(default, used.element.span)) };
        let builtin = match attribute.value.trim() {
            "SUCCESS" => AlwaysSuccess,
            "FAILURE" => AlwaysFailure,
            "" => default,
            "RUNNING" => AlwaysRunning,
            "SKIPPED" => return Some(skip(attribute.span)),
            _ => {
                self.report
                    .error(attribute.span, format!("`{name}` must be SUCCESS, FAILURE, RUNNING or SKIPPED"));
                return None;
            }
        };
        Some(leaf(builtin, attribute.span))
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
