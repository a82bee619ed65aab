//! Scripted leaves and a manual clock, for testing a tree without the game. Needs the feature `testing`.
//!
//! With that feature, `pub trait Guard;` also generates `ScriptedGuard`, a [`Scripted`] that implements `Guard`.
//!
//! ```
//! use bracetree::{Status, behavior_tree};
//! use std::time::Duration;
//!
//! behavior_tree! {
//!     pub trait Guard;
//!     node Chase
//!     node GoHome
//!     tree main = Fallback { Timeout (time <- 5s) { Chase }  GoHome }
//! }
//!
//! # fn main() {
//! let (mut guard, mut world) = (Main::new(), ScriptedGuard::new());
//! world.script("Chase", "R");
//! assert_eq!(guard.tick(&mut world), Status::Running);
//! world.advance(Duration::from_secs(5));
//! assert_eq!(guard.tick(&mut world), Status::Success);
//! assert_eq!(world.take_log(), ["Chase R", "Chase halt", "GoHome S"]);
//! # }
//! ```

extern crate alloc;

use crate::{Children, Clock, Random, Status, Tree, Wake};
use alloc::{format, string::String, vec, vec::Vec};
use core::{fmt, time::Duration};

#[doc(hidden)]
pub use alloc::boxed::Box as Boxed;

#[doc(hidden)]
pub type Hook<F> = Option<Boxed<F>>;

/// The closure that answers a query.
#[doc(hidden)]
pub fn answerer<'a, F: ?Sized>(hook: &'a Hook<F>, query: &str) -> &'a F {
    hook.as_deref().unwrap_or_else(|| {
        panic!("the query `{query}` has no answer; give it one with `on.{query}(|...| ...)`")
    })
}

/// The closures of one trait's nodes. The macro implements it.
pub trait Hooks: Default {
    #[doc(hidden)]
    const NODES: &'static [Row];
}

/// What a script must know of a node.
#[doc(hidden)]
pub struct Row {
    pub name: &'static str,
    /// Those of the results that it can give.
    pub letters: &'static str,
    pub winds_down: bool,
}

/// What a hook may give: a `Status` or a `bool` decides the node's result, and `()` leaves that to its script.
#[diagnostic::on_unimplemented(
    message = "a hook gives `Status`, `bool` or `()`, but this one gives `{Self}`"
)]
pub trait Answer {
    #[doc(hidden)]
    fn status(self) -> Option<Status>;
}

impl Answer for Status {
    fn status(self) -> Option<Status> {
        Some(self)
    }
}

impl Answer for bool {
    fn status(self) -> Option<Status> {
        Some(self.into())
    }
}

impl Answer for () {
    fn status(self) -> Option<Status> {
        None
    }
}

/// An environment whose leaves follow scripts, whose clock moves when told, and whose chance is seeded.
///
/// A leaf with no script succeeds. A user's control node with none runs its children as a `ReactiveSequence`.
/// A method that is given the name of no declared node panics, and lists the nodes.
pub struct Scripted<H> {
    /// Has a method for each node, which takes a closure of the node's ports:
    /// `world.on.see_enemy(|p| p.at.set(Spot(4)))`. That of a node which returns a `Result` gives it.
    ///
    /// It also has one for each query, which panics until it has been given a closure: `world.on.hp(|| 20)`.
    pub on: H,
    nodes: Vec<Record>,
    log: Vec<String>,
    now: Duration,
    chance: u64,
}

#[derive(Clone, Default)]
struct Record {
    /// Its next result is first.
    script: Vec<Status>,
    /// The steps of each wind-down, and how many the present one has taken.
    wind_down: Vec<Status>,
    steps: usize,
    ticks: usize,
    halts: usize,
}

impl<H: Hooks> Scripted<H> {
    /// An environment with no scripts, at time zero, with seed 0.
    #[must_use]
    pub fn new() -> Self {
        let nodes = vec![Record::default(); H::NODES.len()];
        Scripted { on: H::default(), nodes, log: Vec::new(), now: Duration::ZERO, chance: 0 }
    }

    /// From now on each tick of `node` gives the next of `letters`, going back to the first after the last.
    ///
    /// The letters are `S`, `F` and `R`. All uses of the node share the script. A control node that has a
    /// script does not tick its children. A node that `sleeps` stays due while its letters differ.
    ///
    /// # Panics
    /// If there are no letters, or one that the node cannot give.
    #[track_caller]
    pub fn script(&mut self, node: &str, letters: &str) -> &mut Self {
        let index = Self::index(node);
        self.nodes[index].script = statuses(node, letters, H::NODES[index].letters);
        self
    }

    /// From now on each wind-down of `node` gives `letters`, one for each step. The last one repeats, so `"RRS"`
    /// is quiet at its third step and `"R"` never is. With no script a wind-down succeeds at once.
    ///
    /// # Panics
    /// If the node is not declared `winds_down`, or the letters are not one or more of `S`, `F` and `R`.
    #[track_caller]
    pub fn script_wind_down(&mut self, node: &str, letters: &str) -> &mut Self {
        let index = Self::index(node);
        assert!(H::NODES[index].winds_down, "`{node}` is not declared `winds_down`");
        self.nodes[index].wind_down = statuses(node, letters, "SFR");
        self
    }

    /// Moves the clock on.
    pub fn advance(&mut self, time: Duration) -> &mut Self {
        self.set_time(self.now.saturating_add(time))
    }

    /// Sets the clock, which may move it back.
    pub fn set_time(&mut self, now: Duration) -> &mut Self {
        self.now = now;
        self
    }

    /// Starts the random numbers again from a seed. A seed gives the same numbers in every release.
    pub fn seed(&mut self, seed: u64) -> &mut Self {
        self.chance = seed;
        self
    }

    /// Ticks a tree so many times, moving the clock on by `step` after each. Gives a letter for each result.
    pub fn run(&mut self, tree: &mut (impl Tree<Self> + ?Sized), ticks: usize, step: Duration) -> String {
        let tick = |_| {
            let status = tree.tick(self);
            self.advance(step);
            letter_of(status)
        };
        (0..ticks).map(tick).collect()
    }

    /// Calls a tree's `stop` until it is quiet, but at most so many times, moving the clock on by `step` after each.
    /// Gives a letter for each result.
    pub fn run_stop(&mut self, tree: &mut (impl Tree<Self> + ?Sized), most: usize, step: Duration) -> String {
        let mut letters = String::new();
        while letters.len() < most && !letters.ends_with(['S', 'F']) {
            letters.push(letter_of(tree.stop(self)));
            self.advance(step);
        }
        letters
    }

    /// What nodes have done since this was last called, in order: `"Walk R"`, `"Walk halt"`, `"Walk wind_down S"`.
    pub fn take_log(&mut self) -> Vec<String> {
        core::mem::take(&mut self.log)
    }

    /// How often a node has been ticked.
    #[must_use]
    #[track_caller]
    pub fn ticks(&self, node: &str) -> usize {
        self.nodes[Self::index(node)].ticks
    }

    /// How often a node has been halted.
    #[must_use]
    #[track_caller]
    pub fn halts(&self, node: &str) -> usize {
        self.nodes[Self::index(node)].halts
    }

    #[track_caller]
    fn index(node: &str) -> usize {
        let Some(index) = H::NODES.iter().position(|row| row.name == node) else {
            let names: Vec<_> = H::NODES.iter().map(|row| row.name).collect();
            panic!("no node `{node}` is declared; the nodes are {}", names.join(", "));
        };
        index
    }

    #[doc(hidden)]
    pub fn __leaf(&mut self, index: usize, answer: Option<Status>) -> Status {
        let status = answer.or_else(|| self.next_in_script(index)).unwrap_or(Status::Success);
        self.note(index, status)
    }

    #[doc(hidden)]
    pub fn __attempt<E>(
        &mut self,
        index: usize,
        result: Option<Result<impl Into<Status>, E>>,
    ) -> Result<Option<Status>, E> {
        let answer = result.transpose().inspect_err(|_| _ = self.record(index, Status::Failure))?;
        Ok(answer.map(Into::into))
    }

    #[doc(hidden)]
    pub fn __control(
        &mut self,
        index: usize,
        answer: Option<Status>,
        children: &mut impl Children<Self>,
    ) -> Status {
        let status = answer.or_else(|| self.next_in_script(index)).unwrap_or_else(|| {
            let stop = (0..children.len())
                .map(|child| (child, children.tick(child, self)))
                .find(|(_, status)| !status.is_success());
            let Some((last, status)) = stop else { return Status::Success };
            (last + 1..children.len()).for_each(|later| children.halt(later, self));
            status
        });
        self.note(index, status)
    }

    #[doc(hidden)]
    pub fn __halted(&mut self, index: usize) {
        self.nodes[index].halts += 1;
        self.nodes[index].steps = 0;
        self.log.push(format!("{} halt", H::NODES[index].name));
    }

    #[doc(hidden)]
    pub fn __keep_word(&self, index: usize, wake: Wake<'_>) {
        if self.nodes[index].script.windows(2).any(|pair| pair[0] != pair[1]) {
            wake.soon();
        }
    }

    #[doc(hidden)]
    pub fn __wind_down(&mut self, index: usize, wake: Wake<'_>) -> Status {
        let Record { wind_down, steps, .. } = &mut self.nodes[index];
        let status = wind_down.get(*steps).or(wind_down.last()).copied().unwrap_or(Status::Success);
        *steps += 1;
        if *steps < wind_down.len() {
            wake.soon();
        }
        self.log.push(format!("{} wind_down {}", H::NODES[index].name, letter_of(status)));
        status
    }

    fn next_in_script(&mut self, index: usize) -> Option<Status> {
        let script = &mut self.nodes[index].script;
        let next = *script.first()?;
        script.rotate_left(1);
        Some(next)
    }

    fn note(&mut self, index: usize, status: Status) -> Status {
        let (Row { name, letters: possible, .. }, letter) = (&H::NODES[index], letter_of(status));
        assert!(possible.contains(letter), "`{name}` is to give {status}, which its declaration rules out");
        self.record(index, status)
    }

    fn record(&mut self, index: usize, status: Status) -> Status {
        self.nodes[index].ticks += 1;
        self.log.push(format!("{} {}", H::NODES[index].name, letter_of(status)));
        status
    }
}

const STATUSES: [Status; 3] = [Status::Success, Status::Failure, Status::Running];

#[track_caller]
fn statuses(node: &str, letters: &str, possible: &str) -> Vec<Status> {
    assert!(
        !letters.is_empty() && letters.chars().all(|letter| possible.contains(letter)),
        "the script of `{node}` is {letters:?}, but it must be one or more of the letters {possible}"
    );
    letters
        .chars()
        .filter_map(|letter| STATUSES.into_iter().find(|&status| letter_of(status) == letter))
        .collect()
}

fn letter_of(status: Status) -> char {
    match status {
        Status::Success => 'S',
        Status::Failure => 'F',
        Status::Running => 'R',
    }
}

impl<H: Hooks> Default for Scripted<H> {
    fn default() -> Self {
        Scripted::new()
    }
}

// Else rustc would offer this type to everyone who forgets a clock.
#[diagnostic::do_not_recommend]
impl<H> Clock for Scripted<H> {
    fn now(&self) -> Duration {
        self.now
    }
}

/// SplitMix64.
#[diagnostic::do_not_recommend]
impl<H> Random for Scripted<H> {
    fn next_u32(&mut self) -> u32 {
        self.chance = self.chance.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.chance ^ (self.chance >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        ((mixed ^ (mixed >> 31)) >> 32) as u32
    }
}

impl<H> fmt::Debug for Scripted<H> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Scripted").field("now", &self.now).field("log", &self.log).finish_non_exhaustive()
    }
}
