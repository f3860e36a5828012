"""What the watch costs while nothing is asked of us, and whether a long run grows slower or larger."""

import argparse
import statistics
import time

import psutil

from benchmarks import rig
from gui_operator.geometry import Size

WATCH_SECONDS = 6
SPAN = 25
"""Rounds whose median stands for one moment of the run."""


def watch_cost():
    """Per scenery, the share of a core that our whole process uses between rounds."""
    shares = {}
    with rig.answering_window() as set_up, rig.fresh_operator() as operator:
        for scenery in ("plain", "video"):
            trial = set_up(0, scenery)
            operator.left_click(*rig.in_image(trial["button"], operator.save_desktop_screenshot().screenshot))
            used = time.process_time()
            time.sleep(WATCH_SECONDS)
            shares[scenery] = (time.process_time() - used) / WATCH_SECONDS
    return shares


def long_run(rounds):
    """For each verified click, its seconds, those that it computed, and the bytes that our process then holds."""
    rows = []
    with rig.answering_window() as set_up, rig.fresh_operator() as operator:
        for _ in range(rounds):
            trial = set_up(0, "caret")
            shot = operator.save_desktop_screenshot().screenshot
            position = rig.in_image(trial["button"], shot)
            started, used = time.perf_counter(), time.process_time()
            operator.left_click(*position, screenshot_id=shot.id)
            seconds, computed = time.perf_counter() - started, time.process_time() - used
            rows.append((seconds, computed, psutil.Process().memory_info().rss))
    return rows


def print_watch(wine):
    table = []
    for size in (rig.FULL_HD,) if wine else (rig.FULL_HD, Size(3840, 2160)):
        shares = rig.measure("benchmarks.endurance.watch_cost", size=size, wine=wine)
        table.append([f"{size.width}x{size.height}", *(f"{share:.1%}" for share in shares.values())])
    rig.print_table("The watch: share of one core", ["Screen", "Still", "With a video"], table)


def print_long_run(wine, actions):
    rows = rig.measure("benchmarks.endurance.long_run", wine=wine, rounds=actions)
    table = []
    measures = (("Time of a click", "ms", 1e3), ("Its processor time", "ms", 1e3), ("Memory", "MB", 1e-6))
    for column, (name, unit, scale) in enumerate(measures):
        early, late = (statistics.median(row[column] for row in rows[end - SPAN : end]) for end in (50, actions))
        table.append([name, f"{early * scale:.0f} {unit}", f"{late * scale:.0f} {unit}", f"{late / early - 1:+.1%}"])
    header = ["", "Click 50", f"Click {actions}", "Growth"]
    rig.print_table(f"A long run at 1920x1080: median of the {SPAN} clicks up to each", header, table)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--wine", action="store_true", help="measure the Win32 backend under Wine")
    parser.add_argument("--clicks", type=int, default=500, help="the length of the long run, at least 50")
    options = parser.parse_args()
    print_watch(options.wine)
    print_long_run(options.wine, max(50, options.clicks))
    rig.print_load()


if __name__ == "__main__":
    main()
