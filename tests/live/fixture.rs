//! A file of each version, which every release must go on reading. Neither they nor their listings may be regenerated.

use crate::trees::{contents, described};
use bracetree::live::{Ending, RecordedValue, Recording};

#[test]
fn version_1_opens() {
    let recording = Recording::open("tests/live/fixtures/version-1.btrec").unwrap();
    assert_eq!(recording.ending(), Ending::Finished);
    assert_eq!(recording.agents().map(|agent| agent.name()).collect::<Vec<_>>(), ["guard", "sleeper"]);
    let first = recording.ticks().next().unwrap();
    assert_eq!(first.variable("enemy"), Some(RecordedValue::Unset));

    let listing = [described(first.description()), contents(&recording)].concat();
    assert_eq!(listing, include_str!("fixtures/version-1.txt").lines().collect::<Vec<_>>());
}

#[test]
fn version_2_opens() {
    let recording = Recording::open("tests/live/fixtures/version-2.btrec").unwrap();
    assert_eq!(contents(&recording), include_str!("fixtures/version-2.txt").lines().collect::<Vec<_>>());
}
