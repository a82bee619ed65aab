#!/usr/bin/env bash
# Outside the checkout, a game takes a node set from a library by git URL, and edits its own tree while it runs.
set -euo pipefail
checkout=$PWD
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cp -r tests/outside/{skills,game} "$work"

cd "$work/skills"
printf '[package]\nname = "skills"\nedition = "2024"\n[dependencies]\nbracetree = "*"\n' >Cargo.toml
git init --quiet
git add .
git -c user.name=test -c user.email=test@example.com commit --quiet --message skills

cd "$work/game"
cat >Cargo.toml <<TOML
[package]
name = "game"
edition = "2024"
[dependencies]
bracetree = { version = "*", features = ["dynamic"] }
skills = { git = "file://$work/skills" }
[patch.crates-io]
bracetree = { path = "$checkout" }
TOML
cp "$checkout/Cargo.lock" .
CARGO_PROFILE_DEV_DEBUG=false cargo run --quiet --target-dir "$checkout/target/game"
