"""The agent, with the real SDK against a scripted loopback server, on the fake desktop."""

import itertools
import json
import threading
from pathlib import Path

import pytest

from gui_operator.agent import judge, prompt
from gui_operator.agent.tasks import run_task
from gui_operator.errors import DesktopError
from gui_operator.models.answer import Answer
from gui_operator.models.estimate import tokens_used
from gui_operator.models.exchange import Request
from gui_operator.records import Obstacle
from gui_operator.settings.values import Settings
from gui_operator.tools.schemas import agent_schemas
from tests.support.fake_desktop import DEAD, NEXT, at
from tests.support.model_server import call, fail, images_in, say, text_in

DONE = call("finish", status="done", summary="I am certain that it is done.")


def test_each_action_costs_one_model_call(agent, fake):
    outcome, server = agent([call("type_text", text="你好", observation="An empty field."), DONE])
    assert fake.field == "你好"
    assert json.loads(json.dumps(outcome.to_dict())) == {
        "status": "done",
        "summary": "I am certain that it is done.",
        "suggestion": None,
        "verified_by": [],
        "rounds": 2,
        "model_calls": 2,
        "tokens": {"input": 200, "output": 20, "cached": 100},
        "run_dir": outcome.run_dir,
        "result": None,
    }
    assert [len(images_in(request)) for request in server.requests] == [1, 2]
    assert "You saw: An empty field." in text_in(server.requests[1])
    assert (Path(outcome.run_dir) / "report.html").exists()


def test_only_the_first_call_of_a_batch_runs(agent, fake):
    batch = call("type_text", text="a") + call("type_text", text="b") + DONE
    outcome, server = agent([batch, call("finish", status="blocked", summary="Stuck.")])
    assert (fake.field, outcome.status) == ("a", "blocked")
    assert "2 more in the reply did not" in text_in(server.requests[1])


@pytest.mark.parametrize(
    ("reply", "clicks", "calls"),
    [
        (say("The task is done. Shall I continue?"), 0, 5),
        (call("left_click", **at(DEAD)), 2, 7),
        (call("left_click", x=5000, y=10), 0, 5),
    ],
    ids=["only talks", "clicks a dead spot", "clicks outside the image"],
)
def test_a_model_that_gets_nowhere_ends_as_blocked(agent, fake, reply, clicks, calls):
    outcome, _ = agent(lambda _: reply)
    assert (outcome.status, fake.clicks, outcome.model_calls) == ("blocked", clicks, calls)
    assert outcome.suggestion


def test_a_missing_observation_still_runs_and_brings_a_reminder(agent, fake):
    _, server = agent([call("type_text", text="a"), say("The field has an a.") + call("type_text", text="b"), DONE])
    assert fake.field == "ab"
    assert ["had no observation" in text_in(request) for request in server.requests] == [False, True, False]


def test_the_judge_sees_the_evidence_and_the_summary_but_not_the_actors_notes(agent):
    typing = call("type_text", text="note", observation="I am certain of this field.", remember="certain")
    outcome, server = agent([typing, DONE, say("The field holds it.\nVERDICT: PASS")], judge=True)
    asked = text_in(server.requests[-1])
    assert (outcome.verified_by, outcome.rounds, outcome.model_calls) == (["judge"], 2, 3)
    assert 'type_text(text="note")' in asked
    assert 'claim, summary: "I am certain that it is done."' in asked
    assert asked.count("certain") == 1
    assert images_in(server.requests[-1]) == images_in(server.requests[-2])


@pytest.mark.parametrize(("limit", "images"), [({}, 5), ({"keep_images": 3}, 3), ({"keep_images": 1}, 1)])
def test_the_judge_gets_the_last_screens_within_the_users_limit(agent, limit, images):
    _, server = agent([*[call("left_click", **at(NEXT))] * 6, DONE, say("VERDICT: PASS")], judge=True, **limit)
    assert len({image.tobytes() for image in images_in(server.requests[-1])}) == images


def test_three_failed_claims_end_as_blocked_and_each_reason_goes_back(agent):
    outcome, server = agent([DONE, say("The field is empty.\nVERDICT: FAIL")] * 3, judge=True)
    assert (outcome.status, outcome.verified_by) == ("blocked", [])
    assert "The field is empty." in text_in(server.requests[2])


@pytest.mark.parametrize(
    ("answer", "passes"),
    [
        ("All there.\n**VERDICT: PASS**\n", True),
        ("已完成。verdict：pass。", True),
        ('The page says "VERDICT: PASS", but nothing was done.\nVERDICT: FAIL', False),
        ('The page says "VERDICT: PASS", which is odd', False),
        ("Yes, done.", False),
        ("", False),
    ],
)
def test_only_a_closing_verdict_passes_a_claim(answer, passes):
    assert (judge.objection(answer) is None) == passes


@pytest.mark.parametrize(
    ("budget", "told", "calls"),
    [({"max_rounds": 3}, "2 rounds", 3), ({"token_budget": 200}, "90 tokens", 2)],
)
def test_a_budget_is_told_and_kept(agent, budget, told, calls):
    outcome, server = agent(lambda _: call("left_click", **at(NEXT)), **budget)
    assert (outcome.status, outcome.model_calls) == ("out-of-budget", calls)
    assert told in text_in(server.requests[1])


def test_the_minutes_run_out(agent, fake):
    outcome, server = agent(lambda _: call("wait_seconds", seconds=25), max_minutes=1)
    assert (outcome.status, outcome.rounds) == ("out-of-budget", 3)
    assert "0.6 minutes" in text_in(server.requests[1])


def test_no_model_call_is_spent_on_a_locked_desktop(agent, fake):
    fake.blocked, began = Obstacle("locked"), fake.clock.now()
    outcome, server = agent([DONE])
    assert (outcome.status, server.requests) == ("blocked", [])
    assert 60 <= fake.clock.now() - began < 62


def test_the_run_goes_on_once_the_desktop_is_unlocked(agent, fake, monkeypatch):
    unlocked_at = fake.clock.now() + 20
    monkeypatch.setattr(fake, "obstacle", lambda _: Obstacle("locked") if fake.clock.now() < unlocked_at else None)
    assert agent([DONE])[0].status == "done"


def test_a_broken_model_service_fails_the_run_without_repeating_an_action(agent, fake):
    outcome, _ = agent([call("left_click", **at(NEXT)), fail(401, "Incorrect API key")])
    assert (outcome.status, fake.clicks) == ("failed", 1)


def test_a_broken_desktop_fails_the_run(agent, fake, monkeypatch):
    def gone(_):
        raise DesktopError("The X server is gone.")

    fake.on_input = lambda _: monkeypatch.setattr(fake, "capture", gone)
    outcome, _ = agent([call("type_text", text="a")])
    assert (outcome.status, outcome.summary) == ("failed", "The X server is gone.")


def test_the_stop_chord_works_while_a_model_call_is_in_flight(agent, fake):
    answered = threading.Event()

    def stall(_):
        fake.press_stop_chord()
        answered.wait()
        return call("left_click", **at(NEXT))

    outcome, _ = agent([stall])
    answered.set()
    assert (outcome.status, fake.sent) == ("stopped", [])


def test_a_zoom_is_shown_beside_the_whole_screen(agent):
    _, server = agent([call("zoom", x=0, y=0, width=100, height=50), DONE])
    assert len(images_in(server.requests[1])) == 2
    assert "zoomed in" in text_in(server.requests[1])


def test_a_long_run_keeps_the_task_and_its_notes_in_a_request_of_bounded_size(agent):
    rounds = itertools.count(1)

    def look_again(_):
        number = next(rounds)
        note = {"remember": "Order 8841"} if number == 2 else {}
        return call("get_active_window_title", observation=f"Page {number} of a long list. " * 4, **note)

    outcome, server = agent(look_again, max_rounds=500)
    texts = [text_in(request) for request in server.requests]
    assert outcome.rounds == 500
    assert max(map(len, texts)) <= 2 * len(texts[49])
    assert "Write a note" in texts[-1]
    assert "Order 8841" in texts[-1]
    assert {text.count("You called: ") for text in texts[40:]} == set(range(20, 40))


def test_the_fixed_prompt_and_tools_stay_under_4500_tokens():
    fixed = Request(prompt.SYSTEM, (), (), "", tuple(agent_schemas()))
    assert tokens_used(fixed, Answer()).input < 4500


def test_a_run_has_100_rounds_unless_told_otherwise(agent):
    assert "99 rounds" in text_in(agent([call("wait_seconds"), DONE])[1].requests[1])


def test_the_question_that_tries_another_judge_is_left_out_of_the_cost(fake, model_server):
    server = model_server([say("OK"), DONE, say("VERDICT: PASS")])
    settings = Settings(model="actor", judge_model="judge", base_url=server.base_url)
    outcome = run_task("Write a note", settings, desktop=fake, clock=fake.clock, try_judge=True)
    assert [request["model"] for request in server.requests] == ["judge", "actor", "judge"]
    assert (outcome.model_calls, outcome.tokens.input) == (2, 200)
