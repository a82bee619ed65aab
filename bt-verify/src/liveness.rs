//! Which registers an op may still read. The others would only tell equal states apart.

use bracetree_compiler::ir::{
    IndexVec, Life, Op, OpId, PointId, Region, RegisterId, Step, Target, Test, Unit,
};

/// For each op of a region, the registers that are read from there on before they are set. Those that last as long
/// as the tree are left out.
pub fn live_registers(unit: &Unit<'_>, region: &Region<'_>) -> IndexVec<OpId, Vec<RegisterId>> {
    let mut live: IndexVec<OpId, Vec<RegisterId>> = region.ops.iter().map(|_| Vec::new()).collect();
    // Edges lead to earlier ops, so only a loop needs another pass.
    let mut has_grown = !region.registers.is_empty();
    while std::mem::take(&mut has_grown) {
        for (at, op) in region.ops.iter_enumerated() {
            let again = if let Op::Again(head) = op { Some(Target::Op(*head)) } else { None };
            let ((read, set), mut found) = (uses(region, op), Vec::new());
            for to in op.edges().into_iter().map(|edge| edge.to).chain(again) {
                if let Target::Op(next) = to {
                    found.extend(live[next].iter().filter(|&&register| Some(register) != set));
                }
            }
            found.extend(read.into_iter().filter(|&register| unit.registers[register].life != Life::Tree));
            found.sort_unstable();
            found.dedup();
            has_grown |= found.len() > live[at].len();
            live[at] = found;
        }
    }
    live
}

/// The registers that an op reads, and the one that it sets.
fn uses(region: &Region<'_>, op: &Op<'_>) -> (Vec<RegisterId>, Option<RegisterId>) {
    let kept = |point: PointId| region.points[point].registers.to_vec();
    match op {
        Op::Start { suspend, .. } => (suspend.map(|suspend| kept(suspend.point)).unwrap_or_default(), None),
        Op::Suspend(suspend) => (kept(suspend.point), None),
        Op::Select(register, _) | Op::Step(Step::Count(register), _) => (vec![*register], None),
        Op::Step(Step::Set(register, _) | Step::Stamp(register) | Step::Mark(register, _), _) => {
            (Vec::new(), Some(*register))
        }
        // Until then the running point keeps it.
        Op::Step(Step::Recall(register), _) => (Vec::new(), Some(*register)),
        Op::Step(Step::Leave(_) | Step::Halt { .. }, _)
        | Op::Dispatch { .. }
        | Op::Resume { .. }
        | Op::Stop { .. }
        | Op::Again(_) => (Vec::new(), None),
        Op::Test { test, .. } => match &**test {
            Test::Flag(register)
            | Test::HasTicks(register, _)
            | Test::HasElement(register, ..)
            | Test::HasPassed(register, _)
            | Test::HasCooled(register, _)
            | Test::IsNewPeriod(register, _) => (vec![*register], None),
            Test::HasRounds(count, rounds) => (vec![*count, *rounds], None),
            Test::ReadRounds(register, _) | Test::StartTimer(register, _) => (Vec::new(), Some(*register)),
            Test::Match(choice) => (Vec::new(), choice.chosen),
            Test::Holds(_)
            | Test::Evaluate(_)
            | Test::Assign(..)
            | Test::Bind(..)
            | Test::AssignField(..)
            | Test::Unset(_)
            | Test::Waits(_) => (Vec::new(), None),
        },
    }
}
