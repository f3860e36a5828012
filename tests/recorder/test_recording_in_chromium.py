"""xdotool plays the person on a real page, and the demonstration must say what they did."""

import subprocess
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

import pytest

from gui_operator.geometry import Point, Rect
from gui_operator.recorder import recording
from gui_operator.recorder.demonstrating import demonstration_of
from gui_operator.vision import images, ocr
from tests.desktop.test_x11_input_method import fcitx, turn_chinese_on  # noqa: F401
from tests.support.needs import need
from tests.support.waiting import eventually
from tests.support.x11 import SCREEN

pytestmark = [pytest.mark.x11, pytest.mark.usefixtures("fcitx", "patient_tree")]
FORM = """<title>Order</title><style>body{font:18px sans-serif}p{margin:12px}input,button{font:inherit}
#list{position:absolute;background:#fff;border:1px solid;width:200px}#list div{padding:8px}</style>
<p><label>Customer <input id=customer></label>
<p><label>Note <input id=note></label>
<p><label>Key <input id=key type=password></label>
<button id=eye onclick="key.type='text'">Show</button>
<p><button id=city onclick="list.hidden=false">City</button>
<div id=list role=listbox hidden onclick="hidden=true; log(event.target.textContent)">
<div role=option>Oslo</div><div role=option id=lima>Lima</div></div>
<p><label><input id=rush type=checkbox>Rush</label>
<p><button id=save onclick="log([customer.value, note.value, key.value]); done.textContent='Order saved'">Save</button>
<p id=done>"""
PASSWORD = "Tr0ub4dor-horse"
SCREEN_AREA, FORM_AREA = Rect(0, 0, *SCREEN), Rect(0, 60, 700, 300)


class Hand:
    """It lets the recorder look between two acts, as a person's pace does, so that no test depends on speed."""

    def __init__(self, browser, watch):
        self._browser, self._watch = browser, watch

    def do(self, *arguments):
        environment = self._browser.sandbox.environment
        subprocess.run(["xdotool", *map(str, arguments)], env=environment, check=True, timeout=60)
        self._browser.evaluate("0")
        done, timeline = time.monotonic() + 0.15, self._watch.timeline
        self._watch._wait_for_listing(0.3)
        eventually(lambda: timeline.listings[-1].start > done - 0.15 or arguments[0] == "mousemove")

    def place(self, name):
        code = (
            f"(box => [screenX + (outerWidth - innerWidth) / 2 + box.x + Math.min(box.width / 2, 40), "
            f"screenY + outerHeight - innerHeight + box.y + Math.min(box.height / 2, 18)])"
            f"({name}.getBoundingClientRect())"
        )
        return Point(*map(round, self._browser.evaluate(code)))

    def click(self, name):
        self.do("mousemove", *self.place(name), "click", 1)


@pytest.fixture
def record(browser, monkeypatch, tmp_path):
    """A context manager that gives the hand. Afterwards the hand has the `demonstration` and its `remarks`."""
    need("xdotool")
    watches, make = [], recording.DesktopWatch
    monkeypatch.setattr(recording, "DesktopWatch", lambda *parts: watches.append(make(*parts)) or watches[-1])

    @contextmanager
    def recorded(page, *, tree=True):
        browser.open(page)
        if tree:
            eventually(browser.desktop.controls.listing)
        stop, said = threading.Event(), []
        with ThreadPoolExecutor(1) as pool:
            watched = pool.submit(
                recording.watch_person, browser.desktop, "", stop, said.append, panel=False, tree=tree
            )
            try:
                eventually(lambda: said or (watched.done() and watched.result()))
                yield (hand := Hand(browser, watches[-1]))
            finally:
                stop.set()
        timeline, reasons = watched.result()
        assert reasons == []
        hand.demonstration, hand.remarks = demonstration_of(timeline, tmp_path, "", {})

    return recorded


def steps(hand):
    return [
        (each.tool, each.target and each.target.name, *each.arguments.values()) for each in hand.demonstration.actions
    ]


def text_in_pictures(folder):
    last = sorted(Path(folder).glob("*.png"))[-3:]
    return " ".join(box.text for path in last for box in ocr.read(images.load_frame(path, SCREEN_AREA), FORM_AREA))


def test_each_action_has_its_control_and_a_shown_password_is_nowhere(record, browser, tmp_path):
    with record(FORM) as hand:
        hand.click("customer")
        hand.do("type", "Marua\b\bia")
        hand.do("key", "Tab")
        browser.desktop.clipboard.set_text("放门口")
        hand.do("key", "ctrl+v")
        hand.click("key")
        hand.do("type", PASSWORD)
        for name in ("eye", "city", "lima", "rush", "save"):
            hand.click(name)
    assert browser.logged == ["Lima", ["Maria", "放门口", PASSWORD]]
    assert steps(hand) == [
        ("left_click", "Customer"),
        ("type_text", "Customer", "Maria"),
        ("press_keys", "Customer", ["tab"]),
        ("type_text", "Note", "放门口"),
        ("left_click", "Key"),
        ("type_text", "Key", "{{PASSWORD}}"),
        *(("left_click", name) for name in ("Show", "City", "Lima", "Rush", "Save")),
    ]
    *_, option, box, save = hand.demonstration.actions
    assert "Oslo" in [each.name for each in option.before.controls]
    assert "Oslo" not in [each.name for each in option.after.controls]
    assert ["checked" in each.states for each in (box.target, box.target_after)] == [False, True]
    assert "Order saved" in [each.name for each in save.after.controls]
    assert PASSWORD not in repr(hand.demonstration) + repr(hand.remarks)
    shown = text_in_pictures(tmp_path)
    assert "Maria" in shown
    assert "horse" not in shown


def test_with_no_tree_only_text_that_showed_is_kept(record, tmp_path):
    with record(FORM, tree=False) as hand:
        hand.click("customer")
        hand.do("type", "Marua\b\bia")
        hand.click("key")
        hand.do("type", PASSWORD)
        hand.click("eye")
    assert [step[2] for step in steps(hand) if step[0] == "type_text"] == ["Maria", "{{HIDDEN_TEXT}}"]
    assert "may be a password" in hand.remarks[0]
    assert "horse" not in text_in_pictures(tmp_path)


def test_a_hover_that_opened_a_submenu_is_a_step(record, browser):
    with record((Path(__file__).parents[1] / "cases/hover-submenu.html").read_text()) as hand:
        for name in ("o", "m1", "m2"):
            hand.do("mousemove", *hand.place(name))
        hand.click("m3")
    assert browser.logged == ["By reader"]
    assert steps(hand) == [("move_mouse", "Reports"), ("move_mouse", "Overdue"), ("left_click", "By reader")]


def test_an_ime_gives_its_final_text_and_its_own_enter_is_no_step(record, browser, fcitx):  # noqa: F811
    with record(FORM) as hand:
        hand.click("customer")
        turn_chinese_on(fcitx)
        hand.do("type", "nihao ab")
        eventually(lambda: any("fcitx" in window.app for window in browser.desktop.windows.visible()))
        hand.do("key", "Return")
        hand.click("save")
    fcitx("-c")
    assert browser.logged == [["你好ab", "", ""]]
    assert steps(hand) == [("left_click", "Customer"), ("type_text", "Customer", "你好ab"), ("left_click", "Save")]
