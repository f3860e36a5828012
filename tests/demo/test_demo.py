"""`gui-operator demo` as a user runs it, judged by what its search server received."""

import re
import signal
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import psutil
import pytest

from tests.support.command import gui_operator, printed_json, start_gui_operator
from tests.support.model_server import call, text_in
from tests.support.needs import need
from tests.support.waiting import eventually

pytestmark = pytest.mark.x11


@pytest.fixture(autouse=True)
def leaves_no_process():
    """Notes every process below this one while the test runs. Each must have ended with it."""
    need("Xvfb", "openbox", "tint2", "rofi", "mousepad", "chromium")
    earlier, seen, over = _descendants(), set(), threading.Event()

    def watch():
        while not over.wait(0.2):
            seen.update(_descendants() - earlier)

    with ThreadPoolExecutor(1) as pool:
        watching = pool.submit(watch)
        yield
        over.set()
        watching.result()
    assert len(seen) > 3, "the watch saw the sandbox"
    eventually(lambda: not any(map(_is_alive, seen)))


def _descendants():
    return set(psutil.Process().children(recursive=True))


def _is_alive(process):
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def test_with_no_model_a_recipe_searches_and_says_that_no_model_decided():
    done = gui_operator("demo")

    assert done.returncode == 0, done.stdout
    start, end = done.stdout.split("Round 1\n")[0], done.stdout.rpartition("Round ")[2]
    assert "No model is deciding" in start
    assert "Press Ctrl+C at any time" in start, "no stop chord reaches a private desktop"
    assert "No model decided" in end
    assert 'search server received: "test"\n' in end
    assert "Verified by: expect-title, recipe" in end
    assert Path(re.search("Report: (.*)", end)[1]).is_file()


def test_a_scripted_model_gets_the_address_and_is_done_only_once_the_server_has_the_query(model_server):
    def then(tool, shows, **arguments):
        return [call(tool, **arguments), call("wait_seconds", seconds=30, **shows)]

    def paste_address(request):
        return call("paste_text", text=re.search(r"http://127\.0\.0\.1:\d+/", text_in(request))[0])

    server = model_server(
        [
            *then("press_keys", {"expect_text": "Web Browser"}, keys=["win"]),
            *then("type_text", {"expect_text": "chrome"}, text="chrome"),
            *then("press_keys", {"expect_title": "about:blank"}, keys=["enter"]),
            call("hotkey", keys=["ctrl", "l"]),
            paste_address,
            *then("press_keys", {"expect_text": "looking for"}, keys=["enter"]),
            call("click_text", text="What are you looking for"),
            call("paste_text", text="test"),
            call("finish", status="done", summary="Too early."),
            *then("press_keys", {"expect_text": "Results for"}, keys=["enter"]),
            call("finish", status="done", summary="Searched."),
        ]
    )
    done = gui_operator("demo", "--model", "scripted", "--base-url", server.base_url, "--no-judge", "--json")

    outcome = printed_json(done)
    assert (outcome["status"], outcome["summary"]) == ("done", "Searched."), done.stderr
    assert outcome["verified_by"] == ["expect-title"]
    assert 'search server received: "test"\n' in done.stderr
    assert "No model" not in done.stderr


@pytest.mark.timeout(900)  # Five rows on a busy machine.
def test_with_rows_it_enters_a_sheet_and_reports_the_rejected_row_in_the_forms_words(tmp_path):
    done = gui_operator("demo", "--rows", "--out", tmp_path / "out", "--json")

    assert (done.returncode, printed_json(done)["statuses"]) == (0, {"done": 4, "blocked": 1}), done.stderr
    assert 'Row 4: blocked. The application rejected it: "This customer is on credit hold"' in done.stderr
    assert "Press Ctrl+C to stop" in done.stderr
    assert "saved 4 orders, each exactly as in the sheet" in done.stderr


def test_ctrl_c_ends_it_as_stopped():
    with start_gui_operator("demo", "--json") as demo:
        next(line for line in demo.stderr if line.startswith("Round 2"))
        demo.send_signal(signal.SIGINT)
        out, err = demo.communicate()

    assert demo.returncode == 130, err
    assert '"status": "stopped"' in out
    assert "search server received: no query" in err
