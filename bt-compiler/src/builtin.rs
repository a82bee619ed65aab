//! The built-in nodes: their names, ports and numbers of children.

use bracetree_syntax::ast::{Arity, Direction};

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
    /// What it does, in a sentence or two.
    pub doc: &'static str,
}

/// A port of a built-in node.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct BuiltinPort {
    /// Its name.
    pub name: &'static str,
    /// Its name in BehaviorTree.CPP, where that differs. A time under this name is whole milliseconds.
    pub alias: Option<&'static str>,
    /// What it takes.
    pub kind: PortKind,
    /// Its default, as a literal.
    pub default: Option<&'static str>,
}

/// What a [`BuiltinPort`] takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum PortKind {
    /// Any integer type: a number of rounds, or -1 for ever.
    Rounds,
    /// Any integer type: a number of ticks.
    Ticks,
    /// Any integer type: a number of children, counted back from all of them if negative.
    Threshold,
    /// Any number type.
    Number,
    /// A `Duration`.
    Time,
    /// A `bool`.
    Flag,
    /// A `bool` variable to write.
    FlagOutput,
    /// Any type that `==` compares.
    Comparable,
}

impl BuiltinPort {
    /// Whether every use must bind it. Which cases a `Switch` needs depends on its name.
    pub fn is_required(&self) -> bool {
        self.default.is_none() && self.direction() == Direction::In && !self.name.starts_with("case_")
    }

    /// Its direction.
    pub fn direction(&self) -> Direction {
        if self.kind == PortKind::FlagOutput { Direction::Out } else { Direction::In }
    }
}

const fn port(name: &'static str, alias: Option<&'static str>, kind: PortKind) -> BuiltinPort {
    BuiltinPort { name, alias, kind, default: None }
}

const fn preset(name: &'static str, kind: PortKind, default: &'static str) -> BuiltinPort {
    BuiltinPort { name, alias: None, kind, default: Some(default) }
}

const fn between(min: usize, max: usize) -> Arity {
    Arity { min, max: Some(max) }
}

const fn at_least(min: usize) -> Arity {
    Arity { min, max: None }
}

const LEAF: Arity = between(0, 0);
const ONE: Arity = between(1, 1);
const SWITCH_PORTS: [BuiltinPort; 7] = [
    port("variable", None, Comparable),
    port("case_1", None, Comparable),
    port("case_2", None, Comparable),
    port("case_3", None, Comparable),
    port("case_4", None, Comparable),
    port("case_5", None, Comparable),
    port("case_6", None, Comparable),
];

use PortKind::*;

macro_rules! builtins {
    ($($id:ident $(| $alias:ident)*, $ports:expr, $children:expr, $doc:literal;)*) => {
        /// Names a built-in node.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Builtin {
            $(#[doc = $doc] $id,)*
        }

        /// Every built-in node.
        pub const BUILTINS: &[BuiltinInfo] = &[$(BuiltinInfo {
            id: Builtin::$id,
            names: &[stringify!($id) $(, stringify!($alias))*],
            ports: &$ports,
            children: $children,
            doc: $doc,
        }),*];
    };
}

builtins! {
    Sequence | Sequencer, [], at_least(0),
        "Runs its children in order until one fails. Resumes at the running child.";
    Fallback | Selector, [], at_least(0),
        "Tries its children in order until one succeeds. Resumes at the running child.";
    ReactiveSequence, [], at_least(0),
        "A Sequence that starts from its first child on every tick, and halts a later child that it no longer reaches.";
    ReactiveFallback, [], at_least(0),
        "A Fallback that starts from its first child on every tick, and halts a later child that it no longer reaches.";
    SequenceWithMemory, [], at_least(0),
        "A Sequence that keeps its place through failures and halts, until every child has succeeded.";
    Parallel, [preset("success_count", Threshold, "-1"), preset("failure_count", Threshold, "1")], at_least(1),
        "Runs its children together until enough succeed or fail, then halts the rest.";
    ParallelAll, [preset("max_failures", Threshold, "1")], at_least(1),
        "Runs its children together until all have ended. Fails if at least `max_failures` failed.";
    Race, [], at_least(1),
        "Runs its children together. The first to end gives the result, and the rest are halted.";
    IfThenElse, [], between(2, 3),
        "Runs its first child to the end, then the second on success or the third on failure. With no third child that is a failure.";
    WhileDoElse, [], between(2, 3),
        "Ticks its first child on every tick, and runs the second while that succeeds or the third while it fails.";
    Switch | Switch2 | Switch3 | Switch4 | Switch5 | Switch6, SWITCH_PORTS, between(2, 7),
        "A `match` in BehaviorTree.CPP's spelling: runs child i while `variable` equals `case_i`, or else the last child.";
    TryCatch, [preset("catch_on_halt", Flag, "false")], at_least(2),
        "Runs all but the last child as a Sequence. If that fails it runs the last child, and then fails.";
    RandomSequence, [], at_least(0),
        "A Sequence in an order drawn when it starts, by each child's `#[weight = ...]`.";
    RandomFallback, [], at_least(0),
        "A Fallback in an order drawn when it starts, by each child's `#[weight = ...]`.";
    Utility, [preset("margin", Number, "0")], at_least(1),
        "Runs the child with the highest `#[score = ...]`. A running child gives way only to a score higher by more than `margin`.";
    Inverter, [], ONE, "Exchanges its child's success and failure.";
    ForceSuccess, [], ONE, "Succeeds when its child ends.";
    ForceFailure, [], ONE, "Fails when its child ends.";
    Repeat, [port("n", Some("num_cycles"), Rounds)], ONE,
        "Runs its child until it has succeeded `n` times, or for ever if `n` is -1. A failure ends it.";
    Retry | RetryUntilSuccessful, [port("n", Some("num_attempts"), Rounds)], ONE,
        "Tries its child up to `n` times, or for ever if `n` is -1. A success ends it.";
    KeepRunningUntilFailure, [], ONE, "Ticks its child once a tick until it fails.";
    RunOnce, [], ONE, "Runs its child to the end once, and gives that result from then on.";
    Timeout, [port("time", Some("msec"), Time)], ONE, "Halts its child and fails once `time` has passed.";
    Delay, [port("time", Some("delay_msec"), Time)], ONE, "Waits for `time`, then runs its child.";
    Cooldown, [port("time", None, Time)], ONE,
        "Fails without ticking its child until `time` has passed since the child last succeeded.";
    Wait | Sleep, [port("time", Some("msec"), Time)], LEAF, "Runs until `time` has passed, then succeeds.";
    WaitTicks, [port("n", None, Ticks)], LEAF, "Runs for `n` ticks, then succeeds.";
    AlwaysSuccess, [], LEAF, "Succeeds.";
    AlwaysFailure, [], LEAF, "Fails.";
    AlwaysRunning, [], LEAF, "Runs until it is halted.";
    IsTrue, [port("input", None, Flag)], LEAF, "Succeeds if `input` is true.";
    SetBool, [port("value", None, Flag), port("output", None, FlagOutput)], LEAF, "Writes `value` to `output`, and succeeds.";
}

impl Builtin {
    /// The node of that name or alias.
    pub fn named(name: &str) -> Option<Builtin> {
        BUILTINS.iter().find(|info| info.names.contains(&name)).map(|info| info.id)
    }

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
        self.info().ports.iter().any(|port| port.kind == Time)
    }

    /// Whether it draws from the environment's random source.
    pub fn needs_random(self) -> bool {
        matches!(self, Builtin::RandomSequence | Builtin::RandomFallback)
    }
}
