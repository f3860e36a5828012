"""The doctor's end of its window, which tells what really arrived."""

import json
import os
import subprocess
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass

from gui_operator.errors import DesktopError
from gui_operator.geometry import Point

TITLE = "gui-operator doctor"
TARGET_COLOUR = 0xE81EC9


@dataclass(frozen=True)
class WindowState:
    misses: list[tuple[int, int]]
    """For each click on the target since the last move, how far from its middle it landed."""
    text: str
    field: tuple[int, int]
    """A screen point in the field, right of its text."""


class DoctorWindow:
    def __init__(self, process: subprocess.Popen[str]) -> None:
        self._process = process

    def state(self) -> WindowState:
        return self._ask({})

    def move_to(self, corner: Point) -> None:
        self._ask(corner._asdict())

    def _ask(self, request: Mapping[str, int]) -> WindowState:
        requests, answers = self._process.stdin, self._process.stdout
        with suppress(OSError, ValueError):
            if requests and answers:
                print(json.dumps(request), file=requests, flush=True)
                return WindowState(**json.loads(answers.readline()))
        self._process.kill()
        last_words = self._process.communicate()[1].strip().rpartition("\n")[2]
        raise DesktopError(f"The test window closed or could not open. {last_words}".strip())


@contextmanager
def open_window(environment: Mapping[str, str]) -> Iterator[DoctorWindow]:
    """It closes when its input ends, so it can't outlive us."""
    with subprocess.Popen(
        [sys.executable, "-P", "-m", "gui_operator.doctor.window_process"],
        env={**os.environ, **environment},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        encoding="ascii",
        errors="replace",
    ) as process:
        yield DoctorWindow(process)
