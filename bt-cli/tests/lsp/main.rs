//! Drives the real `bt lsp` process over stdio.

mod client;
mod completion;
mod diagnostics;
mod editor;
mod members;
mod navigation;
mod projects;
mod protocol;
mod refactoring;
mod rename;
mod typing;

/// Declarations that many tests share.
const NODES: &str = "\
/// How to drive.
enum Gear { Forward, Backward }
const HOME: Spot;
/// Looks around.
node SeeEnemy { out at: Spot } -> bool
/// Walks there.
///
/// Slowly.
node Walk {
    /// The goal.
    in to: Spot,
    in speed: i32 = 1,
}
node Shift { in gear: Gear, inout fuel: f32 } -> ()
node Shoot -> ()
";
