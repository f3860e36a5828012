"""What a result says of things that showed briefly."""

from dataclasses import replace

import pytest

from gui_operator.geometry import Rect
from tests.support.drawing import Canvas
from tests.support.fake_desktop import APP, SCREEN

MENU = replace(APP, id=9, kind="popup", area=Rect(200, 100, 220, 240))


def plain():
    canvas = Canvas(*SCREEN.size)
    canvas.text(20, 300, "Orders of this week")
    return canvas


def toast(text):
    canvas = plain()
    canvas.button(Rect(220, 180, 200, 36), text, fill="#ccffcc")
    return canvas


def icons(shape):
    canvas = plain()
    for left in range(20, 120, 22):
        getattr(canvas.draw, shape)((left, 10, left + 16, 26), outline="black", width=2)
        canvas.draw.line((left + 4, 18, left + 12, 18), fill="black", width=2)
    return canvas


def menu(lit):
    canvas = plain()
    canvas.box(MENU.area, fill="#eeeeee")
    for row, label in enumerate(("Character", "Paragraph", "Bullets")):
        canvas.button(Rect(201, 110 + 30 * row, 218, 28), label, fill="#3584e4" if row == lit else "#eeeeee")
    return canvas


@pytest.fixture
def after_showing(fake, fake_run):
    """The next result, once the watch has seen each screen for two seconds. A screen may come with its window."""

    def show(canvas, *windows):
        frame = canvas.frame()
        fake.capture = lambda _: frame
        fake.visible = lambda: [*windows, APP]

    def result(*screens):
        show(plain())
        run = fake_run()
        for screen in screens:
            show(*(screen if isinstance(screen, tuple) else [screen]))
            for _ in range(10):
                run.perception.screen.keep_watch()
                fake.clock.sleep(0.2)
        return run.perform("get_active_window_title", {})

    return result


def test_the_last_two_messages_are_quoted(after_showing):
    result = after_showing(*(each for text in ("Sending", "Checked", "Order saved") for each in (toast(text), plain())))
    assert result.message.endswith('went away: "Checked", then "Order saved".')
    assert len(result.data["glimpses"]) == 2


def test_icons_that_were_repainted_get_no_note_and_displace_no_message(after_showing):
    result = after_showing(toast("Order saved"), plain(), icons("rectangle"), plain(), icons("ellipse"), plain())
    assert result.message.endswith('went away: "Order saved".')
    assert len(result.data["glimpses"]) == 1


def test_only_the_message_is_quoted_of_a_page_that_changed_since(after_showing):
    later = plain()
    later.box(Rect(0, 280, 300, 40), fill="white", outline="white")
    assert after_showing(toast("Order saved"), plain(), later).message.count("Orders of this week") == 0


def test_a_row_of_a_menu_that_closed_is_no_message_of_its_own(after_showing):
    result = after_showing((menu(None), MENU), (menu(1), MENU), plain())
    assert len(result.data["glimpses"]) == 1


def test_the_letters_of_a_toolbar_are_no_message(after_showing):
    assert after_showing(toast("B   I   U   40"), plain()).message == ""
