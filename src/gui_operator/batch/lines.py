"""A JSON Lines file that is only ever added to, and that a kill in the middle of a write doesn't spoil."""

import json
import os
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from gui_operator.errors import EvidenceError


def append(path: Path, record: Mapping[str, Any]) -> None:
    """On disk when this returns. The line is ASCII, so it reads the same under any code page."""
    try:
        with path.open("a+b") as file:
            file.seek(max(file.tell() - 1, 0))
            after_torn_line = b"" if file.read(1) in (b"", b"\n") else b"\n"
            file.write(after_torn_line + json.dumps(record).encode() + b"\n")
            file.flush()
            os.fsync(file.fileno())
    except OSError as error:
        raise EvidenceError(f"{path} can't be written ({error.strerror}): fix that, then run this again.") from None


def read(path: Path) -> Iterator[dict[str, Any]]:
    """The whole records, one at a time. A file that isn't there has none."""
    if not path.exists():
        return
    with path.open("rb") as file:
        for line in file:
            try:
                record = json.loads(line)
            except ValueError:
                continue
            if isinstance(record, dict):
                yield record
