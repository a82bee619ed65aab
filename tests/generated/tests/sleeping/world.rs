//! Leaves that keep their word. What those that sleep give depends only on the news and on times that they name.

use bracetree::{Children, Clock, Random, Status, Wake};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::mem::replace;
use std::task::Waker;
use std::time::Duration;

bracetree::behavior_tree! {
    #[dynamic(clock, random)]
    pub trait Sleepers;
    include "sleepers.btc";
}

#[derive(Default)]
pub struct Work {
    /// When it will end, once it has been left running.
    until: Option<Duration>,
    to: i32,
    is_halted: bool,
}

#[derive(Default)]
pub struct World {
    pub now: Duration,
    /// Goes up whenever the host has news.
    pub news: u32,
    /// All that a frame without a poll must not have done.
    pub log: Vec<String>,
    /// The replies that are on their way, and whom each will wake.
    pub replies: Vec<(Duration, Waker)>,
    seed: u64,
    draws: u32,
}

impl World {
    pub fn new(seed: u64) -> World {
        World { seed, ..World::default() }
    }

    fn pick(&self, limit: u64, key: impl Hash) -> u64 {
        let mut hasher = DefaultHasher::new();
        (self.seed, key).hash(&mut hasher);
        hasher.finish() % limit
    }

    /// Ends at once, the same way until there is news, or runs for a while. `wait` is given the time of its end.
    fn work(&mut self, id: u32, work: &mut Work, wait: impl FnOnce(&mut Self, Duration)) -> Status {
        let result = Status::from(self.pick(3, (id, self.news)) > 0);
        let until = self.now + Duration::from_millis(self.pick(8, (id, self.news, "time")) * 23);
        if work.until.is_none() && until == self.now {
            return result;
        }
        if work.until.is_none() {
            self.log.push(format!("{id} starts"));
        }
        let until = *work.until.get_or_insert(until);
        if self.now >= until {
            self.log.push(format!("{id} gives {result}"));
            return result;
        }
        wait(self, until);
        Status::Running
    }

    fn halted(&mut self, what: impl std::fmt::Debug) {
        self.log.push(format!("{what:?} is halted"));
    }

    /// A call of a node that does not sleep.
    fn count(&mut self, id: u32, calls: &mut u32) -> Status {
        *calls += 1;
        self.log.push(format!("{id} has call {calls}"));
        [Status::Success, Status::Failure, Status::Running, Status::Running]
            [self.pick(4, (id, self.now, *calls)) as usize]
    }
}

impl Clock for World {
    fn now(&self) -> Duration {
        self.now
    }
}

impl Random for World {
    fn next_u32(&mut self) -> u32 {
        self.draws += 1;
        self.log.push("a draw".into());
        self.pick(1 << 32, self.draws) as u32
    }
}

impl Sleepers for World {
    fn level(&self) -> i32 {
        self.pick(4, self.news) as i32
    }

    fn noise(&self) -> i32 {
        self.pick(4, self.now) as i32
    }

    fn fact(&mut self, p: FactPorts) -> bool {
        self.pick(2, (p.id, self.news)) == 0
    }

    fn chime(&mut self, p: ChimePorts) -> bool {
        let period = 45 + 20 * u64::from(p.id % 5);
        let chimes = self.now.as_millis() as u64 / period;
        p.wake.at(Duration::from_millis((chimes + 1) * period));
        self.pick(2, (p.id, chimes)) == 0
    }

    fn sense(&mut self, p: SensePorts) {
        p.n.set(self.pick(4, (p.id, self.news)) as i32);
    }

    fn job(&mut self, p: JobPorts) -> Status {
        if replace(&mut p.state.to, p.to) != p.to && p.state.until.is_some() {
            self.log.push(format!("{} turns to {}", p.id, p.to));
        }
        let status = self.work(p.id, p.state, |_, until| p.wake.at(until));
        if !status.is_running() {
            p.done.set(p.id as i32 % 3);
        }
        status
    }

    fn halt_job(&mut self, work: &mut Work) {
        self.halted(work.until);
    }

    fn call(&mut self, p: CallPorts) -> Status {
        let is_new = p.state.until.is_none();
        self.work(p.id, p.state, |world, until| {
            world.replies.extend(is_new.then(|| (until, p.wake.waker().clone())))
        })
    }

    fn slow(&mut self, p: SlowPorts) -> Status {
        self.work(p.id, p.state, |_, until| p.wake.at(until))
    }

    fn halt_slow(&mut self, work: &mut Work) {
        self.halted(work.until);
    }

    fn wind_down_slow(&mut self, work: &mut Work, wake: Wake<'_>) -> Status {
        if !replace(&mut work.is_halted, true) {
            work.until = Some(self.now + Duration::from_millis(self.pick(4, work.until) * 35));
        }
        match work.until.filter(|&until| self.now < until) {
            Some(until) => wake.at(until),
            None => {
                self.log.push(format!("{:?} is quiet", work.until));
                return Status::from(self.pick(5, work.until) > 0);
            }
        }
        Status::Running
    }

    /// Passes every tick on to its last child.
    fn gate(&mut self, p: GatePorts, children: &mut impl Children<Self>) -> Status {
        let child = self.pick(children.len() as u64, (p.id, self.news)) as usize;
        (0..children.len()).filter(|&other| other != child).for_each(|other| children.halt(other, self));
        children.tick(child, self)
    }

    fn look(&mut self, p: LookPorts) -> bool {
        self.count(p.id, &mut 0).is_running()
    }

    fn busy(&mut self, p: BusyPorts) -> Status {
        p.n.set(*p.state as i32);
        self.count(p.id, p.state)
    }

    fn heavy(&mut self, p: HeavyPorts) -> Status {
        self.count(p.id, p.state)
    }

    fn wind_down_heavy(&mut self, calls: &mut u32) -> Status {
        self.count(0, calls)
    }

    fn turns(&mut self, p: TurnsPorts, children: &mut impl Children<Self>) -> Status {
        self.count(p.id, p.state);
        children.tick(*p.state as usize % children.len(), self)
    }
}
