//! A robot walks to and fro, and changes its ways when `robot.btc` is saved.
//!
//! `cargo run --example hot_reload --features dynamic`, and Enter to stop. With `--release` the same code
//! has the tree compiled in, and reads no file.

use bracetree::{Clock, Status, behavior_tree};
use std::io::{IsTerminal, Write};
use std::time::{Duration, Instant};

const TRACK: i32 = 30;
const FRAME: Duration = Duration::from_millis(80);

behavior_tree! {
    #[dynamic(hot_reload, keep_running)]
    trait Robot;
    include "./robot.btc";
}

struct Yard {
    started: Instant,
    place: i32,
    saying: String,
}

impl Clock for Yard {
    fn now(&self) -> Duration {
        self.started.elapsed()
    }
}

impl Robot for Yard {
    fn walk_to(&mut self, p: WalkToPorts) -> Status {
        let (goal, pace) = (p.place.clamp(0, TRACK), p.pace.max(0));
        self.place += (goal - self.place).clamp(-pace, pace);
        if self.place == goal { Status::Success } else { Status::Running }
    }

    fn say(&mut self, p: SayPorts) {
        p.text.clone_into(&mut self.saying);
    }
}

fn main() -> std::io::Result<()> {
    let mut robot = Main::new();
    let mut yard = Yard { started: Instant::now(), place: 0, saying: String::new() };
    let mut screen = std::io::stdout();
    // A terminal redraws one line, and a pipe gets a line for each frame.
    let (before, after) = if screen.is_terminal() { ("\r\x1b[K", "") } else { ("", "\n") };
    if cfg!(debug_assertions) {
        writeln!(screen, "Edit {} and save it. Enter stops.", robot.description().root().position().file)?;
    }
    bracetree::dynamic::on_hot_reload(move |outcome| match outcome {
        Ok(()) => println!("{before}Reloaded."),
        Err(error) => println!("{before}{error}\n\nThe old tree goes on."),
    });
    let enter = std::thread::spawn(|| std::io::stdin().read_line(&mut String::new()));
    loop {
        robot.tick(&mut yard);
        let track: String = (0..=TRACK).map(|place| if place == yard.place { '@' } else { '.' }).collect();
        write!(screen, "{before}{track}  lap {}  {}{after}", robot.blackboard.laps, yard.saying)?;
        screen.flush()?;
        std::thread::sleep(FRAME);
        if enter.is_finished() {
            return Ok(());
        }
    }
}
