"""Turn a journal's entries into one timeline, in which a round is one item."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from gui_operator.entries import End, Entry, Intent, ModelCall, Note, Step
from gui_operator.evidence import history
from gui_operator.evidence.report.gallery import Gallery
from gui_operator.evidence.report.items import Item, end_item, judge_item, note_item, reply_item, step_item

FLAGS = ("mismatch", "failed", "refused", "sensitive", "unconfirmed")
"""The kinds of badge that a reader can filter by and jump to, gravest first."""


def timeline(entries: Sequence[Entry], gallery: Gallery) -> list[Item]:
    items, rounds = [], 0
    for entry, reply in _with_replies(_without_intents(entries)):
        item = _item(entry, reply, gallery)
        if item and history.starts_round(entry):
            rounds += 1
            item = replace(item, round=rounds)
        if item:
            items.append(item)
    return items


def count_flags(items: Sequence[Item]) -> dict[str, int]:
    kinds = [badge.kind for item in items for badge in item.badges]
    return {flag: kinds.count(flag) for flag in FLAGS if flag in kinds}


def _without_intents(entries: Sequence[Entry]) -> Iterator[Entry]:
    """An intent is dropped for its step. One that has none becomes a step whose outcome is unknown."""
    answered = {entry.number for entry in entries if isinstance(entry, Step)}
    for entry in entries:
        if not isinstance(entry, Intent):
            yield entry
        elif entry.number not in answered and (step := history.unfinished([entry])):
            yield step


def _with_replies(entries: Iterator[Entry]) -> Iterator[tuple[Entry, ModelCall | None]]:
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


def _item(entry: Entry, reply: ModelCall | None, gallery: Gallery) -> Item | None:
    match entry:
        case Step():
            return step_item(entry, reply, gallery)
        case ModelCall():
            return judge_item(entry) if entry.purpose == "judge" else reply_item(entry)
        case Note():
            return note_item(entry)
        case End():
            return end_item(entry)
    return None
