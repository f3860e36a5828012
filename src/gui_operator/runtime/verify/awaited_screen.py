"""The expectation of `wait_seconds`: whether the screen is as stated, newly or not."""

from gui_operator.errors import NotKnown
from gui_operator.perception.text import ScreenText, ScreenTexts
from gui_operator.perception.text_finder import Budget, TextFinder, or_look_alikes
from gui_operator.records import Observation
from gui_operator.vision.text_search import Match, contains


class AwaitedScreen:
    def __init__(self, title: str | None, text: str | None, gone: str | None = None) -> None:
        self._title, self._text, self._gone = title, text, gone
        self._screens = ScreenTexts()
        self._last_shown: tuple[list[Match], ScreenText] | None = None

    def recall(self, earlier: Observation) -> None:
        """On a full screen, only a text that has been seen can be told to have gone."""
        screen = self._screens.of(earlier)
        if self._gone and (found := TextFinder(screen, self._gone, Budget()).at_a_glance()):
            self._last_shown = found, screen

    def holds(self, now: Observation, budget: Budget) -> bool | None:
        """None if that is not known within the budget."""
        if self._title and not contains(now.title, self._title):
            return False
        screen = self._screens.of(now)
        try:
            if self._gone and self._still_shows(self._gone, screen, budget):
                return False
            return not self._text or bool(TextFinder(screen, self._text, budget).some())
        except NotKnown:
            return None

    def _still_shows(self, text: str, screen: ScreenText, budget: Budget) -> bool:
        finder = TextFinder(screen, text, budget, matcher=or_look_alikes)
        found = finder.like(*self._last_shown) if self._last_shown and not finder.is_quick else finder.some()
        if found:
            self._last_shown = found, screen
        return bool(found)
