//! Files that are cut off, damaged or of another kind.

use crate::trees::*;
use bracetree::live::{Ending, Recorder, Recording};
use bracetree::observe::{LastTick, Why};
use std::io::{self, Read};

const HEADER: &[u8] = b"\x89BTREC\r\n\x01\0\0\0";
const TICK: u8 = 4;

fn sample() -> Vec<u8> {
    record(Recorder::options(), |recorder| play(recorder, 8))
}

/// The kind and content of each record, read as docs/recordings.md says.
fn records(file: &[u8]) -> Vec<(u8, Vec<u8>)> {
    let (mut rest, mut all) = (&file[HEADER.len()..], Vec::new());
    while !rest.is_empty() {
        let length = u32::from_le_bytes(rest[1..5].try_into().unwrap()) as usize;
        all.push((rest[0], rest[6..6 + length].to_vec()));
        rest = &rest[10 + length..];
    }
    all
}

/// A file with true checksums, written as docs/recordings.md says.
fn file(records: &[(u8, Vec<u8>)]) -> Vec<u8> {
    let mut file = HEADER.to_vec();
    for (kind, content) in records {
        let mut record = [&[*kind], &(content.len() as u32).to_le_bytes()[..]].concat();
        record.push(!record.iter().fold(0, |check, byte| check ^ byte));
        record.extend(content);
        record.extend(crc32fast::hash(&record).to_le_bytes());
        file.extend(record);
    }
    file
}

fn refusal(input: impl Read) -> String {
    Recording::read(input).unwrap_err().to_string()
}

#[test]
fn a_file_cut_anywhere_opens_up_to_its_last_whole_tick() {
    let bytes = sample();
    let (whole, records) = (contents(&Recording::read(&*bytes).unwrap()), records(&bytes));
    assert_eq!(file(&records), bytes);
    let ticks = (0..records.len()).filter(|&index| records[index].0 == TICK);
    let tick_ends: Vec<_> = ticks.map(|index| file(&records[..=index]).len()).collect();
    for cut in 0..bytes.len() {
        let recording = Recording::read(&bytes[..cut]).unwrap();
        assert_eq!(recording.ending(), Ending::CutOff);
        assert_eq!(contents(&recording), whole[..tick_ends.partition_point(|&end| end <= cut)], "at {cut}");
    }
}

#[test]
fn zeros_left_by_a_power_cut_count_as_a_cut() {
    let bytes = sample();
    for cut in HEADER.len()..bytes.len() - 11 {
        let ticks = |bytes: &[u8]| Recording::read(bytes).unwrap().ticks().len();
        // A record whose checksum ends in a zero is made whole again.
        let end = cut + bytes[cut..].iter().take_while(|&&byte| byte == 0).count();
        assert_eq!(ticks(&[&bytes[..cut], &[0; 4096]].concat()), ticks(&bytes[..end]), "at {cut}");
    }
}

#[test]
fn a_changed_byte_is_always_noticed_and_what_is_before_it_opens() {
    let (bytes, mut random) = (sample(), fastrand::Rng::with_seed(2));
    for place in 0..bytes.len() {
        let mut damaged = bytes.clone();
        damaged[place] ^= 1 << random.u8(..8);
        let error = Recording::read(&*damaged).unwrap_err();
        assert_eq!(error.sound_bytes().is_some(), place >= HEADER.len(), "{error}");
        if let Some(sound) = error.sound_bytes() {
            assert!(sound <= place && Recording::read(&damaged[..sound]).is_ok());
        }
    }
}

#[test]
fn nonsense_with_true_checksums_is_refused_or_can_be_read_throughout() {
    let (sound, mut random) = (records(&sample()), fastrand::Rng::with_seed(3));
    let mut refused = 0;
    for _ in 0..2000 {
        let mut records = sound[..10].to_vec();
        let content = &mut records[random.usize(..10)].1;
        let place = random.usize(..content.len());
        match random.u8(..4) {
            0 => content.truncate(place),
            1 => drop(content.splice(place..place, vec![0xFF; random.usize(1..11)])),
            _ => content[place] = random.u8(..) >> random.u8(..8),
        }
        let Ok(recording) = Recording::read(&*file(&records)) else {
            refused += 1;
            continue;
        };
        contents(&recording);
        for tick in recording.ticks() {
            let (mut last, mut why) = (LastTick::new(), Why::new());
            tick.replay(&mut (&mut last, &mut why));
            assert_eq!(described(tick.description()).len(), tick.description().node_count() + 1);
            _ = format!("{last} {why:?}");
        }
    }
    assert!((500..1800).contains(&refused), "{refused}");
}

#[test]
fn false_counts_and_shapes_are_refused_by_name() {
    let tree = |rest: &[u8]| file(&[(3, [&[0; 17], rest].concat())]);
    let node = |parent: u8| [parent, 0, 0, 0, 0, 0, 0, 1, 1];
    let nodes = |count: &[u8], parents: &[u8]| {
        tree(
            &[&[1, 0], count, &parents.iter().flat_map(|&parent| node(parent)).collect::<Vec<_>>(), &[0]]
                .concat(),
        )
    };
    assert!(Recording::read(&*nodes(&[3], &[0, 1, 2])).is_ok());
    for (bytes, cause) in [
        (tree(&[0xFF, 0xFF, 0xFF, 0xFF, 0x7F]), "a list is longer than its record"),
        (nodes(&[0], &[]), "a tree has no nodes, or more than 1,000,000"),
        (nodes(&[2], &[0, 0]), "a tree's nodes are not in preorder"),
        (nodes(&[4], &[0, 1, 2, 2]), "a tree's nodes are not in preorder"),
        (nodes(&[0x81, 8], &[&[0], &[1; 1024][..]].concat()), "a tree is more than 1,024 levels deep"),
        (file(&[(TICK, vec![0; 6])]), "a tick is of an unknown agent"),
        (file(&[(9, vec![])]), "a record is of an unknown kind"),
    ] {
        assert_eq!(refusal(&*bytes), format!("the input is damaged at byte 12: {cause}"));
    }
    assert!(refusal(&*[sample(), sample()].concat()).ends_with("there is more after its end"));
}

#[test]
fn optional_records_of_a_later_release_are_skipped() {
    let mut records = records(&sample());
    records.insert(4, (200, b"from the future".to_vec()));
    assert_eq!(Recording::read(&*file(&records)).unwrap().ticks().len(), 17);
}

#[test]
fn other_files_are_refused_without_reading_them() {
    assert_eq!(refusal(io::repeat(0)), "the input is not a Bracetree recording");
    assert_eq!(refusal(&b"tree"[..]), "the input is not a Bracetree recording");
    assert_eq!(
        refusal(b"\x89BTREC\r\n\x03\0\0\0".chain(io::repeat(1))),
        "the input is a recording of version 3, and this release reads versions 1 to 2"
    );
    assert_eq!(
        Recording::open("Cargo.toml").unwrap_err().to_string(),
        "`Cargo.toml` is not a Bracetree recording"
    );
    assert!(Recording::open("none.btrec").unwrap_err().to_string().starts_with("cannot read `none.btrec`: "));
}
