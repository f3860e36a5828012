"""`gui-operator recipe`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from gui_operator.cli.console import err, printable
from gui_operator.cli.encoding import EncodingOption
from gui_operator.errors import UsageError


def recipe(
    run: Annotated[str, typer.Argument(metavar="RUN", help="A run folder, or a name that `runs` lists.")],
    param: Annotated[
        list[str] | None, typer.Option(metavar="NAME=VALUE", help="Make a value of this run a parameter.")
    ] = None,
    rows: Annotated[
        Path | None, typer.Option(metavar="SHEET", help="Make the values of this sheet's first row parameters.")
    ] = None,
    output: Annotated[Path | None, typer.Option(metavar="FILE", help="Write a new UTF-8 file instead.")] = None,
    encoding: EncodingOption = None,
) -> None:
    """Print a finished run as an editable YAML recipe, which `replay` follows with no model."""
    from gui_operator.cli.quoting import next_command
    from gui_operator.evidence.runs import find_run
    from gui_operator.recipes.composing import compose
    from gui_operator.recipes.parameters import parse_pairs
    from gui_operator.recipes.replay_command import replay_arguments, rows_arguments
    from gui_operator.recipes.stored_run import demonstration_of
    from gui_operator.recipes.writing import to_yaml
    from gui_operator.sheets import first_row

    if encoding and not rows:
        raise UsageError("--encoding is for the file that --rows names: add that, or drop it.")
    shown = first_row(rows, encoding) if rows else None
    cells = dict(shown.cells) if shown else None
    composition = compose(demonstration_of(find_run(run)), params=parse_pairs(param or ()), first_row=cells)
    recorded = composition.recipe
    text = to_yaml(recorded)
    for remark in composition.remarks:
        err.print(printable(remark))
    if output:
        _write_new(output, text)
        words = replay_arguments(output, recorded)
        words += rows_arguments(rows, shown.number + 1, encoding) if rows and shown else []
        err.print(printable(f"Wrote {output}. Read it, then: {next_command(words)}"))
        return
    # PowerShell decodes a pipe by its own code page, whatever was written into it.
    unicode_safe = sys.stdout.isatty() if sys.platform == "win32" else (sys.stdout.encoding or "").lower() == "utf-8"
    sys.stdout.write(text if unicode_safe and printable(text) == text else to_yaml(recorded, ascii_only=True))


def _write_new(path: Path, text: str) -> None:
    """An existing recipe may hold someone's edits."""
    try:
        with path.open("x", encoding="utf-8") as file:
            file.write(text)
    except FileExistsError:
        raise UsageError(f"{path} exists already: choose another --output, or delete it first.") from None
    except OSError as error:
        raise UsageError(f"{path} can't be written ({error.strerror}): choose another --output.") from None
