"""Writes that a kill or a full disk can't leave half done."""

import json
import os
import secrets
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import Any, Protocol

import platformdirs

DRAFT_SUFFIX = ".tmp"


class Lock(Protocol):
    """A held lock between processes."""

    def release(self) -> None: ...


def cache_folder() -> Path:
    """For what only saves time, and may be deleted."""
    return platformdirs.user_cache_path("gui-operator", appauthor=False)


def write_atomically(
    path: Path, data: bytes, *, prepare: Callable[[Path], None] | None = None, durable: bool = False
) -> None:
    """Replace `path` in one step. `prepare` gets the new file while it is still empty, to set its permissions.

    With `durable`, the content is on disk first, so that a power cut can't leave an empty file.
    """
    draft = path.with_name(f"{path.name}.{secrets.token_hex(4)}{DRAFT_SUFFIX}")
    try:
        with draft.open("xb") as file:
            if prepare:
                prepare(draft)
            file.write(data)
            if durable:
                file.flush()
                os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def append_json_line(path: Path, record: Mapping[str, Any], *, ascii_only: bool) -> None:
    """On disk when this returns, and on a line of its own even after a torn one."""
    # A lone surrogate from a window title has no UTF-8 form, and becomes "?".
    line = json.dumps(record, ensure_ascii=ascii_only, default=str).encode(errors="replace") + b"\n"
    with path.open("a+b") as file:
        file.seek(max(file.tell() - 1, 0))
        file.write(line if file.read(1) in (b"", b"\n") else b"\n" + line)
        file.flush()
        os.fsync(file.fileno())


def read_json_lines(path: Path) -> Iterator[tuple[int, Any]]:
    """Each whole record with its line number. Lines that a kill or a full disk tore are passed over."""
    with path.open("rb") as file:
        for number, line in enumerate(file, 1):
            try:
                yield number, json.loads(line)
            except ValueError:
                continue
