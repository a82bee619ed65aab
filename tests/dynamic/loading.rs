//! What is refused at load, and how it is said.

use crate::fixture::{GuardProgram, World, calls, errors};
use bracetree::dynamic::{Agent, ErrorKind};
use bracetree::{Status, Tree, behavior_tree};

fn refusal(text: &str) -> Vec<String> {
    errors(&GuardProgram::parse(text).unwrap_err())
}

#[test]
fn a_mistake_displays_as_a_diagnostic() {
    let error = GuardProgram::parse("tree main = Sequence {\n    Patrl\n}").unwrap_err();
    let [found] = error.diagnostics() else { panic!("{error}") };
    assert_eq!(
        (error.kind(), found.excerpt(), found.help()),
        (ErrorKind::Mistakes, "Patrl", Some("did you mean `Patrol`?"))
    );
    assert_eq!(found.position().to_string(), "<text>:2:5");
    assert!(error.to_string().contains("2 |     Patrl\n  |     ^^^^^"), "{error}");
    assert_eq!(format!("{error:?}"), error.to_string());
}

#[test]
fn declarations_may_be_repeated_in_any_order_but_must_agree() {
    let repeated =
        "node Walk { state: u32, in speed: i32 = 1, in to: Spot }  tree main = Walk (speed <- 3, to <- HOME)";
    assert_eq!(calls(repeated, 1), ["walk to 7 at 3 step 1"]);
    for (text, name) in [("node Patrol -> bool", "Patrol"), ("enum Gear { Backward, Forward }", "Gear")] {
        assert_eq!(refusal(text), [format!("1:6: this declaration of `{name}` differs from an earlier one")]);
    }
}

#[test]
fn what_was_not_compiled_in_is_refused() {
    for (text, error) in [
        (
            "node Fly { out at: Sky }\ntree main = Sequence { Fly (at) Fly }",
            "2:24: the node `Fly` is not compiled into this program",
        ),
        (
            "const AWAY: Spot;\ntree main = Walk (to <- AWAY)",
            "2:25: the constant `AWAY` is not compiled into this program",
        ),
        ("tree main(in at: Sky) = Patrol", "1:14: the type `Sky` is not compiled into this program"),
        ("enum Spot { Here }", "1:6: `Spot` is already the name of a Rust type"),
        (
            "tree main = RandomFallback { Patrol }",
            "1:13: `RandomFallback` needs a random source, and this program was built without one",
        ),
    ] {
        assert_eq!(refusal(text), [error]);
    }
}

#[test]
fn what_rustc_would_refuse_is_refused() {
    for (use_, error) in [
        ("var copy = key", "2:12: `Key` is not `Clone`"),
        ("Say (value <- key)", "2:15: `Key` is not `Debug`"),
        ("for one in keys { Unlock (key <- one) }", "2:12: the elements of `Vec<Key>` are not `Clone`"),
    ] {
        assert_eq!(refusal(&format!("tree main = Sequence {{ Forge (key, keys)\n{use_} }}")), [error]);
    }
}

#[test]
fn a_do_leaf_is_refused_by_name() {
    let [error] = &refusal("tree main = do { true }")[..] else { panic!() };
    assert!(error.starts_with("1:13: ") && error.contains("`do`"), "{error}");
}

#[test]
fn warnings_do_not_stop_a_load() {
    let program = GuardProgram::parse("tree main = Patrol  tree spare = Rest").unwrap();
    assert_eq!(
        program.warnings().iter().map(|found| found.lint()).collect::<Vec<_>>(),
        [Some("unused_tree")]
    );
    assert_eq!(program.trees().collect::<Vec<_>>(), ["main", "spare"]);
    assert_eq!(program.instantiate("spare").unwrap().tick(&mut World::default()), Status::Running);
    let error = program.instantiate("mian").unwrap_err();
    assert_eq!(
        (error.kind(), error.to_string().as_str()),
        (ErrorKind::UnknownTree, "`<text>` has no tree `mian`; did you mean `main`?")
    );
}

#[test]
fn a_file_brings_its_includes() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("top.btc");
    assert_eq!(GuardProgram::from_file(&path).unwrap_err().kind(), ErrorKind::Unreadable);
    assert!(GuardProgram::from_file("top.xml").unwrap_err().to_string().contains("`bt convert top.xml"));
    std::fs::write(&path, "include \"red.btc\" as red;  tree main = red::main").unwrap();
    std::fs::write(folder.path().join("red.btc"), "\u{feff}tree main = Patrol").unwrap();
    let agent = GuardProgram::from_file(&path).unwrap().instantiate("red::main").unwrap();
    assert!(agent.description().root().position().file.ends_with("red.btc"));
}

behavior_tree! {
    #[dynamic]
    trait Counter;
    node Count { state: u32 }
    tree main = Count
}

impl Counter for u32 {
    fn count(&mut self, p: CountPorts) -> Status {
        *p.state += 1;
        *self = *p.state;
        Status::Running
    }
}

#[test]
fn a_clock_must_be_asked_for() {
    let error = CounterProgram::parse("tree main = Wait (time <- 1s)").unwrap_err();
    assert_eq!(errors(&error), ["1:13: `Wait` needs a clock, and this program was built without one"]);
    assert!(error.to_string().contains("#[dynamic(clock)]"));
}

#[test]
fn both_engines_are_one_trait() {
    let loaded = CounterProgram::parse("tree main = Count").unwrap().instantiate("main").unwrap();
    let trees: [Box<dyn Tree<u32> + Send>; 2] = [Box::new(Main::new()), Box::new(loaded)];
    for mut tree in trees {
        let mut count = 0;
        tree.tick(&mut count);
        tree.tick(&mut count);
        assert_eq!((count, tree.description().fingerprint()), (2, Main::new().description().fingerprint()));
    }
}

#[test]
fn a_clone_goes_on_by_itself_on_another_thread() {
    let mut agent: Agent<CounterProgram> =
        CounterProgram::parse("tree main = Count").unwrap().instantiate("main").unwrap();
    let mut count = 0;
    agent.tick(&mut count);
    let mut saved = agent.clone();
    agent.tick(&mut count);
    agent.clone_from(&saved);
    std::thread::scope(|scope| drop(scope.spawn(|| saved.tick(&mut 0))));
    agent.tick(&mut count);
    assert_eq!(count, 2);
}

mod awkward {
    use bracetree::behavior_tree;
    use std::borrow::Cow;

    const N: usize = 1;

    behavior_tree! {
        #[dynamic]
        pub trait Awkward;
        enum 色 { type, 赤 }
        node 見る {
            in r#in: String = "\u{200b}\0\t'\\ # // {", in tiny: f32 = -1e-7, in huge: u128 = 340282366920938463463374607431768211455,
            in time: std::time::Duration = 1.000000001s, in colours: [色; 2] = [色::type, 色::赤], in tree: dyn Debug = 4000000000u32,
            in ratio: dyn Debug = 0.1f32, in text?: Cow<'static, str>, in call?: Box<dyn Fn(u8) -> [u8; N * 2]>, in unit?: ((), (u8,)),
        } -> ()
        tree main = 見る
    }

    impl Awkward for String {
        fn 見る(&mut self, p: 見るPorts) {
            *self = format!("{:?}", (p.r#in, p.tiny, p.huge, p.time, p.colours, p.tree, p.ratio));
            assert!(p.text.is_none() && p.call.is_none() && p.unit.is_none());
        }
    }

    /// The interpreter gets the declarations as text.
    #[test]
    fn declarations_mean_the_same_to_both_engines() {
        let (mut compiled, mut loaded) = (String::new(), String::new());
        Main::new().tick(&mut compiled);
        AwkwardProgram::parse("tree main = 見る").unwrap().instantiate("main").unwrap().tick(&mut loaded);
        assert_eq!(loaded, compiled);
    }
}
