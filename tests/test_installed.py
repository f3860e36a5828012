"""The product as users get it: installed outside the checkout, and the documented example."""

import os
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

from tests.support.needs import need

CHECKOUT = Path(__file__).parents[1]
pytestmark = pytest.mark.x11


def test_the_library_example_writes_its_note(sandbox):
    done = subprocess.run([sys.executable, CHECKOUT / "examples/write_a_note.py"], capture_output=True, text=True)
    assert "Done, verified by expect-text." in done.stdout, done.stdout + done.stderr


def test_the_wheel_holds_every_file_of_the_package_and_runs_the_demo(tmp_path):
    """The dependencies are borrowed from this environment, so that the test needs no network."""
    need("Xvfb", "openbox", "tint2", "rofi", "mousepad")
    subprocess.run(
        [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path], cwd=CHECKOUT, check=True
    )
    site = tmp_path / "site"
    install = ["pip", "install", "--offline", "--no-deps", "--python", sys.executable, "--target", site]
    subprocess.run([sys.executable, "-m", "uv", *install, *tmp_path.glob("*.whl")], check=True)
    assert files_of(site) == files_of(CHECKOUT / "src")

    environment = os.environ | {"PYTHONPATH": os.pathsep.join([str(site), sysconfig.get_path("purelib")])}
    demo = [sys.executable, "-S", site / "bin/gui-operator", "demo"]
    done = subprocess.run(demo, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


def files_of(root):
    files = (root / "gui_operator").rglob("*")
    return sorted(file.relative_to(root) for file in files if file.is_file() and file.suffix != ".pyc")
