#!/usr/bin/env bash
# Each feature builds alone, and everything builds on the oldest Rust that the manifest names.
set -euo pipefail
for feature in '' $(sed -n '/^\[features\]/,/^\[dep/ s/^\([a-z]*\) = .*/\1/p' Cargo.toml); do
    cargo clippy --quiet --package bracetree --features "$feature" -- -D warnings
done
# What a rule is told without the feature `verify`.
cargo test --quiet --package bracetree-macros --lib a_rule_is_proved

oldest=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' Cargo.toml)
toolchain=$PWD/target/rust-$oldest
if [ ! -x "$toolchain/bin/rustc" ]; then
    micromamba create --quiet --yes --prefix "$toolchain" --channel conda-forge --no-deps \
        "rust=$oldest" "rust-std-$(uname -m)-unknown-linux-gnu=$oldest"
fi
# The examples put the macro's output through that compiler too.
RUSTC=$toolchain/bin/rustc cargo check --locked --target-dir target/oldest --all-features \
    --package bracetree-cli --package arena --package warehouse
