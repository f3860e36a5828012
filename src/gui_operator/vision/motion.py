"""What moves by itself: a video, a clock, a spinner. Learned from repeated change, and forgotten once it stops."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from gui_operator.geometry import Rect

_STEPS_TO_LEARN = 3
"""A message that shows and goes away changes twice."""
_SECONDS_TO_LEARN = 0.35
"""Longer than the fade of a menu or a button."""
_LONGEST_PAUSE = 1.5
"""A clock with seconds is the slowest thing that is learned; this leaves room for sampling."""
_SHORTEST_MEMORY = 0.6
"""A video on a busy machine stalls for less than this."""
TICK = (0.75, 1.25)
"""The gap at which two changes of a digit or two are already a clock."""
_LINE_HEIGHT = 64
_SPEED = 500
"""Pixels a second at which a moving thing is still followed from one sample to the next."""
_FARTHEST_JUMP = 120
_MARGIN = 4
"""The next frame of an animation reaches slightly beyond those seen."""


def uncovered(area: Rect, covers: Iterable[Rect]) -> list[Rect]:
    """The parts of `area` that lie in none of `covers`."""
    parts = [area]
    for cover in covers:
        parts = [rest for part in parts for rest in part.without(cover)]
    return parts


def may_be_digits(area: Rect) -> bool:
    """Whether this is the size of the seconds of a clock."""
    return area.height <= _LINE_HEIGHT and area.width <= 2.5 * area.height


@dataclass
class _Patch:
    """One thing that changed, followed over time."""

    area: Rect
    step: Rect
    """Its latest change."""
    first: float
    last: float
    steps: int = 1
    pause: float = 0.0
    """The longest recent gap between its changes."""
    moving: bool = False
    hearsay: bool = False
    """Whether it was seen by an earlier process, not by this one."""
    followed: int = 0
    """Its changes since our input."""
    unfinished: bool = False
    """Whether our last action started it, as it does a spinner."""

    def resembles(self, step: Rect, reach: int) -> bool:
        """Size must match, or a spinner would keep alive the whole page that loaded around it."""
        sides = zip(step.size, self.step.size, strict=True)
        return bool(step.overlap(self.area.grown(reach))) and all(max(pair) <= 3 * min(pair) + 24 for pair in sides)

    def ticks(self, now: float) -> bool:
        return may_be_digits(self.step) and TICK[0] <= now - self.last <= TICK[1]

    @property
    def roams(self) -> bool:
        """False for a video that fills its box: change beside that belongs to something else."""
        filled = self.step.width * self.step.height / (self.area.width * self.area.height)
        return self.area.height <= _LINE_HEIGHT or filled < 0.8

    def advance(self, step: Rect, now: float, *, grow: bool) -> None:
        if grow:
            self.area, self.step = self.area.union(step), step
        if now > self.last or not self.steps:
            self.steps += 1
            self.followed += 1
            lasting = self.steps >= _STEPS_TO_LEARN and now - self.first >= _SECONDS_TO_LEARN
            self.moving = self.moving or lasting or self.ticks(now)
            self.pause, self.last = max(now - self.last, 0.7 * self.pause), now

    def has_stopped(self, now: float) -> bool:
        memory = min(max(_SHORTEST_MEMORY, 2 * self.pause), _LONGEST_PAUSE) if self.moving else _LONGEST_PAUSE
        return now - self.last > memory


class Motion:
    def __init__(self) -> None:
        self._patches: list[_Patch] = []

    @property
    def areas(self) -> tuple[Rect, ...]:
        found = {patch.area if patch.hearsay else patch.area.grown(_MARGIN) for patch in self._patches if patch.moving}
        return tuple(sorted(area for area in found if all(area.without(other) for other in found - {area})))

    @property
    def in_doubt(self) -> bool:
        """Whether a moving area has changed just once since our input, which may have been its effect."""
        return any(patch.moving and patch.followed == 1 for patch in self._patches)

    @property
    def clocks(self) -> "Motion":
        slow = Motion()
        slow._patches = [patch for patch in self._patches if may_be_digits(patch.step) and patch.pause >= TICK[0]]
        return slow

    def expect_effect(self) -> None:
        for patch in self._patches:
            patch.followed, patch.unfinished = 0, False

    def is_unfinished(self, now: float) -> bool:
        """Whether something that our last action set going is still at it."""
        return any(patch.unfinished and now - patch.last <= patch.pause for patch in self._patches)

    def assume(self, areas: Iterable[Rect], now: float) -> None:
        """Take another process's word that these move, until they are seen to stand still."""
        self._patches = self._patches + [
            _Patch(area, area, now, now, steps=0, pause=_LONGEST_PAUSE, moving=True, hearsay=True)
            for area in areas
            if area.width > 0 and area.height > 0
        ]

    def adopt(self, other: "Motion", *, unfinished: bool = False) -> None:
        new = [patch for patch in other._patches if patch.moving and patch not in self._patches]
        for patch in new:
            patch.unfinished = unfinished
        self._patches = self._patches + new

    def learn(self, steps: Sequence[Rect], now: float, elapsed: float) -> None:
        """Take in what changed in the last `elapsed` seconds with no input from us."""
        for step in steps:
            alike = [patch for patch in self._patches if patch.resembles(step, _reach(elapsed))]
            for patch in alike:
                patch.advance(step, now, grow=not patch.hearsay)
            if all(patch.hearsay for patch in alike):
                self._patches = [*self._patches, _Patch(step, step, now, now)]
        self._forget(now)

    def follow(self, steps: Sequence[Rect], now: float, elapsed: float) -> None:
        """Keep up with known motion while our own input may be causing change."""
        for step in steps:
            for patch in self._patches:
                alike = patch.resembles(step, _reach(elapsed) if patch.roams else 0)
                if patch.hearsay and (alike or not step.without(patch.area)):
                    patch.advance(step, now, grow=False)
                elif alike and (patch.moving or patch.ticks(now)):
                    patch.advance(step, now, grow=patch.roams)
                elif alike:
                    # It answers to us, so what was seen of it before is no sign of motion.
                    patch.last = -math.inf
        self._forget(now)

    def _forget(self, now: float) -> None:
        self._patches = [patch for patch in self._patches if not patch.has_stopped(now)]


def _reach(elapsed: float) -> int:
    return min(_MARGIN + round(_SPEED * elapsed), _FARTHEST_JUMP)
