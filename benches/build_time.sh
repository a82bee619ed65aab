#!/usr/bin/env bash
# Times what a user waits for, in a crate outside the checkout. docs/performance.md has the figures.
#
#     build_time.sh [FOLDER]            each build, in FOLDER if it is to be kept
#     build_time.sh --against CHECKOUT  the README's example, as a ratio to its time with another checkout
set -euo pipefail
checkout=$(cd "$(dirname "$0")/.." && pwd)
if [ "${1:-}" = --against ]; then
    other=$(cd "${2:?name the other checkout}" && pwd)
    shift 2
fi
crate=${1:-$(mktemp -d)}
[ $# -gt 0 ] || trap 'rm -rf "$crate"' EXIT
mkdir -p "$crate/src"
cd "$crate"
export CARGO_TARGET_DIR=$crate/target

# Writes a crate that is the README's example of a checkout, with nothing built.
example() {
    rm -rf "$CARGO_TARGET_DIR"
    cp "$1/Cargo.lock" .
    cat >Cargo.toml <<TOML
[package]
name = "user"
edition = "2024"
[dependencies]
bracetree = { path = "$1" }
[workspace]
TOML
    awk '/^```rust/ { inside = 1; next } inside && /^```/ { exit } inside' "$1/README.md" >src/main.rs
    cargo fetch --quiet
}

timed() {
    local TIMEFORMAT="| $1 | %1R | %1U |"
    shift
    { time cargo build --quiet "$@" 2>&3; } 3>&2 2>&1
}

# Writes a program whose tree.btc has the text on stdin.
program() {
    cat >tree.btc
    cat >src/main.rs <<'RUST'
use bracetree::Status;
use std::hint::black_box;

bracetree::behavior_tree! {
    node Near { in range: u32 } -> bool
    node Walk { in speed: u32, state: u32 }
    include "tree.btc";
}

struct World(u32);

impl Nodes for World {
    fn near(&mut self, p: NearPorts) -> bool {
        self.0 = self.0.wrapping_mul(31).wrapping_add(7);
        self.0 % 1000 < p.range
    }
    fn walk(&mut self, p: WalkPorts) -> Status {
        *p.state += p.speed;
        if *p.state < self.0 % 16 { Status::Running } else { Status::from(self.0 % 3 == 0) }
    }
}

fn main() {
    let (mut tree, mut world) = (Main::new(), World(black_box(1)));
    println!("{}", (0..black_box(100)).filter(|_| tree.tick(&mut world).is_success()).count());
}
RUST
}

# A Fallback of this many leaves, in pairs of a condition and an action that can run.
leaves() {
    echo 'Fallback {'
    for i in $(seq $(($1 / 2))); do echo "Sequence { Near (range <- $i) Walk (speed <- $((i % 5 + ${2:-1}))) }"; done
    echo '}'
}

calls() {
    echo "tree Part = $(leaves 50)"
    echo "tree main = Sequence { $(for _ in $(seq "$1"); do echo Part; done) }"
}

# The two take turns, and the best time of each counts, so that a busy moment favours neither.
if [ -n "${other:-}" ]; then
    TIMEFORMAT='%R %U %S'
    for _ in $(seq "${ROUNDS:-3}"); do
        for side in "$other" "$checkout"; do
            example "$side"
            { time cargo build --quiet 2>&3; } 3>&2 2>&1
        done
    done | awk '
        function least(old, new) { return old == "" || new < old ? new : old }
        { side = NR % 2; wall[side] = least(wall[side], $1); cpu[side] = least(cpu[side], $2 + $3) }
        END {
            print "| Checkout | Seconds | CPU seconds |\n|---|--:|--:|"
            printf "| The other | %.1f | %.1f |\n| This | %.1f | %.1f |\n", wall[1], cpu[1], wall[0], cpu[0]
            printf "| Ratio | %.2f | %.2f |\n", wall[0] / wall[1], cpu[0] / cpu[1]
        }'
    exit
fi

echo '| Build | Seconds | CPU seconds |'
echo '|---|--:|--:|'
example "$checkout"
timed "The README's example, debug, from nothing"
echo "tree main = $(leaves 68)" | program
cargo build --quiet
echo "tree main = $(leaves 70 2)" >tree.btc
timed 'A tree of 106 nodes, debug, after an edit'
cargo build --quiet --release
for count in 1000 3000; do
    echo "tree main = $(leaves $count)" | program
    timed "$count leaves, release" --release
done
for count in 1 100; do
    calls $count | program
    timed "A subtree of 50 leaves, release, calls: $count" --release
done
