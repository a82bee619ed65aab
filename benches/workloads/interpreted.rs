//! The workloads on the interpreter, against the same Rust code as the compiled trees.

use crate::contest::{Contender, crowd, poll, solo, solo_in};
use crate::post::Post;
use bracetree::dynamic::Agent;
use std::hint::black_box;

pub fn contenders() -> Vec<Contender> {
    let entry = |workload, start| Contender { workload, engine: "interpreter", start };
    let polled = |workload, start| Contender { workload, engine: "interpreter, poll", start };
    vec![
        entry("agent", |_| solo(agent().instantiate("main").unwrap(), Agent::tick)),
        polled("agent", |_| solo(agent().instantiate("main").unwrap(), poll)),
        entry("deep", |_| solo(deep(16), Agent::tick)),
        entry("depth4", |_| solo(deep(4), Agent::tick)),
        entry("depth64", |_| solo(deep(64), Agent::tick)),
        entry("wide", |_| {
            let mut tree =
                wide::WideProgram::parse(include_str!("wide.btc")).unwrap().instantiate("main").unwrap();
            tree.set::<u32>("key", black_box(63)).unwrap();
            solo(tree, Agent::tick)
        }),
        entry("crowd", |agents| {
            let program = agent();
            crowd(agents, || program.instantiate("main").unwrap(), Agent::tick)
        }),
        entry("sentry", |_| solo_in(Post::new(), sentry(), |tree, post| tree.tick(post.next_frame()))),
        polled("sentry", |_| solo_in(Post::new(), sentry(), |tree, post| poll(tree, post.next_frame()))),
    ]
}

fn sentry() -> Agent<sentry::SentryProgram> {
    sentry::SentryProgram::parse(include_str!("sentry.btc")).unwrap().instantiate("main").unwrap()
}

fn agent() -> agent::AgentProgram {
    agent::AgentProgram::parse(include_str!("agent.btc")).unwrap()
}

fn deep(depth: usize) -> Agent<deep::DeepProgram> {
    deep::DeepProgram::parse(crate::deep_tree(depth)).unwrap().instantiate("main").unwrap()
}

mod agent {
    bracetree::behavior_tree! {
        #[dynamic]
        use trait crate::compiled::agent::Agent;
        include "./agent_nodes.btc";
    }
}

mod deep {
    bracetree::behavior_tree! {
        #[dynamic]
        use trait crate::compiled::deep::Deep;
        node Step -> bool
        node Work { state: u32 }
    }
}

mod wide {
    bracetree::behavior_tree! {
        #[dynamic]
        use trait crate::compiled::wide::Wide;
        include "./wide.btc";
    }
}

mod sentry {
    bracetree::behavior_tree! {
        #[dynamic(clock)]
        use trait crate::sentry::Sentry;
        node Alarmed -> bool
        include "./sentry.btc";
    }
}
