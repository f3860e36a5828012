"""Open a browser and search for "test": by a model if one is set, else by the shipped recipe."""

import sys
from importlib.resources import files

from gui_operator.agent.tasks import run_task
from gui_operator.demo.browsers import IN_SANDBOX, Browser, installed_browser
from gui_operator.demo.desktop import Tell, demo_desktop
from gui_operator.demo.server import QUERY, RECEIVED_TITLE, SearchServer
from gui_operator.models.connect import connect
from gui_operator.recipes.format import Recipe
from gui_operator.recipes.loading import parse_recipe
from gui_operator.recipes.replay import replay_recipe
from gui_operator.records import Outcome
from gui_operator.runtime.log import OnEntry
from gui_operator.runtime.session.person import Ask
from gui_operator.settings.values import Settings


def run_demo(settings: Settings, *, tell: Tell, on_entry: OnEntry, ask: Ask | None) -> Outcome:
    by_model = bool(settings.model or settings.base_url)
    if by_model:
        connect(settings)  # A missing key is reported before any desktop is started.
    else:
        tell("No model is set, so a shipped recipe takes its place. To let a model decide, add --model NAME.")
    private = sys.platform == "linux"
    browser = IN_SANDBOX if private else installed_browser()
    settings = settings.model_copy(update={"expect_title": RECEIVED_TITLE, "sandbox": private or settings.sandbox})
    with SearchServer() as server, demo_desktop(settings, tell) as (desktop, _):
        recipe = shipped_recipe(browser, server.address)
        if by_model:
            outcome = run_task(recipe.task, settings, desktop=desktop, on_entry=on_entry, ask=ask)
        else:
            outcome = replay_recipe(recipe, settings, desktop=desktop, on_entry=on_entry, ask=ask)
    received = ", ".join(f'"{query}"' for query in server.queries) or "no query"
    tell(f"\nThe demo's search server received: {received}")
    return outcome


def shipped_recipe(browser: Browser, address: str) -> Recipe:
    values = {"browser": browser.name, "app": browser.app, "address": address, "query": QUERY}
    return parse_recipe(files(__package__).joinpath("search.yaml").read_text("utf-8"), "The demo's recipe", values)
