"""Actions in real applications whose true effect is known beforehand.

Each application is a context manager that gives a function from a lap's number to its trials.
"""

import json
import os
import subprocess
import time
from collections.abc import Callable
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import NamedTuple

from benchmarks import rig
from tests.support.probe import Probe
from tests.support.waiting import eventually

THIN = "li.I,|1'"
"""The characters that look most like a caret, or change fewer pixels than one."""
QUIET = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}


class Trial(NamedTuple):
    name: str
    act: Callable
    changes: bool
    provable: bool = False
    """Whether `confirmed` would be true."""
    expects_wrongly: bool = False


def typing(operator, lap):
    for character in (THIN[2 * lap % len(THIN)], THIN[(2 * lap + 1) % len(THIN)]):
        yield Trial(f"type {character}", partial(operator.type_text, character), changes=True, provable=True)
    yield Trial("Backspace", partial(operator.press_keys, "backspace"), changes=True)
    yield Trial("paste a word", partial(operator.paste_text, f" word{lap} "), changes=True, provable=True)
    yield Trial("a key that does nothing", partial(operator.press_keys, "ctrl"), changes=False)


def wait_for(operator, title):
    eventually(lambda: title in operator.get_active_window_title().window.title, 120)
    time.sleep(2)


def find(operator, text):
    match = eventually(lambda: operator.find_text(text).data.get("matches"), 120)[0]
    return match["x"], match["y"]


@contextmanager
def probe(operator):
    def trials(lap):
        click = {name: partial(operator.left_click, *place) for name, place in places.items()}
        window.focus("text")
        yield from typing(operator, lap)
        yield Trial("click a button", click["button"], changes=True)
        yield Trial("click a dead area", click["dead"], changes=False)
        yield Trial("tick a checkbox", click["checkbox"], changes=True)
        window.focus("dead")
        yield Trial("paste into nothing", partial(operator.paste_text, f" word{lap} "), changes=False)
        expecting = partial(click["button"], expect_text=f"pressed {2 * lap + 2}")
        yield Trial("expect what comes", expecting, changes=True, provable=True)
        yield Trial("expect what is there", partial(click["dead"], expect_text="Remember"), changes=False)

    with Probe() as window:
        shot = operator.save_desktop_screenshot().screenshot
        places = {name: rig.in_image(window.centre(name), shot) for name in ("button", "checkbox", "dead")}
        yield trials


@contextmanager
def chromium(operator):
    def trials(lap):
        yield from typing(operator, lap)
        yield Trial("one digit changes", click["Count up"], changes=True)
        yield Trial("a broken button with hover and a tooltip", click["Broken button"], changes=False)
        yield Trial("an answer after 1.2 s", click["Answer late"], changes=True)
        yield Trial("click plain text", click["Plain paragraph"], changes=False)
        yield Trial("tick a checkbox", click["Remember choice"], changes=True)
        one_too_many = partial(click["Count up"], expect_text=f"Total {3 * lap + 4}")
        yield Trial("expect a wrong number", one_too_many, changes=True, expects_wrongly=True)
        yield Trial("expect a toast", partial(click["Notify me"], expect_text="Draft stored"), True, provable=True)
        time.sleep(1)

    page = Path(__file__).with_name("noisy_page.html").as_uri()
    labels = ("Count up", "Answer late", "Notify me", "Broken button", "Plain paragraph", "Remember choice")
    with rig.running(*json.loads(os.environ["BROWSER_COMMAND"]), page, **QUIET):
        wait_for(operator, "Noisy page")
        click = {label: partial(operator.left_click, *find(operator, label)) for label in labels}
        yield trials


@contextmanager
def editor(operator, program, title):
    def trials(lap):
        yield from typing(operator, lap)
        yield Trial("open a menu", partial(operator.left_click, menu_x, menu_y), changes=True)
        yield Trial("close it", partial(operator.press_keys, ["esc", "esc"]), changes=True)
        yield Trial("scroll a short text", partial(operator.scroll, *blank, "up"), changes=False)
        yield Trial("select all", partial(operator.hotkey, "ctrl", "a"), changes=True)
        yield Trial("copy", partial(operator.hotkey, "ctrl", "c"), changes=True)
        yield Trial("clear the text", partial(operator.press_keys, "backspace"), changes=True)
        yield Trial("click the empty page", partial(operator.left_click, *blank), changes=False)
        yield Trial("expect the same title", partial(operator.press_keys, "end", expect_title=title), changes=False)

    with rig.running(program, **QUIET):
        wait_for(operator, title)
        menu_x, menu_y = find(operator, "Help")
        blank = (menu_x, menu_y + 150)
        yield trials


APPLICATIONS = {
    "Tk probe": probe,
    "Chromium": chromium,
    "Mousepad": partial(editor, program="mousepad", title="Mousepad"),
    "Wine's Notepad": partial(editor, program="notepad.exe", title="Notepad"),
}
