"""A server that lives for days: runs begin and end by themselves, and no call acts twice."""

import threading

import pytest

from gui_operator import timings
from gui_operator.errors import DesktopError
from gui_operator.evidence import history, journal
from gui_operator.runtime.session.file_locks import try_lock
from gui_operator.server.call_queue import CallQueue
from tests.server.clients import GENERATIONS, Answer
from tests.support.fake_desktop import NEXT, at
from tests.support.waiting import eventually

USERS_CLIPBOARD = "the user's own"


def verdicts(out):
    ends = [history.verdict(journal.read(report.parent)) for report in out.glob("*/report.html")]
    return sorted(end.status if end else "none" for end in ends)


def is_free(fake):
    if lock := try_lock(fake.name):
        lock.release()
    return lock is not None


def pause_at_first_input(fake):
    began, go_on = threading.Event(), threading.Event()
    fake.on_input = lambda event: (began.set(), go_on.wait(60))
    return began, go_on


def test_finish_gives_everything_back_and_the_next_call_begins_a_new_folder(fake_client, fake, out):
    client = fake_client()
    for _ in range(2):
        assert "A new run began. A test desktop." in client.look().text
        client.act("paste_text", text="ours")
        assert (fake.clipboard.text(), is_free(fake)) == ("ours", False)
        assert "The run has ended" in client.act("finish", status="done", summary="Pasted.").text
        assert (fake.clipboard.text(), is_free(fake), fake.press_stop_chord) == (USERS_CLIPBOARD, True, None)
    assert verdicts(out) == ["done", "done"]


def test_five_idle_minutes_close_the_run_and_void_its_screenshots(fake_client, fake, out):
    client = fake_client()
    client.look()
    client.act("paste_text", text="ours")
    fake.clock.sleep(timings.IDLE - 60)
    assert "new run" not in client.call("get_active_window_title").text
    fake.clock.sleep(timings.IDLE)
    assert eventually(lambda: verdicts(out)) == ["none"]
    assert (fake.clipboard.text(), is_free(fake)) == (USERS_CLIPBOARD, True)
    late = client.act("left_click", **at(NEXT))
    assert late.text.startswith("refused (observe-first)")
    assert "closed after five idle minutes" in late.text
    assert (fake.clicks, len(list(out.iterdir()))) == (0, 2)


def test_the_screen_is_watched_only_while_a_run_is_open(fake_client, monkeypatch):
    watching = set()

    class Watcher:
        def __init__(self, *_):
            watching.add(self)

        def stop(self):
            watching.remove(self)

    monkeypatch.setattr("gui_operator.perception.observer.Watcher", Watcher)
    client = fake_client()
    assert not watching
    client.look()
    assert watching
    client.call("finish", status="blocked", summary="Enough.")
    assert not watching


@pytest.mark.parametrize("mode", GENERATIONS)
@pytest.mark.parametrize("with_id", [True, False])
def test_of_three_queued_actions_only_the_first_runs(fake_client, fake, mode, with_id):
    client = fake_client(mode)
    client.look()
    decided = {"screenshot_id": client.screenshot_id} if with_id else {}
    began, go_on = pause_at_first_input(fake)
    queued = [client.send("type_text", text="a", **decided)]
    assert began.wait(60)
    queued += [client.send("type_text", text=text, **decided) for text in "bc"]
    assert client.tools(), "the server answers while an action is in progress"
    go_on.set()
    answers = [Answer(future.result()) for future in queued]
    assert [answer.text.startswith("refused (observe-first)") for answer in answers] == [False, True, True]
    assert fake.field == "a"


@pytest.mark.parametrize("mode", GENERATIONS)
def test_an_action_cancelled_midway_is_completed_once_and_its_repeat_is_told_so(fake_client, fake, mode):
    client = fake_client(mode)
    client.look()
    began, go_on = pause_at_first_input(fake)
    lost = client.send("type_text", text="once", screenshot_id=client.screenshot_id)
    assert began.wait(60)
    lost.cancel()
    go_on.set()
    again = client.act("type_text", text="once")
    assert "This same call was already carried out" in again.text
    assert "What came of it: confirmed" in again.text
    assert fake.field == "once"


def test_a_call_cancelled_while_it_waits_its_turn_never_runs(fake_client, fake, monkeypatch):
    jobs, submit = [], CallQueue.submit
    monkeypatch.setattr(CallQueue, "submit", lambda call_queue, job: (jobs.append(job), submit(call_queue, job)))
    client = fake_client()
    client.look()
    began, go_on = pause_at_first_input(fake)
    first = client.send("type_text", text="a", screenshot_id=client.screenshot_id)
    assert began.wait(60)
    waiting = client.send("finish", status="blocked", summary="Withdrawn.")
    eventually(lambda: jobs[-1].call.tool == "finish")
    waiting.cancel()
    eventually(jobs[-1].reply.cancelled)
    go_on.set()
    first.result()
    assert "new run" not in client.look().text


@pytest.mark.parametrize("status", ["done", "blocked"])
def test_finish_sent_twice_ends_one_run(fake_client, out, status):
    client = fake_client()
    arguments = {"status": status, "summary": "Over.", "screenshot_id": client.look().screenshot_id}
    client.call("finish", **arguments)
    again = client.call("finish", **arguments)
    assert (again.failed, "already ended the run" in again.text) == (False, True)
    assert (verdicts(out), len(list(out.iterdir()))) == ([status], 1)


def test_the_users_check_holds_finish_back(fake_client):
    client = fake_client(expect_title="Saved")
    client.look()
    assert client.act("finish", status="done", summary="Sure.").text.startswith("refused (unproven)")
    assert "new run" not in client.look().text


def test_after_the_stop_chord_every_call_is_refused_until_the_person_lifts_it(fake_client, fake, out):
    client = fake_client()
    client.look()
    fake.on_input = lambda event: fake.press_stop_chord()
    stopped = client.act("type_text", text="abcdef")
    assert (stopped.failed, "The person stopped the run" in stopped.text, fake.field) == (True, True, "a")
    for _ in range(3):
        fake.clock.sleep(timings.STOP_LATCH_QUIET - 1)
        fake.press_stop_chord()
        refused = client.call("save_desktop_screenshot")
        assert (refused.text, refused.images) == (stopped.text, [])
    fake.clock.sleep(10 * timings.IDLE)
    assert client.call("finish", status="blocked", summary="Let me out.").failed
    assert (verdicts(out), len(list(out.iterdir()))) == (["stopped"], 1)
    fake.press_stop_chord()
    assert "A new run began" in client.look().text


def test_the_stop_chord_between_calls_gives_the_desktop_back_at_once(fake_client, fake, out):
    client = fake_client()
    client.look()
    client.act("paste_text", text="ours")
    fake.press_stop_chord()
    assert eventually(lambda: verdicts(out)) == ["stopped"]
    assert (fake.clipboard.text(), is_free(fake)) == (USERS_CLIPBOARD, True)
    assert client.call("save_desktop_screenshot").failed


def test_the_client_is_told_when_the_stop_chord_will_not_work(fake_client, fake):
    def listen(on_stop):
        raise DesktopError("No RECORD extension.")

    fake.listen = listen
    assert "The stop chord will not work" in fake_client().look().text


def test_a_bug_keeps_its_message_hides_secrets_and_spares_the_server(fake_client, fake, out, monkeypatch):
    def crash():
        raise RuntimeError("boom hunter2-hunter2")

    monkeypatch.setenv("PIN", "hunter2-hunter2")
    client = fake_client(secret="PIN")
    with monkeypatch.context() as patch:
        patch.setattr(fake.clipboard, "text", crash)
        answer = client.call("get_clipboard_text")
    assert (answer.failed, "boom" in answer.text, "hunter2" in answer.text) == (True, True, False)
    assert verdicts(out) == ["failed"]
    assert client.call("get_clipboard_text").read == USERS_CLIPBOARD


def test_an_unwritable_folder_is_a_sentence_and_can_be_put_right(fake_client, out):
    out.touch()
    client = fake_client()
    assert "choose another with --out" in client.call("save_desktop_screenshot").text
    out.unlink()
    assert "A new run began" in client.look().text
