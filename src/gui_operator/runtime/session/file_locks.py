"""Locks between processes. The system drops them when a process dies, so a kill leaves nothing locked."""

import hashlib
import sys
from pathlib import Path

import platformdirs

from gui_operator.errors import UsageError
from gui_operator.files import Lock

# On Windows the profile is private already, and 0o700 from an elevated prompt would lock out every ordinary run.
_FOLDER_MODE = 0o777 if sys.platform == "win32" else 0o700


def state_file(subject: str, suffix: str) -> Path:
    """A file that every process of this user finds for `subject`."""
    folder = platformdirs.user_state_path("gui-operator", appauthor=False) / "state"
    try:
        folder.mkdir(mode=_FOLDER_MODE, parents=True, exist_ok=True)
    except OSError as error:
        raise UsageError(f"{folder} can't be created ({error.strerror}): make your home folder writable.") from None
    return folder / (_name(subject) + suffix)


def try_lock(subject: str, seconds: float = 0) -> Lock | None:
    """The held lock, which any thread may release; None if another holds it."""
    if sys.platform == "win32":
        from gui_operator.desktop.win32.mutex import NamedMutex

        mutex = NamedMutex(_name(subject))
        return mutex if mutex.acquire(seconds) else None
    from filelock import FileLock, Timeout

    lock = FileLock(state_file(subject, ".lock"), thread_local=False)
    try:
        lock.acquire(timeout=seconds)
    except Timeout:
        return None
    return lock


def _name(subject: str) -> str:
    return hashlib.sha256(subject.encode(errors="replace")).hexdigest()[:16]
