use super::*;
use bevy_ecs::entity_disabling::Disabled;
use bevy_tasks::TaskPoolBuilder;

/// Drones that are two cells from a rock each, and far from each other.
fn mine(drones: i32, ore: u32) -> (World, Schedule, Vec<Entity>) {
    // With one thread Bevy would not divide the query.
    ComputeTaskPool::get_or_init(|| TaskPoolBuilder::new().num_threads(4).build());
    let (mut world, schedule) = app();
    world.spawn_batch((0..drones).map(|i| (Rock { ore }, Position(100 * i + 2))));
    let drones = (0..drones).map(|i| (Drone::new(), Position(100 * i), Charge(FULL_CHARGE)));
    let drones = world.spawn_batch(drones).collect();
    (world, schedule, drones)
}

#[test]
fn a_crowd_flies_drills_and_recharges_in_step() {
    let (mut world, mut schedule, _) = mine(500, 7);
    let mut frame = |_| {
        schedule.run(&mut world);
        (count::<Beam>(&mut world), count::<Rock>(&mut world))
    };
    // A flat battery pre-empts the drill, and its halt takes the beam away.
    let expected =
        [&[(0, 500)][..], &[(500, 500); 5], &[(0, 500); 4], &[(500, 500), (500, 0), (0, 0)]].concat();
    assert_eq!((0..13).map(&mut frame).collect::<Vec<_>>(), expected);
}

#[test]
fn a_running_leaf_is_halted_however_its_tree_goes() {
    type Way = fn(EntityWorldMut);
    let ways: [(&str, Way); 7] = [
        ("removed", |mut drone| _ = drone.remove::<Drone>()),
        ("removed with its body", |mut drone| _ = drone.remove::<(Position, Charge, Drone)>()),
        ("replaced", |mut drone| _ = drone.insert(Drone::new())),
        ("despawned", |drone| drone.despawn()),
        ("despawned by a command", |drone| {
            let (id, world) = (drone.id(), drone.into_world_mut());
            world.commands().entity(id).despawn();
            world.flush();
        }),
        ("despawned with its parent", |drone| {
            let (id, world) = (drone.id(), drone.into_world_mut());
            let parent = world.spawn_empty().add_child(id).id();
            world.despawn(parent);
        }),
        ("despawned while disabled", |mut drone| {
            drone.insert(Disabled);
            drone.despawn();
        }),
    ];
    for (way, end) in ways {
        let (mut world, mut schedule, drones) = mine(2, 100);
        (0..3).for_each(|_| schedule.run(&mut world));
        assert_eq!(count::<Beam>(&mut world), 2);
        end(world.entity_mut(drones[0]));
        assert_eq!(count::<Beam>(&mut world), 1, "{way}");
    }
}

#[test]
fn drones_may_use_up_one_rock_in_the_same_frame() {
    let (mut world, mut schedule, _) = mine(1, 3);
    world.spawn_batch((0..100).map(|_| (Drone::new(), Position(0), Charge(FULL_CHARGE))));
    (0..3).for_each(|_| schedule.run(&mut world));
    assert_eq!((count::<Rock>(&mut world), count::<Beam>(&mut world)), (0, 0));
}

#[test]
fn the_manuals_code_is_this_examples() {
    let manual = include_str!("../../../docs/bevy.md");
    let blocks: Vec<_> = manual.split("```").filter_map(|block| block.strip_prefix("rust,ignore")).collect();
    assert!(!blocks.is_empty());
    for block in blocks {
        assert!(include_str!("drone.rs").contains(block), "{block}");
    }
}
