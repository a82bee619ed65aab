//! The expansions of a few small trees, so that a change to generated code shows in a diff.

use proc_macro2::TokenStream;
use quote::quote;
use syn::{Expr, Item, Stmt};

/// The parts of an expansion that differ from tree to tree: its types, and the functions that tick and halt.
fn machine(input: TokenStream) -> String {
    let mut file: syn::File = syn::parse2(crate::expand(input)).expect("the expansion is Rust");
    let mut kept = Vec::new();
    for item in file.items {
        #[expect(clippy::wildcard_enum_match_arm, reason = "the enum is syn's")]
        match item {
            Item::Struct(ref item) if item.ident.to_string().contains("Scripted") => {}
            Item::Trait(_) | Item::Struct(_) | Item::Enum(_) => kept.push(item),
            Item::Const(constant) => {
                let Expr::Block(body) = *constant.expr else { continue };
                kept.extend(body.block.stmts.into_iter().filter_map(|statement| {
                    let Stmt::Item(Item::Fn(function)) = statement else { return None };
                    let name = function.sig.ident.to_string();
                    (name.starts_with("__tick") || name.starts_with("__halt")).then_some(Item::Fn(function))
                }));
            }
            _ => {}
        }
    }
    file.items = kept;
    prettyplease::unparse(&file)
}

#[test]
fn ports_and_preemption() {
    insta::assert_snapshot!(machine(quote! {
        pub trait Guard;
        node SeeEnemy { out at: Spot } -> bool
        node Walk { in to: Spot, in speed: i32 = 1, state: u32 }
        node Patrol
        tree main = ReactiveFallback { Sequence { SeeEnemy (at -> enemy) Walk (to <- enemy) } Patrol }
    }));
}

#[test]
fn a_loop_and_a_timer() {
    insta::assert_snapshot!(machine(quote! {
        node Knock
        tree main = Retry (n <- 3) { Timeout (time <- 2s) { Knock } }
    }));
}

#[test]
fn a_parallel_of_two_calls_of_one_subtree() {
    insta::assert_snapshot!(machine(quote! {
        node Reach { in side: u8 }
        node Grip -> bool
        tree main = Parallel { Arm (side <- 0) Arm (side <- 1) }
        tree Arm(in side: u8) = Sequence { !Grip Reach (side) Grip }
    }));
}

#[test]
fn a_rule_is_proved_or_said_not_to_be() {
    let text = "node A  node B  tree main = Parallel { A  B }  rule one = at_most 1 active(A | B);";
    let expanded = crate::expand(text.parse().unwrap()).to_string();
    let (kind, says) = if cfg!(feature = "verify") {
        ("compile_error", "the rule `one` is broken")
    } else {
        ("deprecated", "the rule `one` is not being proved")
    };
    assert!(expanded.contains(kind) && expanded.contains(says), "{expanded}");
}
