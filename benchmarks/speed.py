"""A verified click beside pyautogui with a fixed sleep: how long each takes, and whether it shows the final state."""

import argparse
import statistics
import subprocess
import sys
import tempfile
import time
from itertools import product
from pathlib import Path

from PIL import Image

from benchmarks import rig
from gui_operator.geometry import Size

DELAYS = (0, 0.1, 0.4, 1.5)
SCENERIES = ("plain", "spinner", "caret", "video")
SLEEPS = {f"pyautogui + {seconds:g} s": seconds for seconds in (0.1, 0.5, 2)}
OURS, EXPECTING, BASELINE = "gui-operator", "with `expect_text`", "pyautogui + 0.5 s"
METHODS = (OURS, EXPECTING, *SLEEPS)
PYAUTOGUI = "pyautogui==0.9.54"
PYAUTOGUI_FOLDER = rig.CHECKOUT / ".cache" / PYAUTOGUI.replace("==", "-")
REST_SECONDS = 1.8
"""After pyautogui's trials. To us its clicks are a person's, and the answers to them an animation, which we forget
only when it has stopped for 1.5 s."""
THINKING_SECONDS = 0.1
"""Between a screenshot and the click that is decided on it."""


class Baseline:
    """pyautogui as it comes, with its own 0.1 s pause; mss and Pillow for the PNG."""

    def __init__(self, folder):
        sys.path.append(str(PYAUTOGUI_FOLDER))
        import mss
        import pyautogui

        self._click, self._screen, self._path = pyautogui.click, mss.MSS(), Path(folder) / "baseline.png"

    def run(self, trial, sleep):
        started = time.perf_counter()
        self._click(*trial["button"])
        time.sleep(sleep)
        shot = self._screen.grab(self._screen.monitors[1])
        Image.frombytes("RGB", shot.size, shot.raw, "raw", "BGRX").save(self._path)
        return time.perf_counter() - started, self._path


def verified_click(operator, trial, *, expecting):
    shot = operator.save_desktop_screenshot().screenshot
    position = rig.in_image(trial["button"], shot)
    expectation = {"expect_text": trial["text"]} if expecting else {}
    time.sleep(THINKING_SECONDS)
    started = time.perf_counter()
    result = operator.left_click(*position, screenshot_id=shot.id, **expectation)
    return time.perf_counter() - started, result.screenshot.path


def run_trials(plan):
    """For each `[delay, scenery, method]`: those, the seconds taken, and whether the PNG shows the final state."""
    rows = []
    with rig.answering_window() as set_up, rig.fresh_operator() as operator, tempfile.TemporaryDirectory() as folder:
        baseline = Baseline(folder)
        verified_click(operator, set_up(0, "plain"), expecting=True)  # Loads the OCR engine.
        for delay, scenery, method in plan:
            if method not in SLEEPS and rows and rows[-1]["method"] in SLEEPS:
                time.sleep(REST_SECONDS)
            trial = set_up(delay, scenery)
            if method in SLEEPS:
                seconds, path = baseline.run(trial, SLEEPS[method])
            else:
                seconds, path = verified_click(operator, trial, expecting=method == EXPECTING)
            with Image.open(path) as image:
                final = list(image.getpixel(tuple(trial["lamp"]))) == trial["colour"]
            rows.append({"delay": delay, "scenery": scenery, "method": method, "seconds": seconds, "final": final})
    return rows


def install_pyautogui():
    """Apart, and without its dependencies: one of them would overwrite python-xlib."""
    if not PYAUTOGUI_FOLDER.exists():
        install = [sys.executable, "-m", "uv", "pip", "install", "--quiet", "--no-deps", "--target", PYAUTOGUI_FOLDER]
        subprocess.run([*install, PYAUTOGUI], check=True)


def select(rows, **wanted):
    return [row for row in rows if wanted.items() <= row.items()]


def median(rows):
    return statistics.median(row["seconds"] for row in rows)


def cell(rows):
    return f"{median(rows):.2f} s, {sum(row['final'] for row in rows)}/{len(rows)}"


def print_ratios(results):
    table = []
    for screen, rows in results.items():
        ours, baseline = (select(rows, delay=0, method=method) for method in (OURS, BASELINE))
        slowest = max(row["seconds"] for row in ours)
        table.append([screen, cell(ours), f"{slowest:.2f} s", cell(baseline), f"{median(ours) / median(baseline):.2f}"])
    header = ["Screen", OURS, "its slowest", BASELINE, "Ratio"]
    rig.print_table("A window that answers at once: median time, and screenshots with the final state", header, table)


def print_matrix(screen, rows):
    groups = {f"answer after {delay:g} s": {"delay": delay} for delay in DELAYS}
    groups |= {scenery: {"scenery": scenery} for scenery in SCENERIES} | {"all": {}}
    table = [
        [name, *(cell(select(rows, method=method, **wanted)) for method in METHODS)] for name, wanted in groups.items()
    ]
    rig.print_table(f"{screen}: median time, and screenshots with the final state", ["Trials", *METHODS], table)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--wine", action="store_true", help="measure the Win32 backend under Wine, at 1920x1080")
    parser.add_argument("--repeats", type=int, default=1, help="how many times every trial is run")
    parser.add_argument("--at-once", action="store_true", help="leave out the trials with a late answer")
    options = parser.parse_args()
    install_pyautogui()
    at_once = [(0, scenery, method) for scenery in SCENERIES for _ in range(3) for method in (OURS, BASELINE)]
    matrix = [(delay, scenery, method) for scenery, delay, method in product(SCENERIES, DELAYS, METHODS)]
    screens = {"Wine, 1920x1080": rig.FULL_HD}
    if not options.wine:
        screens = {"X11, 1920x1080": rig.FULL_HD, "X11, 3840x2160": Size(3840, 2160)}

    def measure(plan, size):
        return rig.measure("benchmarks.speed.run_trials", size=size, wine=options.wine, plan=plan * options.repeats)

    print_ratios({screen: measure(at_once, size) for screen, size in screens.items()})
    if not options.at_once:
        print_matrix(next(iter(screens)), measure(matrix, rig.FULL_HD))
    rig.print_load()


if __name__ == "__main__":
    main()
