"""Repaint events and the application's own work as evidence, on a scripted screen with its own clock."""

import random
from dataclasses import replace

import numpy as np
import pytest

from gui_operator import timings
from gui_operator.geometry import Point, Rect
from gui_operator.perception.capturing import FrameSource
from gui_operator.perception.observer import ScreenObserver
from gui_operator.perception.response import opened_menu
from gui_operator.records import Observation, Repaint
from tests.perception.test_settling import BUTTON, LABEL, TOAST, Scene
from tests.support.stage import APP, SCREEN, blank, noise


@pytest.fixture
def scene():
    scene = Scene()
    scene.tells_repaints, scene.work = True, []
    return scene


def test_the_watch_captures_a_still_screen_only_to_check_the_events(scene):
    scene.watch(1)
    captures = scene.captures
    scene.watch(10)
    assert scene.captures - captures <= 10 / timings.REPAINT_CHECK


def test_a_first_look_captures_a_still_screen_only_at_its_start_and_end(scene):
    scene.observer, captures = ScreenObserver(scene, scene), scene.captures
    assert scene.observer.steady().settled
    assert scene.captures - captures == 2


def test_frames_put_together_from_repaints_equal_whole_captures(scene):
    source, chance, frames = FrameSource(scene), random.Random(0), []
    for seed in range(30):
        area = Rect(*(chance.randrange(limit) for limit in (1280, 720)), chance.randint(1, 300), chance.randint(1, 90))
        scene.show(area, noise(seed), until=chance.random())
        scene.sleep(0.05)
        source.is_current(scene.time)
        frames.append((source.next(SCREEN, scene.time, whole=False)[0], scene.capture(SCREEN)))
    assert all(np.array_equal(made.pixels, whole.pixels) for made, whole in frames)


def test_events_that_miss_a_repaint_hide_no_answer_and_are_not_relied_on_again(scene, monkeypatch):
    monkeypatch.setattr(scene, "repainted", lambda _: Repaint(1, None))
    for seed, longest in enumerate((timings.ANSWER, 0.2)):
        scene.begin()
        scene.show(LABEL, noise(seed))
        assert (scene.click().changes, scene.took < longest) == ((LABEL,), True)


def test_an_idle_application_ends_the_wait_sooner_unless_it_has_just_announced_a_change(scene):
    took = []
    for seed, last_event in enumerate((lambda: None, scene.now)):
        scene.observer = ScreenObserver(scene, scene, last_event)
        scene.begin()
        scene.show(LABEL, noise(seed))
        assert scene.click().settled
        took.append(scene.took)
    assert timings.IDLE_QUIET <= took[0] < timings.QUIET <= took[1]


@pytest.mark.parametrize("sign", ["processor time", "a runnable thread"])
def test_an_answer_in_two_stages_is_waited_for_while_the_application_computes(scene, sign):
    scene.begin()
    scene.show(LABEL, noise(1))
    scene.show(TOAST, noise(2), after=1.5)
    if sign == "processor time":
        scene.compute(until=1.5)
    else:
        scene.runnable_until = scene.time + 1.5
    result = scene.click()
    assert (result.settled, TOAST in result.changes) == (True, True)


def test_work_that_goes_on_is_not_settled_and_is_not_waited_for_twice(scene):
    scene.begin()
    scene.compute()
    for seed, settled in enumerate((False, True)):
        scene.show(LABEL, noise(seed))
        result = scene.click()
        assert (result.settled, scene.took < 1) == (settled, settled)
        scene.before = result.observation


def test_an_application_that_computes_all_the_time_is_judged_by_its_pixels(scene):
    scene.compute()
    scene.begin()
    scene.show(LABEL, noise(1))
    assert (scene.click().settled, scene.took < 0.3) == (True, True)


def click_with_late_toolbar(scene, seed, *, late=True):
    """Whether the screenshot was final."""
    scene.begin()
    scene.show(LABEL, noise(seed))
    if late:
        scene.show(TOAST, noise(seed), after=0.3)
    result = scene.click()
    scene.watch(2)
    return not scene.observer.changes(result.observation.frame, scene.observer.observe())


def test_an_application_that_keeps_painting_late_is_waited_for_until_it_stops_doing_so(scene):
    assert [click_with_late_toolbar(scene, seed) for seed in range(4)] == [False, False, True, True]
    for seed in range(4, 15):
        click_with_late_toolbar(scene, seed, late=False)
    assert scene.took < timings.QUIET


@pytest.mark.parametrize("turns", [1, 2])
def test_libreoffices_toolbar_is_waited_for_from_the_first_action(scene, turns):
    scene.open(replace(APP, app="soffice.bin"))
    scene.begin()
    scene.show(LABEL, noise(1))
    scene.show(TOAST, noise(2), after=0.3 * turns)
    assert (TOAST in scene.click().changes, scene.took < 0.3 * turns + 0.5) == (True, True)


def test_no_toolbar_is_waited_for_behind_a_menu(scene):
    office = replace(APP, app="soffice.bin")
    scene.open(office)
    scene.begin()
    scene.foreground = lambda: office
    scene.open(replace(office, id=9, kind="popup", area=TOAST))
    scene.show(TOAST, noise(1))
    assert (scene.click().settled, scene.took < 0.3) == (True, True)


def test_the_last_of_a_buttons_ripple_is_not_waited_for_nor_taken_for_a_late_toolbar(scene):
    def ripple(pixels, time):
        pixels.fill(0xFFFFFF - 0x010101 * round(7 * (1 - (time - started))))

    for seed in range(4):
        scene.begin()
        started = scene.time
        scene.show(BUTTON.grown(6), ripple, until=1)
        scene.show(LABEL, noise(seed))
        assert (scene.click().settled, scene.took < 0.2) == (True, True)
        scene.watch(3)


def test_a_look_at_a_busy_application_is_not_settled(scene):
    scene.busy_until = scene.time + 60
    assert not scene.observer.steady().settled


def test_no_hover_is_waited_for_where_the_pointer_already_is(scene):
    scene.position = BUTTON.centre
    scene.begin()
    started = scene.time
    scene.observer.after_hover(scene.before)
    assert scene.time == started


MENU = Rect(200, 25, 220, 400)


@pytest.mark.parametrize(
    ("point", "popups", "opened"),
    [
        (Point(240, 90), [MENU, Rect(418, 78, 180, 200)], True),
        (Point(240, 90), [MENU, Rect(22, 78, 180, 200)], True),
        (Point(300, 12), [Rect(280, 25, 150, 300)], True),
        (Point(240, 90), [MENU], False),
        (Point(240, 90), [MENU, Rect(250, 108, 180, 20)], False),
        (Point(410, 90), [MENU, Rect(420, 108, 180, 20)], False),
        (Point(500, 12), [MENU, Rect(490, 25, 150, 20)], False),
    ],
    ids=["right", "left", "bar", "nothing", "tooltip", "tooltip at the edge", "tooltip of the bar"],
)
def test_a_menu_that_the_pointer_opened_is_told_from_a_tooltip(point, popups, opened):
    def seen(areas):
        windows = [replace(APP, id=5 + index, kind="popup", area=area) for index, area in enumerate(areas)]
        return Observation(frame=blank(), window=APP, windows=(*windows, APP), pointer=point)

    assert opened_menu(seen([MENU]), seen(popups), point) == opened
