use super::ms;
use bracetree::Due;
use bracetree::schedule::Schedule;
use std::collections::BTreeMap;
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
