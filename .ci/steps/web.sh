#!/usr/bin/env bash
# The web pages: lints, types, that the committed bundles match their sources, and the tests in Chromium.
set -euo pipefail

# Beside the lints, which use one core.
if ! command -v chromium >/dev/null; then
    apt-get update -qq
    DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends chromium fonts-liberation >/dev/null
fi &
installing=$!

cd tools/web
npm ci --no-audit --no-fund --ignore-scripts
npm run --silent check
npm run --silent build -- --check

# From the root and with these flags, this reuses the dependencies that the tests have built.
(cd ../.. && cargo build --all-features --bin bt --example live_view)
wait "$installing"
npm test
npm run --silent bench
