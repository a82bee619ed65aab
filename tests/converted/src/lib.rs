//! Other people's XML trees, converted by the build script and compiled.

#![cfg(test)]
#![expect(deprecated, reason = "the macro's lints find what was put in those trees on purpose")]

mod nav2;
mod traces;
