"""MiniWoB++ in Chromium on a private desktop. The agent gets the instruction and pixels; the page's reward decides.

python -m benchmarks.miniwob --model NAME --seed 1 --count 20 --out DIR
"""

import itertools
import json
import math
import re
import sys
import time
from contextlib import closing
from statistics import mean, median
from typing import Annotated

import typer

from benchmarks import miniwob_pages as pages
from benchmarks import rig
from gui_operator.agent.tasks import run_task
from gui_operator.batch import lines
from gui_operator.cli.options import with_settings
from gui_operator.entries import Intent
from gui_operator.errors import OperatorError, UsageError
from gui_operator.geometry import Size
from gui_operator.models.connect import connect
from gui_operator.settings.values import Settings

SCREEN = Size(1024, 768)
ZOOM = 3.5  # The task area is 160x210 CSS pixels, so this nearly fills the screen's height.
PAGE_LOAD_SECONDS = 180
HINT = (
    "The task is on the page that is open. Once the page has taken an answer, it shows only the word Submitted, "
    "whether the answer was right or wrong. There is no second try."
)


def play(name, seed, settings):
    """One episode, on a desktop of its own."""
    from gui_operator.desktop.sandbox.sandbox import LOOPBACK_ONLY, Sandbox

    flags = (*LOOPBACK_ONLY, "--kiosk")
    with pages.serving(name, seed) as episode, Sandbox(SCREEN, flags) as sandbox, closing(sandbox.connect()) as desktop:
        set_zoom(sandbox)
        sandbox.launch([*sandbox.browser, episode.address])
        if not episode.started.wait(PAGE_LOAD_SECONDS):
            raise OperatorError(f"The page of {name} did not start its episode.")
        entries, began = [], time.monotonic()
        settings = settings.model_copy(update={"hint": (HINT,)})
        outcome = run_task(episode.news["instruction"], settings, desktop=desktop, on_entry=entries.append)
        seconds = round(time.monotonic() - began, 1)
    played = {"task": name, "seed": seed, "model": settings.model, "reward": None, **episode.news}
    actions = sum(isinstance(entry, Intent) for entry in entries)
    return played | {"actions": actions, "seconds": seconds} | outcome.to_dict()


def set_zoom(sandbox):
    """The browser's own zoom. A device scale this large would make its narrowest window wider than the screen."""
    file = next(sandbox.home.rglob("Default/Preferences"))
    zoom = {"partition": {"default_zoom_level": {"x": math.log(ZOOM, 1.2)}}}
    file.write_text(json.dumps(json.loads(file.read_text()) | zoom))


def play_unplayed(names, seed, settings):
    results = results_of(settings.out, seed)
    if others := {results[name]["model"] for name in names if name in results} - {settings.model}:
        raise UsageError(f"{settings.out} holds results of {others.pop()}: choose another --out.")
    connect(settings)
    for name in (name for name in names if name not in results):
        folders = (settings.out / f"{seed}-{name}-{attempt}" for attempt in itertools.count(1))
        folder = next(folder for folder in folders if not folder.exists())
        result = play(name, seed, settings.model_copy(update={"out": folder}))
        if result["status"] == "stopped" or (result["status"] == "failed" and not result["model_calls"]):
            raise OperatorError(f"{result['summary']} {name} is not counted; the same command goes on from it.")
        lines.append(settings.out / "results.jsonl", result)
        print(f"{name}: {result['status']}", file=sys.stderr)


def results_of(out, seed):
    return {result["task"]: result for result in lines.read(out / "results.jsonl") if result["seed"] == seed}


def succeeded(result):
    """Only the full reward. Pages that add up fractions can miss 1 by a rounding error."""
    return math.isclose(result["reward"] or 0, 1)


def print_summary(names, results):
    played = [results[name] for name in names if name in results]
    columns = ("task", "reward", "status", "actions", "model_calls", "seconds")
    rig.print_table(f"Played {len(played)} of {len(names)}", columns, [[row[c] for c in columns] for row in played])
    if not played:
        return
    failures = [result for result in played if not succeeded(result)]
    figures = [
        ["Success: the raw reward is 1", f"{len(played) - len(failures)} of {len(played)}"],
        ["Partial reward, counted as failure", sum((result["reward"] or 0) > 0 for result in failures)],
        ['False "done": done without success', sum(result["status"] == "done" for result in failures)],
    ]
    for column in columns[3:]:
        values = [result[column] for result in played]
        figures.append([f"{column} a task: median, mean", f"{median(values):g}, {mean(values):.1f}"])
    rig.print_table(", ".join(sorted({result["model"] for result in played})), ["Measure", "Value"], figures)
    print(f"\nNever drawn: {', '.join(pages.EXCLUDED)}.")


def share(names, part):
    match = re.fullmatch(r"(\d+)/(\d+)", part)
    if not match or not 1 <= int(match[1]) <= int(match[2]):
        raise UsageError("Write --part as I/N with I from 1 to N, such as 2/4.")
    return names[int(match[1]) - 1 :: int(match[2])]


@with_settings("Model", "Budgets", "Images", "out")
def main(
    settings: Settings,
    seed: Annotated[int, typer.Option(help="Decides which tasks are drawn, and what each one asks.")],
    count: Annotated[int, typer.Option(help="How many tasks are drawn.")] = 20,
    part: Annotated[str, typer.Option(metavar="I/N", help="Play one share of the draw. Parts share --out.")] = "1/1",
    summary: Annotated[bool, typer.Option("--summary", help="Play nothing; print the figures of all parts.")] = False,
):
    """Play a seeded draw of MiniWoB++ tasks. The same command goes on where it was cut short."""
    if settings.out is None:
        raise UsageError("Add --out DIR, the folder for results.jsonl and the runs.")
    pages.install()
    names = pages.draw(seed, count)
    if not summary:
        play_unplayed(share(names, part), seed, settings)
    print_summary(names, results_of(settings.out, seed))


if __name__ == "__main__":
    try:
        typer.run(main)
    except OperatorError as error:
        sys.exit(str(error))
