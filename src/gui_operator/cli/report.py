"""`gui-operator report`."""

from pathlib import Path
from typing import Annotated

import typer

from gui_operator.cli.console import out, printable


def report(
    run: Annotated[str, typer.Argument(metavar="RUN", help="A run folder, or a name that `runs` lists.")],
    single_file: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write one .html file that holds its images, to send.")
    ] = None,
) -> None:
    """Write a run's report.html again from its journal, and print its path."""
    from gui_operator.evidence.report import write_report
    from gui_operator.evidence.runs import find_run

    written = write_report(find_run(run), single_file=single_file)
    out.print(printable(str(written.absolute())))
