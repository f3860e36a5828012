"""`gui-operator call`."""

import gc
import json
from pathlib import Path
from typing import Annotated, Any

import typer

from gui_operator.cli import console
from gui_operator.cli.console import print_json, printable
from gui_operator.cli.exit_codes import EXIT_CODES
from gui_operator.cli.options import with_settings
from gui_operator.cli.terminal_questions import terminal_asker
from gui_operator.entries import Entry, Intent, Note
from gui_operator.errors import UsageError
from gui_operator.evidence import history
from gui_operator.server.imports import collection_paused
from gui_operator.settings.loading import continued_settings, load_settings
from gui_operator.tools.catalogue import TOOLS

_FORMS = "Give one JSON object, or KEY=VALUE pairs such as x=300 y=120 or keys=ctrl+l."


@with_settings("Images", "Rules", "Checks")
def call(
    flags: dict[str, Any],
    tool: Annotated[str, typer.Argument(help=f"One of: {', '.join(TOOLS)}.", show_default=False)],
    arguments: Annotated[list[str] | None, typer.Argument(help=_FORMS, show_default=False)] = None,
    out: Annotated[Path | None, typer.Option(metavar="DIR", help="Calls with the same folder form one run.")] = None,
) -> None:
    """Make one tool call under all the rules, and print its result as JSON."""
    with collection_paused():
        from gui_operator.evidence import journal
        from gui_operator.evidence.folder import holds_run
        from gui_operator.runtime.lifecycle import open_run

    given = _parse(arguments or [])
    out = out or load_settings(**flags).out
    if out is None:
        raise UsageError("Add --out DIR, the same for every call of a task: that folder ties the calls into one run.")
    earlier = journal.read(out.expanduser()) if holds_run(out.expanduser()) else []
    flags = flags | {"out": out}
    settings = continued_settings(history.settings(earlier), flags) if earlier else load_settings(**flags)
    if settings.sandbox:
        raise UsageError("A sandbox would end with this one call: unset it, or use `run --sandbox` or `mcp --sandbox`.")
    with open_run(settings, way="call", on_entry=_show, ask=terminal_asker(), keep_clipboard=True) as run:
        if (end := history.verdict(run.entries)) and end.status == "stopped":
            console.err.print("The person stopped this run. Ask them before you start another with a new --out.")
            raise typer.Exit(EXIT_CODES["stopped"])
        result = run.perform(tool, given)
    gc.freeze()  # Or Python would search all that is loaded for garbage as it exits.
    print_json(result.to_dict())
    raise typer.Exit(1 if result.refused else EXIT_CODES["failed"] if result.error else 0)


def _show(entry: Entry) -> None:
    if isinstance(entry, Intent) and (restatement := entry.arguments.get("restate")):
        console.err.print(f"About to: {printable(restatement)}")
    elif isinstance(entry, Note):
        console.err.print(printable(entry.text))


def _parse(words: list[str]) -> dict[str, Any]:
    """A pair's value stays text; the tool's schema says what type to read it as."""
    if len(words) == 1 and words[0].lstrip().startswith("{"):
        try:
            return dict(json.loads(words[0]))
        except (ValueError, RecursionError) as error:
            raise UsageError(f"The arguments are not valid JSON ({error}). {_FORMS}") from None
    pairs: dict[str, Any] = {}
    for word in words:
        name, equals, value = word.partition("=")
        if not equals or not name.isidentifier():
            raise UsageError(f"{word[:60]!r} is not KEY=VALUE. {_FORMS}")
        if name in pairs:
            raise UsageError(f"{name} is given twice: keep one, and write a list as {name}=a,b.")
        pairs[name] = value
    return pairs
