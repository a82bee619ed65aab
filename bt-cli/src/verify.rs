//! `bt verify`.

use crate::failure::Failure;
use crate::{input, output};
use bracetree_live::Recorder;
use bracetree_syntax::diagnostic::{listed, nearest};
use bracetree_verify::{Counterexample, Outcome, Verdict, Verifier};
use serde::Serialize;
use std::path::{Path, PathBuf};

/// Prove a file's rules, or show the shortest run that breaks one
#[derive(clap::Args, Debug)]
#[command(after_help = "\
Examples:
  bt verify door.btc
  bt verify door.btc -o broken.btrec && echo safe || bt replay broken.btrec
  bt verify door.btc --rule lets_go --json

Exit status: 0 if every rule holds, and 1 if one is broken or undecided.")]
pub struct Args {
    /// A .btc or .rs file, or - for stdin
    file: PathBuf,
    #[command(flatten)]
    input: input::Options,
    /// Prove only this rule
    #[arg(long, value_name = "NAME")]
    rule: Option<String>,
    /// Write the run that breaks the first broken rule, for `bt replay`
    #[arg(short, long, value_name = "FILE.btrec")]
    output: Option<PathBuf>,
    /// Print one line of JSON a rule
    #[arg(long)]
    json: bool,
    /// Allow so many times the usual steps and memory
    #[arg(long, value_name = "TIMES", default_value = "1", value_parser = times)]
    budget: f64,
}

fn times(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|times| (0.001..=100.0).contains(times))
        .ok_or("expected a number from 0.001 to 100")
}

#[derive(Serialize)]
struct Line<'a> {
    rule: &'a str,
    verdict: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    ticks: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    unknowns: Option<&'a [String]>,
    states: usize,
    steps: u64,
}

fn run_of(outcome: &Outcome) -> Option<&Counterexample> {
    if let Verdict::Broken(run) = &outcome.verdict { Some(run) } else { None }
}

/// Runs `bt verify`.
pub fn run(args: Args) -> Result<(), Failure> {
    let opened = args.input.open(&args.file)?;
    if let Some(path) = &args.output {
        if bracetree_files::is_stdin(path) {
            return Err(Failure::Usage("`-o` needs a file, since the verdicts go to stdout".to_owned()));
        }
        output::check_target(path, &opened.inputs)?;
    }
    let programs = &opened.loaded.programs;
    let names =
        || programs.iter().flat_map(|checked| &checked.model.rules).map(|rule| rule.name.text.as_str());
    if names().next().is_none() {
        output::message("warning: there is no `rule` to prove");
    }
    if let Some(name) = args.rule.as_deref().filter(|name| names().all(|known| known != *name)) {
        let help = nearest(name, names()).map_or_else(
            || format!("the rules are {}", listed(names())),
            |near| format!("did you mean `{near}`?"),
        );
        return Err(Failure::Fault(format!("there is no rule `{name}`; {help}")));
    }
    let (mut all_hold, mut unwritten) = (true, args.output.as_deref());
    for checked in programs {
        let verifier =
            Verifier::new(&checked.model, &checked.sources).budget(args.budget).only(args.rule.as_deref());
        let report = verifier.run();
        report.errors.iter().for_each(|error| output::diagnostic(&checked.sources, error));
        all_hold &= report.diagnostics().all(|found| !found.is_error());
        for outcome in &report.outcomes {
            let (rule, verdict, run) = (outcome.rule.as_str(), outcome.verdict.word(), run_of(outcome));
            let (ticks, unknowns) = run.map(|run| (run.ticks.len(), &run.unknowns[..])).unzip();
            let printed = output::print(&if args.json {
                output::json_line(&Line {
                    rule,
                    verdict,
                    ticks,
                    unknowns,
                    states: outcome.states,
                    steps: outcome.steps,
                })
            } else {
                format!("{rule}: {verdict}\n")
            });
            // The exit status says whether the rules hold, even if nobody reads on.
            printed
                .or_else(|failure| if matches!(failure, Failure::Closed) { Ok(()) } else { Err(failure) })?;
            outcome.diagnostic.iter().for_each(|found| output::diagnostic(&checked.sources, found));
            if let Some((run, path)) = run.and_then(|run| Some((run, unwritten.take()?))) {
                record(run, rule, path).map_err(|error| output::unwritable(path, &error))?;
                output::message(&format!(
                    "`bt replay {}` steps through the run that breaks `{rule}`\n",
                    path.display()
                ));
            }
        }
    }
    if all_hold { Ok(()) } else { Err(Failure::Reported) }
}

fn record(run: &Counterexample, rule: &str, path: &Path) -> std::io::Result<()> {
    let recorder = Recorder::create(path)?;
    let (mut track, mut player) = (recorder.agent(rule), run.player());
    for tick in &run.ticks {
        _ = if tick.stops { track.stop(&mut player, &mut ()) } else { track.tick(&mut player, &mut ()) };
    }
    drop(track);
    recorder.finish()
}
