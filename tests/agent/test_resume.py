import pytest

from gui_operator.agent.tasks import resume_run
from gui_operator.errors import UsageError
from gui_operator.evidence import journal
from gui_operator.settings.loading import continued_settings
from tests.support.fake_desktop import NEXT, at
from tests.support.model_server import call, images_in, say, text_in

DONE = call("finish", status="done", summary="Done.")


@pytest.fixture
def resume(fake, model_server, tmp_path):
    def go_on(script, **flags):
        server = model_server(script)
        return resume_run(tmp_path, {"base_url": server.base_url, **flags}, desktop=fake, clock=fake.clock), server

    return go_on


def test_a_spent_run_goes_on_with_its_task_hints_and_history(agent, resume, fake, tmp_path):
    assert agent([call("type_text", text="a")], max_rounds=1, hint=["Top left."], out=tmp_path)[0].rounds == 1
    outcome, server = resume([call("type_text", text="b"), DONE], max_rounds=5, hint=["Then b."])
    assert (outcome.status, outcome.rounds, fake.field) == ("done", 3, "ab")
    for part in ("Write a note", "Top left.", "Then b.", 'type_text(text="a")', "resumed"):
        assert part in text_in(server.requests[0])


def test_an_action_without_a_result_is_not_sent_again_and_the_model_is_told(agent, resume, fake, tmp_path):
    agent([call("left_click", **at(NEXT))], max_rounds=1, out=tmp_path)
    log = tmp_path / journal.JOURNAL
    *kept, step, _end = log.read_bytes().splitlines(keepends=True)
    log.write_bytes(b"".join(kept) + step[:40])
    outcome, server = resume([DONE])
    assert (outcome.status, fake.clicks) == ("done", 1)
    assert "outcome is unknown" in text_in(server.requests[0])


def test_a_done_run_is_reported_and_left_alone(agent, resume, tmp_path):
    first, _ = agent([DONE], out=tmp_path)
    again, server = resume([])
    assert (again, server.requests) == (first, [])


def test_a_new_task_never_goes_into_an_old_run(agent, tmp_path):
    agent([DONE], out=tmp_path)
    with pytest.raises(UsageError, match="already holds a run"):
        agent([DONE], out=tmp_path)


def test_a_run_folder_alone_cannot_direct_a_key(agent, fake, tmp_path, monkeypatch):
    _, server = agent([call("wait_seconds")], max_rounds=1, out=tmp_path)
    monkeypatch.setenv("GUI_OPERATOR_API_KEY", "sk-mine")
    with pytest.raises(UsageError, match="add --base-url"):
        resume_run(tmp_path, {}, desktop=fake)
    assert len(server.requests) == 1


def test_a_resumed_run_obeys_its_rules_and_those_that_the_user_set_since(agent, resume, fake, tmp_path, monkeypatch):
    agent([call("wait_seconds")], max_rounds=1, deny_app=["mail"], confirm="ask", out=tmp_path)
    monkeypatch.setenv("GUI_OPERATOR_DENY_APP", "notes")
    monkeypatch.setenv("GUI_OPERATOR_CONFIRM", "deny")
    resume([call("type_text", text="a")])
    settings = continued_settings(journal.read(tmp_path)[0].settings, {})
    assert (fake.sent, settings.deny_app, settings.confirm) == ([], ("mail", "notes"), "deny")


def test_a_resumed_run_gets_a_whole_budget(agent, resume, tmp_path):
    agent(lambda _: call("wait_seconds"), max_rounds=2, out=tmp_path)
    outcome, server = resume(lambda _: call("wait_seconds"))
    assert (outcome.status, len(server.requests)) == ("out-of-budget", 2)


def test_a_blocked_sandbox_run_goes_on_and_is_told_that_its_desktop_is_new(agent, resume, tmp_path):
    agent([call("finish", status="blocked", summary="Stuck.")], sandbox=True, out=tmp_path)
    outcome, server = resume([DONE])
    assert (outcome.status, "on a new desktop" in text_in(server.requests[0])) == ("done", True)


def test_another_model_does_not_inherit_the_first_ones_sampling(agent, resume, tmp_path):
    _, first = agent([call("left_click", **at(NEXT))], max_rounds=1, out=tmp_path, temperature=0.3)
    _, second = resume([DONE], model="another-model")
    assert first.requests[0]["temperature"] == 0.3
    assert second.requests[0].get("temperature") != 0.3


def test_another_model_inherits_neither_endpoint_nor_images_nor_actions(
    agent, fake, model_server, tmp_path, monkeypatch
):
    tied = {"keep_images": 1, "image_size": "320x200", "actions": "ui-tars"}
    _, first = agent([say("Action: wait()")], max_rounds=1, out=tmp_path, **tied)
    second = model_server([call("left_click", **at(NEXT)), DONE])
    monkeypatch.setenv("GUI_OPERATOR_BASE_URL", second.base_url)
    outcome = resume_run(tmp_path, {"model": "another-model", "max_rounds": 5}, desktop=fake, clock=fake.clock)
    images = images_in(second.requests[-1])
    assert (outcome.status, len(first.requests), "tools" in second.requests[0]) == ("done", 1, True)
    assert (len(images) > 1, images[-1].size) == (True, (640, 400))
