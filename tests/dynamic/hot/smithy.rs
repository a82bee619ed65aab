//! The part of the game that tunes one file under two agents: one that keeps running, and one that is reloaded.

use bracetree::{Description, Event, Inspect, Observer, Status, Tree};
use std::sync::mpsc::Receiver;
use std::time::{Duration, Instant};

#[derive(Default)]
pub struct Forge(Vec<String>);

macro_rules! smith {
    ($module:ident, $($option:ident),*) => {
        mod $module {
            bracetree::behavior_tree! {
                #[dynamic($($option),*)]
                pub trait Smith;
                #[derive(Serialize, Deserialize)]
                include "./smith.btc";
            }

            impl Smith for super::Forge {
                fn light(&mut self) {
                    self.0.push("light".into());
                }

                fn hammer(&mut self, p: HammerPorts) -> bracetree::Status {
                    *p.state += 1;
                    self.0.push(format!("hammer {} at {}", p.state, p.heat));
                    bracetree::Status::Running
                }
            }
        }
    };
}

smith!(keeps, hot_reload, keep_running);
smith!(reloads, hot_reload);

struct Halts(Vec<String>);

impl Observer for Halts {
    fn event(&mut self, tree: &Description<'_>, event: Event<'_>) {
        if let Event::Halt(node) = event {
            self.0.push(format!("halt {}", tree.node(node).unwrap()));
        }
    }
}

/// The halts and the calls of one tick.
fn tick(tree: &mut dyn Tree<Forge>) -> String {
    let (mut forge, mut halts) = (Forge::default(), Halts(Vec::new()));
    assert_eq!(tree.tick_with(&mut forge, &mut halts), Status::Running);
    [halts.0, forge.0].concat().join(", ")
}

pub fn play(reports: &Receiver<Result<(), String>>) {
    let (mut keeper, mut other) = (keeps::Main::new(), reloads::Main::new());
    let path = keeper.description().root().position().file.to_owned();
    let text = std::fs::read_to_string(&path).unwrap();
    // New agents make both calls look at the file, so that the two above have not ticked since the edit.
    let edit = |text: &str| {
        std::fs::write(&path, text).unwrap();
        let (start, mut outcomes) = (Instant::now(), Vec::new());
        while outcomes.len() < 2 {
            drop((keeps::Main::new(), reloads::Main::new()));
            outcomes.extend(reports.recv_timeout(Duration::from_millis(10)));
            assert!(start.elapsed().as_secs() < 60, "the edit was not noticed");
        }
        outcomes.remove(0)
    };
    assert_eq!([tick(&mut keeper), tick(&mut other)], ["light, hammer 1 at 1"; 2]);

    // A comment, a constant and another tree disturb nobody.
    let text = format!("// Hotter.\n{}\npub tree apprentice = Light\n", text.replace("= 1;", "= 5;"));
    edit(&text).unwrap();
    assert_eq!([tick(&mut keeper), tick(&mut other)], ["hammer 2 at 5"; 2]);

    // Nor does a file that is cut off or empty, and the undo is reported.
    let name = "smith.btc` ";
    let cut = |after: &str| &text[..text.find(after).unwrap() + after.len()];
    for (bad, cause) in [(cut("= Sequence"), "looks cut off"), (cut("tree shift = Sequence"), "looks cut off"), ("", "is empty")] {
        let error = edit(bad).unwrap_err();
        assert!(error.contains(&format!("{name}{cause}")) && !error.contains(".rs"), "{error}");
    }
    edit(&text).unwrap();
    assert_eq!([tick(&mut keeper), tick(&mut other)], ["hammer 3 at 5"; 2]);

    // A save of an agent that has not gone over opens, and goes over as that agent does.
    edit(&text.replace("HEAT)", "HEAT)\n    Light")).unwrap();
    let mut loaded: keeps::Main = serde_json::from_str(&serde_json::to_string(&keeper).unwrap()).unwrap();
    assert_eq!([tick(&mut keeper), tick(&mut loaded)], ["hammer 4 at 5"; 2]);
    assert_eq!(tick(&mut other), "halt Hammer, halt Sequence, halt shift, halt Sequence, light, hammer 1 at 5");

    edit(&text.replace("blades += 1", "Light  blades += 1")).unwrap();
    assert_eq!(tick(&mut keeper), "halt Hammer, light, hammer 1 at 5");

    // A field outlasts its variable, through a save too.
    keeper.blackboard.gold = 25;
    edit(&text.replace("(in gold: u32 = 0)", "")).unwrap();
    tick(&mut keeper);
    let mut loaded: keeps::Main = postcard::from_bytes(&postcard::to_allocvec(&keeper).unwrap()).unwrap();
    edit(&text).unwrap();
    tick(&mut loaded);
    let mut gold = String::new();
    loaded.variables(&mut |variable| gold.extend((variable.name() == "gold").then(|| variable.value().to_string())));
    assert_eq!((loaded.blackboard.gold, gold.as_str()), (25, "25"));

    // Each of these versions holds 100 kB of text, and is freed once its agents have left it.
    let mut grow = |version: usize| {
        edit(&format!("// {}\n{text}", version.to_string().repeat(100_000))).unwrap();
        drop((tick(&mut keeper), tick(&mut other), tick(&mut loaded)));
    };
    let grown = allocation_counter::measure(|| (1..5).for_each(&mut grow)).bytes_current;
    let again = allocation_counter::measure(|| (5..9).for_each(&mut grow)).bytes_current;
    assert!(grown > 100_000 && again < 100_000, "{grown} bytes, and then {again} more");
}
