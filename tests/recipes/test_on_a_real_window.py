"""Record on one screen and replay on another, judged by what the application did."""

import os
import random
from pathlib import Path

import pytest

from gui_operator.geometry import Size
from gui_operator.recipes.composing import compose
from gui_operator.recipes.loading import parse_recipe
from gui_operator.recipes.replay import replay_recipe
from gui_operator.recipes.stored_run import demonstration_of
from gui_operator.recipes.writing import to_yaml
from gui_operator.runtime.lifecycle import open_run
from gui_operator.settings.values import Settings
from tests.support.command import gui_operator, printed_json
from tests.support.orders import orders_on

pytestmark = pytest.mark.x11

REPLAYS = int(os.environ.get("RECIPE_REPLAYS", "2"))
LAPTOP = Size(1366, 768)
SAMPLE = Path(__file__).parents[1] / "samples" / "recipe-format-1.yaml"


def work(run, orders):
    """A task as a model might do it, with a dead click, a refused one and a menu opened in vain."""

    def act(tool, *places, **arguments):
        viewport = run.steps[-1].after.viewport
        for names, place in zip([("x", "y"), ("to_x", "to_y")], places, strict=False):
            arguments |= zip(names, viewport.to_position(orders.point(*place)), strict=True)
        return run.perform(tool, {"screenshot_id": run.screenshot_id, **arguments})

    run.look()
    act("left_click", (280, 200))
    assert act("left_click", x=9000, y=1).refused
    act("left_click", (300, 36))
    act("type_text", text="Maria")
    act("click_text", text="Apply")
    act("right_click", (50, 136))
    act("press_keys", keys=["esc"])
    act("left_click", (36, 86))
    act("left_click", (165, 176))
    assert act("finish", status="done", summary="Apply Maria, star the order and open Lemons.").ok


@pytest.fixture(scope="module")
def recorded(tmp_path_factory):
    folder = tmp_path_factory.mktemp("recorded")
    with orders_on(Size(1920, 1080), (1200, 600)) as orders:
        with open_run(Settings(out=folder), way="library", desktop=orders.desktop) as run:
            work(run, orders)
        assert orders.done == ["Applied Maria", "Marked star", "Showing Lemons"]
    return to_yaml(compose(demonstration_of(folder), params={"customer": "Maria"}).recipe)


def test_a_recording_has_no_dead_ends_and_no_bare_coordinates(recorded):
    steps = parse_recipe(recorded, "recorded", {}).steps

    assert [step.tool for step in steps] == ["left_click", "type_text", "left_click", "left_click", "left_click"]
    field, apply, star, lemons = (step.left_click for step in steps if step.left_click)
    assert (field.text, field.offset != (0, 0)) == ("Customer", True)
    assert apply.stated() == {"text": "Apply"}
    assert list(star.stated()) == ["image"]
    assert lemons.stated() == {"text": "Open", "row": "Lemons"}
    assert all(step.before.stated() for step in steps)
    assert [bool(step.after.stated()) for step in steps] == [False, *[True] * 4]  # The first only focuses a field.
    assert (steps[2].commit, steps[2].after.text) == (True, "Applied")


@pytest.mark.parametrize("seed", range(REPLAYS))
def test_it_replays_on_a_smaller_screen_with_the_window_moved(recorded, seed):
    dice = random.Random(seed)
    customer = dice.choice(["Chen Wei", "Olga", "0000", "Tom"])
    with orders_on(LAPTOP, (dice.randrange(800), dice.randrange(400))) as orders:
        recipe = parse_recipe(recorded, "recorded", {"customer": customer})
        outcome = replay_recipe(recipe, Settings(), desktop=orders.desktop)

        assert (outcome.status, outcome.verified_by, outcome.model_calls) == ("done", ["recipe"], 0), outcome.summary
        assert orders.done == [f"Applied {customer}", "Marked star", "Showing Lemons"]


@pytest.mark.parametrize(("missing", "number"), [("apply", 3), ("star", 4), ("open-Lemons", 5)])
def test_with_its_target_missing_it_clicks_nothing(recorded, missing, number):
    recipe = parse_recipe(recorded, "recorded", {})
    step = recipe.steps[number - 1].model_copy(update={"timeout": 0})
    with orders_on(LAPTOP, (100, 100), without=[missing]) as orders:
        outcome = replay_recipe(recipe.model_copy(update={"steps": [step]}), Settings(), desktop=orders.desktop)

        assert (outcome.status, orders.presses) == ("blocked", 0)
        assert "Expected one place that shows" in outcome.summary
        assert "Actual: it is not there" in outcome.summary


def test_a_format_1_recipe_with_every_kind_of_step_keeps_replaying():
    with orders_on(Size(800, 600), (40, 30)) as orders:
        environment = os.environ | orders.environment | {"CODE": "s3cret-4711"}
        done = gui_operator("replay", SAMPLE, "--param", "item=Walnuts", "--secret", "CODE", "--json", env=environment)

        assert (done.returncode, printed_json(done)["verified_by"]) == (0, ["recipe"]), done.stderr
        assert orders.done == [
            *("Applied 0000", "Applied s3cret-4711", "Marked star", "Showing Walnuts"),
            *("Stored Walnuts", "Dropped on Basket", "Scrolled down"),
        ]
    assert "s3cret" not in done.stderr + (Path(printed_json(done)["run_dir"]) / "journal.jsonl").read_text("utf-8")

    again = compose(demonstration_of(Path(printed_json(done)["run_dir"]))).recipe
    assert again.secrets == ("CODE",)
    pointed = [step for step in again.steps if step.tool in ("right_click", "drag", "scroll")]
    assert [step.tool for step in pointed] == ["right_click", "drag", "scroll"]
    assert [target.text for step in pointed for target in step.targets] == ["Walnuts", "Coupon", "Basket", "Cairo"]
    assert "{{CODE}}" in [step.entered for step in again.steps]
