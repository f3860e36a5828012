"""What proves a commit, and what keeps it from being sent twice, on the in-memory desktop."""

from dataclasses import replace
from pathlib import Path

import pytest

from gui_operator.controls import Control
from gui_operator.entries import Intent, ModelCall, Note
from gui_operator.recipes.loading import parse_recipe
from gui_operator.recipes.replay import replay_recipe
from gui_operator.recipes.verdict import commit_status, row_verdict
from gui_operator.settings.values import Settings
from tests.support.fake_desktop import APP, FIELD, OTHER, act

ENTER = "- {press_keys: [enter], commit: true, after: {cleared: true}, timeout: 0}"


def status_of(fake, steps, **options):
    recipe = parse_recipe(f"format: 2\nsteps:\n{steps}", "r.yaml", {})
    outcome = replay_recipe(recipe, Settings(), desktop=fake, clock=fake.clock, **options)
    return row_verdict(Path(outcome.run_dir)).status


def on_enter(fake, change):
    fake.on_input = lambda event: event == ("up", "enter") and change()


@pytest.mark.parametrize(("stays", "status"), [(True, "unknown"), (False, "done")])
def test_a_form_that_enter_only_disabled_has_not_closed(fake, stays, status):
    field = Control(role="textbox", id="note", area=FIELD)
    disabled = replace(field, value="one", states=frozenset({"disabled"}))
    fake.focused_control = lambda: replace(field, value=fake.field)
    fake.current = lambda control: fake.focused_control()
    on_enter(fake, lambda: setattr(fake, "current", lambda control: disabled if stays else None))

    assert status_of(fake, f"- type_text: one\n{ENTER}") == status


@pytest.mark.parametrize(("behind", "status"), [([APP], "unknown"), ([], "done")])
def test_a_form_under_a_message_box_has_not_closed_though_no_control_is_told(fake, behind, status):
    on_enter(fake, lambda: setattr(fake, "stack", [replace(OTHER, app=APP.app), *behind]))

    assert status_of(fake, ENTER) == status


@pytest.mark.parametrize(("key", "goes_on"), [("esc", True), ("ctrl+s", False), ("alt+o", False), ("f2", False)])
def test_after_a_models_key_that_may_have_saved_the_recipe_does_not_save_again(fake, key, goes_on):
    def repairer(run):
        fake.stack[0] = replace(APP, title="Order")
        run.look()
        act(run, "press_keys", {"keys": [key]})
        yield

    status_of(fake, ENTER.replace("commit:", "before: {title: Order}, commit:"), repairer=repairer)

    assert (("down", key.split("+")[-1]) in fake.sent, ("down", "enter") in fake.sent) == (True, goes_on)


def test_a_refusal_says_nothing_of_what_a_model_clicked_before():
    clicks = [Intent(number=number, tool="left_click") for number in (1, 2)]
    entries = [Note(kind="replay", text="", data={"marks_commits": True}), ModelCall(), *clicks]

    assert commit_status([*entries, Note(kind="rejected", text="")]) == "unknown"
