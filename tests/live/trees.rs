//! The trees that these tests run, and helpers to record them.

use bracetree::live::{RecordOptions, Recorder, Recording};
use bracetree::{Clock, Description, Due, Event, Inspect, NodeId, Observer, Status, behavior_tree};
use std::time::Duration;

/// Has no `Debug`.
#[derive(Clone)]
pub struct Secret;

behavior_tree! {
    pub trait Guard;

    node See { out at: [i32; 2], out note: String, out secret: Secret } -> bool
    node Walk { in to: [i32; 2], state: u32 }
    node Rest
    node TakeTurns { memory: usize, children: 1.. }
    #[allow(starts_before_halt)]
    tree main(inout hp: i32 = 100, in share: i32 = 1) = ReactiveFallback {
        #[name = "hunt"]
        Sequence {
            See (at -> enemy, note -> note, secret -> secret)
            Timeout (time <- 2s) { Approach (goal <- enemy) }
        }
        if (hp / share < 20) { Cooldown (time <- 5s) { hp += 1 } } else { Walk (to <- enemy) }
        !AlwaysSuccess
    }

    tree Approach(in goal: [i32; 2]) = Sequence {
        var tries = 0
        tries += 1
        Walk (to <- goal)
    }

    pub tree Sleeper = Sequence { WaitTicks (n <- 2)  Rest }

    pub tree Juggler = TakeTurns { Rest  Rest }
}

#[derive(Default)]
pub struct World {
    pub seconds: u64,
    pub enemy: Option<[i32; 2]>,
    pub note: String,
}

impl Clock for World {
    fn now(&self) -> Duration {
        Duration::from_secs(self.seconds)
    }
}

impl Guard for World {
    fn see(&mut self, p: SeePorts) -> bool {
        let Some(at) = self.enemy else { return false };
        p.at.set(at);
        p.note.set(self.note.clone());
        p.secret.set(Secret);
        true
    }

    fn walk(&mut self, p: WalkPorts) -> Status {
        *p.state += 1;
        if *p.state > p.to[0].unsigned_abs() { Status::Success } else { Status::Running }
    }

    fn rest(&mut self) -> Status {
        Status::Running
    }

    fn take_turns(&mut self, p: TakeTurnsPorts, children: &mut impl bracetree::Children<Self>) -> Status {
        *p.memory += 1;
        children.tick(*p.memory % children.len(), self)
    }
}

impl World {
    /// Changes the world and the guard's inputs at random, as a game would between ticks.
    pub fn stir(&mut self, guard: &mut Main, random: &mut fastrand::Rng) {
        self.seconds += random.u64(0..2);
        if random.u8(..4) == 0 {
            self.enemy = random.bool().then(|| [random.i32(0..9), random.i32(-500..500)]);
            self.note = "é\"\n".repeat(random.usize(..40));
            guard.blackboard.hp = random.i32(0..40);
            guard.blackboard.share = random.i32(0..3);
        }
    }
}

/// Every event, as text.
#[derive(Debug, Default, PartialEq)]
pub struct Transcript(pub Vec<String>);

impl Observer for Transcript {
    fn event(&mut self, _: &Description<'_>, event: Event<'_>) {
        self.0.push(format!("{event:?}"));
    }

    fn due(&mut self, _: &Description<'_>, due: Due, node: Option<NodeId>) {
        self.0.push(format!("due {due:?}{}", node.map(|node| format!(" for {node}")).unwrap_or_default()));
    }
}

/// All that a description says, a line for each node.
pub fn described(tree: Description<'_>) -> Vec<String> {
    let nodes = tree.nodes().map(|node| {
        let family = (node.parent(), node.children().collect::<Vec<_>>());
        let texts = (node.bindings(), node.label(), node.role());
        format!("{node:?} {:?} {texts:?} {family:?} {}", node.kind(), node.position())
    });
    [format!("{} {:x} {:x}", tree.name(), tree.fingerprint(), tree.revision())]
        .into_iter()
        .chain(nodes)
        .collect()
}

pub fn variables(tree: &impl Inspect) -> Vec<String> {
    let mut all = Vec::new();
    tree.variables(&mut |variable| {
        all.push(format!("{:?} {} {}", variable.call(), variable.name(), variable.value()))
    });
    all
}

/// The bytes of the recording that `run` makes.
pub fn record(options: RecordOptions, run: impl FnOnce(&Recorder)) -> Vec<u8> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("run.btrec");
    run(&options.create(&path).unwrap());
    std::fs::read(path).unwrap()
}

/// Ticks a guard and a sleeper in turn, and halts the sleeper at the end.
pub fn play(recorder: &Recorder, rounds: usize) {
    let (mut world, mut random) = (World::default(), fastrand::Rng::with_seed(7));
    let (mut guard, mut guard_track) = (Main::new(), recorder.agent("guard"));
    let (mut sleeper, mut sleeper_track) = (Sleeper::new(), recorder.agent("sleeper"));
    for _ in 0..rounds {
        world.stir(&mut guard, &mut random);
        guard_track.tick(&mut guard, &mut world);
        sleeper_track.tick(&mut sleeper, &mut world);
    }
    sleeper_track.halt(&mut sleeper, &mut world);
}

/// A line for each tick, with all that it holds but its time.
pub fn contents(recording: &Recording) -> Vec<String> {
    let line = |tick: bracetree::live::RecordedTick| {
        let mut events = Transcript::default();
        tick.replay(&mut events);
        let variables = tick.variables().map(|variable| format!("{} = {}", variable.name, variable.value));
        let (agent, tree) = (tick.agent().name(), tick.description().name());
        let (events, variables) = (events.0.join(" "), variables.collect::<Vec<_>>().join(", "));
        format!("{agent} {tree} {} {:?} | {events} | {variables}", tick.number(), tick.status())
    };
    recording.ticks().map(line).collect()
}
