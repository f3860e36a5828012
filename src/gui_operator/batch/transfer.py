"""A run's evidence on its way from another machine."""

import re
from collections.abc import Mapping
from pathlib import Path

from gui_operator.batch.row_run import RECOVERIES
from gui_operator.errors import EvidenceError
from gui_operator.evidence.folder import SCREENSHOTS
from gui_operator.evidence.journal import JOURNAL

# No other name is written, so none can lead out of the folder. The report is made anew from these files.
_EVIDENCE = re.compile(
    rf"repaired[a-z-]*\.yaml|(({'|'.join(RECOVERIES)})/)?({re.escape(JOURNAL)}|{SCREENSHOTS}/[0-9]+\.(png|jpg))"
)


def pack(folder: Path) -> dict[str, bytes]:
    names = (file.relative_to(folder).as_posix() for file in folder.rglob("*"))
    return {name: (folder / name).read_bytes() for name in names if _EVIDENCE.fullmatch(name)}


def unpack(files: Mapping[str, bytes], folder: Path) -> None:
    try:
        for name in filter(_EVIDENCE.fullmatch, files):
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(files[name])
    except OSError as error:
        raise EvidenceError(
            f"Evidence can't be written to {folder} ({error.strerror}): free some space, then run the batch again."
        ) from None
