//! The workload with `select`, `Finally` and a wind-down: its leaves, its tree, and a machine written for it.

use crate::contest::{Contender, solo_in};
use crate::post::Post;
use crate::world::{Failure, Running, Status, Success};

bracetree::behavior_tree! {
    #[dynamic]
    pub trait Courier;
    include "./courier.btc";
}

pub fn contenders() -> Vec<Contender> {
    let entry = |engine, start| Contender { workload: "courier", engine, start };
    vec![
        entry("hand", |_| solo_in(Post::new(), Machine::default(), Machine::tick)),
        entry("macro", |_| solo_in(Post::new(), Main::new(), Main::tick)),
        entry("interpreter", |_| {
            let program = CourierProgram::parse(include_str!("courier.btc")).unwrap();
            solo_in(Post::new(), program.instantiate("main").unwrap(), |tree, post| tree.tick(post))
        }),
    ]
}

impl Courier for Post {
    fn endangered(&mut self) -> bool {
        self.act(1, 1, 15).is_success()
    }
    fn battery_low(&mut self) -> bool {
        self.act(2, 1, 15).is_success()
    }
    fn hold(&mut self) -> Status {
        self.act(3, 2, 0)
    }
    fn halt_hold(&mut self) {
        self.world.mix(13);
    }
    fn drive(&mut self, p: DrivePorts) -> Status {
        self.act(p.to, 2, 1)
    }
    fn halt_drive(&mut self) {
        self.world.mix(14);
    }
    fn wind_down_drive(&mut self) -> Status {
        self.act(4, 6, 0)
    }
    fn grip(&mut self) -> bool {
        self.act(5, 15, 1).is_success()
    }
    fn release(&mut self) -> Status {
        self.act(6, 8, 0)
    }
}

#[derive(Clone, Copy, Default, PartialEq)]
enum At {
    #[default]
    Idle,
    Holding,
    Docking,
    Carrying,
    Delivering,
    GivingUp,
    // These have been halted.
    Braking,
    BrakingLoaded,
    Dropping,
}

/// It knows that neither the wind-down nor the cleanup ever fails.
#[derive(Default)]
struct Machine {
    at: At,
    /// Whether it will dock once it is quiet.
    must_dock: bool,
}

fn drive(post: &mut Post, to: u64) -> Status {
    post.drive(DrivePorts { to, __lifetime: std::marker::PhantomData })
}

impl Machine {
    #[inline]
    fn tick(&mut self, post: &mut Post) -> Status {
        if post.endangered() {
            if self.at != At::Holding && !self.stop(post, false) {
                return Running;
            }
            return self.go_on(At::Holding, post.hold());
        }
        if self.at == At::Docking || self.must_dock || post.battery_low() {
            if self.at != At::Docking && !self.stop(post, true) {
                return Running;
            }
            return self.go_on(At::Docking, drive(post, 20));
        }
        if !matches!(self.at, At::Delivering | At::GivingUp) {
            if self.at != At::Carrying {
                if !self.stop(post, false) {
                    return Running;
                }
                if !post.grip() {
                    return self.go_on(At::Idle, Failure);
                }
            }
            self.at = match drive(post, 21) {
                Success => At::Delivering,
                Failure => At::GivingUp,
                Running => return self.go_on(At::Carrying, Running),
            };
        }
        match post.release() {
            Running => Running,
            _ => self.go_on(At::Idle, Status::from(self.at == At::Delivering)),
        }
    }

    #[inline(always)]
    fn go_on(&mut self, at: At, status: Status) -> Status {
        self.at = if status == Running { at } else { At::Idle };
        status
    }

    /// Gives whether all is quiet.
    #[inline(always)]
    fn stop(&mut self, post: &mut Post, then_dock: bool) -> bool {
        match self.at {
            At::Holding => post.halt_hold(),
            At::Docking | At::Carrying => post.halt_drive(),
            _ => {}
        }
        let waits = match self.at {
            At::Idle | At::Holding => None,
            At::Docking | At::Braking => (post.wind_down_drive() == Running).then_some(At::Braking),
            At::Carrying | At::BrakingLoaded if post.wind_down_drive() == Running => Some(At::BrakingLoaded),
            _ => (post.release() == Running).then_some(At::Dropping),
        };
        (self.at, self.must_dock) = (waits.unwrap_or(At::Idle), then_dock && waits.is_some());
        waits.is_none()
    }
}
