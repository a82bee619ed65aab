//! Seeded random nodes whose expressions have types, for properties of the checker.

use fastrand::Rng;

/// The parameters that the nodes read, and their types. Some names must be written raw.
pub const VARIABLES: [(&str, &str); 6] =
    [("r#do", "i64"), ("k", "u32"), ("x", "f32"), ("t", "Duration"), ("r#true", "bool"), ("g", "Way")];
pub const DECLARATIONS: &str = "enum Way { r#for, Back }  const r#if: i64;  node Show { in r#false: dyn Debug = 0.1f32 }  node r#while { in x: f32 = 0.1 }";

pub fn expression(rng: &mut Rng, ty: &str, depth: usize) -> String {
    let (leaves, operations): (&[&str], &[(&str, &str, &str)]) = match ty {
        "i64" => (&["r#do", "r#if", "5000000000i64", "-3i64"], &[("i64", "-", "i64"), ("i64", "*", "i64")]),
        "u32" => (&["k", "4000000000u32"], &[("u32", "/", "u32"), ("u32", "*", "u32")]),
        "f32" => (&["x", "0.1f32", "-1e-7f32", "-x"], &[("f32", "+", "f32"), ("f32", "*", "f32")]),
        "Duration" => (
            &["t", "t", "1.5s", "1ms"],
            &[
                ("Duration", "*", "u32"),
                ("u32", "*", "Duration"),
                ("Duration", "/", "u32"),
                ("Duration", "+", "Duration"),
            ],
        ),
        "Way" => (&["g", "Way::r#for"], &[]),
        _ => (
            &["r#true", "false", "!r#true", "(\"a\\n\" < \"é\\\"\")"],
            &[
                ("i64", "<", "i64"),
                ("f32", ">=", "f32"),
                ("bool", "==", "bool"),
                ("bool", "||", "bool"),
                ("Way", "!=", "Way"),
                ("Duration", "<", "Duration"),
            ],
        ),
    };
    match rng.choice(operations).filter(|_| depth > 0 && rng.u8(..4) > 0) {
        Some((left, symbol, right)) => {
            format!("({} {symbol} {})", expression(rng, left, depth - 1), expression(rng, right, depth - 1))
        }
        None => leaves[rng.usize(..leaves.len())].to_owned(),
    }
}

/// A leaf, and a variable that it may set, named after its type.
pub fn leaf(rng: &mut Rng) -> String {
    let (_, any) = VARIABLES[rng.usize(..VARIABLES.len())];
    let leaves = [
        ("Wait (time <- $)", "Duration"),
        ("Wait (msec <- $)", "i64"),
        ("Wait (msec <- k * $)", "u32"),
        ("r#while (x <- $)", "f32"),
        ("Show (r#false <- $)", any),
        ("r#true == $", "bool"),
        ("a_# = $", any),
        ("a_# = $", any),
    ];
    let (form, ty) = leaves[rng.usize(..leaves.len())];
    form.replace("a_#", &format!("a_{ty}")).replace('$', &expression(rng, ty, 3))
}
