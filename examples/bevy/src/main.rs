//! A thousand drones mine rocks, on bevy_ecs with no window. docs/bevy.md explains the pattern.

mod drone;
#[cfg(test)]
mod tests;

use bevy_ecs::prelude::*;
use bevy_tasks::{ComputeTaskPool, TaskPool};
use drone::{Agenda, Beam, Drone, Elapsed, Position, Rock};
use std::time::Duration;

const FRAME: Duration = Duration::from_millis(100);

fn main() {
    let (mut world, mut schedule) = app();
    world.spawn_batch((0..1000).map(|i| (Drone::new(), Position(i % 100))));
    world.spawn_batch((0..10).map(|i| (Rock { ore: 200 * (i + 1) }, Position(10 * i as i32))));
    for frame in 0..12 {
        schedule.run(&mut world);
        println!(
            "frame {frame:2}: {:2} rocks, {:4} beams, {:4} drones due",
            count::<Rock>(&mut world),
            count::<Beam>(&mut world),
            world.resource::<Agenda>().due
        );
    }

    let drones: Vec<_> = world.query_filtered::<Entity, With<Drone>>().iter(&world).collect();
    for drone in drones {
        world.despawn(drone);
    }
    println!("the drones are despawned: {} beams", count::<Beam>(&mut world));
}

/// In a whole Bevy app this is `drone::set_up(app.world_mut())` and `app.add_systems(FixedUpdate, drone::tick)`.
fn app() -> (World, Schedule) {
    ComputeTaskPool::get_or_init(TaskPool::default);
    let (mut world, mut schedule) = (World::new(), Schedule::default());
    world.init_resource::<Elapsed>();
    drone::set_up(&mut world);
    schedule.add_systems((|mut elapsed: ResMut<Elapsed>| elapsed.0 += FRAME, drone::tick).chain());
    (world, schedule)
}

fn count<C: Component>(world: &mut World) -> usize {
    world.query::<&C>().iter(world).count()
}
