#!/usr/bin/env bash
# Installs the pinned TypeScript client under .cache/, so that the tests themselves need no network.
set -euo pipefail
cd "$(dirname "$0")"
target=../../../.cache/typescript-client
if ! cmp -s package-lock.json "$target/installed.json"; then
    mkdir -p "$target"
    cp package.json package-lock.json "$target"
    npm ci --prefix "$target" --ignore-scripts --no-audit --no-fund --loglevel error
    cp package-lock.json "$target/installed.json"
fi
