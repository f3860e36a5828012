"""`gui-operator demo`."""

import sys
from collections.abc import Callable
from typing import Annotated

import typer

from gui_operator.cli.console import err, out, printable
from gui_operator.cli.exit_codes import EXIT_CODES
from gui_operator.cli.options import JsonFlag, with_settings
from gui_operator.cli.progress import Progress
from gui_operator.settings.values import Settings


@with_settings("Model", "Budgets", "Images", "Run")
def demo(
    settings: Settings,
    rows: Annotated[bool, typer.Option("--rows", help="Enter a small sheet into an order form instead.")] = False,
    as_json: JsonFlag = False,
) -> None:
    """Open a browser and search for "test". Needs no key: without a model, a checked recipe does it."""
    raise typer.Exit((_enter_orders if rows else _search)(settings, as_json))


def _search(settings: Settings, as_json: bool) -> int:
    from gui_operator.demo.example import run_demo

    progress = Progress(as_json=as_json)
    return progress.conclude(run_demo(settings, tell=_teller(as_json), on_entry=progress.show, ask=progress.ask))


def _enter_orders(settings: Settings, as_json: bool) -> int:
    """The rejected row is meant, so it is no failure of the demo."""
    from gui_operator.cli.replay_rows import replay_rows
    from gui_operator.demo.orders import run_orders_demo

    exact, code = run_orders_demo(
        settings,
        lambda recipe, sheet, chosen, desktop: replay_rows(
            recipe, sheet, chosen, desktop=desktop, private=sys.platform == "linux", as_json=as_json
        ),
        tell=_teller(as_json),
    )
    return 0 if exact and code == EXIT_CODES["blocked"] else code or EXIT_CODES["failed"]


def _teller(as_json: bool) -> Callable[[str], None]:
    return lambda text: (err if as_json else out).print(printable(text))
