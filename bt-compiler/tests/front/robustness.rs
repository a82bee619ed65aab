//! Damaged text never causes a panic or a hang, and is never silently misread.

use crate::support::*;
use bracetree_compiler::check::{Checked, Input, Options, check, check_model};
use bracetree_compiler::lower::{Engine, lower};
use bracetree_compiler::model::{ExprKind, NodeKind};
use bracetree_syntax::files::Files;
use bracetree_syntax::lexer::{Dialect, Lexer, TokenKind};
use bracetree_syntax::source::{FileId, Source};

const LARGE: &str = include_str!("large.btc");

fn tokens() -> Vec<&'static str> {
    let lexer = Lexer::new(FileId::default(), LARGE, 0..LARGE.len(), Dialect::File);
    lexer.filter(|token| token.kind != TokenKind::Comment).map(|token| &LARGE[token.span.range()]).collect()
}

/// Checks, renders and lowers, and makes sure that a model without errors is whole.
fn survives(text: &str, infer: bool) -> Checked {
    let outcome = std::panic::catch_unwind(|| {
        let checked = files(&[("main.btc", text)], Options { infer, ..Options::default() });
        checked.render(false);
        if !infer && !checked.has_errors() {
            for tree in 0..checked.model.trees.len() {
                for engine in [Engine::Compiled, Engine::Interpreted] {
                    assert_eq!(bracetree_compiler::ir::verify(&lower(&checked.model, tree, engine)), Ok(()));
                }
            }
        }
        checked
    });
    let checked = outcome.unwrap_or_else(|_| panic!("panicked on:\n{text}"));
    for node in checked.model.trees.iter().flat_map(|tree| &tree.nodes).filter(|_| !checked.has_errors()) {
        assert!(!matches!(node.kind, NodeKind::Error), "a silent error in:\n{text}");
        for value in node.expressions() {
            value.walk(&mut |part| {
                assert!(!matches!(part.kind, ExprKind::Error), "a silent error in:\n{text}")
            });
        }
    }
    checked
}

#[test]
fn the_large_example_is_clean() {
    assert_eq!(clean(alone(LARGE)).trees.len(), 2);
}

#[test]
fn every_prefix_is_survived() {
    let main = LARGE.find("pub tree main").unwrap() + 1..LARGE.rfind("}\n\ntree go").unwrap();
    for (end, _) in LARGE.char_indices() {
        let checked = survives(&LARGE[..end], false);
        assert!(
            checked.has_errors()
                || !main.contains(&end)
                || LARGE[..end].trim_end().ends_with("= ReactiveFallback"),
            "accepted:\n{}",
            &LARGE[..end]
        );
    }
}

#[test]
fn a_lost_bracket_is_always_an_error() {
    let lexer = Lexer::new(FileId::default(), LARGE, 0..LARGE.len(), Dialect::File);
    for token in lexer.filter(|token| matches!(token.kind, TokenKind::Punct('{' | '}' | '(' | ')' | ']'))) {
        let mut text = LARGE.to_owned();
        text.replace_range(token.span.range(), " ");
        assert!(survives(&text, false).has_errors(), "accepted:\n{text}");
    }
}

#[test]
fn seeded_mutations_are_survived() {
    let rounds = std::env::var("MUTATIONS").map_or(1500, |rounds| rounds.parse().unwrap());
    let mut pieces = tokens();
    pieces.extend([
        "\"",
        "/*",
        "#",
        "'",
        "\\",
        "r#",
        "\u{FEFF}",
        "\r",
        "do",
        "include \"main.btc\"",
        "1e999",
        "::",
        "<-",
        "->",
    ]);
    let mut state = 0x9E37_79B9_7F4A_7C15_u64;
    let mut below = |bound: usize| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (state >> 33) as usize % bound
    };
    let mut accepted = 0;
    for round in 0..rounds {
        let mut text = LARGE.to_owned();
        for _ in 0..=below(3) {
            let lexer = Lexer::new(FileId::default(), &text, 0..text.len(), Dialect::File);
            let spans: Vec<_> = lexer.map(|token| token.span.range()).collect();
            let (span, piece) = (spans[below(spans.len())].clone(), pieces[below(pieces.len())]);
            match below(3) {
                0 => text.replace_range(span, ""),
                1 => text.replace_range(span, piece),
                _ => text.insert_str(span.start, &format!("{piece} ")),
            }
        }
        accepted += usize::from(!survives(&text, round % 2 == 0).has_errors());
    }
    assert!((1..rounds / 2).contains(&accepted), "{accepted} of {rounds} were accepted");
}

#[test]
fn letting_the_syntax_go_changes_neither_the_model_nor_the_messages() {
    let main = "include \"a.btc\" as one; include \"a.btc\" as two;";
    let cuts = (0..LARGE.len()).rev().step_by(97).filter_map(|end| LARGE.get(..end));
    for text in cuts.chain([LARGE]) {
        let run = |check: fn(_, &mut dyn Files, _) -> Checked| {
            let input = Input::file(Source::file("main.btc", main));
            let checked = check(vec![input], &mut Memory(&[("a.btc", text)]), Options::default());
            (format!("{:?}", checked.model.trees), checked.render(false))
        };
        assert!(run(check) == run(check_model), "{text}");
    }
}
