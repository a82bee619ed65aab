//! Both engines against other libraries, on trees whose leaves follow a script.

mod behaviortree_cpp;
mod lite;

use bracetree::{Status, Tree};
use serde_json::Value;

/// A tree of either engine. A `dyn Tree` would compile each tree for observers and polls as well.
trait Subject {
    fn tick(&mut self, script: &mut Script) -> Status;
    fn halt(&mut self, script: &mut Script);
}

impl<T: Tree<Script>> Subject for T {
    fn tick(&mut self, script: &mut Script) -> Status {
        Tree::tick(self, script)
    }
    fn halt(&mut self, script: &mut Script) {
        Tree::halt(self, script)
    }
}

type Case = (fn() -> Box<dyn Subject>, &'static str);

macro_rules! cases {
    ($(($tree:ty, $text:expr),)*) => {
        const CASES: &[crate::Case] = &[$((|| Box::new(<$tree>::new()), $text)),*];
    };
}
use cases;

bracetree::behavior_tree! {
    #[dynamic]
    pub trait Letters;
    include "letters.btc";
}

struct Script {
    leaves: Value,
    tick: usize,
    events: Vec<String>,
}

fn letter(status: Status) -> String {
    status.to_string()[..1].to_owned()
}

impl Script {
    fn answer(&mut self, leaf: &str, has_run: &mut bool) -> Status {
        let script = self.leaves[leaf].as_str().unwrap().as_bytes();
        let status = match script[self.tick % script.len()] {
            b'R' => Status::Running,
            other => Status::from(other == b'S'),
        };
        let how = if std::mem::replace(has_run, true) { "resume" } else { "start" };
        self.events.push(format!("{leaf} {how} {}", letter(status)));
        status
    }
}

macro_rules! letters {
    ($($name:literal $tick:ident $halt:ident $ports:ident,)*) => {
        impl Letters for Script {$(
            fn $tick(&mut self, p: $ports) -> Status {
                self.answer($name, p.state)
            }
            fn $halt(&mut self, _: &mut bool) {
                self.events.push(format!("{} halt", $name));
            }
        )*}
    };
}

letters! {
    "A" a halt_a APorts, "B" b halt_b BPorts, "C" c halt_c CPorts, "D" d halt_d DPorts, "E" e halt_e EPorts,
    "F" f halt_f FPorts, "G" g halt_g GPorts, "H" h halt_h HPorts, "I" i halt_i IPorts, "J" j halt_j JPorts,
    "K" k halt_k KPorts, "L" l halt_l LPorts, "M" m halt_m MPorts, "N" n halt_n NPorts, "O" o halt_o OPorts,
}

/// A tree on each engine.
fn engines((compiled, text): &Case) -> [(&'static str, Box<dyn Subject>); 2] {
    let interpreted = LettersProgram::parse(text).unwrap().instantiate("main").unwrap();
    [("compiled", compiled()), ("interpreted", Box::new(interpreted))]
}
