//! The tables by which a poll works out when a tree needs its next tick. The runtime's `Sleeper` reads them.

mod habits;
mod manner;
mod watches;

use crate::ir::{Note, NoteTable, Notes, Program};
use crate::model::{Model, TreeId};
use bracetree_runtime::engine::{Cue, Habits, Hinted, Hints};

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
        SleepTables::new(model, program.root().tree, &program.notes, &trees, &[])
    }

    /// The tables for a tree that has been lowered to these notes, with no subtree shared. Each of `joins` is one more
    /// list of notes: two earlier ones, in order.
    pub fn joining(model: &Model, root: TreeId, notes: &NoteTable, joins: &[[u32; 2]]) -> SleepTables {
        SleepTables::new(model, root, notes, &[], joins)
    }

    fn new(
        model: &Model,
        root: TreeId,
        notes: &NoteTable,
        shared: &[TreeId],
        joins: &[[u32; 2]],
    ) -> SleepTables {
        let survey = habits::survey(model, root, shared);
        let (firsts, cues) = cues(notes, &survey.flags_in_units, joins);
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

/// For the tables that [`SleepTables::joining`] makes.
impl Hinted for &SleepTables {
    const SHARES: bool = false;

    #[inline(always)]
    fn hints(&self) -> Hints<'_> {
        SleepTables::hints(self)
    }
}

/// For each list of notes the row of its first cue, and the cues. Most notes need none.
fn cues(notes: &NoteTable, flags: &[u32], joins: &[[u32; 2]]) -> (Vec<u8>, Vec<u8>) {
    let (table, mut firsts) = (notes.bytes(), vec![0u32]);
    let mut rows = vec![(Cue::Start, 0, 0)];
    let mut prepend = |is_needed: bool, cue: Cue, node: u32, next: u32| {
        rows.extend(is_needed.then_some((cue, node, next)));
        if is_needed { rows.len() as u32 - 1 } else { next }
    };
    let has = |node: u32, flag: u32| flags[node as usize] & flag != 0;
    let lists = (1..notes.lists()).filter_map(|row| Notes(row).split(table));
    let restarting = |path: Notes, levels: u16| {
        path.path(table).take(levels.into()).filter(|&node| has(node, Habits::RESTARTS))
    };
    let mut restarts = vec![false; flags.len()];
    for (note, _) in lists.clone() {
        if let Note::Resume(path, levels) = note {
            restarting(path, levels).for_each(|node| restarts[node as usize] = true);
        }
    }
    for (note, rest) in lists {
        let next = firsts[rest.0 as usize];
        firsts.push(match note {
            Note::Start(node) => prepend(has(node, Habits::STIRS), Cue::Start, node, next),
            Note::Success(node) | Note::Skipped(node) => {
                let next = prepend(restarts[node as usize], Cue::End, node, next);
                prepend(has(node, Habits::STIRS_AFTER_SUCCESS), Cue::Success, node, next)
            }
            Note::Failure(node) => prepend(restarts[node as usize], Cue::End, node, next),
            // The rest of the list is the node's ancestors, which its habits speak for.
            Note::Running(node) => prepend(true, Cue::Rest, node, 0),
            Note::Yields(node) => prepend(true, Cue::Yield, node, 0),
            Note::Preempting(path) => firsts[path.0 as usize],
            // The innermost speaks for the others, since they hold it.
            Note::Resume(path, levels) => {
                restarting(path, levels).next().map_or(next, |node| prepend(true, Cue::Resume, node, next))
            }
            Note::TimedOut(_) | Note::Cooling(_) | Note::StopFailed(_) | Note::Preempted(_) => next,
        });
    }
    for join in joins {
        let [first, second] = join.map(|list| firsts[list as usize]);
        firsts.push(joined(&mut rows, first, second));
    }
    let rows = rows.into_iter().flat_map(|(cue, node, next)| cue.row(node, next));
    (firsts.into_iter().flat_map(u32::to_le_bytes).collect(), rows.flatten().collect())
}

/// The row of the first of some cues: those from row `first` on, and then those from `second` on.
fn joined(rows: &mut Vec<(Cue, u32, u32)>, first: u32, second: u32) -> u32 {
    if second == 0 {
        return first;
    }
    let places = std::iter::successors(Some(first), |&row| Some(rows[row as usize].2));
    let cues: Vec<_> = places.take_while(|&row| row != 0).map(|row| rows[row as usize]).collect();
    cues.into_iter().rev().fold(second, |next, (cue, node, _)| {
        rows.push((cue, node, next));
        rows.len() as u32 - 1
    })
}
