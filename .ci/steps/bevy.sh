#!/usr/bin/env bash
# Lints and tests the Bevy example, which is a workspace of its own.
set -euo pipefail

cd examples/bevy
cargo fmt --check
# Clippy as the example's compiler lints it and builds it at once; `cargo clippy` would compile Bevy a second time.
export RUSTC_WORKSPACE_WRAPPER=clippy-driver
cargo test
cargo run
