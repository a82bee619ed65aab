//! What a user sees for each kind of mistake. `TRYBUILD=overwrite` renews the expected messages.
//!
//! Each case goes on to implement the trait and tick the tree, so an error caused by generated code would show.

#[test]
fn mistakes_are_reported_in_the_users_terms() {
    let cases = trybuild::TestCases::new();
    cases.compile_fail("tests/ui/*.rs");
    // Mistakes in the Rust of a call, which `bt check` does not read.
    cases.compile_fail("tests/ui/rust/*.rs");
}
