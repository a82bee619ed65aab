//! On random trees and rules, every verdict agrees with the interpreter.

use crate::checked;
use crate::generate::Generator;
use crate::judge::{Claim, Judge, Names, Term};
use crate::runs::{self, Call, Host, Moment, Real};
use crate::world::{NodesProgram, World};
use bracetree_verify::{Counterexample, Verdict, Verifier};
use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::time::Duration;

const RULES: usize = 8;
const DEPTH: usize = 5;
/// A tree with more scripts than this is searched to a lesser depth.
const CALLS: usize = 1500;

struct Case {
    agent: Real,
    host: Host,
    names: Names,
    assumption: Option<Claim>,
    moments: Vec<Moment>,
    depth: usize,
}

/// The judges of a rule and of the assumption.
type Judges = [Judge; 2];

impl Case {
    /// Whether the call keeps the rule, or `None` if it breaks the assumption.
    fn hear(&self, [rule, assumed]: &mut Judges, claim: &Claim, call: &Call) -> Option<bool> {
        let is_allowed = self.assumption.as_ref().is_none_or(|claim| assumed.hear(claim, &self.names, call));
        is_allowed.then(|| rule.hear(claim, &self.names, call))
    }

    /// The ticks of the shortest real run that breaks a claim, or else all that was reached.
    fn search(&self, claim: &Claim) -> Result<Vec<(usize, Judges)>, usize> {
        let mut reached = vec![(0, Judges::default())];
        let (mut seen, mut done) = (HashSet::new(), 0);
        for ticks in 1..=self.depth {
            for from in std::mem::replace(&mut done, reached.len())..reached.len() {
                for (call, to) in &self.moments[reached[from].0].next {
                    let mut judges = reached[from].1.clone();
                    match self.hear(&mut judges, claim, call) {
                        Some(false) => return Err(ticks),
                        Some(true) if seen.insert((*to, judges.clone())) => reached.push((*to, judges)),
                        Some(true) | None => {}
                    }
                }
            }
        }
        Ok(reached)
    }

    /// From some of the moments reached, goes on with leaves that end at once and a clock that races.
    fn assert_ends(&self, claim: &Claim, term: &Term, reached: &[(usize, Judges)]) {
        for (seed, (moment, judges)) in reached.iter().enumerate().step_by(reached.len() / 10 + 1) {
            let (mut agent, mut judges) = (self.moments[*moment].agent.clone(), judges.clone());
            let (mut open, mut world) = (judges[0].active(&self.names, term), World::default());
            (world.now, world.hurried) =
                (self.moments[*moment].now, Some(fastrand::Rng::with_seed(seed as u64)));
            for _ in 0..200 {
                if open.is_empty() {
                    break;
                }
                world.now += Duration::from_secs(2);
                self.host.prepare(&mut agent, &mut world);
                let call = runs::call(&mut agent, &mut world, false);
                if self.hear(&mut judges, claim, &call).is_none() {
                    open.clear();
                }
                open.retain(|node| !self.ended(&call).contains(node));
            }
            assert!(open.is_empty(), "nodes {open:?} do not end");
        }
    }

    fn ended(&self, call: &Call) -> BTreeSet<u32> {
        let ends = self
            .names
            .events(call)
            .into_iter()
            .filter(|(word, _)| ["success", "failure", "end"].contains(word));
        ends.map(|(_, seen)| seen.node).collect()
    }

    /// Finds scripts on which the interpreter gives the very events of a counterexample, and judges that run.
    fn replay(&self, claim: &Claim, run: &Counterexample) {
        let (mut player, mut agents) = (run.player(), vec![(self.agent.clone(), Vec::new())]);
        let mut told = vec![Call::default(); run.ticks.len()];
        told.iter_mut().for_each(|call| _ = player.step(call));
        // A cycle must be able to go round again, though not at the same times.
        let again = run.repeats_from.filter(|_| !self.host.has_clock).unwrap_or(run.ticks.len());
        for number in (0..run.ticks.len()).chain(again..run.ticks.len()) {
            let (tick, mut next) = (&run.ticks[number], BTreeMap::new());
            for (mut agent, calls) in agents {
                // What the host left as it was must be as it was the first time.
                let sets = run.ticks[..=number].iter().flat_map(|tick| &tick.sets);
                [("flag", None), ("level", Some("1"))]
                    .into_iter()
                    .for_each(|(name, value)| runs::set(&mut agent, name, value));
                sets.for_each(|(name, value)| runs::set(&mut agent, name, value.as_deref()));
                let mut world = World::default();
                world.now = tick.time;
                loop {
                    let mut after = agent.clone();
                    let call = runs::call(&mut after, &mut world, tick.stops);
                    if is_alike(&call, &told[number]) {
                        next.insert(
                            postcard::to_allocvec(&after).unwrap(),
                            (after, [&calls[..], &[call]].concat()),
                        );
                    }
                    if !world.advance() {
                        break;
                    }
                }
            }
            assert!(!next.is_empty(), "no script gives tick {number}: {:#?}", told[number].events);
            agents = next.into_values().collect();
        }
        assert!(
            agents.iter().any(|(_, calls)| self.breaks(claim, run, calls)),
            "the real run keeps the rule"
        );
    }

    fn breaks(&self, claim: &Claim, run: &Counterexample, calls: &[Call]) -> bool {
        let (mut judges, mut kept, mut open) = (Judges::default(), Vec::new(), BTreeSet::new());
        for (number, call) in calls.iter().enumerate() {
            if let (Claim::Ends(term), true) = (claim, run.repeats_from == Some(number)) {
                open = judges[0].active(&self.names, term);
            }
            open.retain(|node| !self.ended(call).contains(node));
            kept.push(self.hear(&mut judges, claim, call));
        }
        let Some(first) = run.repeats_from else {
            return kept.pop() == Some(Some(false)) && kept.iter().all(|kept| *kept == Some(true));
        };
        let repeated = || calls[first..].iter().flat_map(|call| &call.events);
        let starts = |node| repeated().any(|seen| seen.what == "start" && seen.node == node);
        let is_fair = repeated().filter(|seen| self.names.is_leaf(seen.node)).all(|seen| starts(seen.node));
        is_fair && !open.is_empty() && kept.iter().all(Option::is_some)
    }
}

/// A counterexample shows `?` for a value that it does not depend on.
fn is_alike(real: &Call, told: &Call) -> bool {
    let is_same = |(real, told): (&runs::Seen, &runs::Seen)| {
        real == told
            || told.value == "?"
                && (real.what, real.node, &real.variable) == (told.what, told.node, &told.variable)
    };
    real.events.len() == told.events.len() && real.events.iter().zip(&told.events).all(is_same)
}

/// Prints a case that fails.
struct Shown(String);

impl Drop for Shown {
    fn drop(&mut self) {
        if std::thread::panicking() {
            eprintln!("{}", self.0);
        }
    }
}

fn agree(seed: u64, tally: &mut BTreeMap<&str, usize>) {
    let mut generator = Generator::new(seed);
    let tree = generator.tree();
    let (claims, assumption): (Vec<_>, _) =
        ((0..RULES).map(|_| generator.claim()).collect(), generator.assumption());
    let mut rules: String =
        claims.iter().enumerate().map(|(at, claim)| format!("rule r{at} = {claim};\n")).collect();
    rules.extend(assumption.iter().map(|claim| format!("assume {claim};\n")));
    let mut shown = Shown(format!("seed {seed}:\n{tree}{rules}"));
    let program = checked(&format!("{tree}{rules}"));
    let report = Verifier::new(&program.model, &program.sources).budget(0.02).run();
    let agent = NodesProgram::parse(&tree).unwrap().instantiate("main").unwrap();
    let mentions = |word| shown.0.matches(word).count() > 1;
    let host = Host {
        sets_flag: mentions("flag"),
        sets_level: mentions("level"),
        has_clock: program.model.trees[0].needs_clock,
    };
    let (names, (moments, depth)) =
        (Names::of(&agent.description()), runs::all(agent.clone(), host, DEPTH, CALLS));
    let case = Case { agent, host, names, assumption, moments, depth };
    if !report.errors.is_empty() {
        let first_ticks = case.moments[0].next.iter();
        assert!(
            first_ticks
                .into_iter()
                .all(|(call, _)| case.hear(&mut Judges::default(), &claims[0], call).is_none())
        );
        return *tally.entry("assumptions that no run keeps").or_default() += 1;
    }
    for (claim, outcome) in claims.iter().zip(&report.outcomes) {
        let diagnostic = outcome.diagnostic.as_ref().map(|found| found.render(&program.sources, false));
        shown.0 =
            format!("seed {seed}:\n{tree}{rules}\n{}: {}", outcome.rule, diagnostic.unwrap_or_default());
        let kind = match (&outcome.verdict, case.search(claim)) {
            (Verdict::Holds, Err(ticks)) => panic!("it is said to hold, but {ticks} ticks break it"),
            (Verdict::Holds, Ok(reached)) => {
                if let Claim::Ends(term) = claim {
                    case.assert_ends(claim, term, &reached);
                }
                "hold"
            }
            (Verdict::Broken(run), found) => {
                assert!(found.err().is_none_or(|ticks| run.ticks.len() <= ticks), "there is a shorter run");
                if run.unknowns.is_empty() {
                    case.replay(claim, run);
                }
                if run.unknowns.is_empty() { "replayed" } else { "lean on an unknown" }
            }
            (Verdict::Undecided, _) => "undecided",
        };
        *tally.entry(kind).or_default() += 1;
    }
}

/// `BT_SEEDS=0..5000` tries more.
#[test]
fn verdicts_agree_with_the_interpreter() {
    let seeds = std::env::var("BT_SEEDS").unwrap_or_else(|_| "0..60".to_owned());
    let (first, end) = seeds.split_once("..").unwrap();
    let mut tally = BTreeMap::new();
    (first.parse().unwrap()..end.parse().unwrap()).for_each(|seed| agree(seed, &mut tally));
    println!("{tally:?}");
    let all: usize = tally.values().sum();
    assert!(tally["hold"] > all / 5 && tally["replayed"] > all / 5, "{tally:?}");
}
