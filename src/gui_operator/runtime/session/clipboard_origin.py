"""Putting the user's clipboard back gives it a new version, which a later process must not take for a new copy."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from gui_operator.desktop.protocol import Desktop
from gui_operator.entries import Entry, Start
from gui_operator.errors import DesktopError
from gui_operator.runtime.session.clipboard import ClipboardLoan
from gui_operator.runtime.session.file_locks import state_file


class ClipboardOrigin:
    """The version that holds what was there before the run. It is kept beside the locks, since it outlasts `End`."""

    def __init__(self, desktop: Desktop, entries: Sequence[Entry]) -> None:
        start, *later = entries
        assert isinstance(start, Start)
        self._record, self._run = state_file(desktop.name, ".clipboard"), repr(start.time)
        with suppress(OSError, ValueError):
            run, version = self._record.read_text(encoding="ascii").split()
            if run == self._run:
                start = replace(start, clipboard_version=int(version))
        self.loan = ClipboardLoan(desktop.clipboard, [start, *later])

    def keep(self) -> None:
        """Only for the holder of the desktop."""
        with suppress(DesktopError, OSError):
            if self.loan.origin() == "before-run":
                self._record.write_text(f"{self._run} {self.loan.version()}", encoding="ascii")
