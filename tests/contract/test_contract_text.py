from tests.support.gestures import active_title, chord, type_text
from tests.support.waiting import eventually


def arrived(desktop, probe):
    """The text area's content once all earlier input has been handled."""
    chord(desktop, "f9")
    eventually(lambda: any(event["key"] == "F9" for event in probe.events("keyup")))
    return probe.text().replace("\r\n", "\n")


def test_many_different_characters_arrive_in_order_at_a_busy_window(desktop, probe):
    text = "".join(map(chr, range(0x4E00, 0x4E00 + 60)))
    probe.ask("hang", seconds=0.7)
    type_text(desktop, text)
    assert arrived(desktop, probe) == text


def test_a_stolen_keyboard_shows_before_the_next_character(desktop, probe):
    with desktop.input.typing() as enter:
        enter("a")
        eventually(probe.text)
        probe.steal()
        assert active_title(desktop) == "Thief"
    assert (probe.text(), probe.text("thief")) == ("a", "")
