"""A missing program skips a test on a developer's machine, and fails it in CI."""

import os
import shutil
import sys

import pytest


def need(*programs):
    if sys.platform != "linux":
        pytest.skip("runs on Linux")
    if missing := [program for program in programs if not shutil.which(program)]:
        outcome = pytest.fail if os.environ.get("CI") else pytest.skip
        outcome(f"missing: {', '.join(missing)}; scripts/test.sh installs them")
