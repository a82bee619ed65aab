//! Attributes that are Rust's, and declarations that come with Bracetree.

use crate::support::*;
use bracetree_compiler::shipped;
use bracetree_syntax::print::format;

#[test]
fn rust_s_attributes_are_kept_as_written_with_their_conditions() {
    let text = "#[require(Body = Body::new([1, 2]))]
#[cfg_attr(any(a, feature = \"b\"), derive(x::Y), cfg_attr(c, z::w = 1 + 2))]
#[doc(hidden)]
include \"tree.btc\";
";
    assert_eq!(format(text).unwrap(), text);
    let checked = files(&[("main.btc", text), ("tree.btc", "#[own] tree main = true")], Default::default());
    let spell = |first, conditions: &[_]| {
        [first]
            .iter()
            .chain(conditions)
            .map(|&span| checked.sources.text(span))
            .collect::<Vec<_>>()
            .join(" if ")
    };
    let main = tree(&checked.model, "main");
    let derives = main.derives.iter().map(|it| spell(it.path.span, &it.conditions));
    let found: Vec<_> =
        derives.chain(main.passed_on.iter().map(|it| spell(it.tokens, &it.conditions))).collect();
    assert_eq!(
        found,
        [
            "x::Y if any(a, feature = \"b\")",
            "own",
            "require(Body = Body::new([1, 2]))",
            "z::w = 1 + 2 if any(a, feature = \"b\") if c",
            "doc(hidden)"
        ]
    );
    reports(&checked, &[]);
}

#[test]
fn an_attribute_that_cannot_be_passed_on_is_one_error() {
    each_reports(&[
        ("#[derve(Clone)] tree main = A", "derve", "did you mean `derive`"),
        ("#[cfg(test)] tree main = A", "cfg", "on the whole `behavior_tree!` call"),
        ("#[require(X)] node D", "require", "goes on a tree, an include or an enum"),
        ("#[cfg_attr(test, allow(unreachable))] tree main = A", "allow", "take it out of the `cfg_attr`"),
        ("#[cfg_attr(test, dynamic)] trait T;", "dynamic", "take it out of the `cfg_attr`"),
        ("#[cfg_attr(test, derive(Ord))] tree main = A", "Ord", "no order"),
        ("#[cfg_attr(test)] tree main = A", ")", "expected `,`"),
        ("#[require(X] tree main = A", "(", "never closed"),
    ]);
}

#[test]
fn shipped_declarations_are_sound_and_add_to_the_program_s_own() {
    for (path, text) in shipped::ALL {
        assert_eq!(format(text).unwrap(), text, "{path}");
    }
    let text = "include \"bracetree:glam\"; include \"bracetree:glam\" as again;
        use struct Vec3 { x: f32, fn element_sum(self) -> f32; }
        tree main(in v: Vec3, in q: Quat, in k: f32) = Sequence {
            var a = (q * (k * v) / 2.0).element_sum()  var b = q * q  var c = v.truncate() * 2.0
        }";
    assert_eq!(variables(text, "main"), "v: Vec3, q: Quat, k: f32, a: f32, b: Quat, c: Vec2");
    each_reports(&[("include \"bracetree:glm\";", "\"bracetree:glm\"", "it has `bracetree:glam`")]);
}
