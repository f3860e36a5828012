"""What a run borrows (the desktop, the clipboard, the keys) comes back however it ends."""

import pytest

from gui_operator import timings
from gui_operator.errors import DesktopError, Stopped, UsageError
from gui_operator.evidence import journal
from gui_operator.runtime.lifecycle import open_run
from gui_operator.runtime.session.file_locks import state_file
from gui_operator.settings.values import Settings
from tests.support.fake_desktop import DEAD, NEXT, act, at
from tests.support.waiting import eventually

OWN = "the user's own"


def origin(run):
    return run.perform("get_clipboard_text", {}).data["origin"]


def test_the_clipboard_says_who_wrote_it(fake_run):
    run = fake_run()
    assert origin(run) == "before-run"
    act(run, "paste_text", {"text": "a"})
    assert origin(run) == "operator"
    assert act(run, "hotkey", {"keys": ["ctrl", "c"]}).effect == "changed"
    assert origin(run) == "app"


def test_the_users_clipboard_comes_back_after_pastes_and_our_own_copies(fake, fake_run):
    run = fake_run()
    act(run, "paste_text", {"text": "a"})
    act(run, "hotkey", {"keys": ["ctrl", "c"]})
    act(run, "paste_text", {"text": "b"})
    assert fake.clipboard.text() == "b"
    run.end("blocked", "Enough.")
    assert fake.clipboard.text() == OWN


@pytest.mark.parametrize("paste_again", [False, True])
def test_what_the_person_copied_meanwhile_is_kept(fake, fake_run, paste_again):
    run = fake_run()
    act(run, "paste_text", {"text": "a"})
    fake.clipboard.set_text("copied since")
    if paste_again:
        act(run, "paste_text", {"text": "b"})
    run.end("blocked", "Enough.")
    assert fake.clipboard.text() == "copied since"


def test_no_paste_key_is_sent_if_the_clipboard_stays_busy(fake, fake_run, monkeypatch):
    def busy(_):
        raise DesktopError("The clipboard is busy.")

    monkeypatch.setattr(fake.clipboard, "set_text", busy)
    assert act(fake_run(), "paste_text", {"text": "a"}).error == "The clipboard is busy. No click or key was sent."
    assert fake.sent == []


def test_one_run_at_a_time_holds_a_desktop(fake, fake_run):
    first, second = fake_run(), fake_run()
    act(first, "left_click", at(DEAD))
    assert act(second, "left_click", at(NEXT)).refused == "desktop-unavailable"
    first.end("blocked", "Enough.")
    assert act(second, "left_click", at(NEXT)).ok


def test_an_idle_run_gives_everything_back_and_can_go_on(fake, fake_run, monkeypatch):
    run = fake_run()
    monkeypatch.setattr(timings, "IDLE", 0.01)
    act(run, "paste_text", {"text": "a"})
    eventually(lambda: fake.clipboard.text() == OWN)
    assert act(run, "paste_text", {"text": "b"}).ok
    assert fake.field == "ab"


def test_two_processes_never_write_one_folder(fake_run):
    with pytest.raises(UsageError, match="Another process"):
        fake_run(out=fake_run().path)


@pytest.mark.parametrize("failure", [DesktopError("SendInput failed."), KeyboardInterrupt()])
@pytest.mark.parametrize(
    ("tool", "arguments", "after_events"),
    [("hotkey", {"keys": ["ctrl", "shift", "s"]}, 2), ("drag", at(DEAD, to_x=200, to_y=200), 4)],
)
def test_nothing_stays_down_after_a_failure(fake, fake_run, failure, tool, arguments, after_events):
    def fail_once(_):
        if len(fake.sent) == after_events:
            assert fake.down
            raise failure

    run, fake.on_input = fake_run(), fail_once
    if isinstance(failure, KeyboardInterrupt):
        with pytest.raises(KeyboardInterrupt):
            act(run, tool, arguments)
    else:
        act(run, tool, arguments)
    assert fake.down == set()
    assert journal.read(run.path)[-1].error
    assert not state_file(fake.name, ".down").exists()


def test_the_stop_chord_ends_typing_and_leaves_the_folder_whole(fake, tmp_path):
    fake.on_input = lambda _: len(fake.field) == 2 and fake.press_stop_chord()

    def type_on():
        with open_run(Settings(out=tmp_path), way="library", desktop=fake, clock=fake.clock) as run:
            run.look()
            act(run, "type_text", {"text": "abcdef"})

    with pytest.raises(Stopped):
        type_on()
    *_, step, end = journal.read(tmp_path)
    assert (fake.field, end.status) == ("ab", "stopped")
    assert step.error == "The run was stopped. 2 of 6 characters were typed."
    assert (tmp_path / "report.html").exists()


def test_the_users_clipboard_comes_back_also_if_our_copy_came_first(fake, fake_run):
    run, fake.field = fake_run(), "a"
    act(run, "hotkey", {"keys": ["ctrl", "c"]})
    act(run, "paste_text", {"text": "b"})
    run.release()
    assert (fake.clipboard.text(), origin(run)) == (OWN, "before-run")


def test_a_secret_that_could_not_be_taken_off_the_clipboard_goes_when_the_run_ends(fake, fake_run, monkeypatch):
    def busy(_):
        raise DesktopError("The clipboard is busy.")

    monkeypatch.setenv("PW", "marble-Zw27")
    run = fake_run(secret=["PW"])
    fake.on_input = lambda _: setattr(fake.clipboard, "set_text", busy)
    result = act(run, "paste_text", {"text": "{{PW}}\n"})
    assert (result.effect, "still on the clipboard" in result.message) == ("confirmed", True)
    del fake.clipboard.set_text
    run.end("blocked", "Enough.")
    assert fake.clipboard.text() == OWN


def test_the_verdict_is_on_disk_before_the_clipboard_is_given_back(fake, fake_run, monkeypatch):
    def interrupted(_):
        monkeypatch.delattr(fake.clipboard, "set_text")
        raise KeyboardInterrupt

    run = fake_run()
    act(run, "paste_text", {"text": "a"})
    fake.clipboard.set_text = interrupted
    with pytest.raises(KeyboardInterrupt):
        run.end("stopped", "Interrupted.")
    assert journal.read(run.path)[-1].status == "stopped"


def test_a_huge_clipboard_is_cut_after_its_secrets_are_masked(fake, fake_run, monkeypatch):
    monkeypatch.setenv("TOKEN", "Zq81-kd77-Wm42-px09")
    run = fake_run(secret=["TOKEN"])
    fake.clipboard.set_text("." * 99_997 + "Zq81-kd77-Wm42-px09" + "." * 50_000_000)
    result = run.perform("get_clipboard_text", {})
    assert (len(result.text), result.text[-4:], result.data["cut"]) == (100_000, ".{{T", True)
    assert "50,100,016 characters, and was cut at 100,000" in result.message
    assert (run.path / journal.JOURNAL).stat().st_size < 200_000


def test_a_key_whose_release_failed_is_released_when_the_run_ends(fake, fake_run):
    def stuck(name, *, down):
        if not down:
            raise DesktopError("SendInput failed.")
        fake.down.add(name)

    run, fake.key = fake_run(), stuck
    assert act(run, "hotkey", {"keys": ["ctrl", "s"]}).error
    del fake.key
    assert fake.down
    run.end("blocked", "Enough.")
    assert fake.down == set()


def test_a_clipboard_that_was_put_back_is_no_applications_copy_in_a_later_process(fake, tmp_path):
    def opened():
        return open_run(Settings(out=tmp_path), way="library", desktop=fake, clock=fake.clock)

    with opened() as run:
        run.look()
        act(run, "paste_text", {"text": "a"})
    with opened() as run:
        assert (fake.clipboard.text(), origin(run)) == (OWN, "before-run")
        fake.clipboard.set_text("copied")
        assert origin(run) == "app"
