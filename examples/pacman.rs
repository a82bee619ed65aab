//! Pac-Man in a ring-shaped corridor. He eats pills, flees from the ghost, and hunts it while a power pill lasts.
//! The hunt is a `Parallel`: he moves and flashes at once, and both stop when the power runs out.
//!
//! `cargo run --example pacman`

use bracetree::{Status, behavior_tree};

behavior_tree! {
    trait PacMan;

    node GhostWithin { in cells: i32 } -> bool
    node GhostIsScared -> bool
    node Hunt
    node Flash
    node Flee
    node EatPills

    tree main = select {
        while GhostIsScared => Parallel (success_count <- 1) { Flash  Hunt },
        while GhostWithin (cells <- 2) => Flee,
        _ => EatPills,
    }
}

const LEVEL: &str = "  ...... .o.... ";
const RING: i32 = LEVEL.len() as i32;

struct Game {
    cells: Vec<char>,
    pac_man: i32,
    ghost: Option<i32>,
    /// The frames for which the ghost is still scared.
    fright: u32,
    power: u32,
    is_flashing: bool,
    doing: &'static str,
}

/// The shorter way round the ring, negative if that is to the left.
fn way(from: i32, to: i32) -> i32 {
    (to - from + RING / 2).rem_euclid(RING) - RING / 2
}

impl Game {
    fn new(power: u32) -> Game {
        let cells = LEVEL.chars().collect();
        Game { cells, pac_man: 1, ghost: Some(8), fright: 0, power, is_flashing: false, doing: "" }
    }

    fn step(&mut self, direction: i32, doing: &'static str) {
        (self.pac_man, self.doing) = ((self.pac_man + direction.signum()).rem_euclid(RING), doing);
        if std::mem::replace(&mut self.cells[self.pac_man as usize], ' ') == 'o' {
            self.fright = self.power;
        }
    }

    /// The ghost has half of Pac-Man's speed, and stands still while it is scared.
    fn move_ghost(&mut self, frame: usize) {
        self.fright = self.fright.saturating_sub(1);
        if let Some(ghost) = self.ghost.as_mut().filter(|_| self.fright == 0 && frame % 2 == 1) {
            *ghost = (*ghost + way(*ghost, self.pac_man).signum()).rem_euclid(RING);
        }
    }

    fn picture(&self) -> String {
        let mut cells = self.cells.clone();
        if let Some(ghost) = self.ghost {
            cells[ghost as usize] = if self.fright > 0 { 'm' } else { 'M' };
        }
        cells[self.pac_man as usize] = if self.is_flashing { '@' } else { 'C' };
        cells.into_iter().collect()
    }
}

impl PacMan for Game {
    fn ghost_within(&mut self, p: GhostWithinPorts) -> bool {
        self.ghost.is_some_and(|ghost| way(self.pac_man, ghost).abs() <= p.cells)
    }

    fn ghost_is_scared(&mut self) -> bool {
        self.ghost.is_some() && self.fright > 0
    }

    fn hunt(&mut self) -> Status {
        let Some(ghost) = self.ghost else { return Status::Failure };
        self.step(way(self.pac_man, ghost), "hunts");
        if self.pac_man != ghost {
            return Status::Running;
        }
        (self.ghost, self.doing) = (None, "eats the ghost");
        Status::Success
    }

    fn flash(&mut self) -> Status {
        self.is_flashing = true;
        Status::Running
    }

    fn halt_flash(&mut self) {
        self.is_flashing = false;
    }

    fn flee(&mut self) -> Status {
        let Some(ghost) = self.ghost else { return Status::Success };
        self.step(-way(self.pac_man, ghost), "flees");
        Status::Running
    }

    fn eat_pills(&mut self) -> Status {
        let pills = (0..RING).filter(|&cell| self.cells[cell as usize] != ' ');
        let Some(nearest) = pills.map(|cell| way(self.pac_man, cell)).min_by_key(|way| way.abs()) else {
            self.doing = "has won";
            return Status::Success;
        };
        self.step(nearest, "eats pills");
        Status::Running
    }
}

/// The picture and the deed of each frame, in a game whose power pill lasts `power` frames.
fn play(power: u32) -> Vec<(String, &'static str)> {
    let (mut tree, mut game, mut frames) = (Main::new(), Game::new(power), Vec::new());
    while game.doing != "has won" && frames.len() < 100 {
        tree.tick(&mut game);
        game.move_ghost(frames.len());
        frames.push((game.picture(), game.doing));
    }
    frames
}

fn main() {
    for (picture, doing) in play(10) {
        println!("|{picture}|  {doing}");
    }
}

#[test]
fn flees_then_hunts_and_wins() {
    let mut deeds: Vec<_> = play(10).into_iter().map(|(_, doing)| doing).collect();
    deeds.dedup();
    assert_eq!(deeds[..2], ["eats pills", "flees"]);
    assert!(deeds.ends_with(&["hunts", "eats the ghost", "eats pills", "has won"]), "{deeds:?}");
}

#[test]
fn flashes_just_while_he_hunts_however_the_hunt_ends() {
    for (power, catches) in [(10, true), (3, false)] {
        let frames = play(power);
        assert!(frames.iter().any(|(_, doing)| *doing == "hunts"));
        assert_eq!(frames.iter().any(|(_, doing)| *doing == "eats the ghost"), catches);
        assert!(frames.iter().all(|(picture, doing)| picture.contains('@') == (*doing == "hunts")));
    }
}
