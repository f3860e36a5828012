"""Which field a stretch of typing went into, and what it held afterwards, by the system's word."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from gui_operator import timings
from gui_operator.controls import Control
from gui_operator.desktop.labelling import LISTED_CHARACTERS
from gui_operator.recorder.gestures import Keystroke
from gui_operator.recorder.timeline import Reading, Timeline, is_one

_PASSWORD_LABEL = re.compile(r"\bpass(word|phrase|code|wd)\b|\bPIN\b|密码|密碼|口令", re.IGNORECASE)
_SELECT_ALL = ("ctrl", "a")


@dataclass(frozen=True, kw_only=True)
class Typing:
    """Keys that entered and corrected text, with no other action between them."""

    start: float
    end: float
    keys: tuple[Keystroke, ...] = field(repr=False)
    composed: bool = False
    """Whether an IME's window showed meanwhile."""


class FieldText(NamedTuple):
    value: str
    """All that the field held."""
    sure: bool = True
    """False if the field went before it could tell what the last keys did."""


def is_paste(key: str, modifiers: frozenset[str]) -> bool:
    return (key == "v" and modifiers - {"shift"} == {"ctrl"}) or (key == "insert" and modifiers == {"shift"})


def names_a_password(label: str) -> bool:
    return bool(_PASSWORD_LABEL.search(label))


def password_fields(timeline: Timeline) -> list[Control]:
    """Also one that shows its text for a while, and one that only its label marks."""
    found = (each.value for each in timeline.sightings())
    marked = (each for each in found if each.password or (each.takes_text and names_a_password(each.name)))
    return list({each.id or each.area: each for each in marked}.values())


def typed_text(timeline: Timeline, keys: Sequence[Keystroke]) -> str | None:
    """What the keys make in an empty field with no IME; None if that can't be told."""
    text, caret, selected = "", 0, False
    for stroke in keys:
        added = _pasted(timeline, stroke) if is_paste(stroke.key, stroke.modifiers) else stroke.character
        writes = stroke.types or is_paste(stroke.key, stroke.modifiers)
        if selected and (writes or stroke.chord in (("backspace",), ("delete",))):
            text, caret = "", 0
        selected = stroke.chord == _SELECT_ALL
        if writes and added is not None:
            text, caret = text[:caret] + added + text[caret:], caret + len(added)
        elif writes or (stroke.modifiers and not selected):
            return None
        elif not selected:
            text, caret = _edited(text, caret, stroke.key)
    return text


def focus_during(timeline: Timeline, typing: Typing, since: float, until: float) -> list[Control]:
    """Those that had the keyboard, in order. The action before ended at `since`, and the next began at `until`."""
    readings = timeline.focuses.between(since + timings.TREE_DELAY, min(until, typing.end + timings.TREE_DELAY_LIMIT))
    whole = [each for each in readings if each.end <= until]
    return [each.value for each in [each for each in whole if each.end >= typing.start] or whole[-1:] if each.value]


def field_that_took(timeline: Timeline, typing: Typing, typed: str | None) -> Control | None:
    """The field that came to hold the text. It serves when the person was quicker than the readings of the focus."""
    later = (each for each in timeline.sightings() if typing.start < each.end < typing.end + timings.AWAITED_LIMIT)
    for reading in sorted((each for each in later if each.value.value == typed), key=lambda each: each.start):
        if typed and reading.value.takes_text and value_before(timeline, reading.value, typing.start) != typed:
            return reading.value
    return None


def value_before(timeline: Timeline, control: Control, time: float) -> str:
    reading = timeline.history(control).latest(time)
    return (reading and reading.value and reading.value.value) or ""


def text_in(timeline: Timeline, control: Control, typing: Typing, until: float, reused: float) -> FieldText | None:
    """What the field held when the typing was over; None if it showed no trace of it.

    The next action began at `until`, and may have cleared or reformatted the field. It was typed in again at `reused`.
    """
    typed, before = typed_text(timeline, typing.keys), value_before(timeline, control, typing.start)
    history = timeline.history(control)
    during = _values([each for each in history.between(typing.start, until) if each.end <= until])
    limit = min(reused, until + timings.ANSWER)
    later = _values([each for each in history.between(typing.start, limit) if each.end > until])

    last = during[-1] if during else Reading(-math.inf, -math.inf, before)
    begun_earlier = _values([each for each in history.between(-math.inf, typing.start) if each.end > typing.end])
    for reading in (last, *later, *begun_earlier):
        if typed and reading.end > typing.end and reading.value in (typed, before + typed) and not typing.composed:
            return FieldText(reading.value)
    if last.start > typing.end + timings.TREE_DELAY_LIMIT and last.value != before:
        return FieldText(last.value)
    if changed := [each for each in later if each.value not in ("", before)]:
        settled = (each for each in changed if each.start > typing.end + timings.TREE_DELAY_LIMIT)
        return FieldText(next(settled, changed[-1]).value)
    if last.value == before:
        return None
    if not typing.composed and (whole := _with_last_keys(timeline, typing, before, last.value)):
        return FieldText(whole)
    return FieldText(last.value, sure=last.start > typing.end + timings.TREE_DELAY)


def next_use(timeline: Timeline, control: Control, later: Sequence[Typing]) -> float:
    """When the first of these stretches of typing began that went into the control."""
    for typing in later:
        focused = timeline.focuses.between(typing.end, math.inf)[:1] or timeline.focuses[-1:]
        if any(each.value and is_one(each.value, control) for each in focused):
            return typing.start
    return math.inf


def _values(readings: Sequence[Reading[Control | None]]) -> list[Reading[str]]:
    """A listing cuts a long value."""
    told = ((each, each.value.value) for each in readings if each.value)
    return [
        Reading(each.start, each.end, text)
        for each, text in told
        if text is not None and len(text) != LISTED_CHARACTERS
    ]


def _with_last_keys(timeline: Timeline, typing: Typing, before: str, last: str) -> str | None:
    """If the field had taken the first keys as they were typed, it is taken to have done so with the rest."""
    typed = typed_text(timeline, typing.keys)
    for count in range(1, len(typing.keys) + 1):
        if typed and (part := typed_text(timeline, typing.keys[:count])) and last in (part, before + part):
            return last.removesuffix(part) + typed
    return None


def _pasted(timeline: Timeline, stroke: Keystroke) -> str | None:
    reading = timeline.pastes.first_after(stroke.start)
    return reading.value if reading else None


def _edited(text: str, caret: int, key: str) -> tuple[str, int]:
    before, after = text[:caret], text[caret:]
    edits = {
        "backspace": (before[:-1] + after, len(before[:-1])),
        "delete": (before + after[1:], caret),
        "left": (text, len(before[:-1])),
        "right": (text, caret + len(after[:1])),
        "home": (text, 0),
        "end": (text, len(text)),
        "enter": (f"{before}\n{after}", caret + 1),
    }
    return edits.get(key, (text, caret))
