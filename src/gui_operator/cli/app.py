"""The `gui-operator` command: its subcommands, and how a failure becomes a sentence and an exit code."""

import importlib
import os
import signal
import sys
from typing import Annotated

import typer

from gui_operator.cli import console
from gui_operator.cli.console import printable, tolerate_any_text
from gui_operator.cli.exit_codes import EXIT_CODES, USAGE
from gui_operator.errors import OperatorError, Stopped, UsageError
from gui_operator.release import installed_version
from gui_operator.server.imports import collection_paused

# Each names a module of this package, and in it a function or a `typer.Typer` of subcommands.
COMMANDS = (
    "demo",
    "run",
    "panel",
    "call",
    "mcp",
    "skill",
    "doctor",
    "resume",
    "report",
    "record",
    "recipe",
    "replay",
    "batch",
    "runs",
)


def _print_version(asked: bool) -> None:
    if asked:
        print(installed_version())
        raise typer.Exit


def _root(
    _: Annotated[bool, typer.Option("--version", callback=_print_version, help="Print the version.")] = False,
) -> None:
    """Do a job on a desktop through its GUI alone: describe it to a model, or show it once and replay it."""


def build(first_argument: str | None = None) -> typer.Typer:
    """If `first_argument` names a command, only that one is loaded."""
    app = typer.Typer(callback=_root, no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
    for name in [first_argument] if first_argument and first_argument in COMMANDS else COMMANDS:
        command = getattr(importlib.import_module(f"gui_operator.cli.{name}"), name)
        if isinstance(command, typer.Typer):
            app.add_typer(command, name=name)
        else:
            app.command(name)(command)
    return app


def main() -> None:
    # Read on import. We multiply no large matrices, and OpenBLAS's idle threads would spin; pydantic would search
    # every installed package for plug-ins.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "1")
    tolerate_any_text()
    # A closed terminal or a polite kill unwinds like Ctrl+C: keys are released and the run folder is completed.
    for name in ("SIGTERM", "SIGHUP", "SIGBREAK"):
        if hasattr(signal, name) and signal.getsignal(getattr(signal, name)) == signal.SIG_DFL:
            signal.signal(getattr(signal, name), signal.default_int_handler)
    if sys.platform == "win32":
        from gui_operator.desktop.win32.console import interrupt_on_close

        interrupt_on_close()
    try:
        with collection_paused():
            app = build(next(iter(sys.argv[1:]), None))
        # Without this, Windows would expand the `*`, `~` and `%NAME%` in a task or in text to type.
        app(args=sys.argv[1:], prog_name="gui-operator")
    except OperatorError as error:
        console.err.print(printable(str(error)), style="red")
        codes = {UsageError: USAGE, Stopped: EXIT_CODES["stopped"]}
        sys.exit(next((code for kind, code in codes.items() if isinstance(error, kind)), EXIT_CODES["failed"]))
