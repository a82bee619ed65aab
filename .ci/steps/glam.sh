#!/usr/bin/env bash
# Holds the shipped declarations of glam's types to the real crate, which the workspace's tests do without.
set -euo pipefail
cp Cargo.lock tests/glam/
cargo fmt --manifest-path tests/glam/Cargo.toml --check
cargo test --manifest-path tests/glam/Cargo.toml --target-dir target --lib
