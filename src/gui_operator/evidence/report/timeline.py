"""Turn a journal's entries into one timeline, in which a round is one item."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from gui_operator.entries import End, Entry, Intent, ModelCall, Note, Step
from gui_operator.evidence import history
from gui_operator.evidence.report.gallery import Gallery
from gui_operator.evidence.report.items import Item, end_item, judge_item, note_item, reply_item, step_item

FLAGS = ("mismatch", "failed", "refused", "sensitive", "unconfirmed")
"""The kinds of badge that a reader can filter by and jump to, gravest first."""
_Shown = Step | ModelCall | Note | End


def timeline(entries: Sequence[Entry], gallery: Gallery) -> list[Item]:
    items, rounds = [], 0
    for entry, reply in _with_replies(_worth_showing(entries)):
        item = _item(entry, reply, gallery)
        if history.starts_round(entry):
            rounds += 1
            item = replace(item, round=rounds)
        items.append(item)
    return items


def count_flags(items: Sequence[Item]) -> dict[str, int]:
    kinds = [badge.kind for item in items for badge in item.badges]
    return {flag: kinds.count(flag) for flag in FLAGS if flag in kinds}


def _worth_showing(entries: Sequence[Entry]) -> Iterator[_Shown]:
    """Without what another entry repeats. An intent that has no step becomes a step whose outcome is unknown."""
    steps = [entry for entry in entries if isinstance(entry, Step)]
    answered = {step.number for step in steps}
    decided_on = {step.before for step in steps if step.before and not step.automatic}
    for entry in entries:
        match entry:
            case Intent():
                if entry.number not in answered and (step := history.unfinished([entry])):
                    yield step
            case Step(automatic=True, ok=True, glimpses=()) if entry.after in decided_on:
                continue
            case Step() | ModelCall() | Note() | End():
                yield entry


def _with_replies(entries: Iterator[_Shown]) -> Iterator[tuple[_Shown, ModelCall | None]]:
    """Pair each step with the reply that asked for it. A judge's call or a note can lie between the two."""
    waiting: ModelCall | None = None
    for entry in entries:
        if isinstance(entry, Step) and not entry.automatic:
            yield entry, waiting
            waiting = None
            continue
        is_reply = isinstance(entry, ModelCall) and entry.purpose == "act"
        if waiting and (is_reply or isinstance(entry, End)):
            yield waiting, None
            waiting = None
        if isinstance(entry, ModelCall) and is_reply and entry.problem is None:
            waiting = entry
        else:
            yield entry, None
    if waiting:
        yield waiting, None


def _item(entry: _Shown, reply: ModelCall | None, gallery: Gallery) -> Item:
    match entry:
        case Step():
            return step_item(entry, reply, gallery)
        case ModelCall():
            return judge_item(entry) if entry.purpose == "judge" else reply_item(entry)
        case Note():
            return note_item(entry)
        case End():
            return end_item(entry)
