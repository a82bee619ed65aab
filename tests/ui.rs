//! What a user sees for each kind of mistake. `TRYBUILD=overwrite` renews the expected messages.
//!
//! Each case goes on to implement the trait and tick the tree, so an error caused by generated code would show.

#[test]
fn mistakes_are_reported_in_the_users_terms() {
    trybuild::TestCases::new().compile_fail("tests/ui/*.rs");
}
