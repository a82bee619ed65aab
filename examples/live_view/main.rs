//! A game of 2,000 monsters that a browser can watch, and whose tree can be edited while it runs.
//!
//! ```text
//! cargo run --example live_view --features live,dynamic
//! bt edit examples/live_view/monster.btc
//! ```
//!
//! After `--` it takes `--tree FILE`, `--port N`, `--monsters FIRST..END`, and `--record FILE` to record the
//! first ten monsters.

mod world;

use bracetree::live::{Live, Recorder};
use std::error::Error;
use std::time::Duration;
use world::{Body, Deeds, Turn};

const FRAME: Duration = Duration::from_millis(50);

bracetree::behavior_tree! {
    #[dynamic(clock)]
    pub trait Monster;
    include "./nodes.btc";
}

fn flag(name: &str) -> Option<String> {
    std::env::args().skip_while(|argument| argument != name).nth(1)
}

fn main() -> Result<(), Box<dyn Error>> {
    let path = flag("--tree").unwrap_or("examples/live_view/monster.btc".to_owned());
    let mut file = MonsterProgram::watch(path)?;
    let live = Live::serve(flag("--port").map_or(Ok(7878), |port| port.parse())?)?.allow_control()?;
    let recorder = flag("--record").map(Recorder::create).transpose()?;
    println!("Watch the monsters at {}", live.url());

    let numbers = flag("--monsters").unwrap_or("0..2000".to_owned());
    let (first, end) = numbers.split_once("..").ok_or("`--monsters` takes a range, such as 0..20")?;
    let mut monsters = Vec::new();
    for number in first.parse()?..end.parse()? {
        let name = format!("monster {number}");
        let track = recorder.as_ref().filter(|_| monsters.len() < 10).map(|recorder| recorder.agent(&name));
        monsters.push((Body::new(number), file.program().instantiate("main")?, live.agent(name), track));
    }

    let mut deeds = Deeds::default();
    for frame in 1.. {
        // The whole world stands still while the page has paused a monster.
        while live.is_paused() {
            std::thread::sleep(FRAME);
        }
        match file.poll() {
            Ok(true) => println!("The tree has been reloaded"),
            Ok(false) => {}
            Err(mistakes) => eprintln!("{mistakes}"),
        }
        for (body, tree, watch, track) in &mut monsters {
            let turn = &mut Turn { time: FRAME * frame, body, deeds: &mut deeds };
            // What an edit leaves alone runs on, and the view is shown what it halts.
            watch.change(tree, |tree, observer| tree.update_with(file.program(), turn, observer))?;
            match track {
                Some(track) => watch.tick(&mut track.on(tree), turn),
                None => watch.tick(tree, turn),
            };
        }
        if frame % 20 == 0 {
            println!("{:?}", std::mem::take(&mut deeds));
        }
        std::thread::sleep(FRAME);
    }
    Ok(())
}
