"""What an application says in answer to a commit, and whether that is a refusal."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from gui_operator.geometry import Rect
from gui_operator.recipes.following.rounds import Rounds
from gui_operator.recipes.form_words import tells_success
from gui_operator.recipes.stored_screen import StoredScreen
from gui_operator.records import TextBox
from gui_operator.vision.ink import follows_red_sign, has_red, is_red
from gui_operator.vision.text_search import by_shape, spelled_as

_AT_WORK = re.compile(
    r"(\.\.|…)$|正在|请稍|(处理|保存|提交|加载)中"
    r"|please wait|in progress|\b(saving|sending|submitting|loading|processing)\b",
    re.IGNORECASE,
)
_REFUSES = re.compile(
    r"\b(invalid|not valid|not allowed|required|must|cannot|can't|already exists)\b"
    r"|不能|不可|不允许|不正确|无效|必填|必须|已存在",
    re.IGNORECASE,
)
_LEAVES_OPEN = re.compile(
    r"time[ds]? ?out|network|connect|server|gateway|unknown|unexpected|\b5\d\d\b|\bbut\b|\bmay\b"
    r"|超时|网络|连接|服务器|未知|异常|但|可能",
    re.IGNORECASE,
)
"""An answer that was lost, or a fault half way, may come after the row was stored."""
_SHORTEST = 4  # Letters. A label, a count or a misread icon has fewer than any message.


@dataclass(frozen=True)
class _Answer:
    text: str
    is_error: bool
    """Whether it is red, follows a red sign, or has the words of a refusal."""
    is_new: bool
    """False for a field's error that showed already before the commit."""


class Answers:
    """Gathers the texts that came after the commit, as they come, since a toast does not stay."""

    def __init__(self, rounds: Rounds, empty_form: StoredScreen, before: StoredScreen, first_round: int) -> None:
        self._rounds = rounds
        self._empty_form, self._before = empty_form, before
        self._first_round = first_round
        self._read: set[str] = set()
        self._answers: dict[str, _Answer] = {}

    @property
    def texts(self) -> list[str]:
        """The errors, or else all that does not only say that the application is at work."""
        said = [each for each in self._answers.values() if not _AT_WORK.search(each.text)]
        return [each.text for each in said if each.is_error] or [each.text for each in said]

    def has_error(self, *, new: bool = False) -> bool:
        return any(each.is_error and (each.is_new or not new) for each in self._answers.values())

    def may_tell_of_saving(self, success: str | None) -> bool:
        """`success` is the text that the recipe waits for."""
        texts = [each.text for each in self._answers.values()]
        expected = success and any(by_shape(success) in by_shape(text) for text in texts)
        return bool(expected) or any(tells_success(text) or _LEAVES_OPEN.search(text) for text in texts)

    def gather(self, *, red_only: bool = False) -> None:
        """Any text that was not there before the commit, and red text that was not in the empty form."""
        for screen in self._rounds.screens_since(self._first_round):
            if screen.shot.path not in self._read:
                self._read.add(screen.shot.path)
                for box in _new_texts(screen, self._before, red_only=red_only):
                    self._add(screen, box, is_new=True)
                self._add_field_errors(screen)

    def gather_errors(self) -> None:
        """From a part of the form that was out of view, where only red tells a message from a label."""
        self._add_field_errors(self._rounds.screen())

    def is_at_work(self) -> bool:
        return any(_AT_WORK.search(box.text) for box in _new_texts(self._rounds.screen(), self._before))

    def _add_field_errors(self, screen: StoredScreen) -> None:
        for box in _new_texts(screen, self._empty_form, red_only=True):
            if is_red(screen.frame, box.area):
                self._add(screen, box, is_new=False)

    def _add(self, screen: StoredScreen, box: TextBox, *, is_new: bool) -> None:
        if sum(map(str.isalpha, box.text)) >= _SHORTEST and (key := by_shape(box.text)) not in self._answers:
            red = is_red(screen.frame, box.area) or follows_red_sign(screen.frame, box.area)
            self._answers[key] = _Answer(self._exact(box), red or bool(_REFUSES.search(box.text)), is_new)

    def _exact(self, box: TextBox) -> str:
        """In the system's spelling, if the message still shows."""
        control = self._rounds.run.perception.controls.control_at(box.area.centre)
        readings = (box.text, box.text[1:])  # An icon is read as one more character.
        is_same = control and any(spelled_as(control.name, each.strip()) for each in readings)
        return self._rounds.run.masked(control.name if control and is_same else box.text)


def _new_texts(screen: StoredScreen, earlier: StoredScreen, *, red_only: bool = False) -> list[TextBox]:
    """In the active window. A text that has only moved is not new: the place that it left has changed too."""
    scope = screen.scope(anywhere=False)
    changes = list(filter(None, map(scope.overlap, screen.changes_since(earlier))))
    read = _texts(screen, changes, red_only=red_only)
    old = [by_shape(box.text) for box in _texts(earlier, changes, red_only=red_only)] if read else []
    return [box for box in read if not any(by_shape(box.text) in text for text in old)]


def _texts(screen: StoredScreen, areas: Sequence[Rect], *, red_only: bool) -> list[TextBox]:
    wanted = [area for area in areas if not red_only or has_red(screen.frame, area)]
    return [line.box for line in screen.text.touching(wanted)] if wanted else []
