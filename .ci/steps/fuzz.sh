#!/usr/bin/env bash
# Keeps the fuzz targets, which are outside the workspace, formatted and compiling.
set -euo pipefail

# libFuzzer is built from C++ sources.
command -v c++ >/dev/null || { apt-get update -qq && apt-get install -y -qq g++; }
cargo fmt --manifest-path fuzz/Cargo.toml --check
cargo clippy --manifest-path fuzz/Cargo.toml --target-dir target -- -D warnings
