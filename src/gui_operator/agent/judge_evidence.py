"""What the judge is shown of a run: a line for every round, all that was read, and screens from start to end."""

import json
from collections.abc import Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from gui_operator.agent.transcript import cut
from gui_operator.entries import Entry, Step
from gui_operator.evidence.history import starts_round
from gui_operator.evidence.step_text import target_of, what_happened
from gui_operator.records import Shot
from gui_operator.tools.calls import describe_call

# Together about 45,000 tokens of English, which leaves room for the screens in a context of 64,000.
LOG_CHARACTERS = 60_000
READ_CHARACTERS = 120_000
_TEXT_ENTRY = ("type_text", "paste_text")


class Round(NamedTuple):
    number: int
    step: Step


class JudgedScreen(NamedTuple):
    shot: Shot
    caption: str
    worth: tuple[bool, int, int]
    """Whether it shows finished work or a closer look, how much of it changed next, and how late it is."""


def rounds_that_ran(entries: Sequence[Entry]) -> list[Round]:
    """Numbered as the actor and the report number them. A refused call did nothing, and a claim is no evidence."""
    numbered = zip(accumulate(map(starts_round, entries)), entries, strict=True)
    return [
        Round(int(number), entry)
        for number, entry in numbered
        if isinstance(entry, Step) and not (entry.automatic or entry.refused or entry.tool == "finish")
    ]


def log(rounds: Sequence[Round]) -> list[str]:
    """A block for each round. Past the limits the longest texts are cut, and no round is dropped."""
    calls = [describe_call(step.tool, step.arguments, LOG_CHARACTERS) for _, step in rounds]
    outcomes = [_outcome(step) for _, step in rounds]
    readings = _readings(rounds)
    longest, longest_reading = _longest(calls + outcomes, LOG_CHARACTERS), _longest(readings, READ_CHARACTERS)
    return [
        f"Round {number}: {cut(call, longest)} {cut(outcome, longest)}"
        + (f"\nRead: {cut(reading, longest_reading)}" if reading else "")
        for (number, _), call, outcome, reading in zip(rounds, calls, outcomes, readings, strict=True)
    ]


def _outcome(step: Step) -> str:
    """On one line, so that no text from the screen can pass for a round."""
    target = target_of(step)
    parts = [f"on {_quoted(target)}" if target else "", f"-> {step.status}.", step.error or "", what_happened(step)]
    return " ".join(" ".join(filter(None, parts)).splitlines())


def _readings(rounds: Sequence[Round]) -> list[str]:
    """What each round read, or nothing. A text that was read twice stands once."""
    first_read_in: dict[str, int] = {}
    readings = []
    for number, step in rounds:
        read = step.data.get("rows") or step.text
        text = _quoted(read) if read else ""
        first = first_read_in.setdefault(text, number)
        readings.append(min(text, text if first == number else f"the same as in round {first}", key=len))
    return readings


def _quoted(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


def _longest(texts: Sequence[str], room: int) -> int:
    """The greatest length to cut `texts` to, so that they fit in `room` together."""
    lengths = sorted(map(len, texts))
    for index, length in enumerate(lengths):
        if length * (len(lengths) - index) > room:
            return room // (len(lengths) - index)
        room -= length
    return max(lengths, default=0)


def screens(rounds: Sequence[Round], final: Shot, count: int) -> list[JudgedScreen]:
    """Up to `count`, in order: the best of each stretch of the run, then the last one before `final`.

    The last action often clears the work away, as Submit or Close does, so the screen before it always counts.
    """
    distinct = {screen.shot.path: screen for screen in _candidates(rounds) if screen.shot.path != final.path}
    candidates = sorted(distinct.values(), key=lambda screen: screen.worth[-1])
    if len(candidates) <= count or count == 0:
        return candidates[:count]
    *earlier, last = candidates
    bounds = [len(earlier) * index // max(count - 1, 1) for index in range(count)]
    return [*(max(earlier[start:end], key=lambda screen: screen.worth) for start, end in pairwise(bounds)), last]


def _candidates(rounds: Sequence[Round]) -> list[JudgedScreen]:
    candidates, entered = [], False
    for number, step in rounds:
        if step.effect and step.before:
            changed = sum(area.width * area.height for area in step.changes)
            caption = f"The screen before round {number}, {describe_call(step.tool, step.arguments)}:"
            candidates.append(JudgedScreen(step.before, caption, (entered or _closes_dialog(step), changed, number)))
            entered = step.tool in _TEXT_ENTRY
        elif step.after and step.after.id is None:
            candidates.append(JudgedScreen(step.after, f"The region enlarged in round {number}:", (True, 0, number)))
    return candidates


def _closes_dialog(step: Step) -> bool:
    """What was set in a dialog often shows nowhere else."""
    before, after = (shot.window if shot else None for shot in (step.before, step.after))
    return before is not None and before.kind == "dialog" and (after is None or after.group != before.group)
