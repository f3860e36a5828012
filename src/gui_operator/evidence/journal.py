"""The append-only journal. Each line is on disk before `append` returns, so a kill loses nothing before it."""

import json
import os
from dataclasses import asdict
from functools import cache
from pathlib import Path
from typing import Annotated

from pydantic import Field, TypeAdapter

from gui_operator.entries import FORMAT, Entry, Start
from gui_operator.errors import UsageError

JOURNAL = "journal.jsonl"


def append(folder: Path, entry: Entry) -> None:
    fields = {"type": entry.type} | asdict(entry)
    # A lone surrogate from a window title has no UTF-8 form, and becomes "?".
    line = json.dumps(fields, ensure_ascii=False, default=str).encode(errors="replace") + b"\n"
    with (folder / JOURNAL).open("a+b") as file:
        if file.seek(0, os.SEEK_END):
            file.seek(-1, os.SEEK_END)
            line = line if file.read(1) == b"\n" else b"\n" + line
        file.write(line)
        file.flush()
        os.fsync(file.fileno())


def read(folder: Path) -> list[Entry]:
    """Every whole entry; the first is a `Start`. Lines that a kill or a full disk tore are passed over."""
    try:
        lines = (folder / JOURNAL).read_bytes().split(b"\n")
    except OSError as error:
        raise UsageError(
            f"{folder} is not a run folder ({JOURNAL}: {error.strerror}); `gui-operator runs` lists your runs."
        ) from None
    entries = [entry for number, line in enumerate(lines, 1) if (entry := _parse(line, number, folder))]
    if not entries or not isinstance(entries[0], Start):
        raise UsageError(f"{folder / JOURNAL} does not begin with a run's first line; choose another run folder.")
    return entries


def _parse(line: bytes, number: int, folder: Path) -> Entry | None:
    try:
        fields = json.loads(line)
    except ValueError:
        return None
    if isinstance(fields, dict) and fields.get("format", FORMAT) != FORMAT:
        raise UsageError(f"{folder} has journal format {fields['format']!r}; upgrade windows-gui-operator to read it.")
    try:
        return _adapter().validate_python(fields)
    except ValueError:
        raise UsageError(f"Line {number} of {folder / JOURNAL} is not a journal entry; restore or remove it.") from None


@cache
def _adapter() -> TypeAdapter[Entry]:
    return TypeAdapter(Annotated[Entry, Field(discriminator="type")])
