"""A run's use of the desktop: locked by its first action, and given back when the run ends or sits idle."""

from collections.abc import Sequence
from contextlib import suppress

from gui_operator.desktop.protocol import Desktop
from gui_operator.entries import Entry
from gui_operator.errors import DesktopError
from gui_operator.files import Lock
from gui_operator.runtime.session.clipboard_origin import ClipboardOrigin
from gui_operator.runtime.session.file_locks import try_lock
from gui_operator.runtime.session.held_keys import HeldKeys
from gui_operator.runtime.session.person import PersonChannel


class DesktopSession:
    """With `keep_clipboard`, pasted text stays on the clipboard after the release."""

    def __init__(
        self, desktop: Desktop, person: PersonChannel, entries: Sequence[Entry], *, keep_clipboard: bool
    ) -> None:
        self.person = person
        self._origin = ClipboardOrigin(desktop, entries)
        self.clipboard = self._origin.loan
        self.held_keys = HeldKeys(desktop)
        self._desktop_name = desktop.name
        self._keep_clipboard = keep_clipboard
        self._lock: Lock | None = None

    def lock(self) -> bool:
        """False if another run has the desktop."""
        if self._lock is None:
            self._lock = try_lock(self._desktop_name)
        if self._lock is not None:
            self.held_keys.release_leftovers()
        return self._lock is not None

    def clear_up_after_kill(self) -> None:
        if self.held_keys.left_down() and self.lock():
            self.release()

    def release(self) -> None:
        lock, self._lock = self._lock, None
        try:
            if lock:
                with suppress(DesktopError):  # Their record stays, for the next holder to try again.
                    self.held_keys.release_leftovers()
            if self._keep_clipboard:
                self.clipboard.keep()
            else:
                self.clipboard.give_back()
            if lock:
                self._origin.keep()
        finally:
            if lock:
                lock.release()
