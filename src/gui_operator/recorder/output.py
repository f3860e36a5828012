"""The recipe's file: checked before the person begins, and written somewhere whatever has happened to it since."""

import tempfile
import time
from pathlib import Path

from gui_operator.errors import EvidenceError, UsageError
from gui_operator.evidence.folder import runs_home


def check_output(path: Path) -> None:
    """By making the file, and taking it away again."""
    try:
        path.touch(exist_ok=False)
        path.unlink()
    except FileExistsError:
        raise UsageError(f"{path} exists already: choose another --output, or delete it first.") from None
    except (OSError, ValueError) as error:
        reason = error.strerror if isinstance(error, OSError) else error
        raise UsageError(f"{path} can't be written ({reason}): choose another --output.") from None


def write_somewhere(path: Path, text: str) -> Path:
    """At `path`, or else under a new name: beside it, in the data folder, or in the temporary folder."""
    name = f"{path.stem}-{time.strftime('%Y%m%d-%H%M%S')}{path.suffix}"
    for place in (path, path.with_name(name), runs_home().with_name(name), Path(tempfile.gettempdir(), name)):
        if _write_new(place, text):
            return place
    raise EvidenceError(f"The recipe could not be written anywhere. Save these lines as {path}:\n{text}")


def _write_new(path: Path, text: str) -> bool:
    created = False
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("x", encoding="utf-8") as file:
            created = True
            file.write(text)
    except OSError:
        if created:
            path.unlink(missing_ok=True)
        return False
    return True
