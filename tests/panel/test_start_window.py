"""`gui-operator panel`, and the key that it keeps."""

import os
import shutil
from contextlib import closing
from pathlib import Path

import keyring
import pytest

from gui_operator.errors import UsageError
from gui_operator.evidence.folder import runs_home
from gui_operator.evidence.runs import list_runs
from gui_operator.geometry import Size
from gui_operator.panel.account import ModelChoice
from tests.panel.person import PATIENCE, PersonAtPanel
from tests.panel.test_on_screen import killed_after
from tests.support.command import start_gui_operator
from tests.support.model_server import call, text_in
from tests.support.orders import orders_on
from tests.support.waiting import eventually

SAMPLE_RUN = Path(__file__).parents[1] / "samples" / "run-format-1"
FILE_KEYRING = """
import pathlib, keyring.backends.null
FILE = pathlib.Path(__file__).with_suffix(".key")
class Keyring(keyring.backends.null.Keyring):
    def get_password(self, service, name): return FILE.read_text() if FILE.exists() else None
    def set_password(self, service, name, key): FILE.write_text(key)
"""


def test_a_key_is_kept_in_the_keyring_for_its_own_server(monkeypatch):
    with pytest.raises(UsageError, match="Enter the key"):
        ModelChoice("qwen3-vl-plus").save("")
    with pytest.raises(UsageError, match="not known"):
        ModelChoice("mine").save("sk-12345678")
    chosen, stored = ModelChoice("mine", "http://127.0.0.1:1/v1"), {}
    with pytest.raises(UsageError, match="No keyring"):
        chosen.save("sk-12345678")
    monkeypatch.setattr(keyring, "set_password", lambda _, name, key: stored.update({name: key}))
    monkeypatch.setattr(keyring, "get_password", lambda _, name: stored.get(name))
    chosen.save("sk-12345678")
    assert ModelChoice.load().variables()["GUI_OPERATOR_API_KEY"] == "sk-12345678"
    assert "GUI_OPERATOR_API_KEY" not in ModelChoice("mine", "http://127.0.0.1:2/v1").variables()


@pytest.mark.x11
def test_first_use_keeps_the_key_and_a_typed_task_is_run_with_it(display, model_server, tmp_path):
    server = model_server([call("finish", status="blocked", summary="Nothing is open.")])
    (tmp_path / "file_keyring.py").write_text(FILE_KEYRING)
    own = {"LANGUAGE": "en", "PYTHONPATH": str(tmp_path), "PYTHON_KEYRING_BACKEND": "file_keyring.Keyring"}
    window = start_gui_operator("panel", env=os.environ | own)
    with killed_after(window), closing(PersonAtPanel(dict(os.environ))) as person:
        person.find("Choose a model")
        person.enter(f"scripted\tsk-12345678\t{server.base_url}")
        person.find("What should")
        person.enter("tidy up")
        person.click("Start")
        eventually(lambda: server.requests, PATIENCE)
        person.find("Nothing is open")
    assert server.headers[0]["authorization"] == "Bearer sk-12345678"
    files = [path for folder in (tmp_path, Path.home()) for path in folder.rglob("*") if path.is_file()]
    assert [path.name for path in files if b"sk-12345678" in path.read_bytes()] == ["file_keyring.key"]
    assert "Task: tidy up" in text_in(server.requests[0])
    assert [run.status for run in list_runs()] == ["blocked"]


@pytest.mark.x11
def test_a_sheet_is_recorded_replayed_and_its_results_and_a_report_are_opened(tmp_path):
    (sheet := tmp_path / "names.csv").write_text("Customer\nMaria\nNadia\n")
    (browser := tmp_path / "browser").write_text(f'#!/bin/sh\necho "$1" >> {tmp_path}/opened\n')
    browser.chmod(0o700)
    shutil.copytree(SAMPLE_RUN, runs_home() / "earlier")
    with orders_on(Size(1280, 900), (10, 10)) as orders, closing(PersonAtPanel(orders.environment)) as person:
        person.xdotool("mousemove", *orders.point(300, 36), "click", 1)
        desktop = {name: orders.environment[name] for name in ("DISPLAY", "XAUTHORITY")}
        window = start_gui_operator("panel", env=os.environ | desktop | {"LANGUAGE": "en", "BROWSER": str(browser)})
        with killed_after(window):
            for button in ("Cancel", "Open report", "Record"):
                person.click(button)
            person.find("Do it once")
            person.enter(sheet)
            person.click("Record")
            eventually(lambda: orders.desktop.windows.foreground().title.startswith("Save"), PATIENCE)
            person.xdotool("key", "Return")
            person.find("Recording")
            person.xdotool("sleep", 1, "key", "ctrl+slash")
            person.xdotool("type", "--delay", 80, "Maria")
            person.xdotool("sleep", 1, "mousemove", *orders.point(440, 36), "sleep", 0.5, "click", 1, "sleep", 2)
            person.click("Stop")
            person.find("is saved")
            person.click("Replay")
            person.click("Open results")
            opened = eventually(lambda: (tmp_path / "opened").read_text().split()[1:], PATIENCE)
        assert orders.done == ["Applied Maria", "Applied Nadia"]
    assert opened == [(tmp_path / "names-results/results.xlsx").as_uri()]
    assert (tmp_path / "opened").read_text().split()[0] == (runs_home() / "earlier/report.html").as_uri()
