#!/usr/bin/env bash
# The tests that read other people's trees and traces, which lie beside the checkout.
set -euo pipefail
[ -d ../shared ] || { echo "../shared is missing" >&2; exit 1; }
# The real BehaviorTree.CPP is built from C++ sources.
command -v g++ >/dev/null || { apt-get update -qq && apt-get install -y -qq g++; }
cargo test --workspace --all-features --tests shared -- --ignored

cp Cargo.lock tests/converted/
converted=(--manifest-path tests/converted/Cargo.toml)
cargo fmt "${converted[@]}" --check
cargo clippy "${converted[@]}" --target-dir target --tests -- -D warnings
cargo test "${converted[@]}" --target-dir target
