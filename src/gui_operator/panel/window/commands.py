"""The commands that the start window runs, each as a process of its own."""

import json
import os
import subprocess
import sys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from gui_operator.errors import UsageError
from gui_operator.panel.link import NO_CONSOLE
from gui_operator.panel.window.wording import say

_USAGE = 2


@dataclass(frozen=True)
class ReplayChoice:
    """What the page for a recipe holds, as it was typed."""

    recipe: str
    sheet: str = ""
    start_row: str = ""
    values: str = ""

    def command(self) -> list[str]:
        if self.start_row and not (self.sheet and self.start_row.isdecimal() and int(self.start_row)):
            raise UsageError(say("Choose a sheet, and give the row as a number."))
        given = {"rows": self.sheet, "start-row": self.start_row}
        pairs = [f"--param={line.strip()}" for line in self.values.splitlines() if line.strip()]
        return ["replay", *pairs, *(f"--{flag}={value}" for flag, value in given.items() if value)]


def printed_by(command: Sequence[str], subject: str, variables: Mapping[str, str]) -> dict[str, Any]:
    """Its JSON. Raises `UsageError` with the command's own words if it could not begin."""
    done = subprocess.run(
        [sys.executable, "-P", "-m", "gui_operator", *command, "--panel", "--json", "--", subject],
        env={**os.environ, **variables, "PYTHONIOENCODING": "utf-8"},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        creationflags=NO_CONSOLE,
    )
    words = done.stderr.strip()
    try:
        printed: dict[str, Any] = json.loads(done.stdout)
    except ValueError:
        # A refusal says its cause first, and a crash last.
        raise UsageError((words if done.returncode == _USAGE else words[-500:]) or "It ended without a word.") from None
    if done.returncode == _USAGE:
        raise UsageError(words.splitlines()[-1])
    return printed


def outcome_in_words(printed: Mapping[str, Any]) -> str:
    """Of one run, or of a sheet's rows."""
    if "statuses" not in printed:
        return say("{}: {}").format(say(printed["status"]).capitalize(), printed["summary"])
    counts = " · ".join(f"{say(status).capitalize()} {count}" for status, count in printed["statuses"].items())
    if set(printed["statuses"]) <= {"done", "skipped"}:
        return counts
    return f"{counts}\n{say('The results say why, and what to do. Replay enters no row twice.')}"
