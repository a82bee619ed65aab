#!/usr/bin/env bash
# Builds a tree with neither `std` nor `alloc`, and lints the generated code as a library.
set -euo pipefail
cp Cargo.lock tests/no_std/
cd tests/no_std
cargo build
cargo clippy -- -D warnings
