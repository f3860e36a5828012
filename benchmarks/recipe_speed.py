"""Times `gui-operator recipe` on a scripted run that enters five orders in Chromium, in 50 actions."""

import argparse
import json
import shutil
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path
from statistics import median

from benchmarks.rig import print_load, print_table
from benchmarks.rows.orders import OrderLog
from benchmarks.rows.web_form import WebForm
from gui_operator.geometry import Point
from gui_operator.runtime.lifecycle import open_run
from gui_operator.settings.values import Settings

CUSTOMERS = ("Northwind", "Contoso", "Fabrikam", "Litware", "Tailspin")
REPEATS = 3
_FIELD = ".el-dialog .el-form-item:nth-child({}) input"


def make_run(out: Path) -> None:
    with (
        WebForm("element", "en", OrderLog(out / "saved.jsonl")) as form,
        closing(form.desktop.connect()) as desktop,
        open_run(Settings(out=out / "run"), way="library", desktop=desktop) as run,
    ):

        def act(tool, at=None, **arguments):
            while True:
                run.look()
                place = zip("xy", run.steps[-1].after.viewport.to_position(Point(*at)), strict=True) if at else ()
                result = run.perform(tool, {"screenshot_id": run.screenshot_id, **arguments, **dict(place)})
                if result.refused != "stale-screen":
                    assert result.ok, result.message
                    return

        for number, customer in enumerate(CUSTOMERS):
            act("left_click", form.at(".toolbar button"))
            for field, text in enumerate((customer, f"0571888{number}000"), 1):
                act("left_click", form.at(_FIELD.format(field)))
                act("type_text", text=text)
            act("left_click", form.at(".el-dialog .el-select"))
            act("left_click", form.at_text(form.words["cities"][number]))
            act("left_click", form.at(_FIELD.format(4)))
            act("left_click", form.at_text(str(16 + number)))
            act("left_click", form.at(".el-dialog__footer .el-button--primary"))
        assert len(form.log.entries()) == len(CUSTOMERS)


def variant(out: Path, actions: int, *, controls: bool) -> Path:
    """The run up to that many actions, and without `controls` as an earlier release stored it."""
    folder = out / f"run-{actions}{'' if controls else '-without-controls'}"
    shutil.copytree(out / "run", folder, dirs_exist_ok=True)
    kept, sent = [], 0
    for entry in map(json.loads, (folder / "journal.jsonl").read_text("utf-8").splitlines()):
        if sent < actions:
            kept.append({key: value for key, value in entry.items() if controls or key != "controls"})
            sent += entry.get("effect") is not None
    (folder / "journal.jsonl").write_text("".join(json.dumps(entry) + "\n" for entry in kept), "utf-8")
    return folder


def seconds_for(folder: Path) -> float:
    start = time.perf_counter()
    subprocess.run([sys.executable, "-m", "gui_operator", "recipe", str(folder)], check=True, capture_output=True)
    return time.perf_counter() - start


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.recipe_speed", description=__doc__)
    parser.add_argument("--out", type=Path, required=True, help="keeps the run, which the same command uses again")
    out = parser.parse_args().out.resolve()
    out.mkdir(parents=True, exist_ok=True)
    if not (out / "run").exists():
        make_run(out)
    rows = []
    for controls in (True, False):
        folders = [variant(out, actions, controls=controls) for actions in (10, 30, 50)]
        medians = [median(seconds_for(folder) for _ in range(REPEATS)) for folder in folders]
        rows.append(["stored" if controls else "not stored", *(f"{each:.1f}" for each in medians)])
    print_table(f"Seconds for the whole command, median of {REPEATS}", ["Controls", "10 actions", "30", "50"], rows)
    print_load()


if __name__ == "__main__":
    main()
