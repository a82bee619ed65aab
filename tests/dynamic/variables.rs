//! The host's access to a tree's variables.

use crate::fixture::{Gear, GuardProgram, Spot, World, load};
use bracetree::Status;
use bracetree::dynamic::ErrorKind;

const TEXT: &str = "tree main(inout hp: u32 = 100, in gear: Gear, in name: String, out foe) =
    Sequence { hp -= 1  gear == Gear::Backward  name == \"Ann\"  See (at -> foe) }";

#[test]
fn variables_are_read_and_written_by_name() {
    let (mut agent, mut world) = (load(TEXT), World { enemy: Some(Spot(2)), ..World::default() });
    assert_eq!((agent.get::<u32>("hp").unwrap(), agent.get::<Spot>("foe").unwrap()), (Some(&100), None));
    agent.set("gear", Gear::Backward).unwrap();
    agent.set("name", "An".to_owned()).unwrap();
    agent.get_mut::<String>("name").unwrap().unwrap().push('n');
    assert_eq!(agent.tick(&mut world), Status::Success);
    assert_eq!(
        format!("{agent:?}"),
        r#"Agent { tree: "main", running: [], hp: 99, gear: Backward, name: "Ann", foe: Spot(2), .. }"#
    );
    assert_eq!((agent.take("foe").unwrap(), agent.take::<Spot>("foe").unwrap()), (Some(Spot(2)), None));
}

#[test]
fn a_wrong_name_or_type_is_an_error_and_changes_nothing() {
    let mut agent = load(TEXT);
    let said = |error: bracetree::dynamic::Error| (error.kind(), error.to_string());
    assert_eq!(
        said(agent.set("hp", 5).unwrap_err()),
        (ErrorKind::WrongType, "`hp` is `u32`, not `i32`".into())
    );
    assert_eq!(
        said(agent.get::<Gear>("foe").unwrap_err()),
        (ErrorKind::WrongType, "`foe` is `Spot`, not `Gear`".into())
    );
    assert_eq!(
        said(agent.handle::<Gear>("gaer").unwrap_err()),
        (ErrorKind::UnknownVariable, "the tree `main` has no variable `gaer`; did you mean `gear`?".into())
    );
    assert_eq!(
        agent.take::<u32>("hp").unwrap_err().to_string(),
        "`hp` has an initial value, so it cannot be unset"
    );
    assert_eq!(agent.get("hp").unwrap(), Some(&100_u32));
}

#[test]
fn a_subtrees_variables_are_its_own() {
    let agent = load("tree main = inner  tree inner = var n = 1");
    assert_eq!(agent.get::<i32>("n").unwrap_err().kind(), ErrorKind::UnknownVariable);
}

#[test]
fn a_handle_serves_every_agent_and_follows_its_name_to_other_programs() {
    let program = GuardProgram::parse(TEXT).unwrap();
    let hp = program.handle::<u32>("main", "hp").unwrap();
    for mut agent in
        [program.instantiate("main").unwrap(), load("tree main(in a: u32 = 1, in hp: u32) = Patrol")]
    {
        agent.set(&hp, 7).unwrap();
        assert_eq!((agent.get(&hp).unwrap(), agent.get("hp").unwrap()), (Some(&7), Some(&7_u32)));
    }
    assert_eq!(load("tree main(in hp: u8) = Patrol").set(&hp, 7).unwrap_err().kind(), ErrorKind::WrongType);
}
