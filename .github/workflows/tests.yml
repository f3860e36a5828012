name: Tests

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  linux:
    name: Whole suite, on X11 and under Wine
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - run: bash scripts/test.sh

  windows:
    name: Win32 backend on Windows
    runs-on: windows-latest
    timeout-minutes: 30
    env:
      # These tests move the mouse and replace the clipboard, which is fine on a runner.
      CONTRACT_DESKTOP_IS_DISPOSABLE: "1"
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: python -m pip install --no-deps --require-hashes -r requirements-dev.lock
      - run: python -m pip install --no-deps .
      - run: python -m pytest tests/contract tests/wine/inside
