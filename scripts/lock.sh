#!/usr/bin/env bash
# Pins every dependency, for all platforms, with hashes. The files name no index, so they work behind any mirror.
set -euo pipefail
cd "$(dirname "$0")/.."
pin() { uv pip compile --quiet --universal --python-version 3.11 --generate-hashes --no-header --no-annotate "$@"; }
pin pyproject.toml --all-extras --group dev -o requirements-dev.lock "$@"
pin pyproject.toml --constraint requirements-dev.lock -o requirements.lock "$@"
