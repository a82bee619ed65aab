//! Watch a program's trees in a browser, and record them to a file. Needs the feature `live`.
//!
//! A [`Live`] serves the view, and each agent ticks its tree through a [`LiveAgent`]:
//!
//! ```
//! # bracetree::behavior_tree! { node Patrol tree main = Patrol }
//! # struct World;
//! # impl Nodes for World { fn patrol(&mut self) -> bracetree::Status { bracetree::Status::Running } }
//! # let (mut guard, mut world, port) = (Main::new(), World, 0);
//! let live = bracetree::live::Live::serve(port)?;
//! let mut watch = live.agent("guard");
//! watch.tick(&mut guard, &mut world); // in place of guard.tick(&mut world)
//! println!("watch at {}", live.url());
//! # std::io::Result::Ok(())
//! ```
//!
//! A [`Recorder`] and its [`Track`]s work the same way. `bt replay` shows the file, and [`Recording`] reads it:
//!
//! ```
//! use bracetree::live::{Recorder, Recording};
//! # bracetree::behavior_tree! { node Patrol tree main = Patrol }
//! # struct World;
//! # impl Nodes for World { fn patrol(&mut self) -> bracetree::Status { bracetree::Status::Running } }
//! # let (mut guard, mut world, folder) = (Main::new(), World, tempfile::tempdir()?);
//! # let path = folder.path().join("run.btrec");
//!
//! let recorder = Recorder::create(&path)?;
//! let mut track = recorder.agent("guard");
//! track.tick(&mut guard, &mut world);
//! recorder.finish()?;
//!
//! let recording = Recording::open(&path)?;
//! let results: Vec<_> = recording.ticks().map(|tick| (tick.agent().name(), tick.status())).collect();
//! assert_eq!(results, [("guard", Some(bracetree::Status::Running))]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub use bracetree_live::{
    Ending, Live, LiveAgent, RecordOptions, RecordedAgent, RecordedTick, RecordedValue, RecordedVariable,
    Recorder, Recording, RecordingError, Track,
};
