"""Which applications paint part of an answer from a timer, after a pause in which nothing shows that more is coming."""

from collections import Counter

from gui_operator import timings
from gui_operator.geometry import Rect
from gui_operator.perception.sampling import Sample
from gui_operator.records import Frame, Observation
from gui_operator.vision.change import is_shade, pixels_in

_KNOWN = frozenset({"soffice.bin"})
"""LibreOffice brings its toolbars and status bar up to date 0.3 s after an action."""
_WEIGHT = 3
"""A late repaint outweighs this many answers without one. A single one may be chance, such as a message timing out."""
_HIGHEST_SCORE = 4 * _WEIGHT


class LatePainting:
    def __init__(self) -> None:
        self._scores: Counter[str] = Counter()
        self._answer: Observation | None = None

    def is_expected(self, seen: Observation) -> bool:
        return _app(seen) in _KNOWN or self._scores[_app(seen)] > _WEIGHT

    def note_answer(self, seen: Observation, *, paused: bool) -> None:
        """A wait has ended on `seen`. `paused`: it held a late repaint."""
        self._answer = None if paused else seen
        self._score(seen, _WEIGHT if paused else -1)

    def note_input(self) -> None:
        self._answer = None

    def note_watched(self, sample: Sample) -> None:
        """A plain change that follows our screenshot closely, with no input, was part of the answer."""
        answer, now = self._answer, sample.observation
        if answer and any(_differs_plainly(answer.frame, now.frame, step) for step in sample.steps):
            self._answer = None
            soon = now.time - sample.elapsed - answer.time < timings.LONG_QUIET
            if soon and (now.window, now.pointer) == (answer.window, answer.pointer):
                self._score(answer, _WEIGHT)

    def _score(self, seen: Observation, points: int) -> None:
        self._scores[_app(seen)] = min(max(self._scores[_app(seen)] + points, 0), _HIGHEST_SCORE)


def _differs_plainly(old: Frame, new: Frame, area: Rect) -> bool:
    return old.area == new.area and not is_shade(pixels_in(old, area), pixels_in(new, area))


def _app(seen: Observation) -> str:
    return seen.window.app if seen.window else ""
