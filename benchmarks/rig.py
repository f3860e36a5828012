"""What the benchmarks share: a private desktop to measure on, a window to click, and a table to print."""

import importlib
import json
import os
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

from gui_operator import Operator
from gui_operator.geometry import Size

CHECKOUT = Path(__file__).resolve().parents[1]
FULL_HD = Size(1920, 1080)


def measure(function, *, size=FULL_HD, wine=False, **arguments):
    """The result of `function(**arguments)`, named as `module.function`, in a new process on a desktop of its own."""
    command = ["-m", "benchmarks.rig", function, json.dumps(arguments)]
    done = _under_wine(command) if wine else _in_sandbox(command, size)
    if done.returncode:
        sys.exit(f"{function} failed:\n{done.stdout}{done.stderr}")
    return json.loads(done.stdout.splitlines()[-1])


def _in_sandbox(command, size):
    from gui_operator.desktop.sandbox.sandbox import LOOPBACK_ONLY, Sandbox

    with Sandbox(size, LOOPBACK_ONLY) as sandbox:
        environment = sandbox.environment | {"BROWSER_COMMAND": json.dumps(sandbox.browser)}
        return subprocess.run([sys.executable, *command], env=environment, cwd=CHECKOUT, capture_output=True, text=True)


def _under_wine(command):
    from tests.support.wine import wine_desktop

    with wine_desktop() as wine:
        return wine.run(*command, timeout=None)


@contextmanager
def fresh_operator():
    """Default settings, so every rule is on and all evidence is written."""
    with tempfile.TemporaryDirectory() as folder, Operator(out=Path(folder) / "run") as operator:
        yield operator


@contextmanager
def running(*argv, **options):
    with subprocess.Popen(argv, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


@contextmanager
def answering_window():
    """Gives a function that sets up the next trial; see answering_window.py."""
    script = Path(__file__).with_name("answering_window.py")
    with running(sys.executable, str(script), stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as window:

        def set_up(delay, scenery):
            print(json.dumps({"delay": delay, "scenery": scenery}), file=window.stdin, flush=True)
            return json.loads(window.stdout.readline())

        yield set_up


def in_image(point, screenshot):
    """A screen point in the pixels of the image that a model would be shown."""
    from PIL import Image

    with Image.open(screenshot.path) as full:
        return [round(value * screenshot.width / full.width) for value in point]


def print_table(title, header, rows):
    print(f"\n{title}\n")
    for row in (header, ["---"] * len(header), *rows):
        print("| " + " | ".join(map(str, row)) + " |")


def print_load():
    """Timings mean little on a busy machine, so the reader is told."""
    print(f"\n{os.cpu_count()} cores; load average at the end, this benchmark included: {os.getloadavg()[0]:.1f}")


if __name__ == "__main__":
    module, _, name = sys.argv[1].rpartition(".")
    print(json.dumps(getattr(importlib.import_module(module), name)(**json.loads(sys.argv[2]))))
