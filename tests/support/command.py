"""Run `gui-operator` as a user would, in its own process."""

import json
import subprocess
import sys

COMMAND = (sys.executable, "-m", "gui_operator")


def gui_operator(*arguments, **options):
    done = subprocess.run(
        [*COMMAND, *map(str, arguments)], capture_output=True, encoding="utf-8", stdin=subprocess.DEVNULL, **options
    )
    assert "Traceback" not in done.stderr, done.stderr
    return done


def start_gui_operator(*arguments, **options):
    pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    return subprocess.Popen([*COMMAND, *map(str, arguments)], encoding="utf-8", **pipes | options)


def printed_json(done):
    return json.loads(done.stdout)
