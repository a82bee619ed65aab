//! How a command ends when it does not succeed.

use bracetree_convert::load;
use std::process::ExitCode;

/// Why a command did not succeed.
#[derive(Debug)]
pub enum Failure {
    /// A fault in the input whose diagnostics have been printed: exit status 1.
    Reported,
    /// A fault in the input or the surroundings: exit status 1.
    Fault(String),
    /// Wrong usage: exit status 2.
    Usage(String),
    /// The reader of stdout has gone, as `head` does: exit status 0.
    Closed,
}

impl Failure {
    pub fn exit_code(&self) -> ExitCode {
        match self {
            Failure::Closed => ExitCode::SUCCESS,
            Failure::Reported | Failure::Fault(_) => ExitCode::FAILURE,
            Failure::Usage(_) => ExitCode::from(2),
        }
    }
}

impl From<load::Error> for Failure {
    fn from(error: load::Error) -> Self {
        match error {
            load::Error::Fault(message) => Failure::Fault(message),
            load::Error::Usage(message) => Failure::Usage(message),
        }
    }
}
