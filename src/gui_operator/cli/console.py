"""Terminal output that no title, task or clipboard can break or take over."""

import io
import json
import re
import sys
from typing import TYPE_CHECKING, Any

from gui_operator.cli.streams import reader_may_leave

if TYPE_CHECKING:
    from gui_operator.cli.rich_console import err, out

__all__ = ["err", "out", "print_json", "printable", "tolerate_any_text"]

_UNSAFE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    """Control and direction characters as visible escapes, so that they can't move the cursor or hide text."""
    return _UNSAFE.sub(lambda match: ascii(match[0])[1:-1], text)


def print_json(value: Any) -> None:
    """One line. It is ASCII unless stdout is a UTF-8 stream, so it reads the same under any code page."""
    unicode_safe = sys.platform != "win32" and (sys.stdout.encoding or "").lower() == "utf-8"
    line = json.dumps(value, ensure_ascii=not unicode_safe, default=str)
    with reader_may_leave(sys.stdout):
        print(_UNSAFE.sub(lambda match: f"\\u{ord(match[0]):04x}", line), flush=True)


def tolerate_any_text() -> None:
    """A GBK or cp1252 stream shows an escape for what it can't encode, instead of raising."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")


def __getattr__(name: str) -> Any:
    """Rich is loaded by the first use of a console. A plain `call` prints only JSON."""
    if name not in ("out", "err"):
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from gui_operator.cli import rich_console

    return getattr(rich_console, name)
