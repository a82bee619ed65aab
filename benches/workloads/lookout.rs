//! The sentry with a guard that could sleep, and asks for every frame. So a poll does all its work, and saves nothing.

use crate::contest::{Contender, poll, solo_in};
use crate::post::Post;
use crate::sentry::{self, Sentry};
use crate::world::Status;
use bracetree::dynamic::Agent;

bracetree::behavior_tree! {
    #[dynamic(clock)]
    pub trait Lookout;
    node Alarmed { sleeps } -> bool
    include "./sentry.btc";
}

pub fn contenders() -> Vec<Contender> {
    let entry = |engine, start| Contender { workload: "lookout", engine, start };
    vec![
        entry("hand", sentry::by_hand),
        entry("macro", |_| solo_in(Post::new(), Main::new(), |tree, post| tree.tick(post.next_frame()))),
        entry("macro, poll", |_| {
            solo_in(Post::new(), Main::new(), |tree, post| poll(tree, post.next_frame()))
        }),
        entry("interpreter", |_| solo_in(Post::new(), agent(), |tree, post| tree.tick(post.next_frame()))),
        entry("interpreter, poll", |_| {
            solo_in(Post::new(), agent(), |tree, post| poll(tree, post.next_frame()))
        }),
    ]
}

fn agent() -> Agent<LookoutProgram> {
    LookoutProgram::parse(include_str!("sentry.btc")).unwrap().instantiate("main").unwrap()
}

macro_rules! as_the_sentry {
    ($($method:ident $(-> $result:ty)?),*) => {$(
        #[inline]
        fn $method(&mut self) $(-> $result)? {
            Sentry::$method(self)
        }
    )*};
}

impl Lookout for Post {
    fn alarmed(&mut self, p: AlarmedPorts) -> bool {
        p.wake.soon();
        Sentry::alarmed(self)
    }

    as_the_sentry!(chase -> Status, halt_chase, aim -> Status, halt_aim, fire, patrol -> Status, halt_patrol);
}
