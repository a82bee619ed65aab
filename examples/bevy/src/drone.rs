//! A mining drone: its tree, its leaves, and what runs them.

use bevy_ecs::entity::{Entities, EntityHashSet, EntityIndex};
use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use bracetree::schedule::Schedule;
use bracetree::{Clock, Status, Tree, behavior_tree};
use std::time::Duration;

pub const FULL_CHARGE: u32 = 5;

#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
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

/// When each drone is due, by its entity's index.
#[derive(Resource, Default)]
pub struct Agenda {
    schedule: Schedule,
    /// How many were due in the last frame.
    pub due: usize,
}

behavior_tree! {
    pub trait Mining;

    node IsFlat { sleeps } -> bool
    node Recharge -> ()
    node NearestRock { out rock: Entity, out at: Position, sleeps } -> bool
    node FlyTo { in at: Position }
    node Drill { in rock: Entity, state: Option<Entity> }

    #[derive(Component)]
    #[require(Position, Charge(FULL_CHARGE))]
    pub tree drone = select {
        if IsFlat => { Wait (time <- 300ms)  Recharge }
        if NearestRock (rock, at) => { FlyTo (at)  Drill (rock) }
        _ => AlwaysRunning,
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

/// A system that polls the trees that are due, on all of Bevy's compute threads.
pub fn tick(
    mut drones: Query<(Entity, &mut Drone, Body)>,
    mut agenda: ResMut<Agenda>,
    entities: &Entities,
    scene: Scene,
    commands: ParallelCommands,
) {
    let indices = agenda.schedule.take_due(scene.elapsed.0).into_iter();
    let indices = indices.filter_map(|index| EntityIndex::from_raw_u32(index as u32));
    let due: EntityHashSet = indices.map(|index| entities.resolve_from_index(index)).collect();
    agenda.due = due.len();

    let wakers = || agenda.schedule.wakers();
    drones.par_iter_many_unique_mut(due).for_each_init(wakers, |wakers, drone| {
        let Ok((entity, mut tree, (position, charge))) = drone else { return };
        commands.command_scope(|commands| {
            let mut env = Env { position, charge, scene: &scene, commands };
            let (_, next) = tree.poll(&mut env, wakers.waker(index(entity)));
            env.commands.queue(move |world: &mut World| {
                world.resource_mut::<Agenda>().schedule.set(index(entity), next);
            });
        });
    });
}

fn index(entity: Entity) -> usize {
    entity.index_u32() as usize
}

/// Adds the agenda, and the observers that keep it true.
pub fn set_up(world: &mut World) {
    world.init_resource::<Agenda>();
    world.add_observer(halt);
    world.add_observer(|new: On<Insert<Drone>>, mut agenda: ResMut<Agenda>| {
        agenda.schedule.insert(index(new.entity));
    });
    // `tick` cannot see a disabled drone, which so misses its turn.
    world.add_observer(|enabled: On<Remove<Disabled>>, agenda: Res<Agenda>| {
        agenda.schedule.wake(index(enabled.entity));
    });
    // `NearestRock` sleeps, so a new rock is news for every drone.
    world.add_observer(|_: On<Add<Rock>>, drones: Query<Entity, With<Drone>>, agenda: Res<Agenda>| {
        drones.iter().for_each(|drone| agenda.schedule.wake(index(drone)));
    });
}

/// An observer that halts a tree just before it is removed, replaced or despawned.
fn halt(
    event: On<Discard<Drone>>,
    mut drones: Query<(&mut Drone, Body), Allow<Disabled>>,
    mut agenda: ResMut<Agenda>,
    scene: Scene,
    commands: Commands,
) {
    agenda.schedule.remove(index(event.entity));
    if let Ok((mut tree, (position, charge))) = drones.get_mut(event.entity) {
        tree.halt(&mut Env { position, charge, scene: &scene, commands });
    }
}

impl Mining for Env<'_> {
    fn is_flat(&mut self, _: IsFlatPorts) -> bool {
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
