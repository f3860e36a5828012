"""Records one row of an order form with outside input, replays a sheet, and compares it with the form's own log."""

import argparse
import sys
from pathlib import Path
from statistics import median

import yaml

from benchmarks.rig import print_load, print_table
from benchmarks.rows.orders import OrderLog
from benchmarks.rows.score import Score, read_results, score, seconds_per_row
from benchmarks.rows.trial import FORMS, LOG, RECIPE, Trial, record, replay
from benchmarks.rows.web_form import ZOOMS

COMPARED_ROWS = 10
"""A single row's time is noisy, so the median of this many stands for row 10, and for the last row."""
HEADER = ("Form", "Trial", "Exact", "Reported done", "Rejected, with the message", "Unknown")
HEADER += ("Saved wrong", "Saved twice", "Reported wrongly", "Kills", "Steps", "Seconds a row", "Near row 10, last")


def parse_trials() -> list[Trial]:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.rows", description=__doc__)
    add = parser.add_argument
    add("--out", type=Path, required=True, help="keeps recordings and results; the same command goes on from them")
    add("--form", nargs="+", choices=FORMS, help="default: all that have the chosen options")
    add("--rows", type=int, default=Trial.rows, help="valid rows after the one that is shown")
    add("--rejected", type=int, default=Trial.rejected, help="further rows, which the form refuses")
    length = parser.add_mutually_exclusive_group().add_argument
    length("--long", action="store_true", help="eight more fields, for a row of 20 steps")
    length("--short", action="store_true", help="only two fields, for a row of 4 steps")
    add("--zoom", type=int, choices=ZOOMS, default=Trial.zoom, help="the browser's zoom, or Wine's scaling, in percent")
    add("--dark", action="store_true", help="replay in the dark theme")
    add("--no-tree", dest="tree", action="store_false", help="replay with no accessibility tree")
    add("--kills", type=int, default=Trial.kills, help="SIGKILL the replay at this many seeded moments")
    add("--seed", type=int, default=Trial.seed, help="for the sheet and the kills")
    options = vars(parser.parse_args())
    web_only = options["long"] or options["short"] or options["dark"] or not options["tree"]
    possible = [form for form in FORMS if not (web_only and form.startswith("win32"))]
    forms = options.pop("form") or possible
    if not set(forms) <= set(possible):
        parser.error("the Win32 form has no --long, --short, --dark or --no-tree")
    return [Trial(**options | {"form": form, "out": options["out"].resolve()}) for form in forms]


def score_of(trial: Trial) -> Score:
    results = next(trial.folder.glob("*/results.xlsx"), None)
    if results is None:
        raise ChildProcessError(f"`replay` wrote no results.xlsx: see {trial.folder / 'output.txt'}.")
    saved = [entry["order"] for entry in OrderLog(trial.folder / LOG).entries()]
    return score(trial.sheet_rows(), saved, read_results(results))


def passes(trial: Trial, total: Score) -> bool:
    """With no tree a row may stop, and after a kill it may be `unknown`. Otherwise each must be proved or rejected."""
    settled = len(total.proved) + len(total.rejected) + (len(total.unknown) if trial.kills else 0)
    complete = settled == trial.rows + trial.rejected and len(trial.events("killed")) == trial.kills
    return total.harmless and (complete or not trial.tree)


def table_row(trial: Trial, total: Score) -> list[object]:
    times = seconds_per_row(trial.sheet_rows(), OrderLog(trial.folder / LOG).entries(), trial.events("started"))
    early, last = times[COMPARED_ROWS // 2 :][:COMPARED_ROWS], times[-COMPARED_ROWS:]
    return [
        trial.recording.parent.name,
        trial.name,
        f"{len(total.exact)} of {trial.rows}",
        len(total.proved),
        f"{len(total.rejected)} of {trial.rejected}",
        *map(len, (total.unknown, total.saved_wrong, total.saved_twice, total.reported_wrongly)),
        len(trial.events("killed")),
        len(yaml.safe_load((trial.folder / RECIPE).read_text("utf-8"))["steps"]),
        f"{median(times):.1f}" if times else "",
        f"{median(early):.1f}, {median(last):.1f}" if len(times) >= 2.5 * COMPARED_ROWS else "",
    ]


def main() -> int:
    scored = []
    for trial in parse_trials():
        print(f"{trial.form}: {trial.folder}", flush=True)
        record(trial)
        replay(trial)
        scored.append((trial, total := score_of(trial)))
        for remark in total.remarks:
            print(f"  {remark}", flush=True)
    print_table("Rows, by the application's own log", HEADER, [table_row(*pair) for pair in scored])
    print_load()
    return 0 if all(passes(*pair) for pair in scored) else 1


if __name__ == "__main__":
    sys.exit(main())
