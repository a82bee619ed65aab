//! The bound on a recording's size, and a file that cannot be written.

use crate::trees::*;
use bracetree::Status;
use bracetree::live::{Ending, Recorder, Recording};
use std::fs;

fn whole(rounds: usize) -> Vec<String> {
    contents(&Recording::read(&*record(Recorder::options(), |recorder| play(recorder, rounds))).unwrap())
}

#[test]
fn a_full_recording_keeps_the_first_ticks() {
    let whole = whole(100);
    for limit in (64..5000).step_by(211) {
        let bytes = record(Recorder::options().limit(limit), |recorder| {
            play(recorder, 100);
            assert!(!recorder.is_recording() && recorder.flush().is_ok());
        });
        let recording = Recording::read(&*bytes).unwrap();
        assert!((limit.saturating_sub(1000)..=limit).contains(&(bytes.len() as u64)));
        assert_eq!(recording.ending(), Ending::Full);
        assert!(whole.starts_with(&contents(&recording)));
    }
}

#[test]
fn a_rotated_recording_keeps_the_last_ticks_in_two_files() {
    let folder = tempfile::tempdir().unwrap();
    let paths = ["run.btrec.old", "run.btrec"].map(|name| folder.path().join(name));
    let recorder = Recorder::options().limit(4000).rotate(true).create(&paths[1]).unwrap();
    play(&recorder, 300);
    recorder.finish().unwrap();

    assert_eq!(fs::read_dir(&folder).unwrap().count(), 2);
    assert!(paths.iter().all(|path| fs::metadata(path).unwrap().len() <= 4000));
    let [old, new] = paths.map(|path| Recording::open(path).unwrap());
    assert_eq!(
        (old.ending(), new.ending(), old.started()),
        (Ending::Rotated, Ending::Finished, new.started())
    );
    let kept = [contents(&old), contents(&new)].concat();
    assert!(kept.len() > 10 && whole(300).ends_with(&kept));
}

#[test]
fn a_tick_that_fits_no_file_ends_the_rotation() {
    let bytes = record(Recorder::options().limit(100).rotate(true), |recorder| play(recorder, 5));
    let recording = Recording::read(&*bytes).unwrap();
    assert_eq!((recording.ending(), recording.ticks().len()), (Ending::Full, 0));
}

#[test]
fn ticks_go_on_after_the_end_and_add_nothing() {
    let bytes = record(Recorder::options(), |recorder| {
        let (mut track, mut sleeper) = (recorder.agent("sleeper"), Sleeper::new());
        track.tick(&mut sleeper, &mut World::default());
        recorder.clone().finish().unwrap();
        for _ in 0..2 {
            assert_eq!(track.tick(&mut sleeper, &mut World::default()), Status::Running);
        }
    });
    assert_eq!(Recording::read(&*bytes).unwrap().ticks().len(), 1);
}

#[test]
fn a_bad_path_or_limit_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let error = Recorder::create(folder.path().join("missing/run.btrec")).unwrap_err().to_string();
    assert!(error.starts_with("cannot write the recording `") && error.contains("run.btrec"), "{error}");
    let error = Recorder::options().limit(63).create(folder.path().join("run.btrec")).unwrap_err();
    assert_eq!(error.to_string(), "a recording's limit must be at least 64 bytes");
}

#[test]
fn a_failure_to_write_stops_the_recording_and_not_the_program() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir_all(folder.path().join("run.btrec.old/in the way")).unwrap();
    let path = folder.path().join("run.btrec");
    let recorder = Recorder::options().limit(4000).rotate(true).create(&path).unwrap();
    play(&recorder, 300);
    assert!(!recorder.is_recording());
    assert!(recorder.finish().unwrap_err().to_string().contains("run.btrec"));
    assert!(whole(300).starts_with(&contents(&Recording::open(path).unwrap())));
}
