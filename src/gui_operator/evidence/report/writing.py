"""Put a run's report together from its journal."""

from pathlib import Path

from gui_operator.errors import EvidenceError, UsageError
from gui_operator.evidence import journal
from gui_operator.evidence.report.gallery import Gallery
from gui_operator.evidence.report.overview import overview
from gui_operator.evidence.report.page import render_page, save_page
from gui_operator.evidence.report.timeline import count_flags, timeline

REPORT = "report.html"


def write_report(folder: Path, *, single_file: Path | None = None) -> Path:
    """Write `report.html` in the run's folder, or else `single_file`, which holds its images. Gives the path."""
    if single_file and single_file.suffix.lower() not in (".html", ".htm"):
        raise UsageError(f"{single_file} would not open in a browser: give a file name that ends in .html.")
    entries = journal.read(folder)
    target = single_file or folder / REPORT
    try:
        gallery = Gallery(folder, embed=single_file is not None)
        items = timeline(entries, gallery)
        page = render_page(
            "report",
            scripts=("images.js", "timeline.js", "viewer.js"),
            name=folder.resolve().name,
            run=overview(entries, gallery),
            items=items,
            flags=count_flags(items),
            embedded=gallery.embedded,
        )
        save_page(target, page)
    except OSError as error:
        failure = UsageError if single_file else EvidenceError
        raise failure(
            f"The report {target} can't be written ({error.strerror}): "
            "check that its folder exists, is yours and has space, then run `gui-operator report` again."
        ) from None
    return target
