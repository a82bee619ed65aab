//! The tables by which a poll works out when a tree needs its next tick. The runtime's `Sleeper` reads them.

mod habits;
mod manner;
mod watches;

use crate::ir::{Note, NoteTable, Notes, Program};
use crate::model::{Model, TreeId};
use bracetree_runtime::engine::{Cue, Habits, Hints};

/// The tables of one tree.
#[derive(Clone, Debug)]
pub struct SleepTables {
    firsts: Vec<u8>,
    cues: Vec<u8>,
    habits: Vec<u8>,
    can_sleep: bool,
}

impl SleepTables {
    /// The tables for a program of this model.
    pub fn of(model: &Model, program: &Program<'_>) -> SleepTables {
        let trees: Vec<_> = program.units.iter().map(|unit| unit.tree).collect();
        SleepTables::new(model, program.root().tree, &program.notes, &trees)
    }

    /// The tables for a tree that has been lowered to these notes, with these subtrees shared.
    pub fn new(model: &Model, root: TreeId, notes: &NoteTable, shared: &[TreeId]) -> SleepTables {
        let survey = habits::survey(model, root, shared);
        let (firsts, cues) = cues(notes, &survey.flags_in_units);
        let habits = survey.habits.iter().flat_map(|habits| habits.row()).flatten().collect();
        SleepTables { firsts, cues, habits, can_sleep: survey.can_sleep }
    }

    /// The tables, as the runtime takes them.
    #[inline]
    pub fn hints(&self) -> Hints<'_> {
        Hints { firsts: &self.firsts, cues: &self.cues, habits: &self.habits }
    }

    /// Whether a poll is more than a tick that is due again at once.
    #[inline]
    pub fn can_sleep(&self) -> bool {
        self.can_sleep
    }
}

/// For each list of notes the row of its first cue, and the cues. Most notes need none.
fn cues(notes: &NoteTable, flags: &[u32]) -> (Vec<u8>, Vec<u8>) {
    let (table, mut firsts) = (notes.bytes(), vec![0u32]);
    let mut rows = vec![Cue::Start.row(0, 0)];
    let mut prepend = |cue: Cue, node: u32, needs: Option<u32>, next: u32| {
        if needs.is_some_and(|flag| flags[node as usize] & flag == 0) {
            return next;
        }
        rows.push(cue.row(node, next));
        rows.len() as u32 - 1
    };
    for (note, rest) in (1..(table.len() / Note::ROW_BYTES) as u32).filter_map(|row| Notes(row).split(table))
    {
        let next = firsts[rest.0 as usize];
        firsts.push(match note {
            Note::Start(node) => prepend(Cue::Start, node, Some(Habits::STIRS), next),
            Note::Success(node) | Note::Skipped(node) => {
                prepend(Cue::Success, node, Some(Habits::STIRS_AFTER_SUCCESS), next)
            }
            // The rest of the list is the node's ancestors, which its habits speak for.
            Note::Running(node) => prepend(Cue::Rest, node, None, 0),
            Note::Yields(node) => prepend(Cue::Yield, node, None, 0),
            Note::Preempting(path) => firsts[path.0 as usize],
            Note::Resume(path, levels) => (path.path(table).take(levels.into()))
                .fold(next, |next, node| prepend(Cue::Resume, node, Some(Habits::RESTARTS), next)),
            Note::Failure(_)
            | Note::TimedOut(_)
            | Note::Cooling(_)
            | Note::StopFailed(_)
            | Note::Preempted(_) => next,
        });
    }
    (firsts.into_iter().flat_map(u32::to_le_bytes).collect(), rows.into_iter().flatten().flatten().collect())
}
