//! Moving agents to another program, and watching files for one.

use crate::fixture::{GuardProgram, Spot, World, load};
use bracetree::Inspect;
use bracetree::dynamic::{Agent, ErrorKind, Watch};
use std::fs;
use std::path::PathBuf;
use std::time::Duration;

fn variables(agent: &Agent<GuardProgram>) -> String {
    let mut all = Vec::new();
    agent.variables(&mut |variable| all.push(format!("{}={}", variable.name(), variable.value())));
    all.join(" ")
}

fn reloaded(before: &str, after: &str) -> String {
    let (mut agent, mut world) = (load(before), World { enemy: Some(Spot(3)), ..World::default() });
    agent.tick(&mut world);
    assert!(agent.reload(&GuardProgram::parse(after).unwrap(), &mut world).unwrap());
    variables(&agent)
}

#[test]
fn a_reload_halts_once_and_starts_the_new_tree() {
    let (mut agent, mut world) = (load("tree main = Parallel { Patrol Rest }"), World::default());
    let program = GuardProgram::parse("tree main = Rest").unwrap();
    agent.tick(&mut world);
    assert!(agent.reload(&program, &mut world).unwrap());
    agent.tick(&mut world);
    assert!(!agent.reload(&program, &mut world).unwrap());
    assert_eq!(world.calls(), "patrol; rest 1 of 1; halt patrol; halt rest 1 of 1; rest 1 of 1");
}

#[test]
fn a_program_without_the_tree_leaves_the_agent_running() {
    let (mut agent, mut world) = (load("tree main = Patrol"), World::default());
    agent.tick(&mut world);
    let error = agent.reload(&GuardProgram::parse("pub tree other = Rest").unwrap(), &mut world).unwrap_err();
    assert_eq!(
        (error.kind(), world.calls(), agent.running().count()),
        (ErrorKind::UnknownTree, "patrol".into(), 1)
    );
}

#[test]
fn variables_of_the_same_name_and_type_are_kept() {
    let before =
        "tree main(in unset: u8) = Sequence { var same = 1  var retyped = 2  var gone = 3  See (at) }";
    let after =
        "tree main(in new = 9, in at: Spot, in retyped = 0.5, in same = 0, in unset: u8 = 4) = Patrol";
    assert_eq!(reloaded(before, after), "new=9 at=Spot(3) retyped=0.5 same=1 unset=4");
}

#[test]
fn each_call_of_a_subtree_keeps_its_variables_though_ids_shift() {
    let count = "tree count(in by) = Sequence { var n = 0  n += by }";
    let before = format!("tree main = Sequence {{ count (by <- 1) count (by <- 2) }} {count}");
    let after =
        format!("tree main = Sequence {{ Say count (by <- 5) Say count (by <- 5) count (by <- 5) }} {count}");
    assert_eq!(reloaded(&before, &after), "n=1 n=2 n=0");
}

#[test]
fn a_loaded_enums_value_is_kept_by_name() {
    let before =
        "enum M { A, B }  tree main = Sequence { var kept = M::B  var gone = M::A  var list = [M::B] }";
    let after = "enum Z { Z }  enum M { B, C }  tree main(in kept: M, in gone: M, in list: [M; 1]) = Patrol";
    assert_eq!(reloaded(before, after), "kept=B gone=(unset) list=[B]");
}

struct Project {
    folder: tempfile::TempDir,
    watch: Watch<GuardProgram>,
    agent: Agent<GuardProgram>,
}

const MAIN: &str = "include \"part.btc\";  tree main = Sequence { part Patrol }";

fn part(text: &str) -> String {
    format!("tree part = Say (text <- \"{text}\")")
}

impl Project {
    fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("main.btc"), MAIN).unwrap();
        fs::write(folder.path().join("part.btc"), part("one")).unwrap();
        let watch =
            GuardProgram::watch(folder.path().join("main.btc")).unwrap().with_interval(Duration::ZERO);
        let mut agent = watch.program().instantiate("main").unwrap();
        agent.tick(&mut World::default());
        Project { folder, watch, agent }
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    fn write(&self, name: &str, text: &str) {
        fs::write(self.path(name), text).unwrap();
    }

    /// What is reported and called in some frames of a game, but for the running leaf's ticks.
    fn frames(&mut self, count: usize) -> String {
        let mut world = World::default();
        for _ in 0..count {
            if let Err(error) = self.watch.poll() {
                world.log.push(format!("{:?}", error.kind()));
            }
            self.agent.reload(self.watch.program(), &mut world).unwrap();
            self.agent.tick(&mut world);
        }
        world.log.retain(|call| call != "patrol");
        world.calls()
    }
}

#[test]
fn a_change_to_an_include_is_loaded_once_it_has_settled() {
    let mut project = Project::new();
    assert_eq!(project.frames(5), "");
    project.write("part.btc", &part("two"));
    assert_eq!((project.frames(1), project.frames(5)), (String::new(), "halt patrol; two".into()));
}

#[test]
fn a_bad_file_is_reported_once_and_leaves_the_old_tree_running() {
    let mut project = Project::new();
    for (text, kind) in
        [(&MAIN[..MAIN.len() - 3], "Mistakes"), ("tree main = Fly", "Mistakes"), ("", "UnknownTree")]
    {
        project.write("main.btc", text);
        assert_eq!(project.frames(5), kind);
    }
    fs::remove_file(project.path("main.btc")).unwrap();
    assert_eq!(project.frames(5), "Unreadable");
    project.write("main.btc", MAIN);
    assert_eq!(project.frames(5), "", "the text that is running is not loaded again");
    project.write("main.btc", "tree main = Sequence { Say (text <- \"mended\") Patrol }");
    assert_eq!(project.frames(5), "halt patrol; mended");
}

#[test]
fn a_save_that_is_caught_midway_is_not_reported() {
    let mut project = Project::new();
    fs::rename(project.path("part.btc"), project.path("part.btc~")).unwrap();
    assert_eq!(project.frames(1), "");
    project.write("part.btc", &part("two")[..20]);
    assert_eq!(project.frames(1), "");
    project.write("part.tmp", &part("two"));
    fs::rename(project.path("part.tmp"), project.path("part.btc")).unwrap();
    assert_eq!(project.frames(5), "halt patrol; two");
}

#[test]
fn a_file_that_is_cut_off_or_empty_is_refused_by_its_name() {
    let mut project = Project::new();
    project.write("part.btc", "tree part = Say\n    && Say\n");
    project.watch.refresh().unwrap();
    for (text, cause) in [
        ("tree part = Say", "looks cut off"),
        ("tree part = Fallback\n", "looks cut off"),
        (" \n", "is empty"),
    ] {
        project.write("part.btc", text);
        let error = project.watch.refresh().unwrap_err().to_string();
        assert!(error.contains(&format!("part.btc` {cause}")) && project.watch.is_refused(), "{error}");
    }
    for meant in ["tree part = Say\n", "tree part = Fallback {}"] {
        project.write("part.btc", meant);
        assert!(project.watch.refresh().unwrap() && !project.watch.is_refused());
    }
}

#[test]
fn a_missing_include_is_watched_for() {
    let mut project = Project::new();
    project.write("main.btc", &MAIN.replace("part.btc", "later.btc"));
    assert_eq!(project.frames(5), "Mistakes");
    project.write("later.btc", &part("here"));
    assert_eq!(project.frames(5), "halt patrol; here");
}

#[test]
fn refresh_waits_for_nothing() {
    let Project { folder, watch, .. } = Project::new();
    let mut watch = watch.with_interval(Duration::MAX);
    fs::write(folder.path().join("part.btc"), part("two")).unwrap();
    assert_eq!(
        [watch.poll(), watch.poll(), watch.refresh(), watch.refresh()].map(Result::unwrap),
        [false, false, true, false]
    );
}
