"""One round on the fake desktop: what is sent, what is journalled, and what the caller is told."""

import gc
import json
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from gui_operator.controls import Control
from gui_operator.entries import Intent, Note, Step
from gui_operator.errors import DesktopError, EvidenceError, UsageError
from gui_operator.evidence import journal
from gui_operator.perception import dialogs, labels
from gui_operator.records import Frame, Obstacle
from gui_operator.runtime.lifecycle import open_run
from gui_operator.settings.values import Settings
from gui_operator.vision import images
from gui_operator.vision.change import pixels_in
from gui_operator.vision.thumbnail import Thumbnail
from tests.support.drawing import Canvas
from tests.support.fake_desktop import APP, DEAD, DELETE, HOST, NEXT, OTHER, PAGE, act, at


def test_a_result_has_the_documented_keys_and_its_files_exist(fake_run):
    result = act(fake_run(), "paste_text", {"text": "test"}).to_dict()
    assert " ".join(result) == "ok tool effect refused error text data message window screenshot"
    assert list(result["screenshot"]) == ["id", "path", "image", "width", "height", "settled"]
    assert (result["effect"], result["window"]) == ("confirmed", {"title": "Notes", "app": "notes"})
    assert Path(result["screenshot"]["path"]).read_bytes().startswith(b"\x89PNG")
    assert json.loads(json.dumps(result)) == result


def test_an_action_is_on_disk_before_its_first_input(fake, fake_run):
    run, last_entries = fake_run(), []
    fake.on_input = lambda _: last_entries.append(journal.read(run.path)[-1])
    act(run, "left_click", at(NEXT))
    assert {type(entry) for entry in last_entries} == {Intent}
    assert journal.read(run.path)[-1].effect == "changed"


def test_nothing_is_sent_when_evidence_cannot_be_written(fake, fake_run, monkeypatch):
    def disk_full(*_):
        raise OSError(28, "No space left on device")

    run = fake_run()
    monkeypatch.setattr(journal, "append", disk_full)
    with pytest.raises(EvidenceError, match="No space left"):
        act(run, "left_click", at(NEXT))
    assert fake.sent == []


def test_identical_frames_are_stored_once(fake_run):
    run = fake_run()
    ids = {run.perform("save_desktop_screenshot", {}).screenshot.id for _ in range(4)}
    assert len(ids) == 4
    assert sorted(file.name for file in (run.path / "screenshots").iterdir()) == ["0001.jpg", "0001.png"]


def test_actions_queued_with_no_look_between_run_only_the_first(fake, fake_run):
    run = fake_run()
    run.perform("save_desktop_screenshot", {})
    results = [run.perform("type_text", {"text": text}) for text in "abc"]
    assert [result.refused for result in results] == [None, "observe-first", "observe-first"]
    assert fake.field == "a"


def test_a_refusal_carries_a_screenshot_that_can_be_acted_on(fake, fake_run):
    run = fake_run()
    refusal = act(run, "left_click", {"x": 640, "y": 5})
    assert (refusal.ok, refusal.refused, fake.sent) == (False, "bad-arguments", [])
    assert run.perform("left_click", at(NEXT, screenshot_id=refusal.screenshot.id)).ok


def test_a_zoom_has_no_id_and_leaves_the_screenshot_valid(fake_run):
    run = fake_run()
    zoom = run.perform("zoom", {"x": 600, "y": 380, "width": 100, "height": 100}).screenshot
    assert (zoom.id, zoom.width, zoom.height) == (None, 240, 120)
    assert act(run, "left_click", at(NEXT)).ok


def test_a_click_on_nothing_is_unchanged_and_a_failed_expectation_is_a_mismatch(fake_run):
    run = fake_run()
    assert act(run, "left_click", at(DEAD)).effect == "unchanged"
    assert act(run, "left_click", at(NEXT, expect_title="Saved")).effect == "mismatch"
    assert "probably at the end" in act(run, "scroll", at(DEAD, direction="down")).message


def test_typing_stops_when_another_window_takes_the_keyboard(fake, fake_run):
    run = fake_run()
    fake.on_input = lambda _: len(fake.field) == 3 and fake.stack.insert(0, OTHER)
    result = act(run, "type_text", {"text": "abcdefgh"})
    assert (result.ok, fake.field) == (False, "abc")
    assert result.error == 'Another window ("Chat") took the keyboard. 3 of 8 characters were typed.'


def test_no_click_goes_to_a_window_that_came_up_during_the_hover(fake, fake_run):
    run = fake_run()
    fake.on_input = lambda _: fake.stack.insert(0, OTHER)
    assert "came under the pointer" in act(run, "left_click", at(OTHER.area)).error
    assert fake.clicks == 0


def test_the_observed_window_is_reactivated_if_only_the_host_took_focus(fake, fake_run):
    fake.stack.append(HOST)
    run = fake_run()
    fake.activate(HOST)
    assert act(run, "type_text", {"text": "a"}).ok
    assert (fake.foreground(), fake.field) == (APP, "a")


@pytest.mark.parametrize("text", ["two\nlines", "a\tb", "x" * 1001])
def test_text_that_cannot_be_typed_safely_is_pasted_and_the_result_says_so(fake, fake_run, text):
    assert "pasted" in act(fake_run(), "type_text", {"text": text}).message
    assert fake.field == text


def test_a_double_click_is_quicker_than_the_systems_limit(fake, fake_run):
    times = []
    fake.on_input = lambda event: event == ("down", "primary") and times.append(fake.clock.now())
    act(fake_run(), "left_click", at(NEXT, clicks=2, interval=2))
    assert times[1] - times[0] < fake.double_click_seconds()


@pytest.mark.parametrize("approved", [True, False])
def test_confirm_ask_puts_the_restatement_to_the_person_first(fake, fake_run, approved):
    asked = []
    run = fake_run(confirm="ask")
    assert act(run, "left_click", at(DELETE)).refused == "sensitive"
    act(run, "left_click", at(DELETE, restate="Delete the draft"), ask=lambda text: asked.append(text) or approved)
    assert asked[0].startswith("Delete the draft")
    assert fake.deleted == approved


def test_a_restatement_is_journalled_before_the_click(fake, fake_run):
    run, last_entries = fake_run(), []
    fake.on_input = lambda _: last_entries.append(journal.read(run.path)[-1])
    act(run, "left_click", at(DELETE, restate="Delete the draft"))
    assert (last_entries[0].arguments["restate"], fake.deleted) == ("Delete the draft", 1)


def test_confirm_ask_with_nobody_to_ask_refuses(fake, fake_run):
    assert act(fake_run(confirm="ask"), "left_click", at(DELETE, restate="Delete it")).refused == "sensitive"
    assert fake.sent == []


def test_an_obstacle_refuses_input_and_a_check_that_cannot_run_says_so(fake, fake_run, monkeypatch):
    def denied(_):
        raise DesktopError("OpenProcess failed.")

    run = fake_run()
    fake.blocked = Obstacle("elevated")
    assert (act(run, "left_click", at(NEXT)).refused, fake.sent) == ("desktop-unavailable", [])
    monkeypatch.setattr(fake, "obstacle", denied)
    assert "could not be checked: OpenProcess failed." in act(run, "left_click", at(NEXT)).message


def test_the_run_pauses_while_the_person_moves_the_mouse(fake, fake_run):
    run, first_input = fake_run(), []
    fake.person_moved_at = fake.clock.now() + 5
    fake.on_input = lambda _: first_input.append(fake.clock.now())
    assert act(run, "left_click", at(NEXT)).ok
    assert first_input[0] >= fake.person_moved_at + 1
    assert any(isinstance(entry, Note) and entry.kind == "paused" for entry in run.entries)


def test_after_the_person_clicks_the_decider_must_look_again(fake, fake_run):
    run = fake_run()
    fake.person_moved_at = fake.person_pressed_at = fake.clock.now() + 0.1
    assert (act(run, "type_text", {"text": "a"}).refused, fake.sent) == ("stale-screen", [])
    assert act(run, "type_text", {"text": "a"}).ok


def test_done_is_refused_while_a_check_of_the_users_fails(fake, fake_run):
    run, claim = fake_run(expect_title="Notes", expect_clipboard="42"), {"status": "done", "summary": "Copied."}
    act(run, "paste_text", {"text": "42"})
    assert "only what paste_text put there" in act(run, "finish", claim).message
    act(run, "hotkey", {"keys": ["ctrl", "c"]})
    assert act(run, "finish", claim).ok
    assert run.outcome.verified_by == ["expect-title", "expect-clipboard"]


def test_a_finished_run_takes_no_more_calls(fake_run):
    run = fake_run()
    run.perform("finish", {"status": "blocked", "summary": "No printer.", "suggestion": "Add one."})
    assert (run.outcome.status, run.outcome.suggestion) == ("blocked", "Add one.")
    with pytest.raises(UsageError, match="has ended"):
        run.look()
    assert isinstance(run.entries[-2], Step)


def test_keys_after_win_never_reach_the_old_window_while_start_is_on_its_way(fake, fake_run, monkeypatch):
    run, opens_at = fake_run(), fake.clock.now() + 0.5
    monkeypatch.setattr(fake, "foreground", lambda: OTHER if fake.clock.now() > opens_at else APP)
    assert "1 of 3 keys" in act(run, "press_keys", {"keys": ["win", "down", "enter"]}).error
    assert fake.sent == [("down", "win"), ("up", "win")]


def test_a_wait_tells_what_changed_since_the_last_screenshot(fake, fake_run):
    run = fake_run()
    fake.page += 1
    assert "The screen changed" in run.perform("wait_seconds", {}).message
    assert "Nothing changed" in run.perform("wait_seconds", {}).message


def test_a_click_names_the_control_that_it_hit(fake_run):
    assert 'The click was on "Next".' in act(fake_run(), "left_click", at(NEXT)).message


def test_a_delete_button_that_shows_only_under_the_pointer_is_not_clicked_unstated(fake, fake_run, monkeypatch):
    run, spot = fake_run(), PAGE.centre
    fake.on_input = lambda event: event == ("move", spot) and setattr(fake, "page", 1)
    monkeypatch.setattr(fake, "control_at", lambda _: Control(role="button", name="Delete" if fake.page else "Mail"))
    assert 'sensitive: a click on "Delete"' in act(run, "left_click", at(spot)).error
    assert fake.clicks == 0
    act(run, "left_click", at(spot, restate="Delete the mail"))
    assert fake.clicks == 1


def repaint(fake, monkeypatch, area, colour, when):
    plain = fake.capture

    def capture(monitor):
        frame = plain(monitor)
        if when():
            pixels_in(frame, area).fill(colour)
        return frame

    monkeypatch.setattr(fake, "capture", capture)


@pytest.mark.parametrize(("colour", "refused"), [(0xE5EAF0, None), (0x909090, "stale-screen")])
def test_a_late_hover_tint_makes_no_click_stale_but_a_dimmed_page_does(fake, fake_run, monkeypatch, colour, refused):
    run = fake_run()
    repaint(fake, monkeypatch, DEAD.around(90, 70), colour, lambda: True)
    assert act(run, "left_click", at(DEAD)).refused == refused


@pytest.mark.parametrize("lights", [True, False])
def test_a_click_that_its_own_hover_may_hide_says_so(fake, fake_run, monkeypatch, lights):
    run = fake_run()
    repaint(fake, monkeypatch, DEAD.around(8, 8), 0x1DA1F2, lambda: lights and fake.pointer() == DEAD)
    result = act(run, "left_click", at(DEAD))
    assert (result.effect, "move_mouse away" in result.message) == ("unchanged", lights)


@pytest.mark.parametrize(("label", "named"), [("J", False), ("二", False), ("7", True), ("OK", True)])
def test_a_result_names_the_label_as_the_hover_left_it_but_no_misread_icon(fake, fake_run, monkeypatch, label, named):
    run = fake_run()
    repaint(fake, monkeypatch, DEAD.around(8, 8), 0x1DA1F2, lambda: fake.pointer() == DEAD)
    monkeypatch.setattr(labels, "labels", lambda *_: [label] if fake.pointer() == DEAD else None)
    message = act(run, "left_click", at(DEAD)).message
    assert (f'was on "{label}"' in message, "not checked" in message) == (named, False)


def test_an_approval_covers_only_what_the_person_was_asked_about(fake, fake_run, monkeypatch):
    def approve(_):
        monkeypatch.setattr(fake, "control_at", lambda _: Control(role="button", name="Pay now"))
        return True

    result = act(fake_run(confirm="ask"), "left_click", at(DELETE, restate="Delete the draft"), ask=approve)
    assert (result.refused, fake.sent) == ("stale-screen", [])


@pytest.mark.parametrize("keys", [["left", "y"], ["space", "space"], ["apps", "d"], ["apps", "down", "d"]])
def test_no_key_in_a_sequence_reaches_a_delete_unstated(fake, fake_run, monkeypatch, keys):
    fake.stack = [replace(APP, kind="dialog" if "y" in keys else "normal")]
    monkeypatch.setattr(dialogs, "dialog_texts", lambda *_: ["Delete this file?\nDelete"])
    monkeypatch.setattr(fake, "focused_control", lambda: Control(role="button", name="Delete" if fake.sent else "No"))
    assert "held back" in act(fake_run(), "press_keys", {"keys": keys}).error
    assert [name for kind, name in fake.sent if kind == "down"] == keys[:-1]


@pytest.mark.parametrize(("colour", "refused"), [(0, "desktop-unavailable"), (0xFFFFFF, None)])
def test_only_a_black_screen_is_unavailable_and_esc_leaves_it(fake, fake_run, monkeypatch, colour, refused):
    monkeypatch.setattr(fake, "capture", lambda area: Frame(np.full(area.size[::-1], colour, np.uint32), area))
    run = fake_run()
    assert act(run, "left_click", at(DEAD)).refused == refused
    assert act(run, "press_keys", {"keys": ["esc"]}).ok


def test_a_locked_desktop_that_cannot_be_captured_is_named_and_waited_for(fake, fake_run, monkeypatch):
    def denied(_):
        raise DesktopError("BitBlt failed.")

    run, fake.blocked = fake_run(), Obstacle("locked")
    monkeypatch.setattr(fake, "capture", denied)
    assert "locked" in run.perform("save_desktop_screenshot", {}).message
    began = fake.clock.now()
    waited = run.perform("wait_seconds", {"seconds": 20})
    assert (waited.ok, "locked" in waited.message, round(fake.clock.now() - began)) == (True, True, 20)


def test_what_was_on_the_clipboard_before_the_run_proves_nothing(fake_run):
    claim = {"status": "done", "summary": "Copied."}
    assert "before this run" in act(fake_run(expect_clipboard="user's own"), "finish", claim).message


def test_the_users_checks_may_name_a_secret(fake_run, monkeypatch):
    monkeypatch.setenv("APP", "Notes")
    assert act(fake_run(secret=["APP"], expect_title="{{APP}}"), "finish", {"status": "done", "summary": "Open."}).ok


def test_read_field_checks_an_expectation_and_sends_no_key_to_a_list(fake, fake_run, monkeypatch):
    run, fake.field = fake_run(), "Order 42"
    assert [act(run, "read_field", {"expect_text": text}).data["met"] for text in ("42", "43")] == [True, False]
    monkeypatch.setattr(fake, "focused_control", lambda: Control(role="other", name="report.docx"))
    assert (act(run, "read_field", {}).text, fake.sent) == (None, [])


def test_a_click_over_a_full_screen_animation_says_that_it_cannot_tell_and_may_be_repeated(fake, fake_run, monkeypatch):
    def animation(area):
        return Frame(np.full(area.size[::-1], 0x101010 * (1 + int(fake.clock.now() * 25) % 15), np.uint32), area)

    monkeypatch.setattr(fake, "capture", animation)
    run = fake_run()
    results = [act(run, "left_click", at(NEXT)) for _ in range(3)]
    assert [(result.effect, "can't be told" in result.message) for result in results] == [("changed", True)] * 3


def test_no_click_follows_a_press_of_the_persons_during_the_hover(fake, fake_run):
    run = fake_run()
    fake.on_input = lambda _: setattr(fake, "person_pressed_at", fake.clock.now() + 0.01)
    assert ("The person pressed" in act(run, "left_click", at(NEXT)).error, fake.clicks) == (True, 0)


def test_a_field_that_was_not_read_does_not_show_that_a_text_is_gone(fake, fake_run, monkeypatch):
    monkeypatch.setattr(fake, "focused_control", lambda: Control(role="button", name="Next"))
    assert act(fake_run(), "read_field", {"expect_gone": "draft"}).data["met"] is False


@pytest.mark.parametrize(("stack", "refused"), [([APP], None), ([HOST, APP], "unproven")])
def test_the_users_expected_text_counts_only_outside_the_host(fake, fake_run, monkeypatch, stack, refused):
    page = Canvas(640, 400)
    page.text(HOST.area.left + 30, HOST.area.centre.y, "Saved")
    fake.stack = stack
    monkeypatch.setattr(fake, "capture", lambda _: page.frame())
    assert act(fake_run(expect_text="Saved"), "finish", {"status": "done", "summary": "Saved."}).refused == refused


def test_no_press_closes_a_submenu_that_the_pointer_has_opened(fake, fake_run, monkeypatch):
    menu = replace(APP, id=5, kind="popup", area=PAGE._replace(left=20, width=120))
    submenu = replace(menu, id=6, area=menu.area._replace(left=140))
    monkeypatch.setattr(fake, "foreground", lambda: APP)
    fake.stack.insert(0, menu)
    run = fake_run()

    def answers_late(_):
        if fake.pointer() == menu.area.centre and submenu not in fake.stack:
            fake.stack.insert(0, submenu)
        return Control(role="menuitem", name="Text")

    monkeypatch.setattr(fake, "control_at", answers_late)
    result = act(run, "left_click", at(menu.area))
    assert (result.ok, result.effect, fake.clicks) == (True, "confirmed", 0)
    assert "the button was not pressed" in result.message


@pytest.mark.parametrize(
    ("left", "later", "refused"),
    [(250, "Undo 108", None), (250, "Undo 109", "stale-screen"), (DEAD.x, "Undo 108", "stale-screen")],
)
def test_what_is_only_disabled_elsewhere_in_the_row_makes_no_click_stale(
    fake, fake_run, monkeypatch, left, later, refused
):
    def show(text, ink):
        canvas = Canvas(640, 400)
        canvas.text(left, DEAD.y, text, ink=ink)
        monkeypatch.setattr(fake, "capture", lambda _: canvas.frame())

    show("Undo 108", "black")
    run = fake_run()
    show(later, "#999999")
    assert act(run, "left_click", at(DEAD)).refused == refused


def test_paging_reads_no_screenshot_back_and_compares_no_pair_twice(fake, fake_run, monkeypatch):
    monkeypatch.setattr(fake, "capture", lambda _: numbered_page(fake.page))
    run, pairs, differs_from = fake_run(), [], Thumbnail.differs_from
    monkeypatch.setattr(images, "load_frame", None)
    monkeypatch.setattr(Thumbnail, "differs_from", lambda *args: pairs.append(args) or differs_from(*args))
    for _ in range(16):
        pairs.clear()
        assert act(run, "left_click", at(NEXT)).effect == "changed"
    assert 0 < len(pairs) <= 20


def test_paging_in_a_new_process_reads_each_screenshot_back_about_once(fake, fake_run, monkeypatch, tmp_path):
    monkeypatch.setattr(fake, "capture", lambda _: numbered_page(fake.page))
    settings, read, load_frame = Settings(out=tmp_path / "run"), [], images.load_frame
    with open_run(settings, way="call", desktop=fake, clock=fake.clock) as run:
        run.look()
        for _ in range(14):
            act(run, "left_click", at(NEXT))
    monkeypatch.setattr(images, "load_frame", lambda *args: read.append(args) or load_frame(*args))
    with open_run(settings, way="call", desktop=fake, clock=fake.clock) as run:
        assert act(run, "left_click", at(NEXT)).effect == "changed"
    assert len(read) <= len(set(read)) + 1


def numbered_page(number):
    canvas = Canvas(640, 400)
    canvas.text(*PAGE.centre, f"Page {number * 1111}", size=20)
    return canvas.frame()


def test_the_stored_screenshot_is_the_last_frame_though_an_earlier_one_was_encoded(fake, fake_run, monkeypatch):
    run = fake_run()
    late = fake.clock.now() + 1
    monkeypatch.setattr(fake, "is_busy", lambda _: fake.clock.now() < late + 0.2)
    repaint(fake, monkeypatch, PAGE, 0x123456, lambda: fake.clock.now() > late)
    stored = images.load_frame(Path(act(run, "left_click", at(NEXT)).screenshot.path), APP.area)
    assert (pixels_in(stored, PAGE) & 0xFFFFFF == 0x123456).all()


def orders(numbers):
    canvas = Canvas(640, 400)
    for row, number in enumerate(numbers):
        canvas.text(40, DEAD.y + 50 * (row - 2), f"Approve order {number}", size=20)
    return canvas.frame()


@pytest.mark.parametrize(("hovered", "clicks"), [((6, 5, 4, 3), 0), ((5, 9, 9, 2), 1)])
def test_no_click_goes_to_a_list_that_shifts_during_the_hover(fake, fake_run, monkeypatch, hovered, clicks):
    monkeypatch.setattr(fake, "capture", lambda _: orders(hovered if fake.pointer() == DEAD else (5, 4, 3, 2)))
    act(fake_run(), "left_click", at(DEAD))
    assert fake.clicks == clicks


def test_a_list_that_shifts_twice_a_second_apart_is_not_taken_for_a_clock(fake, fake_run, monkeypatch):
    monkeypatch.setattr(fake, "capture", lambda _: orders(range(fake.page, fake.page + 4)))
    run = fake_run()
    fake.page = 1
    run.look()
    fake.clock.sleep(0.85)
    fake.page = 2
    run.perception.screen.keep_watch()
    assert run.perception.screen.observe().moving
    assert act(run, "left_click", at(DEAD)).refused == "stale-screen"


def test_no_frame_of_an_action_waits_for_the_garbage_collector(fake_run):
    def frames():
        return sum(type(each) is Frame for each in gc.get_objects())

    run = fake_run()
    gc.collect()
    gc.disable()
    try:
        for tool, arguments in (("left_click", at(NEXT)), ("type_text", {"text": "a"}), ("left_click", at(DEAD))):
            act(run, tool, arguments)
        kept = frames()
        gc.collect()
    finally:
        gc.enable()
    assert frames() == kept


@pytest.mark.parametrize(("label", "ink", "questions"), [("Follow", "blue", 1), ("Unfollow", "black", 2)])
def test_a_control_is_read_again_only_if_the_hover_redrew_it(fake, fake_run, monkeypatch, label, ink, questions):
    def capture(_):
        canvas, hovered = Canvas(640, 400), fake.pointer() == DEAD
        canvas.text(DEAD.x - 20, DEAD.y, label if hovered else "Follow", ink=ink if hovered else "black")
        return canvas.frame()

    asked, button = [], Control(role="button", name="Follow", area=DEAD.around(40, 12))
    monkeypatch.setattr(fake, "capture", capture)
    monkeypatch.setattr(fake, "control_at", lambda point: asked.append(point) or button)
    act(fake_run(), "left_click", at(DEAD))
    assert len(asked) == questions


@pytest.mark.parametrize("focus_ring", [False, True])
def test_no_state_is_awaited_of_a_toggle_that_sprang_back(fake, fake_run, monkeypatch, focus_ring):
    def capture(_):
        canvas = Canvas(640, 400)
        if fake.page:
            canvas.box(PAGE, fill="navy")
        if fake.page and focus_ring:
            canvas.box(NEXT)
        return canvas.frame()

    asked, key = [], Control(role="switch", name="7", area=NEXT, id="key")
    monkeypatch.setattr(fake, "capture", capture)
    monkeypatch.setattr(fake, "control_at", lambda _: key)
    monkeypatch.setattr(fake, "current", lambda _: asked.append(key) or key)
    assert (act(fake_run(), "left_click", at(NEXT)).effect, len(asked)) == ("changed", 1)
