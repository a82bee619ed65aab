//! The interpreter as a host meets it: loading, variables, reloading, the builder and the limits.

mod fixture;
mod loading;
mod ports;
mod reload;
mod variables;
