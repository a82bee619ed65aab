//! Each engine opens the other's snapshots.

use super::{FIXTURE_TICKS, JSON, Main, POSTCARD, World, after, agent, run};
use bracetree::snapshot::{Restoring, restore};
use serde::de::DeserializeSeed;

#[test]
fn both_engines_write_the_same_bytes_and_go_on_alike_from_them() {
    let (mut tree, mut world) = (Main::new(), World::default());
    let (mut twin, mut twins_world) = (agent(), World::default());
    for tick in 0..45 {
        let bytes = postcard::to_allocvec(&tree).unwrap();
        assert_eq!(serde_json::to_string(&twin).unwrap(), serde_json::to_string(&tree).unwrap());
        assert_eq!(postcard::to_allocvec(&twin).unwrap(), bytes, "at tick {tick}");
        let mut restored = restore(agent(), &mut postcard::Deserializer::from_bytes(&bytes)).unwrap();
        let expected = run(&mut tree.clone(), &mut world.clone(), 20);
        assert_eq!(run(&mut restored, &mut world.clone(), 20), expected, "from tick {tick}");
        run(&mut tree, &mut world, 1);
        run(&mut twin, &mut twins_world, 1);
    }
}

#[test]
fn a_used_agent_opens_the_fixtures() {
    let mut used = agent();
    run(&mut used, &mut after(FIXTURE_TICKS).1, 9);
    let restored = Restoring::new(used).deserialize(&mut serde_json::Deserializer::from_str(JSON)).unwrap();
    assert_eq!(postcard::to_allocvec(&restored).unwrap(), POSTCARD);
}
