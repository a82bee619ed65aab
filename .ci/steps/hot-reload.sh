#!/bin/bash
# Runs the hot_reload example, saves its tree, and expects a debug build to follow and a release build not to.
# It also builds the switch without the feature, and loads texts that are past a limit under a cap on memory.
# Last, a game outside the checkout reloads a tree that uses a node set from a git repository.
set -euo pipefail

tree=examples/hot_reload/robot.btc
work=$(mktemp -d)
cp "$tree" "$work/robot.btc"
trap 'cp "$work/robot.btc" "$tree"; rm -rf "$work"' EXIT

# Builds a target with the given arguments to `cargo rustc`, and prints the path of its executable.
built() {
    cargo rustc --quiet --all-features --message-format json-render-diagnostics "$@" |
        sed -n 's/.*"executable":"\([^"]*\)".*/\1/p' | tail -n 1
}

await() {
    for _ in $(seq 300); do
        grep -q "$1" "$work/screen" && return
        sleep 0.1
    done
}

# Edits the tree once the robot is walking, and stops it when it is going home.
play() {
    cp "$work/robot.btc" "$tree"
    : >"$work/screen"
    { await "off to work"; sed -i 's/going home/going home, edited/' "$tree"; await "going home"; } | "$1" >>"$work/screen"
    cp "$work/robot.btc" "$tree"
    grep -m 1 -o "going home.*" "$work/screen"
}

[ "$(play "$(built --example hot_reload)")" = "going home, edited" ]
[ "$(play "$(built --example hot_reload -- -C debug-assertions=off)")" = "going home" ]

# Without the feature a debug build says what is missing, and a release build has the tree compiled.
mkdir -p "$work/game/src"
cp "$tree" "$work/game/src"
cat >"$work/game/src/main.rs" <<'RUST'
bracetree::behavior_tree! { #[dynamic(hot_reload)] pub trait Robot; include "./robot.btc"; }
fn main() { println!("{:?}", Main::new().state()) }
RUST
printf '[package]\nname = "game"\nedition = "2024"\n[dependencies]\nbracetree = { path = "%s" }\n' "$PWD" >"$work/game/Cargo.toml"
check() {
    cargo rustc --quiet --profile check --manifest-path "$work/game/Cargo.toml" --target-dir target/game -- "$@" 2>&1
}
grep -q 'needs the feature `dynamic`' <<<"$(check)"
check -C debug-assertions=off -D warnings

tests=$(built --test dynamic)
(ulimit -v $((1 << 20)) && "$tests" --test-threads 1 limits::)

bash tests/outside/run.sh
