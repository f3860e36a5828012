import pytest

from gui_operator.records import Refusal
from gui_operator.rules.observe_first import decided_on, latest_shot
from tests.rules.situations import History, click, shot


def refused(steps, screenshot_id=None):
    answer = decided_on(steps, screenshot_id)
    return isinstance(answer, Refusal) and answer.rule == "observe-first"


@pytest.mark.parametrize("screenshot_id", [None, " ", "guess"])
def test_nothing_is_done_before_the_first_look(screenshot_id):
    assert refused([], screenshot_id)


def test_only_the_latest_id_passes_and_a_refusal_does_not_give_it_away():
    steps = History().look().add(click(), "menu")
    assert decided_on(steps, "id2") == steps[1].after
    assert refused(steps, "id1")
    assert "id2" not in decided_on(steps, "id1").message


def test_a_refusals_screenshot_has_an_id_like_any_other():
    steps = History().look().refuse(click())
    assert decided_on(steps, "id2") == steps[1].after
    assert refused(steps, "id1")


def test_a_zoom_or_a_reading_leaves_the_latest_screenshot_in_force():
    steps = History().look().look("find_text", after=shot(named=None)).look("get_clipboard_text", after=None)
    assert latest_shot(steps) == steps[0].after


def test_without_an_id_each_action_needs_its_own_look():
    steps = History().look()
    assert decided_on(steps, None) == steps[0].after
    assert refused(steps.add(click(), "menu"))
    assert not refused(steps.look())


def test_without_an_id_nothing_that_was_queued_behind_a_refused_action_runs():
    steps = History().look().refuse(click(), "stale-screen")
    assert refused(steps)
    assert not refused(steps.look())


def test_automatic_looks_waits_and_refusals_are_no_look():
    assert refused(History().look(automatic=True).look("wait_seconds").refuse(click()))


def test_a_wait_with_an_effect_is_no_action():
    assert not refused(History().look().add(("wait_seconds", {}), effect="confirmed"))


@pytest.mark.parametrize("screenshot_id", [None, "id1"])
def test_an_action_with_an_unknown_outcome_uses_up_the_screenshot(screenshot_id):
    assert refused(History().look().add(click(), effect=None, error="unknown", after=None), screenshot_id)
