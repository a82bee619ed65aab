#!/usr/bin/env bash
# From the packages alone, outside the checkout, builds the README's example and a `bt` whose editor answers.
set -euo pipefail
checkout=$PWD
work=$(mktemp -d)
trap 'kill $(jobs -p) 2>/dev/null || true; rm -rf "$work"' EXIT

# What follows verifies them, and reuses the dependencies that are already built.
# The default members are the crates that are published.
cargo package --quiet --no-verify --allow-dirty --target-dir "$work/packaged"
cd "$work"
for package in packaged/package/*.crate; do tar -xzf "$package"; done
mkdir -p .cargo user/src
{
    echo '[patch.crates-io]'
    for folder in bracetree-*/; do echo "${folder%-*} = { path = \"$folder\" }"; done
} >.cargo/config.toml
export CARGO_TARGET_DIR=$checkout/target CARGO_PROFILE_DEV_DEBUG=false

printf '[package]\nname = "user"\nedition = "2024"\n[dependencies]\nbracetree = "*"\n' >user/Cargo.toml
awk '/^```rust/ { inside = 1; next } inside && /^```/ { exit } inside' "$checkout/README.md" >user/src/main.rs
cp "$checkout/Cargo.lock" user/
[ "$(cd user && cargo run --quiet)" = $'the patrol is interrupted\na shot at 1' ]

(cd bracetree-cli-*/ && cargo build --quiet)
echo 'node Walk  tree main = Sequence { Walk }' >walk.btc
"$CARGO_TARGET_DIR/debug/bt" edit walk.btc --port 0 --no-open >printed &
for _ in $(seq 100); do [ -s printed ] || sleep 0.1; done
node --input-type=module --eval '
    const url = process.argv[1];
    const page = await (await fetch(url)).text();
    const script = await fetch(new URL(page.match(/<script[^>]* src="([^"]+)"/)[1], url));
    if (!script.ok || (await script.text()).length < 100000) throw new Error("the editor has no script");
' "$(grep -o -m 1 'http://[^ ]*' printed)"
