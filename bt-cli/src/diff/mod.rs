//! `bt diff`.

mod effects;
mod record;

use crate::failure::Failure;
use crate::input::{self, Opened};
use crate::output::{self, counted};
use bracetree_compiler::check::Checked;
use bracetree_compiler::model::TreeId;
use effects::Version;
use record::{Effect, Record};
use std::path::PathBuf;

/// Say which running places an edit would interrupt, and which values it would lose
#[derive(clap::Args, Debug)]
#[command(after_help = "\
Examples:
  bt diff v1/guard.btc guard.btc                       What a patch does to running agents and to saves
  git show v1:guard.btc | bt diff - guard.btc --json   The same as a line of JSON for each effect")]
pub struct Args {
    /// The file before the edit: .btc, XML, JSON or .rs, or - for stdin
    old: PathBuf,
    /// The file after it
    new: PathBuf,
    #[command(flatten)]
    input: input::Options,
    /// The tree to compare [default: each `main` and `pub tree` of OLD]
    #[arg(long, value_name = "NAME")]
    tree: Option<String>,
    /// Print a line of JSON for each effect
    #[arg(long)]
    json: bool,
}

/// Runs `bt diff`.
pub fn run(args: Args) -> Result<(), Failure> {
    args.input.check_stdin([&*args.old, &*args.new])?;
    let (old, new) = (args.input.open(&args.old)?, args.input.open(&args.new)?);
    for (program, root) in roots(&old, args.tree.as_deref())? {
        let (tree, before) = (&program.model.trees[root].path, Version::of(program, root)?);
        // A macro call of the same trait has the first claim to a name that several have.
        let programs =
            new.loaded.programs.iter().rev().filter_map(|new| Some((new, new.model.tree_named(tree)?)));
        let heir =
            programs.max_by_key(|(new, _)| new.model.api.trait_name() == program.model.api.trait_name());
        let (places, effects) = match heir {
            Some((program, root)) => effects::of(&before, &Version::of(program, root)?),
            None => (0, vec![Effect::TreeGone]),
        };
        let records: Vec<_> = effects.into_iter().map(|effect| Record { tree, effect }).collect();
        output::print(&match args.json {
            true => records.iter().map(output::json_line).collect::<String>(),
            false => records
                .iter()
                .map(|record| format!("{record}\n"))
                .chain(summary(tree, places, &records))
                .collect(),
        })?;
    }
    Ok(())
}

fn roots<'a>(old: &'a Opened, name: Option<&str>) -> Result<Vec<(&'a Checked, TreeId)>, Failure> {
    let all = old
        .loaded
        .programs
        .iter()
        .flat_map(|program| (0..program.model.trees.len()).map(move |id| (program, id)));
    let exported: Vec<_> = all
        .filter(|&(program, id)| {
            program.model.trees[id].exported && program.model.is_own(program.model.trees[id].name.span)
        })
        .collect();
    if name.is_some() || exported.is_empty() { Ok(vec![old.tree(name)?]) } else { Ok(exported) }
}

fn summary(tree: &str, places: usize, records: &[Record<'_>]) -> Option<String> {
    let count = |is: fn(&Effect) -> bool| records.iter().filter(|record| is(&record.effect)).count();
    let interrupted = count(|effect| matches!(effect, Effect::Interrupted { .. }));
    let lost = count(|effect| matches!(effect, Effect::Lost { .. }));
    (interrupted + lost == records.len()).then(|| {
        format!("`{tree}`: {interrupted} of {} interrupted, {lost} lost\n", counted(places, "running place"))
    })
}
