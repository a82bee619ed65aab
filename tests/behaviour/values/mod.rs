//! Rust's own values in trees.

/// Like `cases!`, with the declarations of `colony`.
macro_rules! colony_cases {
    ($($name:ident { $($text:tt)* } |$run:ident| $steps:block)*) => {$(
        case! {
            $name crate::values::colony::ColonyProgram,
            { use crate::values::colony::{Id, Job, Pose, Vec2}; }
            { use trait crate::values::colony::Colony; }
            { $($text)* } |$run| $steps
        }
    )*};
}

mod children;
mod colony;
mod errors;
mod expressions;
mod fields;
mod patterns;
