//! Macro calls that compose node sets of their own crate and of others.

use crate::sandbox::Sandbox;

const LEGS: &str = r#"behavior_tree! {
    pub trait Legs;
    include "trees/legs.btc";
}"#;

/// A game whose `main.rs` has this call, and that knows the library `skills` as `ai`.
fn game(call: &str) -> Sandbox {
    let manifest = "[package]\nname = 'game'\n[dependencies]\nai = { package = 'skills', path = '../skills' }\n[workspace]";
    Sandbox::new()
        .with("game/Cargo.toml", manifest)
        .with("game/src/main.rs", format!("behavior_tree! {{ {call} }}"))
        .with("game/src/arms.rs", "behavior_tree! { pub trait Arms; node Wave }")
        .with("game/src/another.rs", "behavior_tree! { pub trait Arms; node Fold }")
        .with("skills/Cargo.toml", "[package]\nname = 'skills'")
        .with("skills/src/lib.rs", "pub mod legs;")
        .with("skills/src/legs.rs", LEGS)
        .with("skills/trees/legs.btc", "node Walk { in to: u8 }  tree go_home = Walk (to <- 0)")
}

#[test]
fn sets_are_found_in_the_crate_and_through_cargo() {
    let game =
        game("trait Guard; use trait ai::legs::Legs; use trait arms::Arms; tree main = Wave && go_home");
    assert_eq!(game.bt("check game/src/main.rs").quiet(), "");
    assert!(game.bt("run game/src/main.rs").ok().contains("Walk"));
    let game = game.with("loaded.btc", "tree main = Walk (to <- 300)");
    game.bt("check loaded.btc --nodes game/src/main.rs").fails(1, "`u8`");
}

#[test]
fn a_set_that_is_not_there_is_one_error_with_the_place_that_was_searched() {
    for (path, place) in [("ai::Fins", "in `ai` has the line `trait Fins;`"), ("sea::Fins", "in this crate")]
    {
        let outcome =
            game(&format!("trait Guard; use trait {path}; tree main = Swim")).bt("check game/src/main.rs");
        outcome.fails(1, place);
        outcome.fails(1, "1 error");
    }
}

#[test]
fn sets_that_compose_each_other_are_refused() {
    let game = game("trait Guard; use trait crate::arms::Arms;")
        .with("game/src/arms.rs", "behavior_tree! { pub trait Arms; use trait crate::Guard; }");
    game.bt("check game/src/main.rs").fails(1, "would be part of itself");
}
