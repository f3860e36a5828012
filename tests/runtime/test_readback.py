from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gui_operator.controls import Control
from gui_operator.geometry import Rect
from gui_operator.runtime.verify.finding import Finding
from gui_operator.runtime.verify.readback import converted, read_back
from gui_operator.vision.change import differences
from tests.support.drawing import Canvas, window

FIELD = Rect(20, 26, 300, 28)
BLANK = Canvas().observe()


def by_value(old, text, new, **options):
    return read_back(
        text, Control(role="textbox", value=old), Control(role="textbox", value=new), BLANK, BLANK, [], **options
    )


def screen(content, *below, **facts):
    canvas = Canvas()
    canvas.box(FIELD)
    end = canvas.text(28, 40, content).right
    canvas.box(Rect(end + 1, 32, 1, 17), outline="black")
    for n, text in enumerate(below):
        canvas.text(28, 80 + 20 * n, text)
    return canvas.observe(**facts)


def by_ocr(before, text, after, field=None):
    return read_back(text, field, field, before, after, differences(before.frame, after.frame, after.host_areas))


def test_the_message_says_what_the_field_reads():
    assert by_value("", "test", "test").message == 'The field now reads "test".'
    assert by_value("a ", "test", "a tst").message == 'The field now reads "a tst": it gained "tst" instead of "test".'


@pytest.mark.parametrize(
    ("old", "text", "new", "effect"),
    [
        ("ab", "你好", "a你好b", "confirmed"),
        ("a long old address", "test", "test", "confirmed"),
        ("one two three", "2", "one 2 three", "confirmed"),
        ("test", "test", "testtest", "confirmed"),
        ("", "a\nb", "a\r\nb", "confirmed"),
        ("\r", "a\r\nb c", "a\rb\xa0c\r", "confirmed"),
        ("", "exam", "example.org", "mismatch"),
        ("", "12", "120", "mismatch"),
        ("", "<b>bold</b>", "<b>bold</b></b>", "mismatch"),
        ("", "5550142398", "555 014 2398", None),
        ("Tel ", "5550142398", "Tel (555) 014-2398", None),
        ("", "5550142398", "555 014 239", "mismatch"),
        ("", "1.5", "15", "mismatch"),
        ("test", "test", "test", None),
        ("", "test", "", None),
        ("old", "test", "", None),
        ("hello", "oo", "helloo", None),
        ("a", "aa", "aa", None),
        ("", "chr", "Chrome", None),
        ("", "test", "tst", "mismatch"),
        ("", "test", "tttt", "mismatch"),
        ("", "test", "TEST", "mismatch"),
        ("", "100", "1000", "mismatch"),
        ("", "test", "testtest", "mismatch"),
        ("", "test", "xtest", "mismatch"),
        ("test ", "test", "test tes", "mismatch"),
    ],
)
def test_content_decides_and_not_length(old, text, new, effect):
    assert by_value(old, text, new).effect == effect


@given(st.text("ab ", max_size=5), st.text("ab ", min_size=1, max_size=5), st.text("ab ", max_size=5), st.data())
def test_an_insertion_is_confirmed_and_one_that_lost_a_character_never(lead, text, trail, data):
    lost = data.draw(st.integers(0, len(text) - 1))
    assert by_value(lead + trail, text, lead + text + trail).effect == "confirmed"
    assert by_value(lead + trail, text, lead + text[:lost] + text[lost + 1 :] + trail).effect != "confirmed"


@given(st.text("ab ", max_size=5), st.text("ab ", max_size=5), st.text("ab ", min_size=1), st.text("ab ", max_size=5))
def test_replacing_a_selection_is_never_a_mismatch(lead, selected, text, trail):
    assert by_value(lead + selected + trail, text, lead + text + trail).effect != "mismatch"


@pytest.mark.parametrize(("selection", "effect"), [((4, 11), "confirmed"), ((4, 4), "mismatch"), ((0, 11), "mismatch")])
def test_an_addition_is_autocompletion_only_while_it_is_selected(selection, effect):
    before, after = Control(role="textbox", value=""), Control(role="textbox", value="example.org", selection=selection)
    assert read_back("exam", before, after, BLANK, BLANK, []).effect == effect


def test_a_known_selection_proves_text_that_replaced_its_like():
    before, after = (Control(role="textbox", value="12", selection=selection) for selection in ((0, 2), (2, 2)))
    assert read_back("12", before, after, BLANK, BLANK, []).effect == "confirmed"
    assert read_back("12", before, before, BLANK, BLANK, []).effect is None


def test_a_cell_is_read_back_by_its_formula_and_not_for_text_that_spreads_over_cells():
    before, after = (
        Control(role="cell", name="A1", value=""),
        Control(role="cell", name="A1", value="3", formula="=1+2"),
    )
    assert read_back("=1+2", before, after, BLANK, BLANK, []).effect == "confirmed"
    assert read_back("3\t4", before, after, BLANK, BLANK, []).effect is None


def test_what_the_field_added_is_quoted_from_the_screen_too():
    assert 'OCR reads "120"' in by_ocr(screen(""), "12", screen("120")).message


def test_long_text_is_never_quoted_in_part():
    text = "confidential " * 5000
    for new in (text, text[:-9]):
        assert "conf" not in by_value("", text, new).message
    assert by_value("", text, text[:-9]).effect == "mismatch"


def test_nothing_of_a_secret_is_quoted_when_the_field_cuts_it_short():
    finding = by_value("", "hunter2!", "hun", secret=True)
    assert finding.effect == "mismatch"
    assert "hun" not in finding.message


def test_a_password_field_is_not_read():
    assert by_ocr(screen(""), "test", screen("test"), Control(role="textbox", password=True)).effect is None


def test_the_value_of_another_field_proves_nothing():
    first = Control(role="textbox", value="", area=FIELD)
    for value in ("7", "other"):
        second = Control(role="textbox", value=value, area=Rect(400, 26, 30, 28))
        assert read_back("7", first, second, BLANK, BLANK, []).effect is None


@pytest.mark.parametrize(
    ("old", "text", "new"),
    [
        ("", "test", "test"),
        ("Search or type a URL", "你好，世界", "你好，世界"),
        ("Dear Ms ", "Chen", "Dear Ms Chen"),
        ("foot", "ball", "football"),
        ("test ", "test", "test test"),
    ],
)
def test_text_that_newly_shows_is_confirmed(old, text, new):
    assert by_ocr(screen(old), text, screen(new)).effect == "confirmed"


def test_every_line_of_a_paste_must_show():
    text = "first line\n\n第二行\nfirst line"
    assert by_ocr(screen(""), text, screen("first line", "第二行", "first line")).effect == "confirmed"
    assert by_ocr(screen(""), text, screen("first line", "第二行")).effect is None


@pytest.mark.parametrize(
    ("old", "text", "new"),
    [
        ("test", "test", "test"),
        ("test ", "test", "test tes"),
        ("", "hello", "helo"),
        ("", "hell", "hel"),
        ("", "two words", "twowords"),
        ("", "test", "TEST"),
        ("", "1234", "1284"),
        ("", "100", "1000"),
        ("", "12", "120"),
        ("", "exam", "example.org"),
        ("", "<b>bold</b>", "<b>bold</b></b>"),
        ("10", "00", "100"),
        ("", "删除文件", "删除件"),
        ("", "test", ""),
    ],
)
def test_the_screen_never_confirms_wrongly_and_never_gives_a_mismatch(old, text, new):
    assert by_ocr(screen(old), text, screen(new)).effect is None


def test_the_right_text_somewhere_else_is_no_proof():
    before, field = screen(""), Control(role="textbox", area=FIELD)
    assert by_ocr(before, "weather", screen("wether", "weather")).effect is None
    assert by_ocr(before, "weather", screen("", "weather"), field).effect is None
    assert by_ocr(before, "weather", screen("", "a page on the weather scrolled in")).effect is None
    assert by_ocr(before, "weather", screen("", "weather", host_areas=(Rect(0, 60, 640, 60),))).effect is None
    assert by_ocr(before, "weather", screen("", "weather", window=window(area=FIELD))).effect is None


def test_text_that_scrolled_in_a_narrow_field_is_said_to_be_unchecked():
    finding = by_ocr(screen(""), "a sentence that is far too long for this field", screen("too long for this field"))
    assert finding.effect is None
    assert "out of view" in finding.message


def test_what_follows_the_caret_in_a_cell_that_was_typed_over_is_a_suggestion():
    editor = Control(role="textbox", name="A2", value="Northwind", selection=(3, 3))
    findings = [
        read_back("Nor", replace(editor, role=role, value="", selection=None), editor, BLANK, BLANK, [])
        for role in ("cell", "textbox")
    ]
    assert [(finding.effect, finding.suggests) for finding in findings] == [(None, True), ("mismatch", False)]


@pytest.mark.parametrize(("new", "effect"), [("12", "confirmed"), ("120", "mismatch"), ("1 2", None), ("50", None)])
def test_nothing_of_a_replaced_selection_explains_what_the_field_added(new, effect):
    before, after = Control(role="textbox", value="50", selection=(0, 2)), Control(role="textbox", value=new)
    assert read_back("12", before, after, BLANK, BLANK, []).effect == effect


def test_a_start_that_was_only_misread_is_not_said_to_be_out_of_view():
    finding = by_ocr(screen(""), "teh goods left the harbour", screen("The goods left the harbour"))
    assert (finding.effect, "out of view" in finding.message) == (None, False)


def test_a_conversion_is_told_once_the_field_is_left():
    typed = Control(role="spinbutton", name="Left", value="2.5 cm", states=frozenset({"focused"}))
    left = Control(role="spinbutton", name="Left", value="0.98″")
    assert converted(typed, left) == Finding(None, 'Once it was left, "Left" turned "2.5 cm" into "0.98″".')
    assert converted(typed, replace(left, value="2.5 cm")) is None
    assert converted(typed, replace(typed, value="2.6 cm")) is None
