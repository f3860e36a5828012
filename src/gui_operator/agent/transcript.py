"""The journal as text for the actor. Old rounds are dropped in batches, so a request stays small and cacheable."""

import json
from collections.abc import Sequence

from gui_operator.entries import Entry, ModelCall, Note, Step
from gui_operator.evidence.history import starts_round
from gui_operator.runtime.queries.read_table import row_line
from gui_operator.runtime.tables import counted, stored_tables
from gui_operator.tools.calls import describe_call

_BATCH = 20  # Between one and two batches of rounds are kept.
_FRESH_ROUNDS = 3  # What a reading tool returned is shown at length for this long, then cut.
_FRESH_TEXT = 8000
_OLD_TEXT = 400
_DESCRIBED_TABLES = 10
_NOTES_FOR_THE_MODEL = ("resumed", "deviation")


def rounds(entries: Sequence[Entry]) -> list[str]:
    """One block for each recent round."""
    total = sum(map(starts_round, entries))
    dropped = max(0, total // _BATCH - 1) * _BATCH
    blocks = [f"(Rounds 1 to {dropped} are no longer shown.)"] if dropped else []
    number, reply = 0, None
    for entry in entries:
        number += starts_round(entry)
        if isinstance(entry, ModelCall) and entry.purpose == "act":
            reply = entry
        if number < dropped + starts_round(entry):
            continue
        limit = _FRESH_TEXT if total - number < _FRESH_ROUNDS else _OLD_TEXT
        if isinstance(entry, Step) and not entry.automatic:
            blocks.append("\n".join([f"Round {number}", *_claimed(entry, reply, limit)]))
            reply = None
        elif isinstance(entry, ModelCall) and starts_round(entry):
            said = [f"You wrote: {cut(entry.text, _OLD_TEXT)}"] if entry.text else []
            blocks.append("\n".join([f"Round {number}", *said, f"Nothing ran. {entry.problem}"]))
        elif isinstance(entry, Note) and entry.kind in _NOTES_FOR_THE_MODEL:
            blocks.append(f"{entry.text} {entry.data.get('instruction', '')}".strip())
    return blocks


def remembered(steps: Sequence[Step]) -> list[str]:
    return list(dict.fromkeys(str(note) for step in steps if (note := step.arguments.get("remember"))))


def tables_read(steps: Sequence[Step]) -> list[str]:
    """A reminder that outlasts the rounds in which they were read."""
    tables = list(stored_tables(steps).values())
    lines = [f"Tables that you have read, kept whole: {', '.join(table.name for table in tables)}."] if tables else []
    for table in tables[-_DESCRIBED_TABLES:]:
        ends = (json.dumps(cut(row_line(row), 100), ensure_ascii=False) for row in (table.rows[0], table.rows[-1]))
        lines.append(f"{table.name}: {counted(len(table.rows))}, from {' to '.join(ends)}")
    return lines


def _claimed(step: Step, reply: ModelCall | None, limit: int) -> list[str]:
    saw = step.arguments.get("observation") or (reply and reply.text)
    lines = [f"You saw: {cut(str(saw), _OLD_TEXT)}"] if saw else []
    lines += [f"You called: {describe_call(step.tool, step.arguments)}", *_result(step, limit)]
    if reply and reply.skipped_calls:
        lines.append(f"Only that first call ran; {reply.skipped_calls} more in the reply did not. Make one at a time.")
    return lines


def _result(step: Step, limit: int) -> list[str]:
    lines = [f"Result: {step.status}. {cut(' '.join(filter(None, [step.error, step.message])), 1000)}".strip()]
    if step.text:
        lines.append(f"Text: {json.dumps(cut(step.text, limit), ensure_ascii=False)}")
    return lines


def cut(text: str, limit: int) -> str:
    return text if len(text) <= limit else f"{text[:limit]}… ({len(text) - limit} more characters)"
