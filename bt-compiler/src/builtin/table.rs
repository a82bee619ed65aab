//! One row for each built-in node. No column has a default.

use super::port::PortKind::*;
use super::port::{BuiltinPort, addition, port, preset};
use super::traits::{Class, Gives, Holds, Pace, Rating};
use bracetree_syntax::ast::Arity;

/// A built-in node.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct BuiltinInfo {
    /// Which node it is.
    pub id: Builtin,
    /// Its name, and then its other names.
    pub names: &'static [&'static str],
    /// Its ports.
    pub ports: &'static [BuiltinPort],
    /// How many children it takes.
    pub children: Arity,
    /// What sort of node it is.
    pub class: Class,
    /// How it comes by its result.
    pub gives: Gives,
    /// When it is running.
    pub pace: Pace,
    /// What it keeps.
    pub holds: Holds,
    /// The attribute that it reads on its children, if any.
    pub rates: Option<Rating>,
    /// What it does, in a sentence or two.
    pub doc: &'static str,
}

const fn between(min: usize, max: usize) -> Arity {
    Arity { min, max: Some(max) }
}

const fn at_least(min: usize) -> Arity {
    Arity { min, max: None }
}

const LEAF: Arity = between(0, 0);
const ONE: Arity = between(1, 1);

const fn compared(name: &'static str) -> BuiltinPort {
    port(name, None, Comparable)
}

macro_rules! builtins {
    (@rates) => { None };
    (@rates $rating:ident) => { Some(Rating::$rating) };
    ($(
        $class:ident $id:ident $(| $alias:ident)* [$($port:expr),*], $children:expr,
        gives $gives:ident, pace $pace:ident, holds $holds:ident, $(rates $rating:ident,)?
        $doc:literal;
    )*) => {
        /// Names a built-in node.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Builtin {
            $(#[doc = $doc] $id,)*
        }

        impl Builtin {
            /// The node of that name or alias.
            pub fn named(name: &str) -> Option<Builtin> {
                match name {
                    $(stringify!($id) $(| stringify!($alias))* => Some(Builtin::$id),)*
                    _ => None,
                }
            }
        }

        /// Every built-in node.
        pub const BUILTINS: &[BuiltinInfo] = &[$(BuiltinInfo {
            id: Builtin::$id,
            names: &[stringify!($id) $(, stringify!($alias))*],
            ports: &[$($port),*],
            children: $children,
            class: Class::$class,
            gives: Gives::$gives,
            pace: Pace::$pace,
            holds: Holds::$holds,
            rates: builtins!(@rates $($rating)?),
            doc: $doc,
        }),*];
    };
}

builtins! {
    Composite Sequence | Sequencer [], at_least(0),
        gives Sequence, pace Follows, holds Nothing,
        "Runs its children in order until one fails. Resumes at the running child.";
    Composite Fallback | Selector [], at_least(0),
        gives Fallback, pace Follows, holds Nothing,
        "Tries its children in order until one succeeds. Resumes at the running child.";
    Composite ReactiveSequence [], at_least(0),
        gives Sequence, pace Reacts, holds Nothing,
        "A Sequence that starts from its first child on every tick, and halts a later child that it no longer reaches.";
    Composite ReactiveFallback [], at_least(0),
        gives Fallback, pace Reacts, holds Nothing,
        "A Fallback that starts from its first child on every tick, and halts a later child that it no longer reaches.";
    Composite SequenceWithMemory [], at_least(0),
        gives Sequence, pace Pauses, holds History,
        "A Sequence that keeps its place through failures and halts, until every child has succeeded.";
    Composite Parallel [preset("success_count", Threshold, "-1"), preset("failure_count", Threshold, "1")], at_least(1),
        gives Either, pace Follows, holds Progress,
        "Runs its children together until enough succeed or fail, then halts the rest.";
    Composite ParallelAll [preset("max_failures", Threshold, "1")], at_least(1),
        gives Either, pace Follows, holds Progress,
        "Runs its children together until all have ended. Fails if at least `max_failures` failed.";
    Composite Race [], at_least(1),
        gives Either, pace Follows, holds Nothing,
        "Runs its children together. The first to end gives the result, and the rest are halted.";
    Branch IfThenElse [], between(2, 3),
        gives Either, pace Follows, holds Nothing,
        "Runs its first child to the end, then the second on success or the third on failure. With no third child that is a failure.";
    Branch WhileDoElse [], between(2, 3),
        gives Either, pace Reacts, holds Nothing,
        "Ticks its first child on every tick, and runs the second while that succeeds or the third while it fails.";
    Branch Switch | Switch2 | Switch3 | Switch4 | Switch5 | Switch6
        [compared("variable"), compared("case_1"), compared("case_2"), compared("case_3"),
            compared("case_4"), compared("case_5"), compared("case_6")], between(2, 7),
        gives Either, pace Follows, holds Nothing,
        "A `match` in BehaviorTree.CPP's spelling: runs child i while `variable` equals `case_i`, or else the last child.";
    Composite TryCatch [preset("catch_on_halt", Flag, "false")], at_least(2),
        gives Either, pace Follows, holds Progress,
        "Runs all but the last child as a Sequence. If that fails it runs the last child, and then fails.";
    Composite Finally [], between(2, 2),
        gives CleanedUp, pace Follows, holds Progress,
        "Runs its first child, and then its second to the end, even if it is halted. Gives the first's result, or fails if the second does.";
    Composite RandomSequence [], at_least(0),
        gives Either, pace Follows, holds Progress, rates Weight,
        "A Sequence in an order drawn when it starts, by each child's `#[weight = ...]`.";
    Composite RandomFallback [], at_least(0),
        gives Either, pace Follows, holds Progress, rates Weight,
        "A Fallback in an order drawn when it starts, by each child's `#[weight = ...]`.";
    Composite Utility [preset("margin", Number, "0"), addition("fall_through", Flag, "false")], at_least(1),
        gives Either, pace Follows, holds Progress, rates Score,
        "Runs the child with the highest `#[score = ...]`. A running child gives way only to a score higher by more than `margin`. With `fall_through`, a child that fails gives way to the next best.";
    Composite RecoveryNode [preset("number_of_retries", Ticks, "1")], between(2, 2),
        gives Either, pace Follows, holds Progress,
        "Runs its first child. If that fails it runs the second, and after its success tries the first again, up to `number_of_retries` times.";
    Composite PipelineSequence [], at_least(1),
        gives Either, pace Reacts, holds Nothing,
        "A Sequence that also ticks its earlier children on every tick, and lets them run beside the furthest one.";
    Composite NonblockingSequence [], at_least(1),
        gives Either, pace Reacts, holds Nothing,
        "Ticks every child on every tick, until one fails or all succeed in the same tick.";
    Composite RoundRobin [preset("wrap_around", Flag, "false")], at_least(1),
        gives Either, pace Follows, holds History,
        "A Fallback that starts after the child that last succeeded. Without `wrap_around` it fails once its last child has ended.";
    Composite PersistentSequence [port("current_child_idx", None, Position)], at_least(1),
        gives Either, pace Follows, holds History,
        "A Sequence whose place is in a variable, and so outlasts a halt. It sets that to 0 when it ends.";
    Decorator RateController [preset("hz", Rate, "10")], ONE,
        gives Child, pace Pauses, holds History,
        "Directly in a PipelineSequence or a NonblockingSequence, waits for `1 / hz` seconds after its child's success before it starts the child again.";
    Decorator Skip [preset("when", Flag, "true")], between(0, 1),
        gives Either, pace Follows, holds Nothing,
        "If `when` holds as it starts, its parent goes on as if it were not there. Otherwise it runs its child, or succeeds.";
    Decorator Inverter [], ONE,
        gives Opposite, pace Follows, holds Nothing,
        "Exchanges its child's success and failure.";
    Decorator ForceSuccess [], ONE,
        gives Success, pace Follows, holds Nothing,
        "Succeeds when its child ends.";
    Decorator ForceFailure [], ONE,
        gives Failure, pace Follows, holds Nothing,
        "Fails when its child ends.";
    Decorator Repeat [port("n", Some("num_cycles"), Rounds)], ONE,
        gives Repeated, pace Pauses, holds Progress,
        "Runs its child until it has succeeded `n` times, or for ever if `n` is -1. A failure ends it.";
    Decorator Retry | RetryUntilSuccessful [port("n", Some("num_attempts"), Rounds)], ONE,
        gives Retried, pace Pauses, holds Progress,
        "Tries its child up to `n` times, or for ever if `n` is -1. A success ends it.";
    Decorator KeepRunningUntilFailure [], ONE,
        gives ChildsFailure, pace Pauses, holds Nothing,
        "Ticks its child once a tick until it fails.";
    Decorator RunOnce [], ONE,
        gives Child, pace Follows, holds History,
        "Runs its child to the end once, and gives that result from then on.";
    Decorator Timeout [port("time", Some("msec"), Time)], ONE,
        gives ChildOrFailure, pace Follows, holds Progress,
        "Halts its child and fails once `time` has passed.";
    Decorator Delay [port("time", Some("delay_msec"), Time)], ONE,
        gives Child, pace Waits, holds Progress,
        "Waits for `time`, then runs its child.";
    Decorator Cooldown [port("time", None, Time)], ONE,
        gives ChildOrFailure, pace Follows, holds History,
        "Fails without ticking its child until `time` has passed since the child last succeeded.";
    Decorator Every [port("time", None, Time), preset("offset", Time, "0s")], ONE,
        gives Child, pace Follows, holds History,
        "Starts its child at most once in each period of `time`, shifted by `offset`, and otherwise gives the child's last result.";
    Action Wait | Sleep [port("time", Some("msec"), Time)], LEAF,
        gives Success, pace Waits, holds Progress,
        "Runs until `time` has passed, then succeeds.";
    Action WaitTicks [port("n", None, Ticks)], LEAF,
        gives Success, pace Waits, holds Progress,
        "Runs for `n` ticks, then succeeds.";
    Action AlwaysSuccess [], LEAF,
        gives Success, pace Follows, holds Nothing,
        "Succeeds.";
    Action AlwaysFailure [], LEAF,
        gives Failure, pace Follows, holds Nothing,
        "Fails.";
    Action AlwaysRunning [], LEAF,
        gives Nothing, pace Waits, holds Nothing,
        "Runs until it is halted.";
    Condition IsTrue [port("input", None, Flag)], LEAF,
        gives Either, pace Follows, holds Nothing,
        "Succeeds if `input` is true.";
    Assignment SetBool [port("value", None, Flag), port("output", None, FlagOutput)], LEAF,
        gives Success, pace Follows, holds Nothing,
        "Writes `value` to `output`, and succeeds.";
}

impl Builtin {
    /// Its names, ports and number of children.
    pub fn info(self) -> &'static BuiltinInfo {
        &BUILTINS[self as usize]
    }

    /// Its usual name.
    pub fn name(self) -> &'static str {
        self.info().names[0]
    }

    /// Whether it reads the environment's clock.
    pub fn needs_clock(self) -> bool {
        self.info().ports.iter().any(|port| matches!(port.kind, Time | Rate))
    }

    /// Whether it ticks a child again that has succeeded, as the same run of that child's `RateController`.
    pub fn keeps_succeeded(self) -> bool {
        matches!(self, Builtin::PipelineSequence | Builtin::NonblockingSequence)
    }

    /// Whether it draws from the environment's random source.
    pub fn needs_random(self) -> bool {
        self.info().rates == Some(Rating::Weight)
    }
}
