"""Enter a small sheet into an order form by a shipped recipe, and hold the form's server against the sheet."""

import csv
from collections.abc import Callable
from importlib.resources import as_file, files
from pathlib import Path

from gui_operator.demo.desktop import Tell, demo_desktop
from gui_operator.demo.order_server import ON_HOLD, OrderServer
from gui_operator.desktop.protocol import Desktop
from gui_operator.errors import UsageError
from gui_operator.evidence.folder import new_run_path
from gui_operator.recipes.loading import RecipeFile
from gui_operator.settings.values import Settings

EnterRows = Callable[[RecipeFile, Path, Settings, Desktop], int]
"""Does what `replay --rows` does, and gives its exit code."""


def run_orders_demo(settings: Settings, enter_rows: EnterRows, *, tell: Tell) -> tuple[bool, int]:
    """Whether the server saved exactly the rows that it should, and the exit code of the job."""
    if settings.sandbox:
        raise UsageError("This demo keeps one desktop for all its rows, a private one on Linux: drop --sandbox.")
    out = settings.out or new_run_path()
    if out.is_dir() and any(out.iterdir()):
        raise UsageError(f"{out} is not empty, and the demo's form starts anew each time: choose another --out.")
    recipe = RecipeFile(files(__package__).joinpath("orders.yaml").read_text("utf-8"), "The demo's recipe")
    with as_file(files(__package__) / "orders.csv") as sheet:
        rows = list(csv.DictReader(sheet.read_text("utf-8").splitlines()))
        tell(f"A recipe that `record` wrote from one order now enters the {len(rows)} rows of {sheet}.")
        tell(f'The form refuses the order of "{ON_HOLD}", so that you see a rejected row too.')
        with OrderServer() as server, demo_desktop(settings, tell) as (desktop, open_page):
            open_page(server.address)
            code = enter_rows(recipe, sheet, settings.model_copy(update={"out": out}), desktop)
    exact = server.orders == [row for row in rows if row["Customer"] != ON_HOLD]
    verdict = "each exactly as in the sheet" if exact else "which is not what the sheet asks for"
    tell(f"The demo's order server saved {len(server.orders)} orders, {verdict}.")
    return exact, code
