//! The flags that describe a run.

use crate::failure::Failure;
use crate::output;
use bracetree_compiler::check::Checked;
use bracetree_compiler::model::{Port, TreeId};
use bracetree_runtime::Status;
use bracetree_simulate::{Simulation, parse_letters};
use bracetree_syntax::ast::{Literal, Magnitude};
use bracetree_syntax::literal;
use std::time::Duration;

/// The most ticks that are added to a run for a stop to end.
const LONGEST_STOP: u64 = 100;

/// What the leaves and the host do on each tick.
#[derive(clap::Args, Clone, Debug)]
#[command(next_help_heading = "Simulation")]
pub struct Plan {
    /// What a leaf gives on each tick, over and over: S, F or R (may be repeated; other leaves succeed)
    #[arg(long = "script", value_name = "LEAF=SRF", value_parser = parse_script)]
    scripts: Vec<(String, Vec<Status>)>,
    /// What a `winds_down` leaf gives on each call after a halt; the last letter stays (may be repeated)
    #[arg(long = "wind-down", value_name = "LEAF=RRS", value_parser = parse_script)]
    wind_downs: Vec<(String, Vec<Status>)>,
    /// How many ticks to run [default: enough for every script, halt, stop and --set]
    #[arg(long, value_name = "N")]
    ticks: Option<u64>,
    /// Halt the tree before these ticks, counted from 0
    #[arg(long, value_name = "3,7", value_parser = parse_ticks)]
    halt_before: Vec<Ticks>,
    /// From this tick on, call `stop` in place of `tick` until the tree is quiet
    #[arg(long, value_name = "N")]
    stop_at: Option<u64>,
    /// The time between ticks [default: 100ms]
    #[arg(long, value_name = "TIME", value_parser = parse_duration)]
    dt: Option<Duration>,
    /// Set a variable, a query (self.hp) or a leaf's Err (Plan.error); as 3:NAME=VALUE before tick 3 (may be repeated)
    #[arg(long = "set", value_name = "NAME=VALUE", value_parser = parse_setting)]
    settings: Vec<Setting>,
    /// The seed of the random nodes
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
}

/// Under an alias, clap takes the list for one value.
type Ticks = Vec<u64>;

#[derive(Clone, Debug)]
struct Setting {
    tick: u64,
    name: String,
    value: String,
}

fn parse_script(text: &str) -> Result<(String, Vec<Status>), String> {
    let (name, letters) = text.rsplit_once('=').ok_or("write a leaf and its results, as in Walk=RRS")?;
    let script = parse_letters(letters).ok_or("a script is one or more of the letters S, F and R")?;
    Ok((name.to_owned(), script))
}

fn parse_tick(text: &str) -> Result<u64, String> {
    text.trim().parse().map_err(|_| format!("`{text}` is not the number of a tick"))
}

fn parse_ticks(text: &str) -> Result<Ticks, String> {
    text.split(',').filter(|tick| !tick.trim().is_empty()).map(parse_tick).collect()
}

fn parse_duration(text: &str) -> Result<Duration, String> {
    match text.starts_with(|c: char| c.is_ascii_digit()).then(|| literal::number(text)) {
        Some(Ok(Literal::Duration(duration))) => Ok(duration),
        Some(Ok(Literal::Integer(Magnitude(0), None))) => Ok(Duration::ZERO),
        _ => Err("write a time with ns, us, ms or s, as in 100ms or 1.5s".to_owned()),
    }
}

fn parse_setting(text: &str) -> Result<Setting, String> {
    let (target, value) = text.split_once('=').ok_or("write a variable and its value, as in hp=5")?;
    let timed = target.split_once(':').filter(|(_, name)| !name.starts_with(':'));
    let (tick, name) = timed.unwrap_or(("0", target));
    Ok(Setting { tick: parse_tick(tick)?, name: name.trim().to_owned(), value: value.to_owned() })
}

impl Plan {
    /// Whether any flag asks for a run.
    pub fn is_given(&self) -> bool {
        let lists = [self.scripts.len(), self.wind_downs.len(), self.halt_before.len(), self.settings.len()];
        lists != [0; 4] || self.stop_at.is_some() || self.ticks.is_some() || self.dt.is_some()
    }

    /// Whether the run has another tick.
    pub fn goes_on(&self, simulation: &Simulation) -> bool {
        let waits = self.ticks.is_none() && simulation.is_stopping();
        simulation.position().0 < self.ticks().saturating_add(if waits { LONGEST_STOP } else { 0 })
    }

    fn ticks(&self) -> u64 {
        let named = self.halt_before.iter().flatten().chain(self.settings.iter().map(|set| &set.tick));
        let named = named.chain(&self.stop_at);
        // A stop ends the run, however long a script is.
        let lengths =
            self.scripts.iter().filter(|_| self.stop_at.is_none()).map(|(_, script)| script.len() as u64);
        self.ticks.or_else(|| named.map(|tick| tick.saturating_add(1)).chain(lengths).max()).unwrap_or(1)
    }

    /// A simulation that has not been ticked. What it cannot know is told on stderr.
    pub fn start(&self, checked: &Checked, root: TreeId) -> Result<Simulation, Failure> {
        let mut simulation = Simulation::new(checked, root).map_err(Failure::Fault)?;
        simulation.set_dt(self.dt.unwrap_or(Simulation::DEFAULT_DT));
        simulation.set_seed(self.seed);
        for (name, script) in &self.scripts {
            simulation.script(name, script.clone()).map_err(Failure::Fault)?;
        }
        for (name, script) in &self.wind_downs {
            simulation.script_wind_down(name, script.clone()).map_err(Failure::Fault)?;
        }
        // A mistake in a later setting should not wait for its tick.
        let mut trial = simulation.clone();
        self.settings.iter().try_for_each(|set| trial.set(&set.name, &set.value)).map_err(Failure::Fault)?;
        for name in simulation.unknown_controls() {
            output::message(&format!("warning: the logic of `{name}` is unknown, so it runs as a Sequence"));
        }
        let is_set = |port: &Port| self.settings.iter().any(|set| set.name == port.name.text);
        for port in
            checked.model.trees[root].parameters.iter().filter(|port| port.is_required() && !is_set(port))
        {
            let name = &port.name.text;
            output::message(&format!(
                "warning: `{name}` is unset, so a node that needs it fails; give it with `--set {name}=VALUE`"
            ));
        }
        Ok(simulation)
    }

    /// Does what the host does before the next tick. Tells whether that halted the tree.
    pub fn prepare(&self, simulation: &mut Simulation) -> Result<bool, Failure> {
        let (tick, _) = simulation.position();
        let halts = self.halt_before.iter().any(|ticks| ticks.contains(&tick));
        if halts {
            simulation.halt();
        }
        if self.stop_at == Some(tick) {
            simulation.stop();
        }
        for setting in self.settings.iter().filter(|setting| setting.tick == tick) {
            simulation.set(&setting.name, &setting.value).map_err(Failure::Fault)?;
        }
        Ok(halts)
    }
}
