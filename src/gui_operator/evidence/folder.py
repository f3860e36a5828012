"""A run folder: the journal and the screenshots, readable only by their owner."""

import secrets
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import platformdirs

from gui_operator.entries import Entry, Start
from gui_operator.errors import EvidenceError, UsageError
from gui_operator.evidence import journal

SCREENSHOTS = "screenshots"


def runs_home() -> Path:
    return platformdirs.user_data_path("gui-operator", appauthor=False) / "runs"


def new_run_path(parent: Path | None = None) -> Path:
    return (parent or runs_home()) / f"{time.strftime('%Y%m%d-%H%M%S')}-{secrets.token_hex(2)}"


class RunFolder:
    """Opens the run at `path`, or begins one there with `start`."""

    def __init__(self, path: Path, start: Start) -> None:
        self.path = path.expanduser().resolve()
        try:
            self.entries = self._open(start)
        except OSError as error:
            raise UsageError(
                f"The run folder {self.path} can't be written ({error.strerror}): choose another with --out."
            ) from None

    def append(self, entry: Entry) -> None:
        with self._writing():
            journal.append(self.path, entry)
        self.entries.append(entry)

    def store(self, name: str, content: bytes) -> str:
        """Save an image, and give its path relative to the folder."""
        with self._writing():
            (self.path / SCREENSHOTS / name).write_bytes(content)
        return f"{SCREENSHOTS}/{name}"

    def _open(self, start: Start) -> list[Entry]:
        log = self.path / journal.JOURNAL
        if log.is_file() and b"\n" in _first_line(log):
            log.open("ab").close()
            return journal.read(self.path)
        self.path.mkdir(parents=True, exist_ok=True)
        (self.path / SCREENSHOTS).mkdir(exist_ok=True)
        log.touch()
        self._keep_private()
        journal.append(self.path, start)
        return [start]

    def _keep_private(self) -> None:
        """A folder that holds the user's other files keeps its permissions; only what is ours is closed."""
        ours = [self.path / SCREENSHOTS, self.path / journal.JOURNAL]
        for path in ours if set(self.path.iterdir()) - set(ours) else [self.path, *ours]:
            restrict_to_owner(path)

    @contextmanager
    def _writing(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise EvidenceError(
                f"Evidence can't be written to {self.path} ({error.strerror}), so no further action is sent: "
                "free some space, then resume the run."
            ) from None


def _first_line(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.readline()


def restrict_to_owner(path: Path) -> None:
    if sys.platform == "win32":
        from gui_operator.desktop.win32.permissions import restrict_to_current_user

        restrict_to_current_user(path)
    else:
        path.chmod(0o700 if path.is_dir() else 0o600)
