//! Makes doctests of the Rust in the README and the manual.

macro_rules! pages {
    ($($name:ident $path:literal)*) => {
        $(#[doc = include_str!(concat!("../", $path))] mod $name {})*
    };
}

pages! {
    readme "README.md"
    debugging "docs/debugging.md"
    edits "docs/edits.md"
    interpreter "docs/interpreter.md"
    interrupting "docs/interrupting.md"
    live_view "docs/live-view.md"
    moving "docs/moving-from-behavior-tree-lite.md"
    node_sets "docs/node-sets.md"
    recordings "docs/recordings.md"
    rust_api "docs/rust-api.md"
    rust_values "docs/rust-values.md"
    saving "docs/saving.md"
    sleeping "docs/sleeping.md"
    slow_work "docs/slow-work.md"
    testing "docs/testing.md"
    tutorial "docs/tutorial.md"
}
