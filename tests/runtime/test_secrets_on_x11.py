"""A secret reaches its field and nothing else: every output is searched, and every image is read by OCR."""

import json
import re
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from gui_operator import Operator, Refused
from gui_operator.geometry import Rect
from gui_operator.vision import ocr
from gui_operator.vision.images import from_image
from tests.support.command import gui_operator, printed_json
from tests.support.gestures import active_title
from tests.support.model_server import call, images_in, text_in
from tests.support.waiting import eventually

pytestmark = pytest.mark.x11

VALUE = "Quokka7&Fjord/Zinc"
PIECES = re.compile("quok|okka|fjor|jord|zinc", re.IGNORECASE)
PAPER, BLANK = 255, 48
CARET_WIDTH = 2


@pytest.fixture(autouse=True)
def declared(private_environment, monkeypatch):
    monkeypatch.setenv("PW", VALUE)


def text_of_image(image):
    return " ".join(box.text for box in ocr.read(from_image(image.convert("RGB"), Rect(0, 0, *image.size))))


def text_of_folder(folder):
    files = [path for path in Path(folder).rglob("*") if path.is_file()]
    assert {".png", ".jpg", ".jsonl", ".html"} <= {path.suffix for path in files}
    return " ".join(
        text_of_image(Image.open(path)) if path.suffix in (".png", ".jpg") else path.read_text("utf-8")
        for path in files
    )


def test_the_agent_enters_a_secret_that_no_request_file_or_output_holds(probe, desktop, model_server):
    def retitle(_):
        probe.ask("title", title=f"{VALUE[:6]}… - Probe")
        eventually(lambda: "…" in active_title(desktop))
        return call("get_active_window_title")

    desktop.clipboard.set_text("mine")
    script = [
        call("type_text", text="user {{PW}}"),
        call("paste_text", text="\n{{PW}}"),
        call("get_clipboard_text"),
        call("read_field"),
        call("find_text"),
        call("zoom", x=0, y=0, width=700, height=400),
        retitle,
        call("finish", status="done", summary="Entered."),
    ]
    server = model_server(script)
    flags = ("--model", "scripted", "--base-url", server.base_url, "--no-judge", "--secret", "PW", "--out", "run")
    done = gui_operator("run", f"Enter {VALUE} twice", *flags)
    assert (done.returncode, probe.text(), desktop.clipboard.text()) == (0, f"user {VALUE}\n{VALUE}", "mine")
    assert "{{PW}}" in text_in(server.requests[0])
    shown = " ".join(text_of_image(image) for request in server.requests for image in images_in(request))
    assert "Delete" in shown
    for output in (shown, *map(text_in, server.requests), done.stdout, done.stderr, text_of_folder("run")):
        assert not PIECES.findall(output)


def test_what_the_library_returns_and_raises_is_masked(probe, desktop):
    probe.ask("set", widget="entry", text=VALUE)
    probe.ask("title", title=f"?q={VALUE.replace('&', '%26').replace('/', '%2F')} - Probe")
    with Operator(secret=["PW"]) as operator:
        assert operator.type_text("{{PW}}", expect_text="{{PW}}").effect == "confirmed"
        assert operator.read_field().text == "{{PW}}"
        results = [operator.find_text(), operator.hotkey("shift", expect_title="Other", expect_text="Other")]
        with pytest.raises(Refused) as refusal:
            operator.click_text(VALUE)
    assert results[1].window.title == "?q={{PW}} - Probe"
    assert not PIECES.findall(f"{results} {refusal.value} {refusal.value.result} {text_of_folder(operator.run_dir)}")


def test_the_field_stays_blanked_in_later_calls_though_ocr_cannot_find_the_value(probe):
    def one(*arguments):
        return printed_json(gui_operator("call", *arguments, "--secret", "PW", "--out", "run"))

    probe.focus("password")
    one("save_desktop_screenshot")
    one("paste_text", json.dumps({"text": "{{PW}}"}))
    later = Image.open(one("save_desktop_screenshot")["screenshot"]["path"])
    field = probe.area("password")
    assert probe.text("password") == VALUE
    inside = later.crop((field.left + 4, field.top + 4, field.right - 4, field.bottom - 4))
    # The blank's height follows the caret's blink, so what counts is that no ink shows but the caret's own.
    ink = np.isin(inside.convert("L"), (PAPER, BLANK), invert=True)
    assert ink.any(axis=0).sum() <= CARET_WIDTH
