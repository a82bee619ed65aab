//! The control nodes, for any environment. None of them halts a child: whatever still runs when a node
//! ends is halted for it, and its `state` is dropped.

use crate::{BackoffPorts, FavouritePorts, ThrottlePorts};
use bracetree::{Children, Clock, Status};
use std::time::Duration;

#[derive(Default)]
pub struct Backoff {
    failures: u32,
    next_try: Duration,
}

/// Its count is `state`, so a halt forgets it.
pub fn backoff<E: Clock>(p: BackoffPorts, children: &mut impl Children<E>, env: &mut E) -> Status {
    let Backoff { failures, next_try } = p.state;
    if env.now() < *next_try {
        return Status::Running;
    }
    match children.tick(0, env) {
        Status::Failure if *failures + 1 < p.tries => {
            *next_try = env.now().saturating_add(p.pause.saturating_mul(2u32.saturating_pow(*failures)));
            *failures += 1;
            Status::Running
        }
        status => status,
    }
}

/// Several children may be running at once.
pub fn alongside<E>(children: &mut impl Children<E>, env: &mut E) -> Status {
    let status = children.tick(0, env);
    if status.is_running() {
        for companion in 1..children.len() {
            children.tick(companion, env);
        }
    }
    status
}

/// The favourite is `memory`, because it must outlast the node's end.
pub fn favourite<E>(p: FavouritePorts, children: &mut impl Children<E>, env: &mut E) -> Status {
    let (failures, favourite) = (p.state, p.memory);
    while *failures < children.len() {
        let child = (*favourite + *failures) % children.len();
        match children.tick(child, env) {
            Status::Failure => *failures += 1,
            Status::Running => return Status::Running,
            Status::Success => {
                *favourite = child;
                return Status::Success;
            }
        }
    }
    Status::Failure
}

/// Unlike `Cooldown` it counts from the child's start, whatever the child then gives.
pub fn throttle<E: Clock>(p: ThrottlePorts, children: &mut impl Children<E>, env: &mut E) -> Status {
    let (has_started, last_start) = (p.state, p.memory);
    if !*has_started {
        if last_start.is_some_and(|then| env.now().saturating_sub(then) < p.time) {
            return Status::Failure;
        }
        (*has_started, *last_start) = (true, Some(env.now()));
    }
    children.tick(0, env)
}
