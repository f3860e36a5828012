"""What the panel adds to a click. Usage: python -m benchmarks.panel_cost [--wine]"""

import os
import statistics
import sys
import tempfile
import time
from pathlib import Path

from gui_operator import Operator, Refused
from tests.support.probe import Probe

TURNS, CLICKS = 4, 10


def click_seconds(probe, *, panel):
    """None for a click that was refused."""
    with tempfile.TemporaryDirectory() as out, Operator(panel=panel, out=Path(out), image_size="8000x8000") as operator:
        shot = operator.save_desktop_screenshot().screenshot
        for _ in range(CLICKS):
            began = time.perf_counter()
            try:
                result = operator.left_click(*probe.centre("checkbox"), screenshot_id=shot.id, repeat_reason="timing")
            except Refused as refusal:
                result = refusal.result
            yield None if result.refused else time.perf_counter() - began
            shot = result.screenshot


def measure():
    seconds = {False: [], True: []}
    with Probe() as probe:
        for panel in (False, True) * TURNS:
            seconds[panel] += click_seconds(probe, panel=panel)
    without, shown = (statistics.median(filter(None, each)) for each in seconds.values())
    print(
        f"Median of {TURNS * CLICKS} clicks: {without * 1000:.0f} ms without the panel, {shown * 1000:.0f} ms with it"
    )
    print(f"Difference: {shown / without - 1:+.1%}")
    print(f"Refused: {seconds[False].count(None)} without the panel, {seconds[True].count(None)} with it")


def main():
    if sys.platform == "win32":
        measure()
    elif "--wine" in sys.argv:
        from tests.support.wine import wine_desktop

        with wine_desktop() as wine:
            done = wine.run("-m", "benchmarks.panel_cost", timeout=900)
        print(done.stdout + done.stderr)
        sys.exit(done.returncode)
    else:
        from gui_operator.desktop.sandbox.private_display import PrivateDisplay
        from tests.support.x11 import SCREEN

        with PrivateDisplay(SCREEN) as display:
            os.environ.update({name: display.environment[name] for name in ("DISPLAY", "XAUTHORITY")})
            measure()


if __name__ == "__main__":
    main()
