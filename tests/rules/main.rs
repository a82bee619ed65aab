//! The verifier, against the real interpreter.

mod agreement;
mod generate;
mod judge;
mod loading;
mod runs;
mod verdicts;
mod world;

use bracetree_compiler::check::{Checked, Input, Options, check};
use bracetree_syntax::files::Disk;
use bracetree_syntax::source::Source;

/// Checks a program that may use the nodes of [`world`].
fn checked(text: &str) -> Checked {
    let inputs = [("t.btc", text), ("nodes.btc", include_str!("nodes.btc"))];
    let inputs = inputs.map(|(name, text)| Input::file(Source::new(name, text)));
    let checked = check(inputs.into(), &mut Disk, Options::default());
    assert!(!checked.has_errors(), "{text}\n{}", checked.render(false));
    checked
}
