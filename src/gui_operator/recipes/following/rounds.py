"""A replay's use of its run: one call a round, the latest screenshot, and waiting for the screen to agree."""

import math
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from gui_operator import timings
from gui_operator.controls import Control
from gui_operator.errors import DesktopError
from gui_operator.geometry import Point
from gui_operator.recipes.format import POSITIONS
from gui_operator.recipes.stored_screen import StoredScreen, Unmet
from gui_operator.records import Result
from gui_operator.rules.observe_first import latest_shot
from gui_operator.runtime.run import Run

T = TypeVar("T")

# These refusals sent nothing, and may pass: the screen moved on, or a window is busy.
_PASSING = ("stale-screen", "desktop-unavailable")


class Deviation(Exception):
    """The screen will not come to agree with the recipe."""


class Unanswered(Unmet):
    """The application was too busy to tell about its controls, which says nothing about them."""

    def __init__(self) -> None:
        super().__init__("the application to answer", "it is busy.")


class NotReached(Unmet):
    """An action was refused for now, as when its target is covered or still moving."""


class Rounds:
    def __init__(self, run: Run) -> None:
        self.run = run
        self.observation = ""
        """What the journal gives as the reason of the next actions."""
        self._latest: StoredScreen | None = None

    def screen(self) -> StoredScreen:
        run = self.run
        while (shot := latest_shot(run.steps)) is None:
            if error := run.look().error:
                raise DesktopError(error)
        if self._latest is None or self._latest.shot != shot:
            same = self._latest and self._latest.with_shot(shot)
            self._latest = same or StoredScreen(run.path, shot)
        return self._latest

    def screens_since(self, number: int) -> list[StoredScreen]:
        """What the rounds from that number on showed, briefly too, newest first and each picture once."""
        steps = [step for step in self.run.steps if step.number >= number]
        shots = {shot.path: shot for step in steps for shot in (*step.glimpses, step.after) if shot}
        latest = self.screen()
        return [
            latest if path == latest.shot.path else StoredScreen(self.run.path, shot)
            for path, shot in reversed(shots.items())
        ]

    def send(
        self,
        tool: str,
        arguments: dict[str, Any],
        targets: Sequence[Point | Control] = (),
        **options: Any,
    ) -> Result:
        """One action, decided on the latest screenshot. Raises `NotReached` or `Deviation` if it is refused.

        `options` are those of `Run.perform`.
        """
        shot = self.screen().shot
        arguments = arguments | {"observation": self.observation, "screenshot_id": shot.id}
        for names, target in zip(POSITIONS, targets, strict=False):
            arguments |= zip(names, shot.viewport.to_position(middle_of(target)), strict=True)
        result = self.perform(tool, arguments, points=tuple(targets), **options)
        if result.refused:
            unmet = NotReached("the rules to allow it", f"refused ({result.refused}). {result.message}")
            raise unmet if result.refused in _PASSING else Deviation(unmet)
        return result

    def perform(self, tool: str, arguments: dict[str, Any], **options: Any) -> Result:
        result = self.run.perform(tool, arguments, **options)
        if result.error:
            raise DesktopError(result.error)
        return result

    def patiently(self, attempt: Callable[[], T], seconds: float) -> T:
        """Try on each new screenshot. The last try follows a wait that reached the deadline, however slow tries are."""
        clock, (first, longest) = self.run.clock, timings.REPLAY_WAITS
        deadline, pause, last = clock.now() + seconds, first, not seconds
        found: list[dict[str, str]] = []
        while True:
            try:
                return attempt()
            except Unmet as unmet:
                if last:
                    raise Deviation(unmet) from None
                wait = min(pause, max(first, math.ceil(deadline - clock.now())))
                # If the run's own look finds what this one can't, watching for it would end every wait at once.
                awaited = {} if unmet.awaited in found else unmet.awaited
                if self.perform("wait_seconds", {"seconds": wait, **awaited}).data.get("met"):
                    found.append(awaited)
                pause, last = min(2 * pause, longest), clock.now() >= deadline


def middle_of(target: Point | Control) -> Point:
    if isinstance(target, Point):
        return target
    assert target.area is not None  # A control is a target only while it shows.
    return target.area.centre
