"""`expect_text`: whether a text came onto the screen because of the action."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property

from gui_operator.errors import NotKnown
from gui_operator.geometry import Rect
from gui_operator.perception.text import ScreenText, ScreenTexts
from gui_operator.perception.text_finder import Budget, TextFinder, or_look_alikes
from gui_operator.records import Observation
from gui_operator.runtime.verify.finding import NOTHING_PROVED, QUOTE_LIMIT, Finding, not_known, quoted
from gui_operator.vision.change import differences
from gui_operator.vision.text_lines import Line
from gui_operator.vision.text_search import by_shape, places

NEIGHBOURHOOD = 16  # Pixels read around a change: the expected text may run on into a line that did not change.

Hidden = Callable[[Observation], Sequence[Rect]]
"""Gives the areas that hold a secret, whose text is never quoted."""


class ExpectedText:
    """Text has appeared when more places show it than before. Moving or repainting it leaves the count as it was."""

    def __init__(self, text: str, before: Observation, hidden: Hidden, screens: ScreenTexts) -> None:
        self._text = text
        self._hidden = hidden
        self._before = before
        self._screens = screens
        self._old = screens.of(before)
        self._seen = False
        self._answer: tuple[ScreenText, Sequence[Rect], bool] | None = None
        self.doubtful = False

    @cached_property
    def was_there(self) -> bool:
        """As far as a glance tells: this is asked while the input waits, and only saves a wait."""
        return bool(TextFinder(self._old, self._text, Budget()).at_a_glance())

    def holds(self, now: Observation, changes: Sequence[Rect], budget: Budget) -> bool:
        """Raises `NotKnown` at the end of the budget."""
        self._seen = self._seen or self._appeared(now, changes, budget)
        return self._seen or self.was_there

    def shows_anywhere(self, now: Observation, budget: Budget) -> bool:
        """Raises `NotKnown` at the end of the budget."""
        return bool(TextFinder(self._screens.of(now), self._text, budget).some())

    def verdict(
        self, after: Observation, changes: Sequence[Rect], glimpses: Sequence[Observation], budget: Budget
    ) -> Finding:
        text, appeared = quoted(self._text), None
        with suppress(NotKnown):
            appeared = self._appeared(after, changes, Budget(lambda: True) if self._seen else budget)
        if appeared:
            return Finding("confirmed", f"{text} appeared on screen.")
        glimpsed = [self._seen or self._glimpsed(glimpse, budget) for glimpse in glimpses]
        if self._seen or any(glimpsed):
            return Finding("confirmed", f"{text} appeared{'' if appeared is None else ' briefly and went away'}.")
        if appeared is not None and None not in glimpsed:
            with suppress(NotKnown):
                return self._without_arrival(after, changes, budget)
            self.doubtful = True
            return not_known(f"{text} did not appear where the screen changed. Whether it shows elsewhere")
        self.doubtful = True
        return not_known(f"Whether {text} appeared")

    def _without_arrival(self, after: Observation, changes: Sequence[Rect], budget: Budget) -> Finding:
        text = quoted(self._text)
        if self.shows_anywhere(after, budget):
            return Finding(None, f"{text} was already on screen, {NOTHING_PROVED}")
        hidden = self._hidden(after)
        lines = [line for line in self._screens.of(after).lines if not any(map(line.box.area.overlap, hidden))]
        if alike := places(lines, self._text, by_shape):
            self.doubtful = True
            return Finding(None, f"The screen seems to read {quoted(alike[0].box.text)}: check whether that is {text}.")
        return Finding("mismatch", f"Expected {text} on screen, but it is not there. {_instead(lines, changes)}")

    def _glimpsed(self, glimpse: Observation, budget: Budget) -> bool | None:
        """None if that is not known in time."""
        if glimpse.time < self._before.time:
            return False
        with suppress(NotKnown):
            return self._appeared(glimpse, differences(self._before.frame, glimpse.frame, glimpse.host_areas), budget)
        return None

    def _appeared(self, now: Observation, changes: Sequence[Rect], budget: Budget) -> bool:
        new = self._screens.of(now)
        if now.frame.area != self._before.frame.area:
            return self._gained(new, [now.frame.area, self._before.frame.area], budget)
        # No change is reported where a counter was ticking or the host stood, but the text may be there now.
        uncovered = [area for area in self._before.host_areas if area not in now.host_areas]
        areas = [*changes, *now.moving, *uncovered]
        if not (self._answer and self._answer[0] is new and self._answer[1] == areas):
            gained = self._gained(new, changes, budget)
            self._answer = new, areas, gained or (len(areas) > len(changes) and self._gained(new, areas, budget))
        return self._answer[2]

    def _gained(self, screen: ScreenText, areas: Sequence[Rect], budget: Budget) -> bool:
        near = [area.grown(NEIGHBOURHOOD) for area in areas]
        new = TextFinder(screen, self._text, budget, near)
        if not (near and (found := new.some())):
            return False
        old = replace(new, screen=self._old, matcher=or_look_alikes)
        if not (old.read_all() if self._old.is_brief(near) else old.like(found, screen)):
            return True
        found = new.every()
        return len(found) > len(old.read_all() if old.is_quick else old.like(found, screen))


def _instead(lines: Sequence[Line], changes: Sequence[Rect]) -> str:
    """What the changed areas say instead, as many whole lines as fit."""
    shown: list[str] = []
    for box in (line.box for line in lines):
        if any(map(box.area.overlap, changes)) and len("".join(shown) + box.text) <= QUOTE_LIMIT:
            shown.append(quoted(box.text))
    return f"What changed reads: {', '.join(shown)}." if shown else "No new text appeared."
