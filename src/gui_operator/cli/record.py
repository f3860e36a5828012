"""`gui-operator record`."""

import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer

from gui_operator.cli.console import err, out, printable
from gui_operator.cli.encoding import EncodingOption
from gui_operator.cli.exit_codes import EXIT_CODES
from gui_operator.cli.options import with_settings
from gui_operator.errors import UsageError
from gui_operator.settings.values import Settings


@with_settings("panel", "tree")
def record(
    settings: Settings,
    output: Annotated[Path, typer.Option(metavar="FILE", help="The recipe to write. It must be a new file.")],
    rows: Annotated[
        Path | None, typer.Option(metavar="SHEET", help="A workbook or CSV file, whose first data row you will enter.")
    ] = None,
    task: Annotated[str, typer.Option(metavar="TEXT", help="What the job is, in a sentence.", show_default=False)] = "",
    encoding: EncodingOption = None,
) -> None:
    """Do a job once yourself, and get a recipe that `replay` repeats for each row of a sheet."""
    from gui_operator.cli.quoting import next_command
    from gui_operator.recorder.recording import record_to_file
    from gui_operator.recorder.summary import step_lines

    if encoding and not rows:
        raise UsageError("--encoding is for the file that --rows names: add that, or drop it.")
    with _interrupts_as_stop() as stop:
        saved = record_to_file(
            output.expanduser(),
            rows=rows and rows.expanduser(),
            encoding=encoding,
            task=task,
            panel=settings.panel is not False,
            tree=settings.tree,
            stop=stop,
            say=lambda sentence: err.print(printable(sentence)),
        )
    if saved is None:
        err.print("Nothing was recorded, so no file was written. Input to this terminal or the panel is no step.")
        raise typer.Exit(EXIT_CODES["stopped"])
    for line in step_lines(saved.recipe):
        out.print(printable(line))
    for remark in saved.remarks:
        out.print(printable(f"Note: {remark}"), style="yellow")
    out.print(printable(f"Wrote {saved.path}. To replay {'the remaining rows' if rows else 'it'}:"))
    out.print(printable(next_command(saved.replay_arguments)), style="bold")


@contextmanager
def _interrupts_as_stop() -> Iterator[threading.Event]:
    """Ctrl+C, a closed terminal and a polite kill end the recording, and don't keep it from being written."""
    stop = threading.Event()
    numbers = [each for each in signal.valid_signals() if signal.getsignal(each) is signal.default_int_handler]
    for number in numbers:
        signal.signal(number, lambda *_: threading.Thread(target=stop.set).start())  # The event's lock may be held.
    try:
        yield stop
    finally:
        for number in numbers:
            signal.signal(number, signal.default_int_handler)
