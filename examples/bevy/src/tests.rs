use super::*;
use bevy_ecs::entity_disabling::Disabled;
use bevy_tasks::TaskPoolBuilder;
use drone::Charge;

/// Drones that are two cells from a rock each, and far from each other.
fn mine(drones: i32, ore: u32) -> (World, Schedule, Vec<Entity>) {
    // With one thread Bevy would not divide the query.
    ComputeTaskPool::get_or_init(|| TaskPoolBuilder::new().num_threads(4).build());
    let (mut world, schedule) = app();
    world.spawn_batch((0..drones).map(|i| (Rock { ore }, Position(100 * i + 2))));
    let drones = (0..drones).map(|i| (Drone::new(), Position(100 * i)));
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

/// How many drones are polled in each of some frames.
fn polls<const FRAMES: usize>(world: &mut World, schedule: &mut Schedule) -> [usize; FRAMES] {
    std::array::from_fn(|_| {
        schedule.run(world);
        world.resource::<Agenda>().due
    })
}

#[test]
fn a_drone_sleeps_until_its_timer_runs_out_or_a_rock_appears() {
    let (mut world, mut schedule, _) = mine(0, 0);
    world.spawn_batch([Drone::new(), Drone::new()]);
    world.spawn((Drone::new(), Charge(0)));
    assert_eq!(polls(&mut world, &mut schedule), [3, 0, 0, 1, 1, 0, 0]);

    world.spawn((Rock { ore: 100 }, Position(1)));
    assert_eq!(polls(&mut world, &mut schedule), [3, 3]);
    assert_eq!(count::<Beam>(&mut world), 3);
}

#[test]
fn a_drone_goes_on_when_it_is_enabled_or_gets_a_new_tree() {
    let (mut world, mut schedule, drones) = mine(1, 100);
    world.entity_mut(drones[0]).insert(Disabled);
    assert_eq!(polls(&mut world, &mut schedule), [1, 0]);
    world.entity_mut(drones[0]).remove::<Disabled>();
    assert_eq!(polls(&mut world, &mut schedule), [1, 1]);
    world.entity_mut(drones[0]).insert(Drone::new());
    assert_eq!(polls(&mut world, &mut schedule), [1, 1]);
    world.entity_mut(drones[0]).remove::<Drone>();
    assert_eq!(polls(&mut world, &mut schedule), [0]);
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
    world.spawn_batch((0..100).map(|_| (Drone::new(), Position(0))));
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
