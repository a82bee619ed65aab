#!/usr/bin/env bash
# Lints and tests the Bevy example, which is a workspace of its own.
set -euo pipefail

cd examples/bevy
cargo fmt --check
cargo clippy --all-targets -- -D warnings
cargo test
