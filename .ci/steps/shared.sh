#!/usr/bin/env bash
# The tests that read other people's trees and traces, which lie beside the checkout.
set -euo pipefail
[ -d ../shared ] || { echo "../shared is missing" >&2; exit 1; }
cargo test --workspace --all-features --tests shared -- --ignored
