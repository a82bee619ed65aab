//! Nodes that return a `Result`.

use super::{LeafResult, Probe};
use crate::{Cause, Status, Value};
use core::fmt::{self, Write};

/// The status for what such a node gave. An error is a failure, and is put in `error`.
#[inline(always)]
pub fn attempted<E>(result: Result<impl LeafResult, E>, error: &mut Option<E>) -> Status {
    result.map_or_else(
        |failed| {
            *error = Some(failed);
            Status::Failure
        },
        Into::into,
    )
}

/// Tells a probe of a node's error.
#[inline(always)]
pub fn tell_of_error<P: Probe>(probe: &mut P, node: u32, error: Value<'_>) {
    if P::LISTENS {
        let mut text = Text { bytes: [0; LONGEST + CUT.len()], length: 0 };
        if write!(text, "{error}").is_err() {
            text.push(CUT);
        }
        probe.fault(node, Cause::Error(str::from_utf8(&text.bytes[..text.length]).unwrap_or_default()));
    }
}

/// The bytes of an error's text that are kept, on the stack since there may be no heap.
const LONGEST: usize = 240;
const CUT: &str = "…";

struct Text {
    bytes: [u8; LONGEST + CUT.len()],
    length: usize,
}

impl Text {
    fn push(&mut self, text: &str) {
        self.bytes[self.length..][..text.len()].copy_from_slice(text.as_bytes());
        self.length += text.len();
    }
}

impl Write for Text {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        let fits =
            (0..=text.len().min(LONGEST - self.length)).rfind(|&end| text.is_char_boundary(end)).unwrap_or(0);
        self.push(&text[..fits]);
        if fits == text.len() { Ok(()) } else { Err(fmt::Error) }
    }
}
