"""Whether `effect` tells the truth: `changed` against `unchanged`, and no `confirmed` that is false."""

import argparse
import time
from concurrent.futures import ThreadPoolExecutor

from benchmarks import rig
from benchmarks.truth_trials import APPLICATIONS
from gui_operator import Refused

THINKING_SECONDS = 0.3
DESKTOPS_AT_ONCE = 2


def run_trials(application, laps):
    rows = []
    with rig.fresh_operator() as operator, APPLICATIONS[application](operator) as trials:
        for trial in (trial for lap in range(laps) for trial in trials(lap)):
            time.sleep(THINKING_SECONDS)
            try:
                result = trial.act()
            except Refused as refused:
                result = refused.result
            rows.append({"trial": trial.name, "message": result.error or result.message, **judge(trial, result.effect)})
    return rows


def judge(trial, effect):
    """A `mismatch` is right only where the trial states an expectation that is false."""
    if trial.expects_wrongly:
        right = effect == "mismatch"
    else:
        right = effect in (("changed", "confirmed") if trial.changes else ("unchanged",))
    confirmed = effect == "confirmed"
    return {
        "effect": effect,
        "changes": trial.changes,
        "right": right,
        "provable": trial.provable,
        "proved": confirmed and trial.provable,
        "false": confirmed and not trial.provable,
    }


def summary(name, rows):
    def count(key, among=rows):
        return sum(row[key] for row in among)

    split = [[row for row in rows if row["changes"] == truth] for truth in (True, False)]
    shares = (f"{count('right', part)}/{len(part)}" for part in split)
    proved = f"{count('proved')}/{count('provable')}"
    return [name, len(rows), *shares, f"{count('right') / len(rows):.1%}", proved, count("false")]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--laps", type=int, default=5, help="times through each application's trials")
    parser.add_argument("--only", choices=APPLICATIONS, action="append", help="one application; may be repeated")
    options = parser.parse_args()
    names = options.only or list(APPLICATIONS)

    def measure(name):
        return rig.measure("benchmarks.truth.run_trials", wine="Wine" in name, application=name, laps=options.laps)

    with ThreadPoolExecutor(DESKTOPS_AT_ONCE) as pool:
        results = dict(zip(names, pool.map(measure, names), strict=True))
    table = [summary(name, rows) for name, rows in results.items()]
    table.append(summary("All", [row for rows in results.values() for row in rows]))
    header = ["Application", "Trials", "Change seen", "No change seen", "Right", "True `confirmed`", "False"]
    rig.print_table("Effects against the known truth", header, table)
    for name, rows in results.items():
        for row in (row for row in rows if row["false"] or not row["right"]):
            print(f"\n- {name}, {row['trial']}: `{row['effect']}`. {row['message']}", end="")
    rig.print_load()


if __name__ == "__main__":
    main()
