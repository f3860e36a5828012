"""How much faster `batch` is on 4 desktops than on 1, with a scripted model that takes 2 s a call.

python -m benchmarks.batch_speed
"""

import argparse
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from benchmarks import rig
from tests.support.model_server import ModelServer, call, say, text_in

MODEL_SECONDS = 2
STEPS = (
    call("press_keys", keys=["win"], observation="The desktop."),
    call("press_keys", keys=["esc"], observation="Start is open."),
    call("finish", status="done", summary="Start was opened and closed.", observation="The desktop."),
)


def model(request):
    """With the judge's verdict, four calls a task."""
    time.sleep(MODEL_SECONDS)
    return STEPS[text_in(request).count("You called: ")] if request.get("tools") else say("VERDICT: PASS")


def time_batch(tasks, desktops):
    """The whole command, with the start of its cluster and a new desktop for each task."""
    with tempfile.TemporaryDirectory() as folder, ModelServer(model) as server:
        file = Path(folder) / "tasks.csv"
        file.write_text("task\n" + "Open Start, then close it.\n" * tasks)
        command = [sys.executable, "-m", "gui_operator", "batch", file, "--sandbox", "--workers", str(desktops)]
        began = time.monotonic()
        done = subprocess.run([*command, "--model", "scripted", "--base-url", server.base_url], capture_output=True)
        if done.returncode:
            sys.exit(f"The batch failed:\n{done.stdout.decode()}{done.stderr.decode()}")
        return time.monotonic() - began


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tasks", type=int, default=16)
    tasks = parser.parse_args().tasks
    times = {desktops: time_batch(tasks, desktops) for desktops in (1, 4)}
    rows = [[desktops, f"{seconds:.1f}", f"{times[1] / seconds:.2f}"] for desktops, seconds in times.items()]
    rig.print_table(f"{tasks} tasks", ["Desktops", "Seconds", "Times as fast"], rows)
    rig.print_load()


if __name__ == "__main__":
    main()
