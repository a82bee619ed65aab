//! Polling a random tree only when it is due does the same as ticking it on every frame.

#[path = "../../build/sleepers.rs"]
mod trees;
mod world;

use bracetree::{Description, Due, Event, NodeId, Observer, Running, Status, Tree};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::task::{Wake, Waker};
use std::time::Duration;
use world::{SleepersProgram, Work, World};

const FRAMES: u32 = 120;
const FRAME: Duration = Duration::from_millis(10);

type Maker = dyn Fn() -> Box<dyn Tree<World>>;

macro_rules! cases {
    ($(($tree:ident, $text:expr),)*) => {
        const COMPILED: &[(fn() -> Box<dyn Tree<World>>, &str)] = &[$((|| Box::new($tree::new()), $text)),*];
    };
}
include!(concat!(env!("OUT_DIR"), "/sleepers.rs"));

#[derive(Default)]
struct Bell(AtomicBool);

impl Wake for Bell {
    fn wake(self: Arc<Self>) {
        self.0.store(true, Ordering::Relaxed);
    }
}

/// Keeps what it is told of the last poll.
struct Told(Option<Due>);

impl Observer for Told {
    fn event(&mut self, _: &Description<'_>, _: Event<'_>) {}

    fn due(&mut self, _: &Description<'_>, due: Due, _: Option<NodeId>) {
        self.0 = Some(due);
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Host {
    Ticks,
    Polls,
    PollsObserved,
}

/// What is true after each frame, and what each poll gave.
fn play(tree: &mut dyn Tree<World>, seed: u64, host: Host) -> (Vec<String>, Vec<Due>) {
    let (mut world, mut rng, bell) =
        (World::new(seed), fastrand::Rng::with_seed(seed), Arc::new(Bell::default()));
    let (waker, mut frames, mut dues) = (Waker::from(bell.clone()), Vec::new(), Vec::new());
    let (mut status, mut due, mut is_stopping) = (Status::Running, Due::Now, false);
    for frame in 0..FRAMES {
        world.now = FRAME * frame;
        if is_stopping && !status.is_running() {
            (is_stopping, due) = (false, Due::Now);
        }
        match rng.u32(..60) {
            0..3 => (world.news, due) = (world.news + 1, Due::Now),
            3 => (is_stopping, due) = (true, Due::Now),
            // Halted trees are polled too, which finishes the stop and starts them again.
            4 => (is_stopping, due) = (false, Due::Now),
            _ => {}
        }
        let now = world.now;
        world.replies.extract_if(.., |(at, _)| *at <= now).for_each(|(_, waker)| waker.wake());
        if host == Host::Ticks {
            status = if is_stopping { tree.stop(&mut world) } else { tree.tick(&mut world) };
        } else if bell.0.swap(false, Ordering::Relaxed) || due <= Due::At(now) {
            let mut told = Told(None);
            (status, due) = match (is_stopping, host == Host::Polls) {
                (false, true) => tree.poll(&mut world, &waker),
                (true, true) => tree.poll_stop(&mut world, &waker),
                (false, false) => tree.poll_with(&mut world, &waker, &mut told),
                (true, false) => tree.poll_stop_with(&mut world, &waker, &mut told),
            };
            assert_eq!(told.0, (host == Host::PollsObserved).then_some(due));
            dues.push(due);
        }
        let running: Vec<_> = Running::of(&*tree).map(|node| node.id()).collect();
        let mut facts = format!("{frame}: {status} {running:?} {:?}", std::mem::take(&mut world.log));
        tree.variables(&mut |variable| facts += &format!(" {}={}", variable.name(), variable.value()));
        frames.push(facts);
    }
    (frames, dues)
}

/// Gives what each poll gave.
fn check(make: &Maker, text: &str, seed: u64, host: Host) -> Vec<Due> {
    let ((ticked, _), (polled, dues)) =
        (play(&mut *make(), seed, Host::Ticks), play(&mut *make(), seed, host));
    if let Some(frame) = (0..ticked.len()).find(|&frame| ticked[frame] != polled[frame]) {
        let before = ticked[frame.saturating_sub(3)..frame].join("\n");
        panic!("seed {seed} of\n{text}\n{before}\nticked: {}\npolled: {}", ticked[frame], polled[frame]);
    }
    dues
}

fn interpreted(text: &str) -> Box<Maker> {
    let program = SleepersProgram::parse(text).unwrap_or_else(|error| panic!("{error}"));
    Box::new(move || Box::new(program.instantiate("main").unwrap()))
}

#[test]
fn compiled_trees_sleep_as_interpreted_ones_do() {
    for (make, text) in COMPILED {
        let interpreted = interpreted(text);
        for (seed, host) in (0..12).zip([Host::Polls, Host::PollsObserved].into_iter().cycle()) {
            assert_eq!(
                check(make, text, seed, host),
                check(&interpreted, text, seed, host),
                "seed {seed} of\n{text}"
            );
        }
    }
}

#[test]
fn polling_when_due_changes_nothing_and_spares_most_frames() {
    let trees: u64 = std::env::var("SLEEPING_TREES").map_or(300, |count| count.parse().expect("a count"));
    let polls = |seed| {
        let text = trees::random(seed);
        let make = interpreted(&text);
        let dues = check(&make, &text, seed, Host::Polls);
        assert_eq!(dues, play(&mut *make(), seed, Host::PollsObserved).1, "seed {seed} of\n{text}");
        dues.len()
    };
    let share = (0..trees).map(polls).sum::<usize>() as f64 / (trees * u64::from(FRAMES)) as f64;
    assert!(share < 0.5, "{share} of the frames had a poll");
}
