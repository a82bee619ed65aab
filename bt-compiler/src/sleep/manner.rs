//! What the next tick does with each kind of node.

use crate::builtin::Builtin;
use crate::model::{Model, Node, NodeKind};
use bracetree_runtime::engine::Habits;
use bracetree_syntax::ast::Returns;

/// Which of a node's children it calls while another is running.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Calls {
    /// None.
    #[default]
    One,
    /// None, and when it starts again it answers for its child from memory.
    Remembered,
    /// Those that are running too.
    Running,
    /// Those before it, which start again if they have ended.
    Earlier,
    /// The first, in the same way.
    First,
    /// The guards of a `select`.
    Guards,
    /// Any, in any order.
    Any,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Manner {
    pub calls: Calls,
    /// Whether it starts its first child whenever it starts. Leaving this false costs a poll only time.
    pub starts_first_child: bool,
    /// Whether it reads its ports and expressions on each tick while it is running.
    pub rereads: bool,
    /// Whether each call of it may do something new.
    pub is_restless: bool,
    /// Whether it can be left running with no need of the next frame, or wants the tree's waker.
    pub sleeps: bool,
    /// The flags of [`Habits`] that go with its kind.
    pub flags: u32,
}

impl Manner {
    /// `has_skips` says whether a child of the node can be skipped.
    pub fn of(model: &Model, node: &Node, has_skips: bool) -> Manner {
        let plain = Manner::default();
        match &node.kind {
            NodeKind::Declared(id) => {
                let declared = &model.declarations[*id];
                Manner {
                    calls: if declared.children.is_some() { Calls::Any } else { Calls::One },
                    rereads: declared.returns == Returns::Status || declared.children.is_some(),
                    is_restless: !declared.sleeps,
                    sleeps: declared.sleeps,
                    ..plain
                }
            }
            NodeKind::Builtin(builtin) => Manner::of_builtin(*builtin, has_skips),
            NodeKind::Do(_) => Manner { rereads: true, is_restless: true, ..plain },
            NodeKind::Match(..) => Manner { rereads: true, ..plain },
            NodeKind::Select(_) => Manner { calls: Calls::Guards, ..plain },
            NodeKind::Call(_)
            | NodeKind::If
            | NodeKind::While
            | NodeKind::For(..)
            | NodeKind::Condition(_)
            | NodeKind::Assign(..)
            | NodeKind::Let(..)
            | NodeKind::Update(_)
            | NodeKind::Error => plain,
        }
    }

    fn of_builtin(builtin: Builtin, has_skips: bool) -> Manner {
        use Builtin::*;
        let plain = Manner::default();
        let leading = Manner { starts_first_child: true, ..plain };
        let rereading = Manner { rereads: true, ..plain };
        match builtin {
            Sequence | Fallback | IfThenElse | Inverter | ForceSuccess | ForceFailure => leading,
            ReactiveSequence | ReactiveFallback => Manner { calls: Calls::Earlier, ..leading },
            WhileDoElse => Manner { calls: Calls::First, ..plain },
            PipelineSequence | NonblockingSequence => Manner { calls: Calls::Any, ..plain },
            Parallel | ParallelAll | Race if has_skips => Manner { calls: Calls::Any, ..rereading },
            Parallel | ParallelAll | Race => Manner { calls: Calls::Running, ..rereading },
            Every | RunOnce => Manner { calls: Calls::Remembered, ..plain },
            RandomSequence | RandomFallback | RoundRobin => Manner { flags: Habits::STIRS, ..plain },
            Cooldown | SequenceWithMemory => Manner { flags: Habits::STIRS_AFTER_SUCCESS, ..plain },
            Wait | Delay => Manner { flags: Habits::WAITS, sleeps: true, ..rereading },
            RateController => {
                Manner { flags: Habits::WAITS | Habits::STIRS_AFTER_SUCCESS, sleeps: true, ..rereading }
            }
            AlwaysRunning => Manner { sleeps: true, ..plain },
            Timeout => Manner { flags: Habits::LIMITS, ..rereading },
            Switch | TryCatch | Utility | Repeat | Retry | WaitTicks | PersistentSequence => rereading,
            Finally
            | RecoveryNode
            | Skip
            | KeepRunningUntilFailure
            | AlwaysSuccess
            | AlwaysFailure
            | IsTrue
            | SetBool => plain,
        }
    }
}
