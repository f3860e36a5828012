"""Pages on which a recipe once went wrong. Each is done once through the tools, and replayed from that run."""

from pathlib import Path

import pytest

from gui_operator.geometry import Point
from gui_operator.recipes.composing import compose
from gui_operator.recipes.loading import parse_recipe
from gui_operator.recipes.replay import replay_recipe
from gui_operator.recipes.stored_run import demonstration_of
from gui_operator.recipes.writing import to_yaml
from gui_operator.runtime.lifecycle import open_run
from gui_operator.settings.values import Settings

pytestmark = [pytest.mark.x11, pytest.mark.usefixtures("patient_tree")]

CASES = Path(__file__).parents[1] / "cases"
MIDDLE = """(box => [screenX + (outerWidth - innerWidth) / 2 + box.x + box.width / 2,
    screenY + outerHeight - innerHeight + box.y + box.height / 2])({}.getBoundingClientRect())"""


@pytest.fixture
def repeat(browser, tmp_path):
    """Each action is a tool, and an element's id or else the tool's arguments."""

    def record_and_replay(case, actions, params, values, style=""):
        page = (CASES / case).read_text("utf-8")
        browser.open(page)
        with open_run(Settings(out=tmp_path / "shown"), way="library", desktop=browser.desktop) as run:
            run.look()
            for tool, what in actions:
                arguments = what
                if isinstance(what, str):
                    point = Point(*map(round, browser.evaluate(MIDDLE.format(what))))
                    arguments = dict(zip("xy", run.steps[-1].after.viewport.to_position(point), strict=True))
                assert run.perform(tool, {"screenshot_id": run.screenshot_id, **arguments}).ok
        recipe = parse_recipe(
            to_yaml(compose(demonstration_of(tmp_path / "shown"), params=params).recipe), case, values
        )
        browser.open(f"{page}<style>{style}</style>")
        outcome = replay_recipe(recipe, Settings(), desktop=browser.desktop)
        assert outcome.status == "done", outcome.summary
        return browser.logged

    return record_and_replay


def test_the_second_of_two_boxes_is_still_the_second_at_another_zoom(repeat):
    actions = [("left_click", "b"), ("paste_text", {"text": "Novak"}), ("click_text", {"text": "Register"})]
    logged = repeat("two-boxes.html", actions, {"name": "Novak"}, {"name": "Berg"}, style="html{zoom:1.5}")

    assert logged == [["", "Berg"]]


def test_a_select_with_a_caption_takes_another_option(repeat):
    actions = [("left_click", "s"), ("click_text", {"text": "Austria"}), ("left_click", "b")]
    logged = repeat("captioned-select.html", actions, {"country": "Austria"}, {"country": "Niger"})

    assert logged == ["Niger", "booked Niger"]


def test_a_menu_that_opens_under_the_pointer_is_followed(repeat):
    actions = [("move_mouse", "m1"), ("move_mouse", "m2"), ("left_click", "m3")]

    assert repeat("hover-submenu.html", actions, {}, {}) == ["By reader"]
