"""OCR on a screen that is too full to read. Time passes here only while a network runs, so no test needs speed."""

import random
import threading
from dataclasses import replace

import pytest

from gui_operator import timings
from gui_operator.errors import NotKnown
from gui_operator.geometry import Rect
from gui_operator.perception.text import ScreenText
from gui_operator.perception.text_finder import Budget, TextFinder
from gui_operator.runtime.verify.expectation import Expectation
from gui_operator.runtime.verify.readback import read_back
from gui_operator.vision.change import differences
from gui_operator.vision.ocr import models
from tests.support import fake_desktop
from tests.support.drawing import SANS, Canvas
from tests.support.waiting import eventually

PAGE = Rect(0, 0, 1280, 720)
SECONDS_PER_RUN = 0.25
SENTENCE = "the weight of cargo was noted before every ledger closed and clerks went home through narrow streets"


@pytest.fixture
def clock(fake, monkeypatch):
    real = models._run

    def run(network, image):
        answer = real(network, image)
        fake.clock.sleep(SECONDS_PER_RUN)
        return answer

    monkeypatch.setattr(models, "_run", run)
    return fake.clock


def table(seed, *texts):
    """Three hundred numbers in ruled cells. `texts` are pairs of a place and what stands there."""
    canvas, numbers = Canvas(*PAGE.size), random.Random(seed)
    for row in range(25):
        for column in range(12):
            canvas.box(Rect(106 * column, 100 + 23 * row, 107, 24))
            canvas.text(106 * column + 4, 112 + 23 * row, f"{numbers.uniform(1000, 9999):.2f}", family="DejaVu Sans")
    for (x, y), text in texts:
        canvas.box(Rect(x - 2, y - 10, 102, 20), fill="white", outline="white")
        canvas.text(x, y, text, family="DejaVu Sans" if text.isascii() else SANS)
    return canvas


def prose(seed, phrase="", pitch=22):
    canvas, words = Canvas(*PAGE.size), random.Random(seed)
    for row in range(30):
        line = words.choices(SENTENCE.split(), k=23)
        line.insert(9, phrase if row == 17 else "")
        canvas.text(20, 30 + pitch * row, " ".join(filter(None, line)), size=16, family="DejaVu Serif")
    return canvas


def judged(clock, before, after, text=None, gone=None, glimpses=()):
    """The finding, and the seconds of OCR that it took."""
    old, new, started = before.observe(), after.observe(), clock.now()
    expectation = Expectation(None, text, old, gone, clock=clock)
    finding = expectation.verdict(new, differences(old.frame, new.frame), [each.observe() for each in glimpses])
    return finding, clock.now() - started


NOTE, CELL, OTHER_CELL = (300, 40), (428, 342), (746, 526)


@pytest.mark.parametrize(
    ("before", "after", "text"),
    [
        (lambda: table(1, (NOTE, "Batch 1 stored")), lambda: table(2, (NOTE, "Batch 2 stored")), "Batch 2 stored"),
        (lambda: Canvas(*PAGE.size), lambda: table(2, (CELL, "806.72")), "806.72"),
        (lambda: prose(1), lambda: prose(2, "payment received"), "payment received"),
        (lambda: prose(1), lambda: prose(2, "payment received", pitch=15), "payment received"),
        (lambda: prose(1), lambda: prose(2, "evening tide."), "evening tide"),
        (lambda: table(1), lambda: table(2, (NOTE, "已保存")), "已保存"),
    ],
    ids=["a note", "a cell", "prose", "lines that touch", "the end of a sentence", "Chinese"],
)
def test_a_new_text_is_confirmed_from_a_few_places(clock, before, after, text):
    finding, seconds = judged(clock, before(), after(), text)
    assert (finding.effect, seconds <= 16 * SECONDS_PER_RUN) == ("confirmed", True)


def test_a_text_that_only_moved_confirms_nothing(clock):
    finding, _ = judged(clock, table(1, (CELL, "Overdue")), table(2, (OTHER_CELL, "Overdue")), "Overdue")
    assert finding.effect is None
    assert "already" in finding.message


def test_a_text_that_is_not_found_in_time_is_not_known_and_no_mismatch(clock):
    finding, seconds = judged(clock, table(1), table(3, (NOTE, "Batch 3 stored")), "Batch 1 stored")
    assert (finding.effect, seconds <= timings.AWAITED_LIMIT) == (None, True)
    assert "not known" in finding.message


def test_a_wait_reads_in_turns_and_asks_for_the_next(clock):
    old, new = table(1).observe(), table(4).observe()
    expectation, started = Expectation(None, "Welcome back", old, clock=clock), clock.now()
    assert expectation.holds(new, differences(old.frame, new.frame)) is None
    assert clock.now() - started <= 8 * SECONDS_PER_RUN


def test_a_later_turn_does_not_go_through_the_likely_places_again(clock, monkeypatch):
    old, new = table(1).observe(), table(6).observe()
    changes, excerpts, real = differences(old.frame, new.frame), [], ScreenText.excerpt
    screen = ScreenText.of(new)
    monkeypatch.setattr(ScreenText, "excerpt", lambda self, words: excerpts.append(words) or real(self, words))

    def turn():
        excerpts.clear()
        with pytest.raises(NotKnown):
            TextFinder(screen, "Welcome back", Budget.turn(clock, lambda: False), changes).some()
        return len(excerpts)

    assert any(turn() for _ in range(150))
    assert any(turn() == 0 for _ in range(150))


def test_a_toast_that_was_kept_is_read_although_the_page_took_all_the_time(clock):
    toast = table(5, (NOTE, "Order saved"))
    assert judged(clock, table(1), table(5), "Order saved", glimpses=[toast])[0].effect == "confirmed"


@pytest.mark.parametrize(("texts", "effect"), [((), "confirmed"), (((OTHER_CELL, "Loading"),), "mismatch")])
def test_a_text_has_gone_unless_its_like_shows_elsewhere(clock, texts, effect):
    assert judged(clock, table(1, (CELL, "Loading")), table(2, *texts), gone="Loading")[0].effect == effect


def test_what_is_left_of_a_cut_number_is_not_read_as_a_number():
    canvas = Canvas()
    canvas.text(30, 40, "9182736450 is the total due 7465839201")
    start = canvas.text(30, 40, "9182736450 is").right
    [line] = ScreenText(canvas.frame()).excerpt(Rect(start + 4, 33, 56, 14))
    assert "the total" in line.box.text
    assert not any(map(str.isdigit, line.box.text))


@pytest.fixture
def run_on(clock, fake, fake_run):
    def start(canvas):
        frame = canvas.frame()
        fake.stack = [replace(fake_desktop.APP, area=PAGE)]
        fake.monitors, fake.capture, fake.control_at = lambda: [PAGE], lambda _: frame, lambda _: None
        run = fake_run()
        run.look()
        return lambda tool, **arguments: run.perform(tool, arguments | _decided_on(run, tool))

    return start


def _decided_on(run, tool):
    return {"screenshot_id": run.screenshot_id} if tool == "click_text" else {}


def test_click_text_finds_its_label_among_hundreds(run_on, fake):
    assert run_on(table(1, (CELL, "Approve")))("click_text", text="Approve").ok
    assert Rect(CELL[0], CELL[1] - 10, 70, 20).contains(fake.pointer())


def test_click_text_finds_a_button_that_a_note_follows_closely(run_on, fake):
    canvas, button = table(10), Rect(0, 76, 66, 21)
    canvas.draw.rounded_rectangle((0, 76, 65, 96), 3, fill="#e5e5e5", outline="#4f4f4f")
    canvas.text(9, 86, "Refresh", size=13, family="DejaVu Sans")
    canvas.text(71, 86, "Batch 3 stored", size=16, family="DejaVu Sans")
    assert run_on(canvas)("click_text", text="Refresh").ok
    assert button.contains(fake.pointer())


def test_click_text_still_refuses_to_choose_between_two(run_on, fake):
    result = run_on(table(1, (CELL, "Approve"), (OTHER_CELL, "Approve")))("click_text", text="Approve")
    assert (result.refused, len(result.data["matches"]), fake.clicks) == ("bad-arguments", 2, 0)


def test_a_sensitive_label_is_refused_on_a_full_page_too(run_on, fake):
    assert run_on(table(1, (CELL, "Delete")))("click_text", text="Delete").refused == "sensitive"
    assert fake.clicks == 0


@pytest.mark.parametrize("tool", ["click_text", "find_text"])
def test_a_search_that_runs_out_of_time_never_says_that_the_text_is_absent(run_on, fake, clock, tool):
    do, started = run_on(table(tool)), clock.now()
    result = do(tool, text="Approve")
    assert "not known" in result.message
    assert (fake.clicks, clock.now() - started <= timings.AWAITED_LIMIT) == (0, True)


def test_a_wait_ends_on_time_with_met_or_not_known(run_on, clock):
    do = run_on(table(6, (CELL, "Approved")))
    assert do("wait_seconds", seconds=2, expect_text="Approved").data["met"] is True
    started = clock.now()
    assert do("wait_seconds", seconds=2, expect_text="Welcome back").data["met"] is None
    assert clock.now() - started < 3


@pytest.mark.parametrize("after", [lambda: prose(8, "signed today"), lambda: form("signed today")])
def test_text_that_moved_or_replaced_a_page_is_read_back_within_the_limit(clock, after):
    old, new, started = prose(7).observe(), after().observe(), clock.now()
    finding = read_back("signed today", None, None, old, new, differences(old.frame, new.frame))
    assert (finding.effect != "mismatch", clock.now() - started <= timings.AWAITED_LIMIT) == (True, True)


def form(*labels):
    canvas = Canvas(*PAGE.size)
    for row, label in enumerate(labels):
        canvas.text(40, 40 + 60 * row, label)
    return canvas


def test_the_screen_is_read_while_a_caller_who_searches_it_thinks(run_on, fake, clock):
    do = run_on(form("Carrier"))
    later = form("Consignee", "Port of loading").frame()
    fake.on_input = lambda _: setattr(fake, "capture", lambda _: later)
    assert do("click_text", text="Carrier").ok
    eventually(lambda: all(thread.name != "ocr-read-ahead" for thread in threading.enumerate()))
    started = clock.now()
    assert len(do("find_text").data["matches"]) == 2
    assert clock.now() - started < SECONDS_PER_RUN


def test_the_final_check_finds_its_text_from_a_few_places(clock, fake, fake_run):
    frame = table(9, (CELL, "Approved")).frame()
    fake.monitors, fake.capture = lambda: [PAGE], lambda _: frame
    run, started = fake_run(expect_text="Approved"), clock.now()
    assert fake_desktop.act(run, "finish", {"status": "done", "summary": "Approved."}).ok
    assert clock.now() - started <= timings.AWAITED_LIMIT
