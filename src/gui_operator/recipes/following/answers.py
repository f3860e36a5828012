"""What an application says in answer to a commit."""

import re

from gui_operator.recipes.following.rounds import Rounds
from gui_operator.recipes.stored_screen import StoredScreen
from gui_operator.records import TextBox
from gui_operator.vision.ink import is_red
from gui_operator.vision.text_search import by_shape, spelled_as

_AT_WORK = re.compile(
    r"(\.\.|…)$|正在|请稍|(处理|保存|提交|加载)中"
    r"|please wait|in progress|\b(saving|sending|submitting|loading|processing)\b",
    re.IGNORECASE,
)
_SHORTEST = 4  # Letters. A label, a count or a misread icon has fewer than any message.


class Answers:
    """Gathers the texts that came after the commit, as they come, since a toast does not stay."""

    def __init__(self, rounds: Rounds, empty_form: StoredScreen, before: StoredScreen, first_round: int) -> None:
        self._rounds = rounds
        self._empty_form, self._before = empty_form, before
        self._first_round = first_round
        self._read: set[str] = set()
        self._texts: dict[str, str] = {}

    @property
    def texts(self) -> list[str]:
        """Without those that only say that the application is at work."""
        return [text for text in self._texts.values() if not _AT_WORK.search(text)]

    def gather(self) -> None:
        """Any text that was not there before the commit, and red text that was not in the empty form."""
        for screen in self._rounds.screens_since(self._first_round):
            if screen.shot.path not in self._read:
                self._read.add(screen.shot.path)
                self._add(screen, self._before, red_only=False)
                self._add(screen, self._empty_form, red_only=True)

    def gather_errors(self) -> None:
        """From a part of the form that was out of view, where only red tells a message from a label."""
        self._add(self._rounds.screen(), self._empty_form, red_only=True)

    def is_at_work(self) -> bool:
        return any(_AT_WORK.search(box.text) for box in _new_texts(self._rounds.screen(), self._before))

    def _add(self, screen: StoredScreen, earlier: StoredScreen, *, red_only: bool) -> None:
        for box in _new_texts(screen, earlier):
            if sum(map(str.isalpha, box.text)) >= _SHORTEST and (not red_only or is_red(screen.frame, box.area)):
                self._texts.setdefault(by_shape(box.text), self._exact(box))

    def _exact(self, box: TextBox) -> str:
        """In the system's spelling, if the message still shows."""
        control = self._rounds.run.perception.controls.control_at(box.area.centre)
        return self._rounds.run.masked(control.name if control and spelled_as(control.name, box.text) else box.text)


def _new_texts(screen: StoredScreen, earlier: StoredScreen) -> list[TextBox]:
    """In the active window. A text that has only moved is not new."""
    scope = screen.scope(anywhere=False)
    changes = list(filter(None, map(scope.overlap, screen.changes_since(earlier))))
    read = [line.box for line in screen.text.touching(changes)]
    old = [by_shape(line.box.text) for line in earlier.lines] if read else []
    return [box for box in read if not any(by_shape(box.text) in text for text in old)]
