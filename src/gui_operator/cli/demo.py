"""`gui-operator demo`."""

import typer

from gui_operator.cli.console import err, out, printable
from gui_operator.cli.options import JsonFlag, with_settings
from gui_operator.cli.progress import Progress
from gui_operator.settings.values import Settings


@with_settings("Model", "Budgets", "Images", "Run")
def demo(settings: Settings, as_json: JsonFlag = False) -> None:
    """Open a browser and search for "test". Needs no key: without a model, a checked recipe does it."""
    from gui_operator.demo.example import run_demo

    progress, console = Progress(as_json=as_json), err if as_json else out
    outcome = run_demo(
        settings, tell=lambda text: console.print(printable(text)), on_entry=progress.show, ask=progress.ask
    )
    raise typer.Exit(progress.conclude(outcome))
