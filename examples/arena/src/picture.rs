//! Draws the game in a terminal of 80 by 24, with two characters for each cell.

use crate::game::Game;
use crate::map::{Cell, Tile};
use crate::world::{BLUE, FULL_HEALTH, RED, Role, TICK, World};
use std::collections::HashMap;

const COLUMNS: i32 = 40;
const ROWS: i32 = 20;

/// The `#[name]`s in the trees, and their signs.
const ACTIVITIES: [(&str, char); 7] = [
    ("gather", '◇'),
    ("deliver", '◆'),
    ("patrol", '·'),
    ("raid", '»'),
    ("chase", '>'),
    ("shoot", '*'),
    ("flee", '!'),
];

// Numbers in the terminal's palette of 256 colours.
const TEAM_BY_HEALTH: [[u8; 3]; 2] = [[88, 124, 160], [18, 20, 27]];
const TEAM_BRIGHT: [u8; 2] = [210, 117];
const TEAM_DARK: [u8; 2] = [52, 17];
const WHITE: u8 = 231;
const GREY: u8 = 245;
const GOLD: u8 = 220;
const GREEN: u8 = 84;
const BLACK: u8 = 16;

/// One frame, with a line for each team above the map. A larger map is shown around the watched agent.
pub fn draw(game: &mut Game) -> String {
    let watched = game.views.iter().position(|view| view.is_watched());
    let activities: Vec<_> = game.brains.iter_mut().map(|brain| brain.activity()).collect();
    let world = &game.world;
    let centre = watched.map_or(Cell(world.map.width / 2, world.map.height / 2), |id| world.units[id].at);
    let left = (centre.0 - COLUMNS / 2).clamp(0, world.map.width - COLUMNS);
    let top = (centre.1 - ROWS / 2).clamp(0, world.map.height - ROWS);
    let traces = traces(world);

    let mut lines = vec![score(world, RED), score(world, BLUE)];
    for y in top..top + ROWS {
        let row = (left..left + COLUMNS).map(|x| Cell(x, y)).map(|cell| match world.map.get(cell) {
            Tile::Floor => {
                let (text, colour) = traces.get(&cell).copied().unwrap_or(("  ", WHITE));
                paint(text, colour, floor(world, cell))
            }
            Tile::Wall => paint("  ", WHITE, 240),
            Tile::Crystal { loads, claimed } => paint(
                if loads > 2 { "◆◆" } else { "◆ " },
                if claimed { GOLD } else { GREEN },
                floor(world, cell),
            ),
            Tile::Unit(id) => unit(world, id, activities[id], watched == Some(id)),
        });
        lines.push(row.collect());
    }
    let legend = ACTIVITIES.map(|(name, sign)| format!("{sign} {name}")).join(" ");
    lines.push(paint(&format!("{:80}", format!(" w worker S soldier  {legend}")), GREY, BLACK));
    lines.join("\x1b[0m\n") + "\x1b[0m\n"
}

fn paint(text: &str, colour: u8, background: u8) -> String {
    format!("\x1b[38;5;{colour};48;5;{background}m{text}")
}

fn score(world: &World, team: usize) -> String {
    let (name, tally) = (world.units[team].team_name(), &world.teams[team]);
    let (workers, soldiers) = (world.count(team, Role::Worker), world.count(team, Role::Soldier));
    let clock = if team == RED { format!("{} s", (TICK * world.tick).as_secs()) } else { String::new() };
    let text = format!(
        " {name:4} {workers:4} workers {soldiers:4} soldiers {:5} ore {:5} delivered {:5} kills",
        tally.ore, tally.delivered, tally.kills
    );
    paint(&format!("{text:72}{clock:>7} "), TEAM_BRIGHT[team], BLACK)
}

fn floor(world: &World, cell: Cell) -> u8 {
    let home = [RED, BLUE].into_iter().find(|&team| world.units[team].at.distance(cell) <= 2);
    home.map_or(233 + ((cell.0 + cell.1) % 2) as u8, |team| TEAM_DARK[team])
}

/// Graves, and above them bullets.
fn traces(world: &World) -> HashMap<Cell, (&'static str, u8)> {
    let fallen = world.units.iter().filter(|unit| !unit.alive);
    let graves = fallen.map(|unit| (unit.at, ("† ", TEAM_BRIGHT[unit.team])));
    graves.chain(world.bullets.iter().map(|bullet| (bullet.at, ("● ", TEAM_BRIGHT[bullet.team])))).collect()
}

/// An agent darkens as it is hurt, flashes when it is hit, and is gold while the live view shows it.
fn unit(world: &World, id: usize, activity: Option<&str>, is_watched: bool) -> String {
    let unit = &world.units[id];
    let sign = ACTIVITIES.iter().find(|(name, _)| Some(*name) == activity).map_or(' ', |&(_, sign)| sign);
    let text = match unit.role {
        Role::Base => return paint("▟▙", TEAM_BRIGHT[unit.team], TEAM_DARK[unit.team]),
        Role::Worker => format!("w{sign}"),
        Role::Soldier => format!("S{sign}"),
    };
    let shades = TEAM_BY_HEALTH[unit.team];
    if unit.hit.is_some_and(|tick| world.tick - tick < 2) {
        paint(&text, shades[2], WHITE)
    } else if is_watched {
        paint(&text, shades[2], GOLD)
    } else {
        paint(&text, WHITE, shades[(3 * unit.hp / FULL_HEALTH).clamp(0, 2) as usize])
    }
}
