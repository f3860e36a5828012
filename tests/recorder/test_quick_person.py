"""A simulated form whose tree answers late and seldom, and a person who may be quicker than it."""

import itertools
import math
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from gui_operator.controls import Control, Listing
from gui_operator.desktop.input_events import ButtonEvent, KeyEvent, MoveEvent
from gui_operator.geometry import Point, Rect
from gui_operator.recorder import lasting_controls, passwords, shown_text
from gui_operator.recorder.demonstrating import demonstration_of
from gui_operator.recorder.screen_history import ScreenHistory
from gui_operator.recorder.timeline import Followed, Hit, Reading, Stack, Timeline
from gui_operator.records import Frame
from tests.support.fake_desktop import APP, HOST, SCREEN

FIELDS = [
    Control(role="textbox", name=name, id=name, area=Rect(20, 20 + 40 * row, 200, 30), password=name == "Key")
    for row, name in enumerate(("User", "Key", "Note"))
]
OPTION = Control(role="option", name="Lima", id="lima", area=Rect(20, 200, 200, 30))
CELL = Control(role="cell", name="Behind", id="cell", area=OPTION.area)
words = st.text("abcdefgh", min_size=3, max_size=9)


@pytest.fixture(autouse=True)
def no_ocr(monkeypatch):
    """The form's pictures hold no letters."""
    monkeypatch.setattr(shown_text, "new_lines", lambda *_: [])
    monkeypatch.setattr(passwords.Secrets, "_read_on_screen", lambda *_: [])


def picture(seed=None):
    pixels = np.full((SCREEN.height, SCREEN.width), 0xFFFFFF, np.uint32)
    if seed is not None:
        pixels[205:225, 30:210] = np.random.default_rng(seed).integers(0, 2, (20, 180), np.uint32) * 0xFFFFFF
    return Frame(pixels, SCREEN)


def new_timeline(*windows):
    timeline = Timeline(end=60)
    timeline.screens.add(picture(1), 0)
    timeline.stacks.append(Reading(0, 0, Stack((*windows, APP)[0], (*windows, APP))))
    return timeline


def click(timeline, point, time):
    timeline.events.append(MoveEvent(time=time - 0.01, point=point))
    timeline.events += [
        ButtonEvent(time=time + 0.05 * up, point=point, button="primary", down=not up) for up in (False, True)
    ]


def key_event(character, time):
    name = {"\t": "tab", "\b": "backspace", "\n": "enter"}.get(character)
    return KeyEvent(time=time, key=name or character, character="" if name else character)


def typed_into_form(keys, gap, lag, period):
    """Tab goes to the next field, and Enter closes the form."""
    timeline = new_timeline()
    timeline.events += [key_event(each, 1 + gap * index) for index, each in enumerate(keys)]

    def state(time):
        values, focus = ["", "", ""], 0
        for event in itertools.takewhile(lambda each: each.time <= time - lag, timeline.events):
            if event.key == "enter":
                return [], None
            focus += event.key == "tab"
            values[focus] = values[focus][:-1] if event.key == "backspace" else values[focus] + event.character
        controls = [
            replace(each, value=None if each.password else text) for each, text in zip(FIELDS, values, strict=True)
        ]
        return controls, controls[focus]

    used = {}
    for time in np.arange(0, 3 + gap * len(keys), period).tolist():
        controls, focused = state(time)
        timeline.focuses.append(Reading(time, time + 0.02, focused))
        used |= {focused.id: focused} if focused else {}
        for control in used.values():
            now = next((each for each in controls if each.id == control.id), None)
            timeline.followed.append(Reading(time, time + 0.02, Followed(control, now)))
    return timeline


def entries(timeline, folder):
    demonstration, remarks = demonstration_of(timeline, folder, "", {})
    return [each for each in demonstration.actions if each.tool == "type_text"], demonstration, remarks


@settings(max_examples=40, phases=[Phase.generate])
@given(words, words, st.floats(0.12, 0.4), st.floats(0, 0.15), st.floats(0.04, 0.12))
def test_at_a_persons_pace_each_field_gets_its_final_text(tmp_path_factory, user, note, gap, lag, period):
    timeline = typed_into_form(f"{user}xx\b\b\tS3CRET\t{note}\n", gap, lag, period)
    found, *_ = entries(timeline, tmp_path_factory.mktemp("shown"))
    told = [(each.target.name, each.arguments["text"], each.target_after.value) for each in found]
    assert told == [("User", user, user), ("Key", "{{PASSWORD}}", None), ("Note", note, note)]


@settings(max_examples=60, phases=[Phase.generate])
@given(words, st.floats(0.005, 0.3), st.floats(0, 1.5), st.floats(0.04, 2), st.sampled_from(["\n", "\tabc\n", ""]))
def test_at_any_pace_no_part_of_a_password_is_kept(tmp_path_factory, user, gap, lag, period, ending):
    timeline = typed_into_form(f"{user}\t密密密密密密{ending}", gap, lag, period)
    _, demonstration, remarks = entries(timeline, tmp_path_factory.mktemp("shown"))
    assert "密" not in repr(demonstration) + repr(remarks)
    assert demonstration.secrets


@pytest.mark.parametrize(
    ("hits", "listed", "wanted"),
    [
        ([(4.8, OPTION), (5.3, CELL)], False, "Lima"),
        ([(1.0, CELL), (5.3, CELL)], True, "Lima"),
        ([(1.0, CELL), (5.02, OPTION)], False, "Lima"),
        ([(1.0, CELL), (5.3, CELL)], False, None),
    ],
    ids=["read before", "listed", "read while it still showed", "never read"],
)
def test_a_click_that_closes_a_list_is_never_given_what_lay_behind(tmp_path, hits, listed, wanted):
    timeline, point = new_timeline(), OPTION.area.centre
    timeline.screens.add(picture(2), 4)
    timeline.screens.add(picture(1), 5.15)
    click(timeline, point, 5)
    timeline.hits += [Reading(time, time + 0.05, Hit(point, control)) for time, control in hits]
    listings = [(1, CELL), *[(4.3, OPTION)] * listed, (6, CELL)]
    timeline.listings += [Reading(time, time + 0.3, Listing((control,))) for time, control in listings]
    [action] = demonstration_of(timeline, tmp_path, "", {})[0].actions
    assert (action.target and action.target.name) == wanted
    assert (OPTION in action.before.controls) == listed


def test_input_to_the_host_and_the_panel_is_no_step(tmp_path):
    timeline = new_timeline(HOST)
    timeline.stacks.append(Reading(3.1, 3.2, Stack(APP, (HOST, APP))))
    timeline.events.append(key_event("\n", 1))
    for time, point in ((2, HOST.area.centre), (3, OPTION.area.centre), (4, Point(300, 380))):
        click(timeline, point, time)
    timeline.panel_presses.add(4)
    [action] = demonstration_of(timeline, tmp_path, "", {})[0].actions
    assert (action.points, action.before.shot.window) == ((OPTION.area.centre,), APP)


@given(st.lists(st.tuples(st.integers(0, 49), st.integers(0, 3)), min_size=1, max_size=12))
def test_the_screen_history_gives_the_picture_from_just_before_any_moment(strokes):
    screens, area, shown = ScreenHistory(), Rect(-8, 0, 8, 50), [np.zeros((50, 8), np.uint32)]
    for row, colour in strokes:
        shown.append(shown[-1].copy())
        shown[-1][row] = colour
    for time, pixels in enumerate(shown):
        screens.add(Frame(pixels, area), time)
    assert all(np.array_equal(screens.at(time + 0.9, None).frame.pixels, each) for time, each in enumerate(shown))


def test_a_video_is_kept_only_where_something_was_pressed():
    screens, area = ScreenHistory(), Rect(0, 0, 300, 240)
    frames = [np.random.default_rng(seed).integers(0, 2**32, (240, 300), np.uint32) for seed in range(20)]
    for index, pixels in enumerate(frames):
        screens.add(Frame(pixels, area), index / 10)
    screens.thin(-math.inf, math.inf, presses=[0.75])
    assert np.array_equal(screens.at(0.75, None).frame.pixels, frames[7])
    assert screens.bytes < 4 * frames[0].nbytes


def test_a_box_that_no_listing_caught_in_time_has_its_state_from_before_and_after(tmp_path):
    box = Control(role="checkbox", name="Rush", id="rush", area=OPTION.area, states=frozenset({"checkable"}))
    ticked, timeline = replace(box, states=box.states | {"checked"}), new_timeline()
    click(timeline, box.area.centre, 5)
    click(timeline, Point(300, 300), 6)
    cut = Listing(tuple(FIELDS), cut=True)
    timeline.listings += [Reading(1, 3, Listing((box,))), Reading(3, 5, cut), Reading(5, 7, cut)]
    timeline.listings.append(Reading(7, 9, Listing((ticked,))))
    action, _ = demonstration_of(timeline, tmp_path, "", {})[0].actions
    assert (action.target, action.before.listed(box), action.after.listed(box)) == (box, box, ticked)


def test_a_listing_that_outlasts_a_click_does_not_put_its_answer_before_it(tmp_path):
    message, timeline = replace(OPTION, role="text", name="Saved"), new_timeline()
    click(timeline, FIELDS[0].area.centre, 5)
    timeline.screens.add(picture(2), 5.5)
    answered = Listing((*FIELDS, message))
    timeline.listings += [Reading(2, 4, Listing(tuple(FIELDS))), Reading(4.5, 6.5, answered), Reading(6.5, 8, answered)]
    [action] = demonstration_of(timeline, tmp_path, "", {})[0].actions
    assert (action.before.listed(message), action.after.listed(message)) == (None, message)


@pytest.mark.parametrize(("drawn_at", "known"), [(2, True), (6, False)], ids=["its label stood", "it came later"])
def test_a_field_that_was_first_listed_long_after_a_click_is_known_by_its_label(drawn_at, known):
    field, timeline = replace(FIELDS[0], area=Rect(220, 200, 90, 30), value=""), new_timeline()
    timeline.screens.add(picture(2), drawn_at)
    timeline.listings += [Reading(3, 6, Listing((), cut=True)), Reading(9, 10, Listing((field,)))]
    assert lasting_controls.before(timeline, time=5, since=1) == [field] * known


@pytest.mark.parametrize("stale", [[], [Control(role="button", name="Sign in", id="in", area=FIELDS[0].area)]])
def test_typing_that_no_reading_of_the_focus_caught_belongs_to_the_password_field_that_changed(tmp_path, stale):
    timeline = new_timeline()
    timeline.focuses += [Reading(4, 4.1, each) for each in stale]
    timeline.events += [key_event(each, 5 + 0.1 * index) for index, each in enumerate("secret")]
    timeline.screens.add(picture(2), 5.5)
    timeline.listings.append(Reading(1, 2, Listing((replace(FIELDS[1], area=OPTION.area),))))
    [action], *_ = entries(timeline, tmp_path)
    assert (action.target.name, action.arguments["text"]) == ("Key", "{{PASSWORD}}")


def test_a_recording_whose_listings_were_mostly_cut_short_says_so(tmp_path):
    timeline = new_timeline()
    timeline.listings += [Reading(time, time + 1, Listing(tuple(FIELDS), cut=time > 1)) for time in (1, 2, 3)]
    assert "too slow" in demonstration_of(timeline, tmp_path, "", {})[1][0]
