use super::ms;
use bracetree::Due;
use bracetree::schedule::Schedule;
use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc;
use std::task::Waker;
use std::time::Duration;

#[test]
fn it_yields_what_a_look_at_every_agent_would() {
    for seed in 0..20 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let (mut schedule, mut dues, mut now) = (Schedule::new(), BTreeMap::new(), Duration::ZERO);
        let mut kept: Vec<(usize, Waker)> = Vec::new();
        for _ in 0..300 {
            // They span several pages of wakers.
            let agent = rng.usize(..24) * 4001;
            match rng.u32(..8) {
                0..3 => {
                    schedule.insert(agent);
                    dues.insert(agent, Due::Now);
                }
                3 => {
                    schedule.remove(agent);
                    dues.remove(&agent);
                }
                4 => {
                    schedule.wake(agent);
                    dues.entry(agent).and_modify(|due| *due = Due::Now);
                }
                _ if kept.is_empty() => {}
                _ => {
                    let (agent, waker) = kept.swap_remove(rng.usize(..kept.len()));
                    waker.wake();
                    dues.entry(agent).and_modify(|due| *due = Due::Now);
                }
            }
            now = match rng.u32(..100) {
                0 => now + ms(20_000),
                1 => now.saturating_sub(ms(30)),
                _ => now + Duration::from_micros(rng.u64(..9000)),
            };
            let expected: Vec<_> =
                dues.iter().filter(|(_, due)| **due <= Due::At(now)).map(|(agent, _)| *agent).collect();
            let mut polled = Vec::new();
            schedule.poll_due(now, |agent, waker| {
                polled.push(agent);
                kept.extend((rng.u32(..4) == 0).then(|| (agent, waker.clone())));
                let soon = now.saturating_sub(ms(2)) + Duration::from_micros(rng.u64(..60_000));
                let due =
                    [Due::Now, Due::Woken, Due::At(soon), Due::At(soon + ms(18_000)), Due::At(Duration::MAX)]
                        [rng.usize(..5)];
                dues.insert(agent, due);
                due
            });
            assert_eq!(polled, expected, "seed {seed}");
        }
    }
}

#[test]
fn a_wake_from_another_thread_during_a_poll_is_not_lost() {
    let mut schedule: Schedule = (0..3).collect();
    schedule.poll_due(ms(0), |agent, waker| {
        if agent == 1 {
            std::thread::scope(|threads| drop(threads.spawn(|| waker.wake_by_ref())));
        }
        Due::Woken
    });
    assert_eq!(schedule.take_due(ms(1)), [1]);
}

#[test]
fn wakes_that_race_with_frames_all_arrive() {
    const AGENTS: usize = 200;
    const ROUNDS: usize = 50;
    let (mut schedule, (sender, requests)) = ((0..AGENTS).collect::<Schedule>(), mpsc::channel::<Waker>());
    let (mut polls, answered) = ([0; AGENTS], AtomicUsize::new(0));
    std::thread::scope(|threads| {
        threads.spawn(|| {
            for waker in requests {
                waker.wake();
                answered.fetch_add(1, Ordering::Release);
            }
        });
        let (sender, mut asked) = (sender, 0);
        loop {
            let (was_settled, before) = (answered.load(Ordering::Acquire) == asked, asked);
            schedule.poll_due(ms(0), |agent, waker| {
                polls[agent] += 1;
                if polls[agent] < ROUNDS {
                    sender.send(waker.clone()).unwrap();
                    asked += 1;
                }
                Due::Woken
            });
            if was_settled && asked == before {
                break;
            }
            std::thread::yield_now();
        }
    });
    assert_eq!(polls, [ROUNDS; AGENTS]);
}

#[test]
fn a_waker_that_outlives_its_agent_or_its_schedule_is_harmless() {
    let (mut schedule, mut kept) = ((0..2).collect::<Schedule>(), Vec::new());
    schedule.poll_due(ms(0), |_, waker| {
        kept.push(waker.clone());
        Due::Woken
    });
    schedule.remove(0);
    kept.iter().for_each(Waker::wake_by_ref);
    assert_eq!(schedule.take_due(ms(1)), [1]);
    drop(schedule);
    kept.into_iter().for_each(Waker::wake);
}

#[test]
fn only_the_last_of_many_deadlines_counts() {
    let mut schedule: Schedule = (0..2).collect();
    schedule.poll_due(ms(0), |_, _| Due::At(ms(50)));
    (0..5000).for_each(|step| schedule.set(0, Due::At(ms(10 * step))));
    let due = [49, 50, 49_989, 49_990, 60_000].map(|now| schedule.take_due(ms(now)));
    assert_eq!(due, [vec![], vec![1], vec![], vec![0], vec![]]);
}

#[test]
fn a_slice_has_its_due_agents_polled() {
    let mut agents: Vec<_> = (0..100).map(|agent| (ms(1 + agent % 7), Vec::new())).collect();
    let mut schedule: Schedule = (0..agents.len()).collect();
    for frame in 0..30 {
        schedule.poll_slice(ms(frame), &mut agents, |(rest, polls), _| {
            polls.push(frame);
            Due::At(ms(frame) + *rest)
        });
    }
    for (rest, polls) in agents {
        assert_eq!(polls, (0..30).step_by(rest.as_millis() as usize).collect::<Vec<_>>());
    }
}

#[test]
fn a_panic_in_a_poll_loses_no_agent() {
    let mut schedule: Schedule = (0..5).collect();
    schedule.poll_due(ms(0), |agent, _| Due::At(if agent == 4 { ms(11) } else { ms(10) }));
    let poll = |agent, _: &Waker| if agent == 2 { panic!("in a poll") } else { Due::At(ms(20)) };
    assert!(catch_unwind(AssertUnwindSafe(|| schedule.poll_due(ms(10), poll))).is_err());
    assert_eq!([10, 11, 20].map(|now| schedule.take_due(ms(now))), [vec![2, 3], vec![4], vec![0, 1]]);
}

#[test]
fn a_woken_agent_keeps_a_deadline_that_it_asks_for_again() {
    let mut schedule: Schedule = (0..1).collect();
    let mut polls = Vec::new();
    for now in 0..60 {
        if now % 20 == 9 {
            schedule.wake(0);
        }
        schedule.poll_due(ms(now), |_, _| {
            polls.push(now);
            if now < 50 { Due::At(ms(50)) } else { Due::Woken }
        });
    }
    assert_eq!(polls, [0, 9, 29, 49, 50]);
}
