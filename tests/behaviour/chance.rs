//! `RandomSequence` and `RandomFallback`.

use std::collections::BTreeMap;

/// The percentage of many draws that gave each text.
fn shares(mut draw: impl FnMut() -> String) -> BTreeMap<String, f64> {
    let mut shares = BTreeMap::new();
    for _ in 0..4000 {
        *shares.entry(draw()).or_default() += 100.0 / 4000.0;
    }
    shares
}

/// Three points is nearly four standard deviations of a share of 4,000 draws.
#[track_caller]
fn assert_near(shares: &BTreeMap<String, f64>, expected: &[(&str, f64)]) {
    let is_near =
        |(order, share): &(&str, f64)| shares.get(*order).is_some_and(|it| (it - share).abs() < 3.0);
    assert!(shares.len() == expected.len() && expected.iter().all(is_near), "{shares:?}");
}

/// The leaves of a list of calls, such as `BAC`.
fn order(calls: &str) -> String {
    calls.split(", ").map(|call| &call[..1]).collect()
}

cases! {
    every_order_is_as_likely {
        tree main = RandomSequence { A B C }
    } |t| {
        let drawn = shares(|| {
            let (status, calls) = t.play("A start S, B start S, C start S");
            assert_eq!(status, S);
            order(&calls)
        });
        assert_near(&drawn, &["ABC", "ACB", "BAC", "BCA", "CAB", "CBA"].map(|order| (order, 100.0 / 6.0)));
    }

    weights_decide_each_place_in_turn {
        tree main(in heavy: u32 = 2) = RandomFallback { #[weight = heavy] A  B  C }
    } |t| {
        let drawn = shares(|| order(&t.play("A start F, B start F, C start F").1));
        let (second, third) = (25.0 * 2.0 / 3.0, 25.0 / 3.0);
        let expected = [("ABC", 25.0), ("ACB", 25.0), ("BAC", second), ("CAB", second), ("BCA", third), ("CBA", third)];
        assert_near(&drawn, &expected);
    }

    children_without_weight_come_last_as_written {
        tree main(in none: f64 = 0.0) = RandomFallback { #[weight = none] A  #[weight = none - 1.0] B  C }
    } |t| {
        for _ in 0..20 {
            t.tick(F, "C start F, A start F, B start F");
        }
        t.tick(S, "C start S");
    }

    the_order_lasts_for_the_run {
        tree main = RandomSequence { A B }
    } |t| {
        for _ in 0..20 {
            let first = order(&t.play("A start R, B start R").1);
            let second = if first == "A" { "B" } else { "A" };
            t.tick(R, &format!("{first} resume S, {second} start R"));
            t.tick(F, &format!("{second} resume F"));
        }
    }

    a_halt_forgets_the_order {
        tree main = RandomFallback { A B }
    } |t| {
        let drawn = shares(|| {
            let first = order(&t.play("A start R, B start R").1);
            t.halt(&format!("{first} halt"));
            first
        });
        assert_near(&drawn, &[("A", 50.0), ("B", 50.0)]);
    }

    a_seed_replays_a_run {
        tree main = RandomSequence { A B C D }
    } |t| {
        let mut run = |seed| {
            t.world.chance.seed(seed);
            [(); 8].map(|()| t.play("A start S, B start S, C start S, D start S").1)
        };
        assert_eq!(run(5), run(5));
        assert_ne!(run(5), run(6));
    }

    lists_with_no_children_end_at_once {
        tree main = Parallel { RandomSequence { }  !RandomFallback { }  Sequence { }  !Fallback { } }
    } |t| {
        t.tick(S, "");
    }

    weights_are_read_only_at_the_start {
        tree main(in weight: i32) = RandomSequence { #[weight = 0] A  #[weight = weight] B }
    } |t| {
        set!(t, weight = 1);
        t.tick(R, "B start R");
        unset!(t, weight: i32);
        t.tick(S, "B resume S, A start S");
    }
}
