"""The decisions of a replay, on the in-memory desktop."""

from dataclasses import replace

import pytest

from gui_operator.agent.loop import Agent
from gui_operator.errors import DesktopError, UsageError
from gui_operator.models.connect import connect
from gui_operator.recipes import patches
from gui_operator.recipes.loading import parse_recipe
from gui_operator.recipes.replay import replay_recipe
from gui_operator.settings.values import Settings
from gui_operator.vision.images import crop
from tests.support.command import gui_operator
from tests.support.fake_desktop import APP, DELETE, HOST, OTHER, PAGE, SCREEN
from tests.support.model_server import call, text_in

TWO_STEPS = "- type_text: one\n- type_text: two\n  before: {title: Report}"


@pytest.fixture
def replay(fake):
    def run(steps, *, model=None, **settings):
        recipe = parse_recipe(f"format: 1\ntask: Write a note\nsteps:\n{steps}", "r.yaml", {})
        chosen = Settings(**settings, **({"model": "scripted", "base_url": model.base_url} if model else {}))
        take_over = (lambda run: Agent(run, connect(chosen)).drive()) if model else None
        return replay_recipe(recipe, chosen, take_over=take_over, desktop=fake, clock=fake.clock)

    return run


def after_seconds(fake, seconds, change):
    """Make `change` once that much time has been waited."""
    due, sleep = fake.clock.now() + seconds, fake.clock.sleep

    def sleep_then_change(length):
        sleep(length)
        if fake.clock.now() >= due:
            change()

    fake.clock.sleep = sleep_then_change


def retitle(fake):
    fake.stack[0] = replace(APP, title="Report")


def test_while_the_screen_agrees_no_model_is_asked_not_even_as_a_judge(fake, replay, model_server):
    server = model_server([])
    outcome = replay("- type_text: one\n- paste_text: two", model=server)

    assert (outcome.status, outcome.verified_by, fake.field) == ("done", ["recipe"], "onetwo")
    assert server.requests == []


def test_a_deviation_blocks_with_expected_and_actual_after_a_bounded_wait(fake, replay):
    began = fake.clock.now()
    outcome = replay(TWO_STEPS)

    assert (outcome.status, fake.field) == ("blocked", "one")
    assert outcome.summary.startswith('Before step 2 of 2, type_text "two": Expected a title with "Report". Actual: ')
    assert '"Notes"' in outcome.summary
    assert 20 <= fake.clock.now() - began < 30


def test_a_slow_application_is_waited_for_and_nothing_is_sent_twice(fake, replay):
    after_seconds(fake, 15, lambda: retitle(fake))
    outcome = replay("- press_keys: [f5]\n  after: {title: Report}")

    assert (outcome.status, fake.sent.count(("down", "f5"))) == ("done", 1)


def test_a_step_without_a_stated_check_must_change_the_screen(fake, replay):
    outcome = replay("- press_keys: [f5]\n- type_text: one")

    assert (outcome.status, fake.field) == ("blocked", "")
    assert "After step 1 of 2" in outcome.summary


def test_a_recipe_that_checks_nothing_is_verified_by_nothing(replay):
    outcome = replay("- press_keys: [f5]\n  after: {}")

    assert (outcome.status, outcome.verified_by) == ("done", [])


def test_text_that_arrives_wrong_is_a_deviation(fake, replay):
    fake.on_input = lambda event: setattr(fake, "field", fake.field.replace("n", "m"))
    outcome = replay("- type_text: one\n- press_keys: [enter]")

    assert (outcome.status, ("down", "enter") in fake.sent) == ("blocked", False)


def test_our_own_terminal_satisfies_no_condition(fake, replay):
    fake.stack.insert(0, HOST)

    assert replay("- press_keys: [win]\n  before: {title: Terminal}").status == "blocked"
    assert fake.sent == []


def test_a_step_that_was_refused_as_stale_is_checked_again_before_it_is_sent(fake, replay):
    def steal_once(entry):
        if entry.type == "step" and entry.number == 1:
            fake.stack.insert(0, OTHER)

    after_seconds(fake, 5, lambda: fake.activate(APP))
    recipe = parse_recipe("format: 1\nsteps:\n- type_text: one\n  before: {title: Notes}", "r.yaml", {})
    fake.on_input = lambda event: fake.stack[0] == APP or pytest.fail("input reached the other window")

    outcome = replay_recipe(recipe, Settings(), desktop=fake, clock=fake.clock, on_entry=steal_once)

    assert (outcome.status, fake.field) == ("done", "one")


def test_a_model_takes_over_at_the_deviation_and_is_told_of_it(fake, replay, model_server):
    server = model_server([call("type_text", text="2"), call("finish", status="done", summary="Written.")])
    outcome = replay(TWO_STEPS, model=server, judge=False)

    assert (outcome.status, outcome.verified_by, outcome.model_calls, fake.field) == ("done", [], 2, "one2")
    told = text_in(server.requests[0])
    assert all(part in told for part in ("Write a note", 'Expected a title with "Report"', 'not sent: type_text "two"'))


def test_the_users_own_checks_still_decide(replay):
    outcome = replay("- type_text: one", expect_title="Report")

    assert outcome.status == "blocked"
    assert 'The title should contain "Report"' in outcome.summary


@pytest.mark.parametrize(
    ("restate", "confirm", "deleted"), [("", "restate", 0), ("Delete it", "deny", 0), ("Delete it", "restate", 1)]
)
def test_the_rules_hold_for_a_recipe_as_for_a_model(fake, replay, restate, confirm, deleted):
    corner = PAGE._replace(width=1, height=1).grown(10)
    patch = patches.encode(patches.pixels_of(crop(fake.capture(SCREEN), corner)))
    offset = [DELETE.centre.x - PAGE.left, DELETE.centre.y - PAGE.top]
    step = f"- left_click: {{image: a, offset: {offset}}}\n  restate: {restate}\n  after: {{app: notes}}"
    outcome = replay(f"{step}\nimages: {{a: {patch}}}", confirm=confirm)

    assert (fake.deleted, "refused (sensitive)" in outcome.summary) == (deleted, not deleted)


def test_a_recipe_cannot_grant_itself_a_secret(fake, replay, monkeypatch):
    monkeypatch.setenv("PIN", "9f8e7d6c")
    with pytest.raises(UsageError, match="--secret PIN"):
        replay("- type_text: '{{PIN}}'\nsecrets: [PIN]")
    assert fake.sent == []

    replay("- type_text: '{{PIN}}'")
    assert fake.field == "{{PIN}}"


def raising(error):
    def cut_short(fake):
        raise error

    return cut_short


@pytest.mark.parametrize(
    ("cut_short", "status"),
    [
        (lambda fake: fake.press_stop_chord(), "stopped"),
        (raising(KeyboardInterrupt()), "stopped"),
        (raising(DesktopError("The display closed.")), "failed"),
    ],
)
def test_a_stop_or_a_fault_ends_the_run_and_no_model_takes_over(fake, replay, model_server, cut_short, status):
    fake.on_input = lambda event: event == ("char", "n") and cut_short(fake)
    server = model_server([])

    assert replay("- type_text: one\n- type_text: two", model=server).status == status
    assert ("t" in fake.field, server.requests) == (False, [])


def test_a_stop_before_the_commit_advises_a_replay_and_not_a_model(fake, replay):
    def interrupt(event):
        if event == ("char", "n"):
            raise KeyboardInterrupt

    fake.on_input = interrupt
    outcome = replay("- type_text: one\n- press_keys: [enter]\n  commit: true")

    assert (outcome.status, outcome.suggestion) == ("stopped", "Nothing was saved, so you can replay it.")


@pytest.mark.parametrize("budget", [{"max_rounds": 1}, {"max_minutes": 0.001}])
def test_a_budget_ends_it_between_steps(fake, replay, budget):
    assert (replay("- type_text: one\n- type_text: two", **budget).status, fake.field) == ("out-of-budget", "one")


def test_the_command_refuses_a_mistake_before_it_opens_a_desktop_or_a_run(tmp_path):
    (tmp_path / "r.yaml").write_text("format: 1\nsteps:\n- type_text: a\n- hotkey: [ctrl, banana]\n")
    done = gui_operator("replay", tmp_path / "r.yaml", "--out", tmp_path / "run")

    assert (done.returncode, (tmp_path / "run").exists()) == (2, False)
    assert "line 4" in done.stderr
