#!/usr/bin/env bash
# Formatting, lints and the API documentation, with warnings denied.
set -euo pipefail
cargo fmt --all --check
cargo clippy --locked --workspace --all-targets --all-features --keep-going -- -D warnings
RUSTDOCFLAGS='-D warnings' cargo doc --workspace --lib --all-features --no-deps
