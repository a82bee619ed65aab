//! Trees at the limits run, and those past them are refused without being built.

use crate::fixture::{GuardProgram, World, errors, load};
use bracetree::Status;
use bracetree::observe::Profile;
use std::fmt::Write;

const NESTING: usize = 256;

fn on_a_small_stack(run: impl FnOnce() + Send) {
    let thread = std::thread::Builder::new().stack_size(2 << 20);
    std::thread::scope(|scope| thread.spawn_scoped(scope, run).unwrap().join().unwrap());
}

/// The deepest tree that `nested` can make and the checker takes, with its depth.
fn deepest(nested: impl Fn(usize) -> String) -> (usize, String) {
    let is_taken = |&depth: &usize| GuardProgram::parse(nested(depth)).is_ok();
    let depth = (NESTING / 2 - 4..=NESTING + 1).rev().find(is_taken).unwrap();
    let refusal = errors(&GuardProgram::parse(nested(depth + 1)).unwrap_err()).concat();
    assert!(refusal.contains("256"), "{refusal}");
    (depth, nested(depth))
}

fn run_to_a_halt(text: &str) {
    let (mut agent, mut world) = (load(text), World::default());
    assert_eq!(agent.tick(&mut world), Status::Running);
    agent.halt(&mut world);
    assert_eq!(agent.tick_with(&mut world, &mut Profile::new()), Status::Running);
    assert_eq!(agent.running().count(), 1);
    agent.halt_with(&mut world, &mut Profile::new());
    assert_eq!(world.calls().matches("halt patrol").count(), 2);
}

#[test]
fn nesting_at_the_limit_runs_on_a_small_stack() {
    let parents = [
        "Sequence",
        "ReactiveFallback",
        "Parallel",
        "Repeat (n <- 2)",
        "Timeout (time <- 1s)",
        "Twice (label <- \"a\", about <- 1 + 1)",
    ];
    for parent in parents {
        on_a_small_stack(|| {
            let (depth, text) = deepest(|depth| {
                format!("tree main = {}Patrol{}", format!("{parent} {{ ").repeat(depth), " }".repeat(depth))
            });
            assert!(depth >= NESTING - 2, "{parent} nests only {depth} deep");
            run_to_a_halt(&text);
        });
    }
}

#[test]
fn subtrees_and_expressions_at_the_limit_run_on_a_small_stack() {
    on_a_small_stack(|| {
        let calls = |depth| {
            (0..depth).map(|n| format!("tree t{n} = t{}\n", n + 1)).collect::<String>()
                + &format!("tree t{depth} = Patrol  tree main = t0")
        };
        run_to_a_halt(&deepest(calls).1);
        let sum =
            |depth| format!("tree main(in n = 1) = Sequence {{ n{} > 0  Patrol }}", " + n".repeat(depth));
        run_to_a_halt(&deepest(sum).1);
        let asking =
            |depth| format!("tree main(in n = 1) = if (n.abs(){} > 0) {{ Patrol }}", " + n".repeat(depth));
        run_to_a_halt(&deepest(asking).1);
    });
}

/// A `main` of two to the power of `times` copies of `body`.
fn doubled(times: usize, body: &str) -> String {
    let mut text = format!("tree main = t{times}\ntree t0 = {body}\n");
    (1..=times).for_each(|n| writeln!(text, "tree t{n} = Sequence {{ t{0} t{0} }}", n - 1).unwrap());
    text
}

#[test]
fn a_subtree_that_doubles_thirty_times_is_refused() {
    let refusal = errors(&GuardProgram::parse(doubled(30, "Patrol")).unwrap_err());
    assert!(matches!(&refusal[..], [only] if only.contains("1,000,000")), "{refusal:?}");
}

#[test]
fn few_nodes_with_too_many_values_are_refused() {
    let variables: String = (0..1000).map(|n| format!("var v{n}: u8 ")).collect();
    let wide_sum = (0..10).fold("n".to_owned(), |sum, _| format!("({sum} + {sum})"));
    for body in
        [format!("Sequence {{ {variables} Patrol }}"), format!("Sequence {{ var n = 1  {wide_sum} > 0 }}")]
    {
        let refusal = errors(&GuardProgram::parse(doubled(16, &body)).unwrap_err());
        assert_eq!(
            refusal,
            ["1:6: `main` has more variables, ports and operands than the limit of 4,000,000"]
        );
    }
}

#[test]
fn a_text_past_the_size_limit_is_refused() {
    let error = GuardProgram::parse(" ".repeat((16 << 20) + 1)).unwrap_err();
    assert!(error.to_string().contains("16 MiB"), "{error}");
}

#[test]
fn a_select_too_wide_for_shortcuts_runs_as_an_observed_one_does() {
    let arms = (0..300).map(|arm| format!("while n == {arm} => Walk (to <- HOME, speed <- {arm}),"));
    let agent = || load(&format!("tree main(in n: i32) = select {{ {} }}", arms.clone().collect::<String>()));
    let (mut agents, mut worlds) = ([agent(), agent()], [World::default(), World::default()]);
    for n in (0..=300).flat_map(|n| [n, 300 - n, 300 - n]) {
        agents.iter_mut().for_each(|agent| agent.set("n", n).unwrap());
        let observed = agents[0].tick_with(&mut worlds[0], &mut Profile::new());
        let calls = worlds[0].calls();
        assert_eq!(calls.contains(&format!(" at {n} ")), n < 300);
        assert_eq!((agents[1].tick(&mut worlds[1]), worlds[1].calls()), (observed, calls));
    }
}
