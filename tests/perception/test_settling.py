"""The logic of waiting, on a scripted screen. All times are the stage's own."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import pytest

from gui_operator import timings
from gui_operator.errors import Stopped
from gui_operator.geometry import Point, Rect
from gui_operator.perception.observer import ScreenObserver
from gui_operator.records import Window
from gui_operator.vision.change import differences, is_blank
from gui_operator.vision.images import crop
from tests.support.stage import APP, SCREEN, Stage, animation, caret, fill, noise, ring

BUTTON = Rect(100, 100, 120, 32)
LABEL = Rect(400, 300, 90, 14)
SPINNER = Rect(420, 296, 24, 24)
VIDEO = Rect(700, 100, 320, 180)
TOAST = Rect(500, 600, 200, 40)
LAUNCHER = Window(id=2, group=2, title="Start", app="start", kind="launcher", area=Rect(0, 300, 400, 400))
EDITOR = Window(id=3, group=3, title="Editor", app="editor", area=Rect(300, 50, 600, 500))


class Scene(Stage):
    def __init__(self):
        super().__init__()
        self.observer = ScreenObserver(self, self)

    def watch(self, seconds):
        """What the watch does, without its thread."""
        for _ in range(round(seconds / 0.2)):
            self.sleep(0.2)
            self.observer.keep_watch()

    def watch_from_another_thread(self, seconds):
        with ThreadPoolExecutor(1) as pool:
            pool.submit(self.watch, seconds).result()

    def begin(self):
        self.before = self.observer.steady().observation

    def settle(self, **options):
        started = self.time
        with self.observer.acting():
            result = self.observer.settle(self.before, **{"check": lambda: None, **options})
        self.took = self.time - started
        return result

    def click(self, **options):
        self.position = BUTTON.centre
        return self.settle(near=BUTTON.centre, **options)

    def shows(self, observation, area):
        return not is_blank(crop(observation.frame, area))


@pytest.fixture
def scene():
    return Scene()


def ball(time):
    return Rect(700 + abs(int(time * 200) % 600 - 300), 150, 30, 30)


NOISES = {
    "nothing": lambda scene: None,
    "caret": lambda scene: scene.show(Rect(300, 108, 1, 16), caret),
    "video": lambda scene: scene.show(VIDEO, animation(0.04)),
    "ball": lambda scene: scene.show(ball, fill(0xFF0000)),
    "clock": lambda scene: scene.show(Rect(1100, 20, 9, 12), animation(1)),
}


@pytest.mark.parametrize("background", NOISES)
@pytest.mark.parametrize("delay", [0, 0.1, 0.4, 1.5, 2])
def test_the_wait_ends_soon_after_the_answer_and_not_at_the_press_feedback(scene, delay, background):
    NOISES[background](scene)
    scene.watch(3)
    scene.begin()
    scene.show(BUTTON, fill(0x888888), until=0.08)
    scene.show(BUTTON, ring)
    scene.show(LABEL, noise(1), after=delay)
    result = scene.click()
    assert result.settled
    assert LABEL in result.changes
    assert scene.took < delay + 0.35


@pytest.mark.parametrize("background", NOISES)
@pytest.mark.parametrize("phase", [0, 0.4, 0.8])
def test_noise_is_no_change(scene, background, phase):
    NOISES[background](scene)
    scene.watch(3 + phase)
    scene.begin()
    result = scene.click()
    assert (result.settled, result.changes) == (True, ())
    assert scene.observer.changes(scene.before.frame, result.observation) == []
    assert scene.observer.take_transients() == []


@pytest.mark.parametrize("background", NOISES)
@pytest.mark.parametrize("phase", [0.1, 0.5, 0.9])
def test_one_look_is_enough_to_learn_what_moves(scene, background, phase):
    scene.sleep(phase)
    NOISES[background](scene)
    scene.begin()
    result = scene.click()
    assert (result.settled, result.changes) == (True, ())


@pytest.mark.parametrize("background", ["video", "clock"])
def test_a_new_process_can_be_told_what_moves(scene, background):
    NOISES[background](scene)
    scene.watch(3)
    known = scene.observer.observe().moving
    scene.observer = ScreenObserver(scene, scene)
    scene.observer.start_watch(known)
    scene.observer.stop_watch()
    scene.before = scene.observer.observe()
    assert scene.click().changes == ()


def test_a_clock_that_was_never_seen_is_known_by_its_second_tick(scene):
    NOISES["clock"](scene)
    scene.sleep(0.5)
    scene.before = scene.observer.observe()
    result = scene.click()
    assert (result.settled, result.changes) == (True, ())


@pytest.mark.parametrize("delay", [0, 0.6])
def test_a_counter_that_answers_once_a_second_is_not_lost_as_a_clock(scene, delay):
    digit = Rect(400, 300, 9, 12)
    scene.watch(1)
    scene.show(digit, noise(99))
    scene.watch(0.2)
    for count in range(5):
        scene.sleep(0.8 - delay)
        scene.begin()
        scene.show(digit, noise(count), after=delay)
        assert scene.click(patience="short").changes == (digit,)


def test_the_highlight_that_the_pointer_left_behind_is_no_answer(scene):
    other = Rect(300, 100, 120, 32)
    scene.position = other.centre
    scene.show(other, fill(0xCCDDFF), until=1.4)
    scene.begin()
    scene.before = scene.observer.after_hover(scene.before)
    scene.show(LABEL, noise(1), after=1.5)
    assert scene.click(left=other.centre).changes == (LABEL,)


def test_text_that_is_rewritten_where_the_pointer_was_is_an_answer(scene):
    scene.position = LABEL.centre
    scene.show(LABEL, lambda pixels, _: np.copyto(pixels, np.uint32([0, 0, 0xFFFFFF] * 30)))
    scene.begin()
    scene.show(LABEL, lambda pixels, _: np.copyto(pixels, np.uint32([0xFFFFFF, 0, 0] * 30)))
    assert scene.click(left=LABEL.centre).changes


def test_a_slow_fade_is_not_stillness(scene):
    scene.begin()
    start = scene.time
    scene.show(VIDEO, lambda pixels, time: pixels.fill(0x010101 * int(255 - 200 * min(time - start, 1))))
    scene.click()
    assert scene.took > 1


def test_a_message_is_not_missed_while_an_expectation_is_being_read(scene):
    scene.begin()
    scene.show(TOAST, noise(1), after=0.3, until=1)
    scene.click(until=lambda *_: scene.watch_from_another_thread(1.4))
    assert scene.observer.take_transients()


def test_an_area_that_is_wrongly_said_to_move_hides_no_effect(scene):
    scene.observer.start_watch([VIDEO])
    scene.observer.stop_watch()
    scene.before = scene.observer.observe()
    scene.show(VIDEO.grown(-80), noise(1))
    assert scene.settle(patience="short").changes


def test_the_ring_that_leaves_another_control_is_no_answer(scene):
    scene.show(Rect(100, 200, 300, 28), ring, until=1.2)
    scene.begin()
    scene.show(LABEL, noise(1), after=1.5)
    assert LABEL in scene.click().changes


def test_a_ticked_box_is_an_answer(scene):
    scene.begin()
    scene.show(BUTTON.centre.around(6, 6), noise(1))
    assert scene.click().changes
    assert scene.took < 0.2


def test_a_caret_in_the_clicked_field_ends_the_wait(scene):
    scene.begin()
    scene.show(BUTTON, ring)
    scene.show(Rect(104, 108, 1, 16), caret)
    assert scene.click().changes
    assert scene.took < 1


def test_a_crisp_letter_is_change_once_the_caret_beside_it_is_off(scene):
    scene.begin()
    scene.show(Rect(300, 100, 1, 13), fill(0))
    scene.show(Rect(303, 99, 1, 16), fill(0), until=0.1)
    assert scene.settle(patience="short").changes


@pytest.mark.parametrize("period", [0.03, 0.125, 0.3])
def test_a_spinner_is_waited_out(scene, period):
    scene.begin()
    scene.show(SPINNER, animation(period), until=1.5)
    scene.show(LABEL, noise(1), after=1.5)
    result = scene.click()
    assert (result.settled, result.changes) == (True, (LABEL,))
    assert scene.observer.take_transients() == []


def test_a_spinner_that_goes_on_is_not_settled_and_then_hides_nothing(scene):
    scene.begin()
    scene.show(SPINNER, animation(0.08), until=4)
    scene.show(SPINNER, fill(0x00AA00), after=4)
    result = scene.click()
    assert not result.settled
    assert scene.took == pytest.approx(3, abs=0.1)
    assert scene.observer.changes(result.observation.frame, scene.observer.observe()) == []
    scene.watch(0.4)
    assert not scene.observer.steady().settled
    scene.watch(2)
    assert scene.observer.steady().settled
    assert scene.observer.changes(result.observation.frame, scene.observer.observe()) == [SPINNER]


def test_pausing_a_video_is_change(scene):
    scene.show(VIDEO, animation(0.04))
    scene.watch(2)
    scene.begin()
    scene.show(VIDEO, noise(1))
    assert scene.click().changes == (VIDEO,)


def test_an_answer_right_beside_a_video_is_seen(scene):
    scene.show(VIDEO, animation(0.04))
    scene.watch(2)
    scene.begin()
    scene.show(Rect(VIDEO.left, VIDEO.bottom + 5, 80, 12), noise(1))
    assert scene.click().changes


def test_our_own_effects_are_never_learned_as_motion(scene):
    for count in range(8):
        scene.begin()
        scene.show(LABEL, noise(count))
        assert scene.click().changes == (LABEL,)
        scene.watch(0.8)


def test_the_taskbars_clock_a_tooltip_and_the_host_are_no_change(scene):
    scene.open(replace(EDITOR, host=True))
    scene.open(replace(APP, id=7, kind="taskbar", area=Rect(0, 680, 1280, 40)))
    scene.begin()
    scene.show(Rect(1220, 690, 30, 12), noise(1), after=0.2)
    scene.show(LABEL, animation(0.3))
    scene.open(replace(APP, id=8, kind="tooltip", area=Rect(160, 140, 90, 20)), after=0.5)
    scene.show(Rect(160, 140, 92, 22), noise(2), after=0.5)
    result = scene.click()
    assert (result.settled, result.changes) == (True, ())


def test_only_the_visible_part_of_the_host_is_left_out(scene):
    scene.open(replace(EDITOR, host=True))
    scene.open(replace(APP, id=9, area=Rect(0, 0, 500, 720)))
    assert scene.observer.observe().host_areas == (Rect(500, 50, 400, 500),)


def test_the_monitor_with_most_of_the_active_window_is_shown(scene):
    left = Rect(-800, -300, 800, 600)
    scene.layout = [SCREEN, left]
    scene.begin()
    scene.open(replace(EDITOR, area=Rect(-500, 0, 600, 200)))
    result = scene.click()
    assert result.observation.frame.area == left
    assert result.changes == (left,)


def test_a_new_title_is_an_answer_and_its_page_is_waited_for(scene):
    scene.begin()
    scene.open(replace(APP, title="Saved"), after=0.4)
    scene.show(LABEL, noise(1), after=0.7)
    result = scene.click()
    assert (result.observation.window.title, LABEL in result.changes) == ("Saved", True)
    assert scene.took < 1.3


def open_launcher(scene):
    scene.open(LAUNCHER, until=2)
    scene.show(LAUNCHER.area, noise(1), until=2)
    scene.begin()
    scene.sleep(1)


@pytest.mark.parametrize("delay", [0.3, 2, 4])
def test_a_launched_application_is_waited_for_until_it_has_painted(scene, delay):
    open_launcher(scene)
    scene.open(EDITOR, after=delay)
    scene.show(EDITOR.area, fill(0xEEEEEE), after=delay)
    scene.show(LABEL, noise(2), after=delay + 1)
    result = scene.settle()
    assert result.settled
    assert result.observation.window == EDITOR
    assert scene.shows(result.observation, LABEL)


def test_what_shows_between_the_launcher_and_the_application_is_no_glimpse(scene):
    scene.show(LAUNCHER.area, noise(3))
    open_launcher(scene)
    scene.open(replace(EDITOR, area=SCREEN), after=1)
    scene.show(SCREEN, fill(0xEEEEEE), after=1)
    scene.settle()
    assert scene.observer.take_transients() == []


@pytest.mark.parametrize("how", [{"patience": "short"}, {"near": Point(900, 100)}])
def test_a_dismissed_launcher_costs_no_wait(scene, how):
    open_launcher(scene)
    assert scene.settle(**how).changes
    assert scene.took < 0.3


def test_a_copy_is_answered_by_the_clipboard(scene):
    scene.begin()
    assert scene.settle(answered=lambda: True).settled
    assert scene.took < 0.2


def slow_reader(scene, area):
    def until(observation, changes):
        until.calls += 1
        scene.sleep(0.4)
        return area in changes

    until.calls = 0
    return until


def test_an_expectation_is_waited_for_past_other_change_and_read_only_on_news(scene):
    scene.begin()
    scene.show(TOAST, noise(1))
    scene.show(LABEL, noise(2), after=4)
    until = slow_reader(scene, LABEL)
    result = scene.click(until=until)
    assert (result.met, result.settled, until.calls) == (True, True, 2)


def test_an_expectation_that_fails_costs_five_seconds(scene):
    scene.begin()
    result = scene.click(until=slow_reader(scene, LABEL))
    assert (result.met, result.settled) == (False, True)
    assert scene.took == pytest.approx(5, abs=0.1)


def test_time_spent_reading_is_not_taken_for_stillness(scene):
    scene.begin()
    scene.show(LABEL, noise(1))
    scene.show(Rect(20, 20, 24, 24), animation(0.1), after=0.2)
    result = scene.click(until=slow_reader(scene, LABEL))
    assert (result.met, result.settled) == (True, False)


def test_a_stop_ends_the_wait(scene):
    def check():
        if scene.time > 102:
            raise Stopped

    scene.begin()
    with pytest.raises(Stopped):
        scene.click(check=check)


def test_a_hover_fade_is_part_of_the_baseline(scene):
    scene.begin()
    scene.position = BUTTON.centre
    scene.show(BUTTON, animation(0.016), after=0.02, until=0.2)
    scene.show(BUTTON, fill(0xCCDDFF), after=0.2)
    scene.before = scene.observer.after_hover(scene.before)
    assert scene.click().changes == ()


def test_a_look_at_a_screen_known_to_be_still_takes_one_capture(scene):
    scene.watch(1)
    captures = scene.captures
    assert scene.observer.steady().settled
    assert scene.captures == captures + 1


@pytest.mark.parametrize("fade", [0, 0.3])
def test_a_message_between_rounds_is_kept_once_at_its_clearest(scene, fade):
    scene.show(TOAST.grown(30), noise(9))
    scene.watch(1)
    scene.show(TOAST, animation(0.02), after=0.5 - fade, until=2.5 + fade)
    scene.show(TOAST, noise(1), after=0.5, until=2.5)
    scene.watch(1.4)
    showing = scene.observer.observe()
    scene.watch(3)
    (glimpse,) = scene.observer.take_transients()
    assert differences(glimpse.frame, showing.frame) == []
    assert scene.observer.take_transients() == []


def test_a_message_that_comes_and_goes_while_settling_is_kept(scene):
    scene.begin()
    scene.show(SPINNER, animation(0.05), until=2)
    scene.show(TOAST, noise(1), after=0.3, until=1.3)
    scene.click()
    (glimpse,) = scene.observer.take_transients()
    assert scene.shows(glimpse, TOAST)


def test_a_message_that_a_screenshot_showed_is_no_glimpse_nor_is_its_absence(scene):
    for _ in range(3):
        scene.begin()
        scene.show(TOAST, noise(1), until=1)
        assert scene.shows(scene.click().observation, TOAST)
        scene.watch(3)
    assert scene.observer.take_transients() == []


def test_transitions_and_the_persons_hover_are_no_glimpses(scene):
    scene.watch(1)
    for stage in range(3):
        scene.show(VIDEO, noise(stage), after=2 * stage)
    scene.position = BUTTON.centre
    scene.show(BUTTON, noise(5), until=1)
    scene.watch(7)
    assert scene.observer.take_transients() == []


def test_a_tall_row_that_was_tinted_for_a_while_is_no_glimpse(scene):
    scene.show(VIDEO, fill(0xF5F8FA), after=1, until=3)
    scene.show(Rect(720, 120, 200, 14), noise(1))
    scene.watch(5)
    assert scene.observer.take_transients() == []


def test_only_the_last_few_glimpses_are_kept(scene):
    scene.watch(1)
    for count in range(5):
        scene.show(TOAST, noise(count), after=4 * count, until=4 * count + 2)
    scene.watch(20)
    assert len(scene.observer.take_transients()) == 4


def test_the_desktop_taking_the_keyboard_is_not_yet_the_answer_to_a_click_on_its_icon(scene, monkeypatch):
    shell = Window(id=9, group=9, title="", app="explorer", kind="desktop", area=SCREEN)
    scene.begin()
    opens_at = scene.time + 1.5
    monkeypatch.setattr(scene, "foreground", lambda: shell if scene.time < opens_at else EDITOR)
    scene.show(LABEL, noise(1))
    scene.open(EDITOR, after=1.5)
    scene.show(EDITOR.area, noise(2), after=1.5)
    assert scene.click().observation.window == EDITOR


@pytest.mark.parametrize(("busy_for", "settled"), [(1.5, True), (60, False)])
def test_a_still_screen_has_not_settled_while_its_application_is_at_work(scene, busy_for, settled):
    scene.begin()
    scene.busy_until = scene.time + busy_for
    scene.show(LABEL, noise(1))
    scene.show(TOAST, noise(2), after=1.45)
    result = scene.settle()
    assert (result.settled, TOAST in result.changes) == (settled, True)


@pytest.mark.parametrize(("repainted_after", "settled"), [(1.2, True), (60, False)])
def test_a_closed_dialog_that_is_still_in_the_image_has_not_settled(scene, repainted_after, settled):
    scene.open(replace(EDITOR, kind="dialog"), until=1.2)
    scene.show(EDITOR.area, noise(1), until=1.2 + repainted_after)
    scene.begin()
    result = scene.settle()
    assert (result.settled, scene.shows(result.observation, EDITOR.area)) == (settled, not settled)


def test_a_command_with_an_ellipsis_is_given_time_for_its_dialog(scene):
    scene.begin()
    scene.show(LABEL, noise(1))
    scene.open(EDITOR, after=1.5)
    scene.show(EDITOR.area, noise(2), after=1.5)
    assert scene.click(promise="dialog opens").observation.window == EDITOR


@pytest.mark.parametrize("top", [108, 130])
def test_a_caret_is_known_to_have_moved_only_if_it_blinks_elsewhere(scene, top):
    scene.show(Rect(300, 108, 1, 16), caret, until=2.2)
    scene.show(Rect(300, top, 1, 16), caret, after=2.2)
    scene.watch(2)
    scene.begin()
    assert (scene.settle().caret_moved, scene.took < timings.ANSWER) == (top != 108, top != 108)


def test_a_state_that_the_tree_tells_ends_the_wait_only_once_it_is_painted(scene):
    scene.begin()
    scene.show(BUTTON, ring, after=1)
    assert (scene.click(proved=lambda: True).changes, scene.took < 2) == ((BUTTON,), True)


def test_enter_in_a_dialog_is_given_time_to_close_it(scene):
    scene.open(replace(EDITOR, kind="dialog"), until=2.5)
    scene.show(EDITOR.area, noise(1), until=2.5)
    scene.begin()
    scene.show(LABEL, noise(2), until=1.4)
    assert scene.settle(promise="dialog closes").observation.window == APP
