//! The control nodes, for any environment. None of them halts a child: whatever still runs when a node
//! ends is halted for it, and its `state` is dropped.

use crate::{PipelineSequencePorts, RateControllerPorts, RecoveryNodePorts, RoundRobinPorts, ThrottlePorts};
use bracetree::{Children, Clock, Status};

#[derive(Default)]
pub struct Recovery {
    retries: u32,
    is_recovering: bool,
}

/// Succeeds only if the first child does. Fails if the remedy does, or when the retries are used up.
pub fn recovery_node<E>(p: RecoveryNodePorts, children: &mut impl Children<E>, env: &mut E) -> Status {
    let Recovery { retries, is_recovering } = p.state;
    loop {
        match (*is_recovering, children.tick(usize::from(*is_recovering), env)) {
            (false, Status::Failure) if *retries < p.number_of_retries => *is_recovering = true,
            (true, Status::Success) => (*is_recovering, *retries) = (false, *retries + 1),
            (_, status) => return status,
        }
    }
}

/// A running child holds up the later ones only until it has succeeded once. Any failure fails the node.
pub fn pipeline_sequence<E>(
    p: PipelineSequencePorts,
    children: &mut impl Children<E>,
    env: &mut E,
) -> Status {
    let furthest = p.state;
    for child in 0..children.len() {
        match children.tick(child, env) {
            Status::Failure => return Status::Failure,
            Status::Running if child >= *furthest => {
                *furthest = child;
                return Status::Running;
            }
            Status::Running | Status::Success => {}
        }
    }
    Status::Success
}

/// Goes round, as Nav2's does with `wrap_around`, until a child succeeds or each has failed.
pub fn round_robin<E>(p: RoundRobinPorts, children: &mut impl Children<E>, env: &mut E) -> Status {
    let (failures, next) = (p.state, p.memory);
    while *failures < children.len() {
        let status = children.tick(*next, env);
        if !status.is_running() {
            *next = (*next + 1) % children.len();
        }
        if !status.is_failure() {
            return status;
        }
        *failures += 1;
    }
    Status::Failure
}

/// The period counts from the child's last success, so a child that is running, or has failed, is ticked at once.
/// That moment is `memory`, because the node ends each time that its child does.
pub fn rate_controller<E: Clock>(
    p: RateControllerPorts,
    children: &mut impl Children<E>,
    env: &mut E,
) -> Status {
    let succeeded = p.memory;
    if succeeded.is_some_and(|then| env.now().saturating_sub(then).as_secs_f64() * p.hz < 1.0) {
        return Status::Running;
    }
    let status = children.tick(0, env);
    *succeeded = status.is_success().then(|| env.now());
    status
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
