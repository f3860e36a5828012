import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import count, groupby

import pytest

from gui_operator.geometry import Point, Rect
from gui_operator.perception.text import ScreenText
from gui_operator.vision import ocr
from gui_operator.vision.ocr import models as ocr_models
from gui_operator.vision.ocr.surface import Surface, face_at
from tests.support.drawing import Canvas

LABELS = ["Save changes", "删除文件", "Order 20481", "打开浏览器", "user@example.org", "下载 Chrome"]


def texts(boxes):
    return [box.text.replace(" ", "") for box in boxes]


def label_at(canvas, x, y):
    caption = ScreenText(canvas.frame()).caption_at(Point(x, y))
    box = caption and caption.line
    return box and box.text


@pytest.fixture
def network_runs(monkeypatch):
    runs, real = [], ocr_models._run
    monkeypatch.setattr(ocr_models, "_run", lambda network, image: runs.append(image.shape) or real(network, image))
    return runs


@pytest.mark.parametrize("size", [11, 14, 28])
@pytest.mark.parametrize(("paper", "ink"), [("white", "black"), ("#202020", "#d0d0d0"), ("#0067c0", "white")])
def test_chinese_and_english_are_read_in_order_at_their_places(size, paper, ink):
    canvas = Canvas(paper=paper, ink=ink, origin=(-640, -50))
    places = [canvas.text(20 + 300 * (n % 2), 40 + 76 * (n // 2), label, size=size) for n, label in enumerate(LABELS)]
    boxes = ocr.read(canvas.frame())
    assert texts(boxes) == [label.replace(" ", "") for label in LABELS]
    assert all(place.contains(box.area.centre) for place, box in zip(places, boxes, strict=True))


def test_small_type_on_a_4k_screen_is_read_once_even_across_tile_edges():
    canvas = Canvas(3840, 2160)
    for x, y in [(2, 8), (420, 192), (1760, 1150), (3740, 2150)]:
        canvas.text(x, y, f"Invoice {x}", size=12)
    assert texts(ocr.read(canvas.frame())) == ["Invoice2", "Invoice420", "Invoice1760", "Invoice3740"]


def test_only_the_area_is_read_and_ignored_parts_are_left_out():
    canvas = Canvas()
    for y, text in [(30, "outside"), (120, "wanted"), (170, "terminal")]:
        canvas.text(20, y, text)
    assert texts(ocr.read(canvas.frame(), Rect(-50, 100, 900, 900), [Rect(0, 150, 300, 50)])) == ["wanted"]


@pytest.mark.parametrize("area", [None, Rect(900, 900, 10, 10), Rect(5, 5, 1, 1), Rect(5, 5, 0, 0)])
def test_an_empty_screen_or_area_holds_no_text(area):
    assert ocr.read(Canvas().frame(), area) == []


def test_a_line_that_a_small_area_touches_is_read_whole():
    canvas = Canvas(1200)
    sentence = "The quarterly report was sent to everyone in the finance team on Monday morning at nine"
    place = canvas.text(30, 100, sentence, size=18)
    canvas.text(30, 130, "another line", size=18)
    lines = ocr.lines_touching(canvas.frame(), [Rect(place.right - 10, 95, 8, 8)])
    assert [line.box.text for line in lines] == [sentence]


@pytest.mark.parametrize("text", ["mai", "mail", "football", "user@example.org", "规则", "A | B"])
@pytest.mark.parametrize("caret_width", [0, 1, 2])
def test_a_caret_is_not_read_and_no_letter_is_taken_for_one(text, caret_width):
    canvas = Canvas(240, 60)
    end = canvas.text(20, 30, text).right
    if caret_width:
        canvas.box(Rect(end + 1, 21, caret_width, 20), outline="black")
    assert "".join(texts(ocr.read(canvas.frame()))) == text.replace(" ", "")


def test_unchanged_pixels_are_not_read_again(network_runs):
    canvas = Canvas(1920, 1080)
    for n in range(8):
        canvas.text(100 + 220 * n, 90 + 120 * n, f"Remembered {n}")
    ocr.read(canvas.frame())
    network_runs.clear()
    canvas.text(1500, 90, "Newcomer")
    assert len(ocr.read(canvas.frame())) == 9
    assert len(network_runs) == 2


def test_remembered_answers_are_bounded():
    asked = []
    recall = ocr_models.remembered(2)(lambda image: asked.append(image.size))
    images = [Canvas(width, 1).frame().pixels for width in (1, 2, 3)]
    for image in [*images, images[2], images[0]]:
        recall(image)
    assert asked == [1, 2, 3, 1]


def test_threads_get_their_own_answers():
    canvases = [Canvas(200, 60) for _ in range(8)]
    for n, canvas in enumerate(canvases):
        canvas.text(10, 30, f"Thread {n + 20}")
    with ThreadPoolExecutor(4) as pool:
        answers = pool.map(ocr.read, [canvas.frame() for canvas in canvases])
    assert [texts(answer) for answer in answers] == [[f"Thread{n + 20}"] for n in range(8)]


@pytest.mark.parametrize("outline", ["#888888", None])
def test_a_click_anywhere_on_a_button_gives_its_label_and_not_a_neighbours(outline):
    canvas = Canvas()
    buttons = {"Cancel": Rect(40, 100, 200, 40), "Delete": Rect(244, 100, 56, 40), "发送": Rect(304, 100, 90, 40)}
    canvas.text(40, 88, "Pay the invoice before the end of the month, or call the office")
    for label, area in buttons.items():
        canvas.button(area, label, outline=outline)
    for label, area in buttons.items():
        for x in (area.left + 2, area.centre.x, area.right - 3):
            assert [label_at(canvas, x, y) for y in (area.top + 2, area.centre.y, area.bottom - 3)] == [label] * 3


def test_a_click_on_a_menu_row_gives_the_item_and_not_its_shortcut():
    canvas = Canvas()
    canvas.box(Rect(40, 20, 260, 200), fill="#f4f4f4")
    items = ["Open", "Rename", "Delete", "Properties"]
    for n, item in enumerate(items):
        canvas.text(70, 40 + 22 * n, item, size=12)
        canvas.text(240, 40 + 22 * n, f"Ctrl+{item[0]}", size=12)
    for x in (50, 80, 200, 260):
        assert [label_at(canvas, x, 43 + 22 * n) for n in range(4)] == items


def test_a_click_on_a_menus_letter_stays_in_a_menu_that_has_the_colour_of_the_window_behind_it():
    canvas, menu = Canvas(paper="#d9d9d9"), Rect(60, 60, 84, 24)
    canvas.text(20, 72, "Keep", size=16)
    canvas.box(menu)
    word = canvas.text(66, 68, "Delete", size=16)
    frame = canvas.frame()
    points = [Point(x, y) for x in range(word.left, word.right, 2) for y in range(word.top, word.bottom, 3)]
    assert {Surface.at(frame, point).label_area for point in points} == {menu.grown(-1)}
    assert {face_at(frame, point) for point in points} == {menu.grown(-1)}


def test_an_icon_takes_the_label_of_its_own_button_only():
    canvas = Canvas()
    canvas.button(Rect(100, 100, 140, 32), "Delete")
    canvas.box(Rect(112, 109, 14, 14), fill="red")
    canvas.button(Rect(244, 100, 32, 32), "")
    assert label_at(canvas, 118, 116) == "Delete"
    assert [label_at(canvas, *point) for point in [(260, 116), (90, 116), (170, 200), (-5, 9999)]] == [None] * 4


def run_python(code):
    return subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=False)


def test_loading_prints_nothing_and_writes_only_our_cache_even_if_python_exits_meanwhile(tmp_path, monkeypatch):
    for name in ("HOME", "XDG_CACHE_HOME"):
        monkeypatch.setenv(name, str(tmp_path))
    monkeypatch.delenv("ORT_DISABLE_TELEMETRY", raising=False)
    done = run_python("from gui_operator.vision import ocr; ocr.warm_up()")
    assert (done.returncode, done.stdout, done.stderr) == (0, "", "")
    assert {path.name for path in tmp_path.iterdir()} <= {"gui-operator"}


@pytest.mark.parametrize("package", ["onnxruntime", "rapidocr"])
def test_a_broken_installation_is_an_error_with_the_fix(package):
    done = run_python(
        f"import sys; sys.modules['{package}'] = None\n"
        "from gui_operator.vision import ocr; from gui_operator.vision.ocr import models as ocr_models\n"
        "ocr.warm_up(); ocr_models.networks()"
    )
    assert done.stderr.splitlines()[-1].startswith("gui_operator.errors.DesktopError: Text recognition could not start")
    assert "Reinstall the packages" in done.stderr
    assert "ocr-warm-up" not in done.stderr


def read_rows(texts, **style):
    canvas = Canvas(220, 220)
    for row, text in enumerate(texts):
        canvas.text(20, 22 + 42 * row, text, **style)
    rows = groupby(ocr.read(canvas.frame()), key=lambda box: box.area.centre.y // 42)
    return [" ".join(box.text for box in row) for _, row in rows]


@pytest.mark.parametrize("family", ["Noto Sans CJK SC", "DejaVu Sans", "DejaVu Serif"])
@pytest.mark.parametrize("size", [13, 16, 22])
def test_no_number_is_split(family, size):
    numbers = ["10", "11", "171", "2011", "Total 4117"]
    assert read_rows(numbers, size=size, family=family) == numbers


@pytest.mark.parametrize("family", ["DejaVu Sans", "DejaVu Serif"])
@pytest.mark.parametrize("size", [13, 16, 22])
def test_a_space_between_digits_is_kept(family, size):
    spaced = ["1 0", "7 8", "2 50"]
    assert read_rows(spaced, size=size, family=family) == spaced


def test_reading_stops_when_time_is_up_and_says_so():
    canvas, texts = Canvas(300, 600), [f"Line {number}" for number in range(12)]
    for row, text in enumerate(texts):
        canvas.text(20, 48 * (row + 1) - 2, text)
    screen, asked = ScreenText(canvas.frame()), count()
    boxes, whole = screen.inside_until(canvas.area, lambda: next(asked) > 2)
    assert (len(boxes), whole) == (2, False)
    boxes, whole = screen.inside_until(canvas.area, lambda: False)
    assert ([box.text for box in boxes], whole) == (texts, True)
    assert screen.inside_until(canvas.area, lambda: True) == (boxes, True)
