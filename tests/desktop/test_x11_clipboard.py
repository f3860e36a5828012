"""The selection protocol, with xclip as the other program."""

import random
import subprocess
from contextlib import contextmanager

import psutil
import pytest

from gui_operator.errors import DesktopError
from tests.support.needs import need
from tests.support.waiting import eventually
from tests.support.x11 import has_ended, raw_display

pytestmark = pytest.mark.x11


def paste(target):
    need("xclip")
    return subprocess.run(["xclip", "-selection", "clipboard", "-o", "-t", target], capture_output=True).stdout


@contextmanager
def copied(target, data):
    need("xclip")
    argv = ["xclip", "-quiet", "-selection", "clipboard", "-t", target]
    with subprocess.Popen(argv, stdin=subprocess.PIPE, stderr=subprocess.DEVNULL) as owner:
        owner.stdin.write(data)
        owner.stdin.close()
        try:
            eventually(lambda: target.encode() in paste("TARGETS").split())
            yield
        finally:
            owner.kill()


def holder():
    """The process that holds our text. Only its child of a fork is left, so it is found by its display."""
    with raw_display() as raw:
        name = raw.get_display_name()
    for process in psutil.process_iter(["cmdline"]):
        ours = "clipboard_owner import" in " ".join(process.info["cmdline"] or ())
        if ours and _environment(process).get("DISPLAY") == name:
            return process
    return None


def _environment(process):
    try:
        return process.environ()
    except psutil.Error:
        return {}


def test_a_large_image_is_no_text_and_comes_back_whole(desktop):
    image = random.Random(0).randbytes(3_000_000)
    with copied("image/png", image):
        assert desktop.clipboard.text() is None
        restore = desktop.clipboard.save().restore
    desktop.clipboard.set_text("ours")
    restore()
    assert paste("image/png") == image
    assert desktop.clipboard.text() is None


def test_every_format_comes_back(desktop, probe):
    probe.ask("copy", text="Größe")
    eventually(desktop.clipboard.text)
    before = {target: paste(target) for target in ("UTF8_STRING", "STRING", "TK_APPLICATION")}
    restore = desktop.clipboard.save().restore
    desktop.clipboard.set_text("ours")
    restore()
    assert {target: paste(target) for target in before} == before
    assert desktop.clipboard.text() == "Größe"


def test_an_empty_clipboard_comes_back_empty(desktop):
    restore = desktop.clipboard.save().restore
    desktop.clipboard.set_text("ours")
    restore()
    assert (desktop.clipboard.text(), paste("TARGETS")) == (None, b"")


def test_our_text_is_marked_to_stay_out_of_history(desktop):
    desktop.clipboard.set_text("ours")
    assert paste("x-kde-passwordManagerHint") == b"secret"


def test_the_holder_gets_no_keys_and_ends_when_someone_else_copies(desktop, probe, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "not for children")
    desktop.clipboard.set_text("ours")
    process = holder()
    assert "OPENAI_API_KEY" not in process.environ()
    probe.ask("copy", text="theirs")
    eventually(lambda: has_ended(process))


def test_the_holder_ends_with_the_server(display, desktop):
    desktop.clipboard.set_text("ours")
    process = holder()
    display.close()
    eventually(lambda: has_ended(process))


def test_a_frozen_owner_is_an_error_to_read_but_no_change_and_no_bar_to_writing(desktop, probe, monkeypatch):
    probe.ask("copy", text="theirs")
    eventually(desktop.clipboard.text)
    version = desktop.clipboard.version()
    with probe.frozen():
        with monkeypatch.context() as patch:
            patch.setattr("gui_operator.desktop.x11.clipboard._OWNER_SECONDS", 0.2)
            for read in (desktop.clipboard.text, desktop.clipboard.save):
                with pytest.raises(DesktopError, match="does not answer"):
                    read()
        assert desktop.clipboard.version() == version
        desktop.clipboard.set_text("ours")
    assert desktop.clipboard.text() == "ours"


@pytest.mark.parametrize("owner", ["xclip", "ours"])
def test_five_megabytes_are_not_fetched_again_for_each_version(desktop, monkeypatch, owner):
    text = "0123456789" * 500_000
    with copied("UTF8_STRING", text.encode()):
        if owner == "ours":
            desktop.clipboard.set_text(text)
        version = desktop.clipboard.version()
        monkeypatch.setattr(desktop.clipboard, "_text", None)
        assert desktop.clipboard.version() == version
