//! A mining drone: its tree, its leaves, and the two systems that run them.

use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use bracetree::{Clock, Status, behavior_tree};
use std::time::Duration;

pub const FULL_CHARGE: u32 = 5;

#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub struct Position(pub i32);

#[derive(Component)]
pub struct Charge(pub u32);

#[derive(Component)]
pub struct Rock {
    pub ore: u32,
}

/// An effect that lasts for as long as a drone drills.
#[derive(Component)]
pub struct Beam;

/// Stands in for `Time::elapsed`, which is not part of bevy_ecs.
#[derive(Resource, Default)]
pub struct Elapsed(pub Duration);

behavior_tree! {
    pub trait Mining;

    node IsFlat -> bool
    node Recharge -> ()
    node NearestRock { out rock: Entity, out at: Position } -> bool
    node FlyTo { in at: Position }
    node Drill { in rock: Entity, state: Option<Entity> }

    #[derive(Component)]
    pub tree drone = select {
        if IsFlat => { Wait (time <- 300ms)  Recharge }
        _ => { NearestRock (rock, at)  FlyTo (at)  Drill (rock) }
    }
}

/// `Without` keeps the positions that drones read apart from those that they write.
type IsRock = (With<Rock>, Without<Drone>);

/// What every drone reads.
#[derive(SystemParam)]
pub struct Scene<'w, 's> {
    rocks: Query<'w, 's, (Entity, &'static Position), IsRock>,
    elapsed: Res<'w, Elapsed>,
}

/// What one drone writes. Every other change goes through commands.
type Body = (&'static mut Position, &'static mut Charge);

/// What one tree is lent, for one tick or halt.
struct Env<'a> {
    position: Mut<'a, Position>,
    charge: Mut<'a, Charge>,
    scene: &'a Scene<'a, 'a>,
    commands: Commands<'a, 'a>,
}

/// A system that ticks every tree, on all of Bevy's compute threads.
pub fn tick(mut drones: Query<(&mut Drone, Body)>, scene: Scene, commands: ParallelCommands) {
    drones.par_iter_mut().for_each(|(mut tree, (position, charge))| {
        commands.command_scope(|commands| tree.tick(&mut Env { position, charge, scene: &scene, commands }));
    });
}

/// An observer that halts a tree just before it is removed, replaced or despawned.
pub fn halt(
    event: On<Discard<Drone>>,
    mut drones: Query<(&mut Drone, Body), Allow<Disabled>>,
    scene: Scene,
    commands: Commands,
) {
    if let Ok((mut tree, (position, charge))) = drones.get_mut(event.entity) {
        tree.halt(&mut Env { position, charge, scene: &scene, commands });
    }
}

impl Mining for Env<'_> {
    fn is_flat(&mut self) -> bool {
        self.charge.0 == 0
    }

    fn recharge(&mut self) {
        self.charge.0 = FULL_CHARGE;
    }

    fn nearest_rock(&mut self, p: NearestRockPorts) -> bool {
        let nearest = self.scene.rocks.iter().min_by_key(|(_, at)| at.0.abs_diff(self.position.0));
        let Some((rock, &at)) = nearest else { return false };
        p.rock.set(rock);
        p.at.set(at);
        true
    }

    fn fly_to(&mut self, p: FlyToPorts) -> Status {
        self.position.0 += (p.at.0 - self.position.0).signum();
        if *self.position == *p.at { Status::Success } else { Status::Running }
    }

    fn drill(&mut self, p: DrillPorts) -> Status {
        if !self.scene.rocks.contains(*p.rock) {
            self.halt_drill(p.state);
            return Status::Success;
        }
        p.state.get_or_insert_with(|| self.commands.spawn(Beam).id());
        self.charge.0 -= 1;
        // Another drone may use the rock up in this same frame.
        self.commands.entity(*p.rock).queue_silenced(chip);
        Status::Running
    }

    fn halt_drill(&mut self, beam: &mut Option<Entity>) {
        if let Some(beam) = *beam {
            self.commands.entity(beam).despawn();
        }
    }
}

impl Clock for Env<'_> {
    fn now(&self) -> Duration {
        self.scene.elapsed.0
    }
}

fn chip(mut entity: EntityWorldMut) {
    match entity.get_mut::<Rock>() {
        Some(mut rock) if rock.ore > 1 => rock.ore -= 1,
        _ => entity.despawn(),
    }
}
