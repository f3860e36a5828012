"""Waiting and verdicts on real applications, judged by what reached them."""

from pathlib import Path

import pytest

from gui_operator.geometry import Point
from tests.support.driving import driving
from tests.support.waiting import eventually

pytestmark = pytest.mark.x11

CASES = Path(__file__).parents[1] / "cases"


def point_in(browser, element, across=0.5):
    """On the screen, `across` of the way from the element's left edge."""
    code = f"(r => [r.x + r.width * {across}, outerHeight - innerHeight + r.y + r.height / 2])"
    return Point(*map(round, browser.evaluate(f"{code}({element}.getBoundingClientRect())")))


def test_a_click_is_refused_when_the_list_has_shifted_under_it(browser):
    browser.open((CASES / "shifting-list.html").read_text("utf-8"))
    with driving(browser.desktop) as do:
        position, run = do.position(point_in(browser, "r108", across=0.05)), do.run
        seen = browser.desktop.screen.capture(browser.desktop.screen.monitors()[0])
        browser.evaluate("add()")
        eventually(lambda: (browser.desktop.screen.capture(seen.area).pixels != seen.pixels).any())
        result = run.perform("left_click", {**position, "screenshot_id": run.screenshot_id})
    assert (result.refused, browser.logged) == ("stale-screen", [])


def test_a_hover_that_opens_a_submenu_is_a_change(browser):
    browser.open((CASES / "hover-submenu.html").read_text("utf-8"))
    with driving(browser.desktop) as do:
        do("move_mouse", **do.position(point_in(browser, "m1")))
        eventually(lambda: browser.evaluate("m2.offsetWidth"))
        assert do("move_mouse", **do.position(point_in(browser, "m2"))).effect == "changed"
    assert browser.evaluate("m3.offsetWidth") > 0


def test_a_new_empty_paragraph_is_a_change(applications, patient_tree):
    path = applications.sandbox.home / "note.txt"
    path.write_text("One line")
    with applications.office(path, "--writer"), driving(applications.desktop) as do:
        eventually(applications.desktop.controls.focused_control)
        assert [do("hotkey", keys=keys).effect for keys in ("ctrl+end", "enter", "enter")] == ["changed"] * 3


TOAST = """<script>go.onclick = () => {
  note.textContent = "Order saved";
  setTimeout(() => (note.textContent = ""), 3000);
  fill();
}</script>"""


def test_a_toast_on_a_full_page_is_found(browser):
    browser.open((CASES / "dense-table.html").read_text("utf-8") + TOAST)
    with driving(browser.desktop) as do:
        result = do("left_click", **do.position(point_in(browser, "go")), expect_text="Order saved")
    assert result.effect == "confirmed"


def test_a_number_that_its_field_converts_is_reported_when_the_field_is_left(browser, patient_tree):
    browser.open('<input type=number aria-label=Width onblur="value = Math.round(value)"> <input aria-label=Note>')
    with driving(browser.desktop) as do:
        do("click_control", ref=do.listed("Width")["ref"])
        assert do("type_text", text="2.6").effect == "confirmed"
        assert 'Once it was left, "Width" turned "2.6" into "3".' in do("press_keys", keys="tab").message
