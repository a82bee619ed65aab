//! Random nodes that use Rust's own values: patterns, fields on ports, errors, and subtrees with children.

use super::Generator;

pub const WRAPPER: &str = "tree Wrap(in at: Point, inout n: i32, children) = \
    Sequence { Note (id <- 0, any <- at); Fallback { children; n = at.x } }\n";

impl Generator {
    /// Each as `name: Type`, mostly with its first value.
    pub(super) fn declared(&mut self, variables: &[(&str, &str, Option<&str>)]) -> Vec<String> {
        let declared = |&(name, ty, value): &(&str, &str, Option<&str>)| {
            let value = value.filter(|_| !self.values.one_in(5)).map(|value| format!(" = {value}"));
            format!("{name}: {ty}{}", value.unwrap_or_default())
        };
        variables.iter().map(declared).collect()
    }

    /// Many expressions, which every tick reaches.
    pub(super) fn many_values(&mut self) -> String {
        let child = |place: u32| {
            let (id, values) = (self.id(), &mut self.values);
            let node = match place % 10 {
                0 => format!("Survey ({id}, point, pose, job, found)"),
                1 | 2 => format!("({})", values.condition_of_values()),
                3..6 => values.statement_of_values(),
                _ => format!("{} = {}", values.writable(), values.integer_of_values(1)),
            };
            format!("ForceSuccess {{ {node} }}\n")
        };
        format!("Sequence {{ {} }}", (0..120).map(child).collect::<String>())
    }

    pub(super) fn leaf_of_values(&mut self) -> String {
        let id = self.id();
        let values = &mut self.values;
        let (name, bindings) = match values.rng.u32(..16) {
            0..4 => return values.statement_of_values(),
            4 => return format!("({})", values.condition_of_values()),
            5..8 => {
                let (from, to) = (values.point(1), values.pick(&["point", "pose.at"]));
                let mut bindings = vec![format!("from <- {from}"), format!("point -> {to}")];
                bindings.extend(["job", "found"].map(String::from));
                bindings.extend((to == "point").then(|| "pose".into()));
                ("Survey", bindings)
            }
            8 => {
                return format!(
                    "Shift ({id}, point, by <- {}, pose)",
                    values.pick(&["Point::ORIGIN", "-point"])
                );
            }
            9 => {
                return format!(
                    "Shift ({id}, point <-> pose.at, by <- {})",
                    values.pick(&["point", "self.stance().at"])
                );
            }
            10 => return format!("Bump ({id}, n <-> {}, text <-> pose.name)", values.field()),
            11 => {
                let shown = [values.point(1), values.job(), values.option(), values.list(), "pose".into()];
                let shown = &shown[values.rng.usize(..shown.len())];
                ("Note", vec![format!("text <- {}", values.text()), format!("any <- {shown}")])
            }
            12 => return format!("Read ({id}, n <- {}, spot <- pose.spot)", values.integer(2)),
            _ => {
                let (n, got) = (values.integer(0), values.field());
                ("Plan", vec![format!("n <- {n}"), format!("got -> {got}"), "error -> why".into()])
            }
        };
        format!("{name} ({id}{})", self.some(&bindings))
    }

    /// A node that cannot run.
    pub(super) fn guard_of_values(&mut self) -> String {
        match self.values.rng.u32(..3) {
            0 => format!("({})", self.values.condition_of_values()),
            _ => format!("Test ({}{})", self.id(), self.some(&["error -> why".into()])),
        }
    }

    /// An arm that shows the integer `w` whenever it is ticked.
    fn bound(&mut self, size: u32) -> String {
        format!("{{ ReactiveSequence {{ Note ({}, any <- w); {} }} }}", self.id(), self.node(size))
    }

    /// A `let` that binds `w`.
    fn binding(&mut self) -> String {
        let values = &mut self.values;
        let test = match values.rng.u32(..5) {
            0 => "Some(w) = who".into(),
            1 | 2 => format!("Some(w) = {}", values.option()),
            3 => format!("Job::Haul(w) = {}", values.job()),
            _ => "Some(Trouble::Blocked(w)) = why".into(),
        };
        format!("let {test}{}", values.pick(&["", "", " && w != 1"]))
    }

    pub(super) fn node_of_values(&mut self, size: u32) -> String {
        let (bound, other, leaf) = (self.bound(size / 2), self.node(size / 2), self.leaf());
        let (id, binding) = (self.id(), self.binding());
        let values = &mut self.values;
        match values.rng.u32(..12) {
            0 => format!("if {binding} {bound} else {{ {other} }}"),
            1 | 2 => {
                format!(
                    "select {{ {} {binding} => {bound}, _ => {{ {other} }} }}",
                    values.pick(&["if", "while"])
                )
            }
            3 => format!("while {binding} {bound}"),
            4 | 5 => format!(
                "match {} {{ Job::Haul(w) => {bound}, \
                 Job::Build {{ size: 1..3, at }} | Job::Chase(Some(at)) => {{ Note ({id}, any <- at); {other} }}, \
                 Job::Chase(None) | Job::Build {{ size: 0, .. }} => {{ {leaf} }}, _ => AlwaysFailure }}",
                values.job()
            ),
            6 => format!(
                "match {} {{ Some(0) => {{ {leaf} }}, Some(w) => {bound}, None => {{ {other} }} }}",
                if values.one_in(3) { "who".into() } else { values.option() }
            ),
            7 => format!(
                "match {} {{ ..0 | REACH => {{ {leaf} }}, 0..=1 => {{ {other} }}, _ => AlwaysFailure }}",
                values.integer_of_values(1)
            ),
            8 => format!(
                "Fallback {{ Plan ({id}, error -> why); match why {{ Trouble::Blocked(w) => {bound}, _ => {{ {other} }} }} }}"
            ),
            9 => {
                format!("for {} in {} {{ {other} }}", values.writable(), values.pick(&["pose.marks", "list"]))
            }
            10 => format!(
                "Gate ({id}, spot <- pose.spot, text <- {}, n -> {}) {{ {other}; {leaf} }}",
                values.text(),
                values.field()
            ),
            _ => {
                format!("Wrap (at <- {}, n <-> {}) {{ {other}; {leaf} }}", values.point(1), values.writable())
            }
        }
    }
}
