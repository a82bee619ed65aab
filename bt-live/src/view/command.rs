//! What a page may tell an agent to do.

use super::query::{number, optional_number, text};
use crate::http::{Request, Response};
use bracetree_runtime::{Event, NodeId, Status};

pub(crate) enum Command {
    Pause,
    Continue,
    /// One tick, and then a pause.
    Step,
    /// In place of the page's last orders.
    Orders(Orders),
    Set(Setting),
}

/// A page's breakpoints and forced results. The breakpoints are sorted.
#[derive(Debug, Default)]
pub(crate) struct Orders {
    /// That of the tree whose nodes they name. They mean nothing in any other.
    pub fingerprint: u64,
    pub breakpoints: Vec<(NodeId, Trigger)>,
    pub forced: Vec<(NodeId, Status)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Trigger {
    Start,
    /// A success, a failure, or the end of a stop that took time.
    End,
    Halt,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Setting {
    /// The call of the subtree that the variable belongs to.
    pub call: Option<NodeId>,
    pub name: String,
    pub text: String,
}

impl Trigger {
    pub fn of(event: Event<'_>) -> Option<Trigger> {
        match event {
            Event::Start(_) => Some(Trigger::Start),
            Event::Result(_, Status::Success | Status::Failure) | Event::Stopped(..) => Some(Trigger::End),
            Event::Halt(_) => Some(Trigger::Halt),
            _ => None,
        }
    }

    pub fn word(self) -> &'static str {
        match self {
            Trigger::Start => "start",
            Trigger::End => "end",
            Trigger::Halt => "halt",
        }
    }
}

impl Command {
    pub(super) fn read(name: &str, request: &Request) -> Result<Command, Response> {
        Ok(match name {
            "pause" => Command::Pause,
            "continue" => Command::Continue,
            "step" => Command::Step,
            "orders" => Command::Orders(Orders::read(request)?),
            "set" => Command::Set(Setting {
                call: optional_number(request, "call")?.map(NodeId::new),
                name: text(request, "name"),
                text: text(request, "value"),
            }),
            _ => return Err(Response::not_found()),
        })
    }
}

impl Orders {
    /// Each kind of order is a parameter that lists its nodes, as in `start=3,5&failure=2`.
    fn read(request: &Request) -> Result<Orders, Response> {
        let mut orders = Orders { fingerprint: number(request, "fingerprint")?, ..Orders::default() };
        for trigger in [Trigger::Start, Trigger::End, Trigger::Halt] {
            orders
                .breakpoints
                .extend(nodes(request, trigger.word())?.into_iter().map(|node| (node, trigger)));
        }
        for (word, status) in [("success", Status::Success), ("failure", Status::Failure)] {
            orders.forced.extend(nodes(request, word)?.into_iter().map(|node| (node, status)));
        }
        orders.breakpoints.sort_unstable();
        Ok(orders)
    }
}

fn nodes(request: &Request, name: &str) -> Result<Vec<NodeId>, Response> {
    let ids: Result<_, _> =
        text(request, name).split_terminator(',').map(|id| id.parse().map(NodeId::new)).collect();
    ids.map_err(|_| Response::error(400, &format!("`{name}` must be a list of nodes' ids")))
}
