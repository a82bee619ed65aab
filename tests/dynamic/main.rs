//! The interpreter as a host meets it: loading, variables, reloading, the builder and the limits.

mod allocation;
mod builder;
mod fixture;
mod hot;
mod limits;
mod loading;
mod ports;
mod reload;
#[cfg(feature = "serde")]
mod saving;
mod sets;
mod values;
mod variables;
