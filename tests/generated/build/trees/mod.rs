//! Random trees that use every construct of the language but `do`.

mod values;

use crate::expressions::{Expressions, VALUES, VARIABLES};

struct Generator {
    values: Expressions,
    next_id: u32,
    /// How many subtrees the tree being written may call.
    callable: u32,
    /// Whether its nodes may take time to stop. Trees whose nodes never do are compiled differently.
    lingers: bool,
    /// Whether many of its nodes are skipped, so that some have no other children.
    skips: bool,
}

pub fn random(seed: u64) -> String {
    let has_values = seed == 2 || seed > 4 && seed % 4 < 2;
    let values =
        Expressions { rng: fastrand::Rng::with_seed(seed), integers: &["a", "b", "c", "local"], has_values };
    let more = if has_values { &VALUES[..] } else { &[] };
    let mut generator = Generator {
        values,
        next_id: 0,
        callable: 0,
        lingers: seed == 1 || seed == 2 || seed > 4 && seed % 2 == 1,
        skips: seed.is_multiple_of(3),
    };
    let mut text = format!(
        "tree Near(in a: i32, in flag: bool) = Fallback {{ {}; !Sequence {{ a > 0; Check (id <- 0) }}; flag }}\n",
        "Sequence { Check (id <- 0); Check (id <- 0) }"
    );
    text += if has_values { values::WRAPPER } else { "" };
    for subtree in 0..generator.values.rng.u32(..3) {
        let locals = VARIABLES.iter().skip(3).map(|(name, ty)| format!("{name}: {ty}"));
        let locals: String =
            locals.chain(generator.declared(more)).map(|local| format!("var {local}; ")).collect();
        let start = generator.values.pick(&[
            "var local: i32;",
            "var local = 1;",
            "Write (id <- 0, mode -> mode, time -> time);",
        ]);
        let parameters = "in a: i32 = 2, inout b: i32, out c: i32, inout spot: Spot, inout list: Vec<i32>, inout text: String";
        let body = generator.node(4);
        let local = if start.starts_with("var") { "" } else { "var local: i32;" };
        text +=
            &format!("tree Sub{subtree}({parameters}) = Sequence {{ {locals}{local} {start}\n{body} }}\n");
        generator.callable += 1;
    }
    generator.values.integers = &["n", "m", "k"];
    let defaults = ["HOME", "", "\"a\"", "Mode::Low", "true", "1.0", "20ms", "7"];
    let parameters = VARIABLES.iter().zip(defaults).map(|((name, ty), default)| {
        let is_set = !default.is_empty() && !generator.values.one_in(4);
        format!("inout {name}: {ty}{}", if is_set { format!(" = {default}") } else { String::new() })
    });
    let mut parameters: Vec<_> = parameters.collect();
    parameters.extend(generator.declared(more).iter().map(|parameter| format!("inout {parameter}")));
    let parameters = parameters.join(", ");
    let root = match seed {
        0..4 => generator.large(seed),
        4 => generator.many_points(),
        8 => generator.many_values(),
        _ => generator.node(11),
    };
    text + &format!("tree main(inout n: i32 = 2, inout m: i32 = 1, inout k: i32, {parameters}) =\n{root}\n")
}

impl Generator {
    /// Has enough resume points in one `match` for the macro to batch them.
    fn many_points(&mut self) -> String {
        let pair = |_| {
            let (act, read, other) = (self.id(), self.id(), self.leaf());
            format!("ForceSuccess {{ Act ({act}) && Read ({read}, n <- k) || Sequence {{ {other} }} }}\n")
        };
        format!("Sequence {{ {} }}", (0..26).map(pair).collect::<String>())
    }

    /// Large enough for the macro to split it.
    fn large(&mut self, number: u64) -> String {
        let (name, wrapper) = [
            ("Sequence", "ForceSuccess"),
            ("ReactiveFallback", "ForceFailure"),
            ("ReactiveSequence", "ForceSuccess"),
            ("SequenceWithMemory", "ForceSuccess"),
        ][number as usize % 4];
        let children: String = (0..44).map(|_| format!("{wrapper} {{ {} }}\n", self.node(5))).collect();
        format!(
            "ReactiveFallback {{ Check (id <- 0) && Check (id <- 0) && Act (id <- 0); {name} {{ {children} }} }}"
        )
    }

    fn id(&mut self) -> String {
        self.next_id += 1;
        format!("id <- {}", self.next_id)
    }

    /// Some of these bindings, each after a comma.
    fn some(&mut self, bindings: &[String]) -> String {
        bindings.iter().filter(|_| !self.values.one_in(3)).map(|binding| format!(", {binding}")).collect()
    }

    fn node(&mut self, size: u32) -> String {
        if !self.skips || size > 2 || self.values.one_in(4) {
            return self.unskipped(size);
        }
        let (id, node) = (self.id(), self.unskipped(size));
        match self.values.rng.u32(..4) {
            0 => format!("Skip (when <- {}) {{ {node} }}", self.values.condition(0)),
            1 => "Skip".into(),
            _ => format!("select {{ while Check ({id}) => {{ {node} }}, _ => Skip }}"),
        }
    }

    /// One of Nav2's.
    fn navigating(&mut self, size: u32) -> String {
        let [first, second, third] = [0; 3].map(|_| self.node(size / 3));
        let values = &mut self.values;
        let paced = format!("RateController (hz <- {}) {{ {second} }}", values.pick(&["20", "50"]));
        let head = match values.rng.u32(..6) {
            0 => {
                let retries = values.pick(&["1", "2", "LIMIT"]);
                return format!("RecoveryNode (number_of_retries <- {retries}) {{ {first}; {second} }}");
            }
            1 | 2 => return format!("PipelineSequence {{ {first}; {paced}; {third} }}"),
            3 => return format!("NonblockingSequence {{ {paced}; {first} }}"),
            4 => format!("RoundRobin (wrap_around <- {})", values.pick(&["true", "false", "flag"])),
            _ => format!("PersistentSequence (current_child_idx <-> {})", values.writable()),
        };
        format!("{head} {{ {first}; {second}; {third} }}")
    }

    fn unskipped(&mut self, size: u32) -> String {
        match self.values.rng.u32(..10) {
            _ if size <= 1 => self.leaf(),
            _ if self.values.one_in(2) && self.values.turns_to_values() => self.node_of_values(size - 1),
            _ if size > 2 && self.values.one_in(if self.lingers { 3 } else { 8 }) => {
                self.interrupting(size - 1)
            }
            _ if size > 2 && self.values.one_in(8) => self.navigating(size - 1),
            0..3 => self.decorator(size - 1),
            3..5 if size > 3 => self.sugar(size - 1),
            _ => self.composite(size - 1),
        }
    }

    /// A `select`, or a node that takes time to stop.
    fn interrupting(&mut self, size: u32) -> String {
        let [first, second, third] = [0; 3].map(|_| self.node(size / 2));
        match self.values.rng.u32(..6) {
            0 | 1 if self.lingers => format!("Finally {{ {first}; {second} }}"),
            2 if self.lingers => {
                format!("Helm ({}, n <- {}) {{ {first}; {second} }}", self.id(), self.values.integer(0))
            }
            _ => {
                let mut arm = |body| {
                    format!("{} ({}) => {{ {body} }}", self.values.pick(&["while", "if"]), self.guard(2))
                };
                let (first, second) = (arm(first), arm(second));
                let last = if self.values.one_in(4) { String::new() } else { format!("_ => {{ {third} }}") };
                format!("select {{ {first}, {second}, {last} }}")
            }
        }
    }

    /// A node that cannot run.
    fn guard(&mut self, depth: u32) -> String {
        if self.values.turns_to_values() {
            return self.guard_of_values();
        }
        let id = self.id();
        match self.values.rng.u32(..if depth == 0 { 8 } else { 15 }) {
            0..5 => format!("Check ({id})"),
            5 | 6 => format!("({})", self.values.condition(1)),
            7 => format!("Near (a <- {}, flag)", self.values.integer(1)),
            8 => format!("Inverter {{ {} }}", self.guard(depth - 1)),
            9 => format!(
                "Every (time <- 25ms, offset <- {}) {{ {} }}",
                self.values.time(),
                self.guard(depth - 1)
            ),
            10 => format!("Probe ({id}) {{ {} }}", self.guard(depth - 1)),
            _ => {
                let name = self.values.pick(&["Sequence", "Fallback", "ParallelAll", "Race"]);
                format!("{name} {{ {}; {} }}", self.guard(depth - 1), self.guard(depth - 1))
            }
        }
    }

    fn leaf(&mut self) -> String {
        let id = self.id();
        if self.lingers && self.values.one_in(3) {
            let bindings = [format!("n <- {}", self.values.integer(1)), "spot <- spot".into()];
            return format!("Slow ({id}{})", self.some(&bindings));
        }
        if self.values.turns_to_values() {
            return self.leaf_of_values();
        }
        let values = &mut self.values;
        match values.rng.u32(..24) {
            0..6 => format!("Act ({id})"),
            6 | 7 => format!("Check ({id})"),
            8 => {
                let shown = values.pick(&["spot", "list", "text", "mode", "x + 1.0", "\"word\"", "HOME"]);
                let bindings = [format!("text <- {}", values.text()), format!("any <- {shown}")];
                format!("Note ({id}{})", self.some(&bindings))
            }
            9 | 10 => {
                let (n, spot) = (values.integer(1), values.pick(&["spot", "HOME"]));
                let bindings = [
                    format!("spot <- {spot}"),
                    format!("scale <- {}", values.float()),
                    "pair <- [3, 4]".into(),
                ];
                format!("Read ({id}, n <- {n}{})", self.some(&bindings))
            }
            11..14 => {
                let mut bindings =
                    vec![format!("old <- {}", values.integer(0)), format!("n -> {}", values.writable())];
                bindings.extend(VARIABLES.map(|(name, _)| format!("{name} -> {name}")));
                format!("Write ({id}{})", self.some(&bindings))
            }
            14 => format!("Bump ({id}, n <-> {}{})", values.writable(), self.some(&["text <-> text".into()])),
            15 => values.statement(),
            16 => format!("({})", values.condition(1)),
            17 => match values.rng.u32(..4) {
                0 => format!("Wait (time <- {})", values.time()),
                1 => format!("Sleep (msec <- {} * 10)", values.computed()),
                2 => format!("WaitTicks (n <- {})", values.computed()),
                _ => format!("WaitTicks (n <- {})", values.rng.u32(..3)),
            },
            18 | 19 => match values.rng.u32(..5) {
                0 => format!("IsTrue (input <- {})", values.condition(2)),
                1 => format!("SetBool (value <- {}, output -> flag)", values.condition(1)),
                _ => values.pick(&["AlwaysSuccess", "AlwaysFailure", "AlwaysRunning"]),
            },
            _ if self.callable == 0 => format!("Act ({id})"),
            _ => {
                let (subtree, b) = (values.rng.u32(..self.callable), values.writable());
                let mut bindings =
                    vec![format!("a <- {}", values.integer(1)), format!("c -> {}", values.writable())];
                bindings.extend(["spot", "list", "text"].map(|name| format!("{name} <-> {name}")));
                format!("Sub{subtree} (b <-> {b}{})", self.some(&bindings))
            }
        }
    }

    fn decorator(&mut self, size: u32) -> String {
        let id = self.id();
        let values = &mut self.values;
        let rounds = if values.one_in(3) { values.computed() } else { values.rng.i32(-1..4).to_string() };
        let head = match values.rng.u32(..12) {
            0..3 => values.pick(&[
                "Inverter",
                "ForceSuccess",
                "ForceFailure",
                "KeepRunningUntilFailure",
                "RunOnce",
            ]),
            3..7 => format!("{} (n <- {rounds})", values.pick(&["Repeat", "Retry"])),
            7..11 => format!(
                "{} (time <- {})",
                values.pick(&["Timeout", "Timeout", "Delay", "Cooldown", "Every"]),
                values.time()
            ),
            _ => format!("Probe ({id})"),
        };
        format!("{head} {{ {} }}", self.node(size))
    }

    fn sugar(&mut self, size: u32) -> String {
        let [first, second, third] = [0; 3].map(|_| self.node(size / 3));
        let values = &mut self.values;
        match values.rng.u32(..9) {
            0 => format!(
                "if (ForceSuccess {{ {first} }} && {}) {{ {second} }} else {{ {third} }}",
                values.condition(0)
            ),
            1 => format!("if (Sequence {{ {first} }}) {{ {second}; {third} }}"),
            2 => format!("(!Sequence {{ {first} }} && Sequence {{ {second} }} || Sequence {{ {third} }})"),
            3 => format!("while (Fallback {{ {first} }}) {{ {second}; {third} }}"),
            4 | 5 => format!(
                "for {} in {} {{ {first}; {second} }}",
                values.writable(),
                values.pick(&["list", "[3, 0, 1]"])
            ),
            6 => {
                format!("match mode {{ Mode::Low => {first}, Mode::Mid => {second}, Mode::High => {third} }}")
            }
            7 => format!(
                "match {} {{ 1 | LIMIT => {first}, 2 => {{ {second} }} _ => {third} }}",
                values.computed()
            ),
            _ => format!(
                "Switch2 (variable <- text, case_1 <- \"a\", case_2 <- \"b\") {{ {first}; {second}; {third} }}"
            ),
        }
    }

    fn composite(&mut self, size: u32) -> String {
        let (id, count) = (self.id(), self.values.rng.u32(2..4));
        let values = &mut self.values;
        let mut threshold = || match values.rng.u32(..4) {
            0 => values.computed(),
            1 => format!("-{}", values.rng.u32(1..=count)),
            _ => values.rng.u32(1..=count).to_string(),
        };
        let (successes, failures) = (threshold(), threshold());
        let (head, rating) = match values.rng.u32(..20) {
            0..5 => (values.pick(&["Sequence", "Sequence", "Fallback"]), None),
            5..9 => (values.pick(&["ReactiveSequence", "ReactiveFallback"]), None),
            9..13 => (values.pick(&["SequenceWithMemory", "Race", "IfThenElse", "WhileDoElse"]), None),
            13 => (format!("Parallel (success_count <- {successes}, failure_count <- {failures})"), None),
            14 => (values.pick(&["Parallel", &format!("ParallelAll (max_failures <- {failures})")]), None),
            15 => (format!("TryCatch (catch_on_halt <- {})", values.pick(&["true", "false", "flag"])), None),
            16 => (values.pick(&["RandomSequence", "RandomFallback"]), values.one_in(2).then_some("weight")),
            17 => {
                let falls = values.pick(&["", ", fall_through <- true", ", fall_through <- flag"]);
                (format!("Utility (margin <- {}{falls})", values.pick(&["0", "1", "x"])), Some("score"))
            }
            _ => {
                let bindings = [
                    "spot <- spot".into(),
                    format!("text <- {}", values.text()),
                    format!("n -> {}", values.writable()),
                ];
                (format!("Gate ({id}{})", self.some(&bindings)), None)
            }
        };
        let children = (0..count).map(|_| {
            let value = if self.values.one_in(2) {
                self.values.computed()
            } else {
                self.values.pick(&["x", "2", "0.5"])
            };
            let attribute = rating.map(|name| format!("#[{name} = {value}] ")).unwrap_or_default();
            format!("{attribute}{};\n", self.node(size.div_ceil(count)))
        });
        format!("{head} {{\n{}}}", children.collect::<String>())
    }
}
