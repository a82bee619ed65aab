//! The workload with Parallel, timers and pre-emption: its leaves, its tree, and a machine written for it.

use crate::contest::{Contender, Run, poll, solo_in};
use crate::post::Post;
use crate::world::{Failure, Running, Status, Success};
use std::time::Duration;

bracetree::behavior_tree! {
    pub trait Sentry;
    node Alarmed -> bool
    include "./sentry.btc";
}

pub fn contenders() -> Vec<Contender> {
    let entry = |engine, start| Contender { workload: "sentry", engine, start };
    vec![
        entry("hand", by_hand),
        entry("macro", |_| solo_in(Post::new(), Main::new(), |tree, post| tree.tick(post.next_frame()))),
        entry("macro, poll", |_| {
            solo_in(Post::new(), Main::new(), |tree, post| poll(tree, post.next_frame()))
        }),
    ]
}

pub fn by_hand(_: u64) -> Box<dyn Run> {
    solo_in(Post::new(), Machine::Idle, |machine, post| machine.tick(post.next_frame()))
}

impl Sentry for Post {
    fn alarmed(&mut self) -> bool {
        self.act(1, 3, 13).is_success()
    }
    fn chase(&mut self) -> Status {
        self.act(2, 3, 1)
    }
    fn halt_chase(&mut self) {
        self.world.mix(12);
    }
    fn aim(&mut self) -> Status {
        self.act(3, 5, 1)
    }
    fn halt_aim(&mut self) {
        self.world.mix(13);
    }
    fn fire(&mut self) {
        self.world.mix(4);
    }
    fn patrol(&mut self) -> Status {
        self.act(5, 4, 0)
    }
    fn halt_patrol(&mut self) {
        self.world.mix(15);
    }
}

#[derive(Clone, Copy)]
enum Machine {
    Idle,
    Hunting { deadline: Duration, chasing: bool, aiming: bool },
    Patrolling,
    Resting { until: Duration },
}

impl Machine {
    #[inline]
    fn tick(&mut self, post: &mut Post) -> Status {
        let hunt = match *self {
            Machine::Hunting { deadline, chasing, aiming } => {
                *self = Machine::Idle;
                if post.now < deadline {
                    self.hunt(post, deadline, chasing, aiming, true)
                } else {
                    stop(post, chasing, aiming)
                }
            }
            _ if post.alarmed() => {
                let was_patrolling = matches!(self, Machine::Patrolling);
                let hunt = self.hunt(post, post.now + Duration::from_millis(80), true, true, false);
                if was_patrolling && hunt != Failure {
                    post.halt_patrol();
                }
                hunt
            }
            _ => Failure,
        };
        if hunt != Failure {
            return hunt;
        }
        match *self {
            Machine::Resting { until } if post.now >= until => {
                *self = Machine::Idle;
                return Success;
            }
            Machine::Resting { .. } => {}
            _ if post.patrol() == Running => *self = Machine::Patrolling,
            _ => *self = Machine::Resting { until: post.now + Duration::from_millis(50) },
        }
        Running
    }

    /// Leaves the machine as it is if the hunt fails.
    #[inline(always)]
    fn hunt(
        &mut self,
        post: &mut Post,
        deadline: Duration,
        mut chasing: bool,
        mut aiming: bool,
        resumed: bool,
    ) -> Status {
        if chasing {
            match post.chase() {
                Failure => return stop(post, false, aiming && resumed),
                status => chasing = status == Running,
            }
        }
        if aiming {
            match post.aim() {
                Failure => return stop(post, chasing, false),
                status => aiming = status == Running,
            }
        }
        if chasing || aiming {
            *self = Machine::Hunting { deadline, chasing, aiming };
            return Running;
        }
        *self = Machine::Idle;
        post.fire();
        Success
    }
}

#[inline(always)]
fn stop(post: &mut Post, chasing: bool, aiming: bool) -> Status {
    if chasing {
        post.halt_chase();
    }
    if aiming {
        post.halt_aim();
    }
    Failure
}
