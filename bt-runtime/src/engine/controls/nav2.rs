//! Those of Nav2's control nodes that run several children at once.

use crate::{Children, Status};

/// A tick of a `PipelineSequence`.
#[inline]
pub fn pipeline<E: ?Sized>(words: &mut [u32], children: &mut impl Children<E>, env: &mut E) -> Status {
    let [furthest] = words else { return Status::Failure };
    for child in 0..children.len() {
        match children.tick(child, env) {
            Status::Failure => return Status::Failure,
            Status::Running if child as u32 >= *furthest => {
                *furthest = child as u32;
                return Status::Running;
            }
            Status::Running | Status::Success => {}
        }
    }
    Status::Success
}

/// A tick of a `NonblockingSequence`.
#[inline]
pub fn nonblocking<E: ?Sized>(_words: &mut [u32], children: &mut impl Children<E>, env: &mut E) -> Status {
    let mut status = Status::Success;
    for child in 0..children.len() {
        match children.tick(child, env) {
            Status::Failure => return Status::Failure,
            Status::Running => status = Status::Running,
            Status::Success => {}
        }
    }
    status
}
