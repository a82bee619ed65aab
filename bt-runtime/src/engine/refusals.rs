//! The edits that this process has refused to load. The interpreter posts them and the live view shows them,
//! though neither knows of the other.

use alloc::string::String;
use alloc::sync::{Arc, Weak};
use alloc::vec::Vec;
use std::sync::{Mutex, MutexGuard, PoisonError};

static POSTED: Mutex<Vec<Weak<str>>> = Mutex::new(Vec::new());

fn posted() -> MutexGuard<'static, Vec<Weak<str>>> {
    POSTED.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Keeps a message posted for as long as it lives.
#[derive(Debug)]
pub struct Refusal {
    _message: Arc<str>,
}

/// Posts the message of a refused edit.
pub fn post(message: &str) -> Refusal {
    let (message, mut posted) = (Arc::from(message), posted());
    posted.retain(|old| old.strong_count() > 0);
    posted.push(Arc::downgrade(&message));
    Refusal { _message: message }
}

/// The messages that are posted now.
pub fn current() -> Vec<String> {
    posted().iter().filter_map(Weak::upgrade).map(|message| String::from(&*message)).collect()
}
