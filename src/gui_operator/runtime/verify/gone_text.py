"""`expect_gone`: whether a text left the screen because of the action."""

from collections.abc import Sequence
from functools import cached_property

from gui_operator.errors import NotKnown
from gui_operator.geometry import Rect
from gui_operator.perception.text import ScreenTexts
from gui_operator.perception.text_finder import Budget, TextFinder, or_look_alikes
from gui_operator.records import Observation
from gui_operator.runtime.verify.finding import NOTHING_PROVED, Finding, not_known, quoted
from gui_operator.vision.text_search import Match


class GoneText:
    """A look-alike counts as the text still being there, and so does any place of it that kept its pixels."""

    def __init__(self, text: str, before: Observation, screens: ScreenTexts) -> None:
        self._text = text
        self._before = before
        self._screens = screens
        self._old = screens.of(before)
        self._places: list[Match] | None = None
        self.doubtful = False

    @cached_property
    def may_be_there(self) -> bool:
        """This is asked while the input waits, so a full screen is not searched."""
        finder = TextFinder(self._old, self._text, Budget())
        return not finder.is_quick or bool(finder.some())

    def holds(self, now: Observation, changes: Sequence[Rect], budget: Budget) -> bool:
        """Raises `NotKnown` at the end of the budget."""
        were = self._were(budget)
        return not were or self._left(were, now, changes, budget) < len(were)

    def verdict(self, after: Observation, changes: Sequence[Rect], budget: Budget) -> Finding:
        text = quoted(self._text)
        try:
            were = self._were(budget)
            left = self._left(were, after, changes, budget)
        except NotKnown:
            self.doubtful = True
            return not_known(f"Whether {text} went")
        if not were and not left:
            return Finding(None, f"{text} was not on screen before, {NOTHING_PROVED}")
        if left >= len(were):
            return Finding("mismatch", f"Expected {text} to go, but it is still on screen.")
        if left:
            return Finding(None, f"{text} went from one place, and still shows in another.")
        if self._is_covered(were, after):
            return Finding(None, f"{text} may only be covered by the window that came up, {NOTHING_PROVED}")
        return Finding("confirmed", f"{text} is gone from the screen.")

    def _were(self, budget: Budget) -> list[Match]:
        if self._places is None:
            exact = TextFinder(self._old, self._text, budget).some()
            self._places = exact and (TextFinder(self._old, self._text, budget, None, or_look_alikes).every() or exact)
        return self._places

    def _left(self, were: Sequence[Match], now: Observation, changes: Sequence[Rect], budget: Budget) -> int:
        untouched = [match.box.area for match in were if not any(map(match.box.area.overlap, changes))]
        finder = TextFinder(self._screens.of(now), self._text, budget, changes, or_look_alikes)
        redrawn = finder.like(were, self._old) if were and not finder.is_quick else finder.every()
        return len(untouched) + sum(not any(map(match.box.area.overlap, untouched)) for match in redrawn)

    def _is_covered(self, were: Sequence[Match], after: Observation) -> bool:
        """Whether the window that showed the text is still there, under another."""
        for area in (match.box.area for match in were):
            was, now = ([w.id for w in seen.windows if w.area.contains(area.centre)] for seen in (self._before, after))
            if was and was[0] in now[1:]:
                return True
        return False
