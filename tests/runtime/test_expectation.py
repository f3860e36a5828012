from functools import partial

import pytest

from gui_operator.geometry import Rect
from gui_operator.perception.text_finder import Budget
from gui_operator.runtime.verify import expectation as verifying
from gui_operator.runtime.verify.awaited_screen import AwaitedScreen
from gui_operator.vision.change import differences
from tests.support.drawing import Canvas, window
from tests.support.fake_desktop import FakeClock

HOST = Rect(0, 200, 640, 100)
Expectation = partial(verifying.Expectation, clock=FakeClock())


def shown_now(title, text, now):
    return AwaitedScreen(title, text).holds(now, Budget())


def screen(*texts, title="Notes", host=False, ink=None, **facts):
    """`texts` are pairs of a height and what stands there."""
    canvas = Canvas()
    for y, text in texts:
        canvas.text(30, y, text, ink=ink)
    return canvas.observe(window=window(title, host=host), **facts)


def changes(before, after):
    return differences(before.frame, after.frame, [*before.host_areas, *after.host_areas, *after.moving])


def verdict(before, after, *, title=None, text=None, glimpses=()):
    return Expectation(title, text, before).verdict(after, changes(before, after), glimpses)


def test_nothing_stated_is_no_expectation():
    assert not Expectation(None, " ", screen())


def test_a_title_is_awaited_until_it_comes():
    before, after = screen(), screen(title="test - Search")
    expectation = Expectation("TEST", None, before)
    assert (expectation.awaited, expectation.holds(before, []), expectation.holds(after, [])) == (True, False, True)
    assert expectation.verdict(after, [], []).effect == "confirmed"


def test_a_wrong_title_is_shown_beside_the_expected_one():
    finding = verdict(screen(), screen(title="text - Search"), title="test")
    assert finding.effect == "mismatch"
    assert finding.message == 'Expected the title to contain "test", but it is "text - Search".'


@pytest.mark.parametrize("stated", [{"title": "notes"}, {"text": "saved"}])
def test_what_was_already_true_is_not_awaited_and_confirms_nothing(stated):
    before, after = screen((40, "Saved")), screen((40, "Saved"), (120, "Something else"))
    assert not Expectation(stated.get("title"), stated.get("text"), before).awaited
    finding = verdict(before, after, **stated)
    assert finding.effect is None
    assert "already" in finding.message


def test_what_was_true_and_is_no_longer_is_a_mismatch():
    assert verdict(screen(), screen(title="Mail"), title="Notes").effect == "mismatch"
    assert verdict(screen((40, "Saved")), screen(), text="Saved").effect == "mismatch"


def test_the_host_never_counts():
    assert verdict(screen(), screen(title="run: Saved", host=True), title="Saved").effect == "mismatch"
    before, after = screen(host_areas=(HOST,)), screen((250, "expect Saved"), host_areas=(HOST,))
    assert verdict(before, after, text="Saved").effect == "mismatch"
    assert not shown_now(None, "Saved", after)


def test_text_counts_where_the_host_or_a_counter_was():
    before = screen((250, "expect Saved"), host_areas=(HOST,))
    assert verdict(before, screen((250, "Saved")), text="Saved").effect == "confirmed"
    after = screen((40, "Done"), moving=(Rect(20, 25, 100, 30),))
    assert verdict(screen((40, "41%")), after, text="Done").effect == "confirmed"


def test_text_in_one_more_place_confirms():
    assert verdict(screen((40, "Saved")), screen((40, "Saved"), (150, "Saved")), text="Saved").effect == "confirmed"


@pytest.mark.parametrize("after", [{"y": 150}, {"y": 43}, {"y": 40, "ink": "red"}])
def test_text_that_moved_or_was_repainted_confirms_nothing(after):
    moved = screen((after["y"], "Saved"), ink=after.get("ink"))
    assert verdict(screen((40, "Saved")), moved, text="Saved").effect is None


def test_one_changed_character_completes_the_text_and_a_wrong_one_is_shown():
    before = screen((40, "Order total 1284 yuan"))
    after = screen((40, "Order total 1234 yuan"))
    assert verdict(before, after, text="order total 1234").effect == "confirmed"
    finding = verdict(after, before, text="1234 yuan")
    assert finding.effect == "mismatch"
    assert '"1234 yuan"' in finding.message
    assert '"Order total 1284 yuan"' in finding.message


def test_text_that_only_looks_alike_is_doubt():
    finding = verdict(screen(), screen((40, "Code 1005"), title="Mail"), text="Code IOO5", title="Mail")
    assert finding.effect is None


def test_a_brief_message_counts_unless_it_came_before_the_action():
    before = screen(time=5.0)
    assert verdict(before, screen(), text="已保存", glimpses=[screen((90, "已保存"), time=6.0)]).effect == "confirmed"
    assert verdict(before, screen(), text="已保存", glimpses=[screen((90, "已保存"), time=4.0)]).effect == "mismatch"


def test_a_message_seen_while_waiting_counts_after_it_has_gone():
    before, brief = screen(), screen((90, "Copied"))
    expectation = Expectation(None, "Copied", before)
    assert expectation.holds(brief, changes(before, brief))
    assert expectation.verdict(screen(), [], []).effect == "confirmed"


def test_a_screen_with_little_text_gets_its_verdict_however_late():
    before, after, clock = screen(), screen((40, "Refused by the bank")), FakeClock()
    expectation = Expectation(None, "Paid", before, clock=clock)
    expectation.holds(before, [])
    clock.sleep(60)
    assert expectation.verdict(after, changes(before, after)).effect == "mismatch"


def test_every_stated_part_must_hold():
    before, after = screen(), screen((40, "Saved"))
    assert not Expectation("Mail", "Saved", before).holds(after, changes(before, after))
    assert verdict(before, after, title="Mail", text="Saved").effect == "mismatch"
    assert verdict(before, after, title="Notes", text="Saved").effect == "confirmed"


def test_an_accent_that_ocr_may_have_invented_is_doubt_and_no_mismatch():
    assert verdict(screen(), screen((50, "Café open")), text="Cafe open").effect is None


@pytest.mark.parametrize(
    ("before", "after", "effect"),
    [
        ([(40, "Loading")], [(40, "Ready")], "confirmed"),
        ([(40, "Loading")], [(90, "Loading")], "mismatch"),
        ([(40, "Loading")], [(40, "Loading"), (90, "Ready")], "mismatch"),
        ([(40, "Loading"), (90, "Loading")], [(90, "Loading")], None),
        ([], [(40, "Ready")], None),
    ],
)
def test_text_is_gone_only_if_it_was_there_and_shows_nowhere_now(before, after, effect):
    old, new = screen(*before), screen(*after)
    assert Expectation(None, None, old, "Loading").verdict(new, changes(old, new)).effect == effect


def test_text_that_a_new_window_covers_is_not_gone():
    old, new = screen((40, "Loading")), screen(windows=(window(id=2, kind="dialog"), window()))
    assert Expectation(None, None, old, "Loading").verdict(new, changes(old, new)).effect is None


@pytest.mark.parametrize(
    ("shown", "text", "met"),
    [("Total -50", "50", False), ("1 0", "10", False), ("1      0", "10", False), ("PO-50", "50", True)],
)
def test_a_number_matches_whole(shown, text, met):
    assert shown_now(None, text, screen((40, shown))) == met


def test_text_where_a_secret_was_entered_is_not_quoted_in_a_mismatch():
    old, new = screen(), screen((40, "hunt"), (90, "Too short"))
    expectation = Expectation(None, "Welcome", old, hidden=lambda _: [Rect(0, 25, 300, 30)])
    message = expectation.verdict(new, changes(old, new)).message
    assert ("hunt" in message, "Too short" in message) == (False, True)
