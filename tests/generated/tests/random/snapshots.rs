//! Saving at a random step and restoring changes nothing that follows.

use crate::play::step;
use crate::{CASES, Subject};
use bracetree::snapshot::restore;
use bracetree_generated_tests::World;

#[test]
fn in_json_and_postcard_on_the_same_engine_and_across_engines() {
    for (seed, case) in (0..).zip(CASES) {
        let new_agent = case.interpreted();
        let (mut compiled, mut interpreted) = ((case.compiled)(), new_agent.clone());
        let mut world = World::new(seed);
        for _ in 0..3 {
            for _ in 0..=world.draw(8) {
                step(&mut interpreted, &mut world.clone(), false);
                step(&mut *compiled, &mut world, false);
            }
            let (json, bytes) = (compiled.json(), compiled.postcard());
            assert_eq!((&json, &bytes), (&interpreted.json(), &interpreted.postcard()), "{}", case.text);
            let mut restored: Vec<Box<dyn Subject>> = vec![
                interpreted.copy(),
                (case.from_postcard)(&bytes),
                Box::new(
                    restore(new_agent.clone(), &mut postcard::Deserializer::from_bytes(&bytes)).unwrap(),
                ),
            ];
            // JSON has no infinity and no NaN.
            if !json.contains("x\":null") {
                restored.push((case.from_json)(&json));
                restored.push(Box::new(
                    restore(new_agent.clone(), &mut serde_json::Deserializer::from_str(&json)).unwrap(),
                ));
            }
            let future = |mut tree: Box<dyn Subject>| {
                let mut world = world.clone();
                (0..12).map(|_| step(&mut *tree, &mut world, true)).collect::<Vec<_>>()
            };
            let expected = future(compiled.copy());
            for (way, tree) in restored.into_iter().enumerate() {
                assert_eq!(future(tree), expected, "way {way} from {json}:\n{}", case.text);
            }
        }
    }
}

#[test]
fn at_every_step_of_a_stop() {
    let mut stops = 0;
    for (seed, case) in
        (0..).zip(CASES.iter().cycle().take(4 * CASES.len())).filter(|(_, case)| case.lingers())
    {
        let new_agent = case.interpreted();
        let (mut compiled, mut interpreted) = ((case.compiled)(), new_agent.clone());
        let mut world = World::new(seed);
        for _ in 0..crate::play::STEPS {
            let bytes = compiled.postcard();
            assert_eq!(bytes, interpreted.postcard(), "{}\n{}", compiled.json(), case.text);
            stops += usize::from(compiled.json().contains(".stopping"));
            let mut restored = (case.from_postcard)(&bytes);
            interpreted =
                restore(new_agent.clone(), &mut postcard::Deserializer::from_bytes(&bytes)).unwrap();
            let seen = [
                step(&mut *restored, &mut world.clone(), true),
                step(&mut interpreted, &mut world.clone(), true),
            ];
            let expected = step(&mut *compiled, &mut world, true);
            assert_eq!(seen.each_ref(), [&expected; 2], "{}", case.text);
            assert_eq!(restored.postcard(), compiled.postcard());
        }
    }
    assert!(stops > 200, "only {stops} snapshots have a stop");
}
