"""What a recording keeps and how it describes it, on drawn screens."""

from itertools import count

import pytest

from gui_operator.errors import UsageError
from gui_operator.geometry import Point, Rect, Viewport
from gui_operator.recipes import conditions
from gui_operator.recipes.composing import compose
from gui_operator.recipes.demonstration import ShownAction, Snapshot
from gui_operator.recipes.format import Anchor
from gui_operator.recipes.pixel_anchors import PixelAnchors
from gui_operator.recipes.pruning import prune
from gui_operator.recipes.stable_text import lasting_title
from gui_operator.recipes.stored_run import demonstration_of
from gui_operator.recipes.stored_screen import StoredScreen, Unmet
from gui_operator.records import Shot
from tests.support.drawing import Canvas, window
from tests.support.fake_desktop import DEAD, act, at

MENU = Rect(10, 40, 120, 150)


@pytest.fixture
def screen(tmp_path):
    numbers = count()

    def store(canvas, **of_window):
        path = f"{next(numbers)}.png"
        canvas.image.save(tmp_path / path)
        viewport = Viewport(canvas.area, canvas.area.size)
        return StoredScreen(
            tmp_path, Shot(id=path, path=path, image=path, viewport=viewport, window=window(**of_window))
        )

    return store


def drawn(*texts, box=None):
    canvas = Canvas()
    for x, y, text in texts:
        canvas.text(x, y, text, size=16)
    if box:
        canvas.box(box, fill="#4060a0")
    return canvas


def with_icons(canvas, *places, colour="#c02030"):
    for x, y in places:
        canvas.draw.polygon([(x - 8, y + 8), (x, y - 8), (x + 8, y + 8)], fill=colour)
    return canvas


@pytest.fixture
def kept(screen, tmp_path):
    """The indexes that stay of some actions, each given as its tool or key, its effect, and the screen that follows."""
    shots = {
        "home": screen(drawn()).shot,
        "menu": screen(drawn(box=MENU)).shot,
        "other": screen(drawn(box=Rect(300, 150, 200, 100))).shot,
        "dialog": screen(drawn(box=MENU), id=2, group=2, title="Sent").shot,
        "start": screen(drawn(box=MENU), id=3, group=3, kind="launcher").shot,
    }

    def indexes(*actions):
        shown, before = [], Snapshot(shots["home"])
        for number, action in enumerate(actions):
            name, effect, following = action.split()
            pointed = name in ("left_click", "right_click", "scroll")
            tool = name if pointed or name == "type_text" else "press_keys"
            fields = {"points": (Point(30, 25),)} if pointed else {"arguments": {"keys": [name], "text": "a"}}
            after = Snapshot(shots[following])
            shown.append(ShownAction(tool=tool, effect=effect, before=before, after=after, seconds=number, **fields))
            before = after
        return [move.seconds for move in prune(shown, lambda snapshot: StoredScreen(tmp_path, snapshot.shot))]

    return indexes


@pytest.mark.parametrize(
    ("actions", "expected"),
    [
        (["left_click unchanged home", "left_click changed other"], [1]),
        (["left_click unchanged home", "type_text changed other"], [0, 1]),
        (["ctrl+s unchanged home", "tab unchanged home"], [0, 1]),
        (["f3 mismatch home", "scroll unchanged home"], []),
        (["left_click changed menu", "down changed other", "esc changed home"], []),
        (["win changed start", "type_text changed start", "esc changed home"], []),
        (["scroll changed other", "scroll changed home"], []),
        (["right_click changed menu", "esc changed other"], [0, 1]),
        (["right_click changed menu", "left_click changed home"], [0, 1]),
        (["left_click changed menu", "enter changed other", "esc changed home"], [0, 1, 2]),
        (["left_click changed dialog", "esc changed home"], [0, 1]),
        (["left_click changed other", "esc changed home"], [0, 1]),
    ],
)
def test_only_what_surely_did_nothing_is_left_out(kept, actions, expected):
    assert kept(*actions) == expected


@pytest.mark.parametrize(
    ("title", "lasting"),
    [
        ("*Untitled 1 - Notepad", "Untitled 1 - Notepad"),
        ("Inbox (12) - Work - Mail", "Work - Mail"),
        ("Report 2026-03-04.xlsx - Excel", "Excel"),
        ("2026年3月4日 - 记事本", "记事本"),
        ("Meeting at 14:30 | Calendar", "Calendar"),
        ("{{USER}} - Bank", "Bank"),
        ("Order 10234 - Shop", "Shop"),
        ("37% complete", None),
    ],
)
def test_a_title_is_checked_by_the_part_that_lasts(title, lasting):
    assert lasting_title(title) == lasting


def after_a_key(old, new):
    action = ShownAction(tool="hotkey", effect="changed", before=Snapshot(old.shot), after=Snapshot(new.shot))
    return conditions.after(action, None, lambda snapshot: old if snapshot.shot == old.shot else new, ())


def test_the_sign_of_success_is_new_text_that_is_no_clock_and_no_count(screen):
    old = screen(drawn((20, 30, "Orders")))
    new = screen(drawn((20, 30, "Orders"), (20, 80, "Updated 14:30"), (20, 130, "17 rows"), (20, 180, "导出完成")))

    after = after_a_key(old, new)

    assert after.stated() == {"title": "Notes", "text": "导出完成"}


def test_a_title_that_held_before_is_no_sign_of_success(screen):
    old, new = screen(drawn(), title="Draft - Mail"), screen(drawn(box=MENU), title="Mail")

    assert after_a_key(old, new).changed


def test_one_of_several_equal_icons_is_known_by_its_row_wherever_that_moves(screen):
    anchors = PixelAnchors()
    recorded = with_icons(drawn((20, 50, "Apples"), (20, 100, "Lemons")), (300, 50), (300, 100))
    target = anchors.target(screen(recorded), Point(300, 100), exact=False)
    reordered = drawn((60, 150, "Lemons"), (60, 200, "Apples"))

    assert screen(with_icons(reordered, (400, 200))).shows("Lemons")
    with pytest.raises(Unmet, match="not there"):
        screen(reordered).locate(target, anchors.images)
    with pytest.raises(Unmet, match="not there"):
        screen(with_icons(reordered, (400, 150), colour="#e8d0d0")).locate(target, anchors.images)
    assert screen(with_icons(reordered, (400, 150))).locate(target, anchors.images) == (400, 150)


@pytest.mark.parametrize(
    ("texts", "target", "actual"),
    [
        ([(20, 50, "Delete"), (20, 150, "Delete")], {}, "2 places"),
        ([(20, 50, "Delete all")], {}, "not there"),
        ([(500, 50, "Delete")], {}, "not there"),
        ([(20, 50, "Delete")], {"offset": (450, 0)}, "outside the window"),
    ],
    ids=["ambiguous", "a longer label", "in another window", "offset too far"],
)
def test_nothing_stands_in_for_a_target(screen, texts, target, actual):
    with pytest.raises(Unmet, match=actual):
        screen(drawn(*texts), area=Rect(0, 0, 400, 300)).locate(Anchor(text="Delete", **target), {})


def test_a_place_far_from_any_text_hangs_on_a_detail_and_a_blank_screen_gives_no_anchor(screen):
    anchors = PixelAnchors()
    target = anchors.target(screen(with_icons(drawn(), (100, 100))), Point(200, 180), exact=True)

    assert screen(with_icons(drawn(), (130, 60))).locate(target, anchors.images) == (230, 140)
    assert anchors.target(screen(drawn()), Point(200, 180), exact=True) is None


def test_a_blank_bar_hangs_on_the_icon_of_its_row_rather_than_on_the_page_below(screen):
    anchors = PixelAnchors()
    recorded = with_icons(drawn((400, 280, "Todays news")), (20, 20))
    target = anchors.target(screen(recorded), Point(500, 20), exact=False)

    assert screen(with_icons(drawn(), (30, 40))).locate(target, anchors.images) == (510, 40)


def test_a_run_that_is_not_done_or_did_nothing_gives_no_recipe(fake_run):
    run = fake_run()
    act(run, "left_click", at(DEAD))
    with pytest.raises(UsageError, match="nothing to repeat"):
        compose(demonstration_of(run.path))

    act(run, "type_text", {"text": "one"})
    run.end("blocked", "No way on.")
    with pytest.raises(UsageError, match="ended as blocked"):
        compose(demonstration_of(run.path))


@pytest.mark.parametrize(
    "ending",
    [" - Chromium", " — Mozilla Firefox", " and 3 more pages - Personal - Microsoft\u200b Edge", " - Microsoft Edge"],
)
def test_a_pages_title_holds_in_any_browser_with_any_number_of_tabs(ending):
    assert lasting_title(f"Orders{ending}") == "Orders"


@pytest.mark.parametrize(("twin", "size"), [("Delete", 16), ("Delete", 24), ("DELETE", 14), ("delete", 16)])
def test_a_label_with_a_twin_in_any_size_or_case_is_known_by_its_row(screen, twin, size):
    canvas = drawn((20, 50, "Apples"), (300, 50, "Delete"), (20, 250, "Lemons"))
    canvas.text(400, 250, twin, size=size)
    stored = screen(canvas)

    target = PixelAnchors().target(stored, Point(320, 50))

    assert not stored.text.is_read
    assert (target.text, target.row) == ("Delete", "Apples")
    assert stored.locate(target, {}).y == pytest.approx(50, abs=8)
