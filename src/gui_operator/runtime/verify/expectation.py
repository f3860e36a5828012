"""`expect_title`, `expect_text` and `expect_gone`: whether the action made the caller's prediction true."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cached_property, partial

from gui_operator import timings
from gui_operator.clock import Clock
from gui_operator.errors import NotKnown
from gui_operator.geometry import Rect
from gui_operator.perception.text import ScreenTexts
from gui_operator.perception.text_finder import Budget
from gui_operator.records import Observation
from gui_operator.runtime.verify.expected_text import ExpectedText, Hidden
from gui_operator.runtime.verify.finding import NOTHING_PROVED, Finding, quoted
from gui_operator.runtime.verify.gone_text import GoneText
from gui_operator.vision.text_search import contains


class Expectation:
    """What one action is expected to bring about, given the screen `before` it."""

    def __init__(
        self,
        title: str | None,
        text: str | None,
        before: Observation,
        gone: str | None = None,
        hidden: Hidden = lambda _: (),
        *,
        clock: Clock,
    ) -> None:
        screens = ScreenTexts()
        self._title = title if title and title.strip() else None
        self._text = ExpectedText(text, before, hidden, screens) if text and text.strip() else None
        self._gone = GoneText(gone, before, screens) if gone and gone.strip() else None
        self._before = before
        self._clock = clock

    def __bool__(self) -> bool:
        return bool(self._title or self._text or self._gone)

    @property
    def awaited(self) -> bool:
        """False if all of it is known to have been true before."""
        text_awaited = self._text is not None and not self._text.was_there
        gone_awaited = self._gone is not None and self._gone.may_be_there
        return text_awaited or gone_awaited or not _has_title(self._before, self._title)

    def holds(self, now: Observation, changes: Sequence[Rect]) -> bool | None:
        """Whether waiting can end. It reads for one turn; None asks for another, although nothing new shows."""
        started = self._started
        turn = Budget.turn(self._clock, lambda: self._is_overdue(started))
        answers: list[bool | None] = [_has_title(now, self._title)]
        if self._text:
            answers.append(_in_time(partial(self._text_holds, self._text, now, changes, turn)))
        if self._gone:
            answers.append(_in_time(partial(self._gone.holds, now, changes, turn)))
        return None if None in answers else all(answers)

    def verdict(self, after: Observation, changes: Sequence[Rect], glimpses: Sequence[Observation] = ()) -> Finding:
        """A mismatch if any part failed; confirmed if the rest hold and at least one was not true before."""
        budget = Budget(partial(self._is_overdue, self._started))
        findings = [self._title_verdict(self._title, after)] if self._title else []
        if self._text:
            findings.append(self._text.verdict(after, changes, glimpses, budget))
        if self._gone:
            findings.append(self._gone.verdict(after, changes, budget))
        effects = {finding.effect for finding in findings}
        message = " ".join(finding.message for finding in findings)
        if "mismatch" in effects:
            return Finding("mismatch", message)
        proved = "confirmed" in effects and not any(part and part.doubtful for part in (self._text, self._gone))
        return Finding("confirmed" if proved else None, message, max((each.advice for each in findings), default=""))

    @cached_property
    def _started(self) -> float:
        """The first question comes once the input has been sent."""
        return self._clock.now()

    def _is_overdue(self, started: float) -> bool:
        return self._clock.now() > started + timings.AWAITED_LIMIT - timings.OCR_TURN

    def _text_holds(self, text: ExpectedText, now: Observation, changes: Sequence[Rect], turn: Budget) -> bool | None:
        """A text that is late may have been there all along, and a mismatch needs all of the screen read."""
        if text.holds(now, changes, turn):
            return True
        return text.shows_anywhere(now, turn) if self._clock.now() > self._started + timings.OCR_REST_AFTER else None

    def _title_verdict(self, title: str, after: Observation) -> Finding:
        if not _has_title(after, self._title):
            return Finding("mismatch", f"Expected the title to contain {quoted(title)}, but {_actual_title(after)}.")
        if _has_title(self._before, self._title):
            return Finding(None, f"The title already contained {quoted(title)}, {NOTHING_PROVED}")
        return Finding("confirmed", f"The title now contains {quoted(title)}.")


def _in_time(answer: Callable[[], bool | None]) -> bool | None:
    with suppress(NotKnown):
        return answer()
    return None


def _has_title(observation: Observation, title: str | None) -> bool:
    return not title or contains(observation.title, title)


def _actual_title(observation: Observation) -> str:
    if observation.window is None:
        return "no window is active"
    if observation.window.host:
        return "the active window is the one that this run was started from"
    return f"it is {quoted(observation.window.title)}"
