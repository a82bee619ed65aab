#!/usr/bin/env bash
# Builds the VS Code extension's package, then lints and tests the extension.
set -euo pipefail

cargo build -p bracetree-cli --bin bt
cd editors/vscode
npm run package
npm run lint
npm test
