//! A member that Rust lacks, or types differently, is one error on its declaration, however often trees use it.

use bracetree::behavior_tree;

#[derive(Clone, Copy)]
pub struct Spot {
    x: f32,
}

impl Spot {
    const HOME: u8 = 0;

    fn length(self) -> f32 {
        self.x
    }

    fn scaled(&self, factor: f32) -> Spot {
        Spot { x: self.x * factor }
    }
}

#[derive(Clone, Copy)]
pub enum Job {
    Idle,
    Haul(u8),
    Build { at: Spot },
}

pub enum Mood {
    Calm,
    Angry,
}

behavior_tree! {
    #[dynamic]
    pub trait Colonist;
    use struct Spot: Add + PartialEq {
        x: f64,
        y: f32,
        const HOME: Spot;
        const AWAY: Spot;
        fn length(self) -> i32;
        fn scaled(self, factor: f32) -> Spot;
        fn width(self) -> f32;
    }
    use enum Job {
        Idle,
        Haul(u32),
        Build { at: u8 },
        Dance,
    }
    use enum Mood { Calm }

    tree main(inout at: Spot = Spot::HOME, in job: Job) = Sequence {
        at.x = at.x + 1.0
        at.y = at.y + at.width() + at.width()
        at = at.scaled(2.0) + Spot::AWAY
        at != Spot::HOME && at.length() > 0
        match job { Job::Haul(n) => n > 0, Job::Build { at: site } => site > 0, Job::Idle | Job::Dance => at.x > 0.0 }
    }
}

impl Colonist for () {}

fn main() {
    Main::new().tick(&mut ());
}
