"""The processor time that `gui-operator call` takes beyond that of the same action in a process that is running.

    python -m benchmarks.call_cost [--rounds N] [--only tree|no-tree]

Each round looks, clicks a button and types, in Chromium at 1920x1080. No label or text is used twice, so the running
process has no answer of OCR's to remember. The first round on each side is left out: it fills the caches.
"""

import argparse
import compileall
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import Any

import psutil

import gui_operator
from benchmarks.applications.display import Display, wait_for
from gui_operator.desktop.sandbox.sandbox import LOOPBACK_ONLY, Sandbox
from gui_operator.runtime.lifecycle import open_run
from gui_operator.settings.values import Settings

# Places are shares of the width, so that the button is at BUTTON in a screenshot that is 1366 wide.
PAGE = """<title>Orders</title><style>* {font: 16px sans-serif} button, input {position: fixed; height: 2.4vw}</style>
<button style="left: 10vw; top: 10vw; width: 10vw">Next page 100</button>
<input style="left: 10vw; top: 20vw; width: 30vw">
<script>
let page = 100;
const [button, field] = document.querySelectorAll("button, input");
button.onclick = () => { button.textContent = `Next page ${++page}`; field.value = ""; field.focus(); };
field.oninput = () => document.title = `Orders ${page} ${field.value}`;
</script>"""
BUTTON = {"x": 205, "y": 153}

Perform = Callable[[str, dict[str, Any]], tuple[dict[str, Any], float]]
"""Makes one call, and gives its result and its processor time."""


def rounds_of(perform: Perform, first: int, count: int) -> dict[str, list[float]]:
    """`first` is the number of the page that the first click leads to."""
    used = defaultdict(list)
    for page in range(first, first + count + 1):
        text, latest = f"order {page * 7}", {}
        steps = {"save_desktop_screenshot": {}, "left_click": BUTTON, "type_text": {"text": text}}
        for tool, arguments in steps.items():
            result, seconds = perform(tool, arguments | latest)
            assert result["ok"], result
            latest = {"screenshot_id": result["screenshot"]["id"]}
            used[tool].append(seconds)
        assert result["window"]["title"].startswith(f"Orders {page} {text}"), result
    return {tool: seconds[1:] for tool, seconds in used.items()}


def by_command(sandbox: Sandbox, out: Path, *, tree: bool) -> Perform:
    def perform(tool: str, arguments: dict[str, Any]) -> tuple[dict[str, Any], float]:
        command = [sys.executable, "-P", "-m", "gui_operator", "call", tool, json.dumps(arguments), "--out", str(out)]
        command.append("--tree" if tree else "--no-tree")
        before = os.times()
        done = subprocess.run(command, env=sandbox.environment, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE)
        return json.loads(done.stdout), sum(os.times()[2:4]) - sum(before[2:4])

    return perform


def measure(folder: Path, count: int, *, tree: bool) -> None:
    (page := folder / "orders.html").write_text(PAGE, "utf-8")
    with Sandbox(browser_flags=(*LOOPBACK_ONLY, "--kiosk"), accessibility=tree) as sandbox:
        sandbox.launch([*sandbox.browser, page.as_uri()])
        with closing(Display(sandbox.environment)) as display:
            display.wait_for_window("Orders")
            wait_for("the page to be painted", lambda: (display.capture()[-1] == 255).all())
        settings = Settings(out=folder / "running", tree=tree)
        with closing(sandbox.connect()) as desktop, open_run(settings, way="library", desktop=desktop) as run:

            def in_process(tool: str, arguments: dict[str, Any]) -> tuple[dict[str, Any], float]:
                before = time.process_time()
                return run.perform(tool, arguments).to_dict(), time.process_time() - before

            running = rounds_of(in_process, 101, count)
        calls = rounds_of(by_command(sandbox, folder / "calls", tree=tree), 102 + count, count)
    for tool in calls:
        whole, action = statistics.median(calls[tool]), statistics.median(running[tool])
        kind = "with the tree" if tree else "without it"
        print(f"{tool}, {kind}: {whole - action:.2f} s more (medians: call {whole:.2f} s, action {action:.2f} s)")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--rounds", type=int, default=7)
    parser.add_argument("--only", choices=("tree", "no-tree"))
    options = parser.parse_args()
    compileall.compile_dir(Path(gui_operator.__file__).parent, quiet=1)
    for kind in [options.only] if options.only else ["tree", "no-tree"]:
        with tempfile.TemporaryDirectory() as folder:
            measure(Path(folder), options.rounds, tree=kind == "tree")
    print(f"load: {psutil.getloadavg()[0]:.1f} on {psutil.cpu_count()} cores")


if __name__ == "__main__":
    main()
