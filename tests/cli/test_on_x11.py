"""The commands and the library as users run them, judged by what reached a real window."""

import json
import os
import shlex
import signal
import subprocess
from pathlib import Path

import pytest

from gui_operator import Operator, Refused, run
from gui_operator.entries import End, Step
from gui_operator.evidence import journal
from gui_operator.files import cache_folder
from gui_operator.keys import STOP_CHORD
from tests.support.command import COMMAND, gui_operator, printed_json, start_gui_operator
from tests.support.model_server import call, say
from tests.support.needs import need
from tests.support.waiting import eventually
from tests.support.x11 import xdotool

pytestmark = pytest.mark.x11
DONE = call("finish", status="done", summary="Typed.")


def scripted(server):
    return ("--model", "scripted", "--base-url", server.base_url, "--no-judge")


def test_run_shows_each_round_and_prints_one_json_object(probe, model_server):
    server = model_server([call("type_text", text="你好", observation="Empty \x1b[2Jfield"), DONE])
    Path("task.txt").write_bytes("输入你好\r\n".encode("utf-16"))
    done = gui_operator("run", "--task-file", "task.txt", *scripted(server), "--expect-text", "你好", "--json")
    assert (done.returncode, probe.text()) == (0, "你好")
    assert printed_json(done)["verified_by"] == ["expect-text"]
    for part in (
        "Task: 输入你好",
        "Ctrl+Alt+Shift+Q",
        r"saw: Empty \x1b[2Jfield",
        'did: type_text(text="你好")',
        "got: ",
    ):
        assert part in done.stderr


def test_an_unwritable_run_folder_sends_nothing(probe, model_server):
    server = model_server([call("type_text", text="x")])
    Path("file").touch()
    done = gui_operator("run", "Type", *scripted(server), "--out", "file/run")
    assert (done.returncode, server.requests, probe.events()) == (2, [], [])
    assert "choose another with --out" in done.stderr


def test_calls_with_one_folder_form_one_run_under_the_rules(probe):
    def one(*arguments):
        done = gui_operator("call", *arguments, "--out", "运行")
        return done.returncode, printed_json(done)

    assert one("type_text", "text=early")[1]["refused"] == "observe-first"
    assert one("save_desktop_screenshot")[1]["window"]["title"] == "Probe"
    code, typed = one("type_text", "text=0000")
    assert (code, one("type_text", "text=blind")[0]) == (0, 1)
    code, stale = one("paste_text", json.dumps({"text": "old", "screenshot_id": typed["screenshot"]["id"]}))
    assert (code, stale["refused"]) == (1, "observe-first")
    one("paste_text", "text=a=b", f"screenshot_id={stale['screenshot']['id']}")
    clipboard = one("get_clipboard_text")[1]
    assert (probe.text(), clipboard["text"], clipboard["data"]) == ("0000a=b", "a=b", {"origin": "operator"})


def test_the_library_looks_by_itself_and_raises_refusals(probe, model_server):
    with Operator() as op:
        op.type_text("ew")
        op.hotkey("ctrl", "home")
        op.paste_text(text="n")
        op.hotkey("ctrl", "end")
        with pytest.raises(Refused, match="outside the screenshot") as refusal:
            op.left_click(x=-1, y=0)
    assert (refusal.value.rule, probe.text()) == ("bad-arguments", "new")
    assert (op.run_dir / "report.html").exists()
    server = model_server([call("type_text", text="er"), DONE, say("VERDICT: PASS")])
    assert run("Add er", model="scripted", base_url=server.base_url).verified_by == ["judge"]
    assert probe.text() == "newer"


@pytest.mark.parametrize("how", ["stop chord", "SIGINT", "SIGTERM"])
def test_stopping_ends_the_input_and_leaves_the_folder_whole(probe, model_server, how):
    server = model_server([call("type_text", text="x" * 1000, interval=0.2)])
    with start_gui_operator("run", "Type", *scripted(server), "--out", "run", "--json") as process:
        eventually(probe.text, 180)
        xdotool("key", "+".join(STOP_CHORD)) if how == "stop chord" else process.send_signal(signal.Signals[how])
        out, _ = process.communicate()
    entries = journal.read(Path("run"))
    error = next(entry.error for entry in entries if isinstance(entry, Step) and entry.tool == "type_text")
    assert (process.returncode, json.loads(out)["status"], type(entries[-1])) == (130, "stopped", End)
    assert len(probe.text()) <= int(error.partition(" of 1000")[0].split()[-1]) + 1
    assert probe.state()["keys_down"] == []
    assert Path("run/report.html").exists()


def test_the_next_start_releases_what_a_killed_run_held(probe):
    hold = (
        "import os; from gui_operator.desktop.opening import open_desktop\n"
        "from gui_operator.runtime.session.held_keys import HeldKeys\n"
        "with open_desktop() as desktop, HeldKeys(desktop).holding(['ctrl', 'shift']): os.kill(os.getpid(), 9)"
    )
    subprocess.run([COMMAND[0], "-c", hold])
    eventually(lambda: len(probe.state()["keys_down"]) == 2)
    gui_operator("call", "get_active_window_title", "--out", "run")
    eventually(lambda: probe.state()["keys_down"] == [])


def test_started_from_a_focused_terminal_win_passes_and_nothing_is_typed_into_it(sandbox, model_server, tmp_path):
    need("xterm")
    refused = [call("type_text", text="oops"), call("hotkey", keys=["ctrl", "c"])]
    server = model_server([*refused, call("press_keys", keys=["win"]), call("type_text", text="editor"), DONE])
    agent = shlex.join([*COMMAND, "run", "Open Start", *scripted(server), "--out", str(tmp_path / "run")])
    script = f"stty -icanon min 0 time 0; {agent}; cat > {tmp_path / 'typed'}"
    subprocess.run(["xterm", "-e", "sh", "-c", script], env=os.environ, check=True)
    steps = [entry for entry in journal.read(tmp_path / "run") if isinstance(entry, Step) and not entry.automatic]
    assert [step.refused for step in steps] == ["host-focus", "host-focus", None, None, None]
    assert steps[3].after.window.kind == "launcher"
    assert (tmp_path / "typed").read_text() == ""


@pytest.mark.parametrize("declared_on", [0, 1])
def test_later_calls_keep_the_rules_and_secrets_of_their_run(probe, monkeypatch, declared_on):
    monkeypatch.setenv("PW", "Probe")
    flags = [["--expect-title", "Saved"], []]
    flags[declared_on] += ["--secret", "PW"]
    for given in flags:
        gui_operator("call", "get_clipboard_text", "--out", "run", *given)
    assert printed_json(gui_operator("call", "save_desktop_screenshot", "--out", "run"))["window"]["title"] == "{{PW}}"
    claim = gui_operator("call", "finish", "status=done", "summary=Saved.", "--out", "run")
    assert printed_json(claim)["refused"] == "unproven"


def test_a_variable_holds_for_a_first_call_and_loosens_no_later_one(probe, monkeypatch):
    gui_operator("call", "save_desktop_screenshot", "--out", "begun")
    monkeypatch.setenv("GUI_OPERATOR_ALLOW_TERMINAL", "true")
    assert printed_json(gui_operator("call", "hotkey", "keys=win+r", "--out", "begun"))["refused"] == "gui-only"
    gui_operator("call", "get_active_window_title", "--out", "new")
    assert journal.read(Path("new"))[0].settings["allow_terminal"]


def test_a_denied_name_that_matches_nothing_running_is_warned_of_with_the_nearest(desktop, probe):
    program = desktop.windows.foreground().app
    done = gui_operator("call", "get_active_window_title", "--out", "run", "--deny-app", f"{program}x")
    warning = f"--deny-app {program}x matches no program that has a window now. The nearest is {program}."
    assert warning in " ".join(done.stderr.split())
    assert (
        "matches no"
        not in gui_operator("call", "get_active_window_title", "--out", "two", "--deny-app", program).stderr
    )


def test_a_look_loads_only_what_it_uses_and_compiles_the_report_once(probe, monkeypatch):
    monkeypatch.setenv("PYTHONPROFILEIMPORTTIME", "1")
    done = gui_operator("call", "save_desktop_screenshot", "--out", "run")
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    libraries = "rich onnxruntime rapidocr openai anthropic mcp keyring chardet jsonschema openpyxl yaml tkinter"
    own = "agent batch desktop.sandbox library models recipes"
    assert (printed_json(done)["ok"], "gui_operator.runtime.run" in imported) == (True, True)
    assert imported.isdisjoint([*libraries.split(), *(f"gui_operator.{name}" for name in own.split())])
    compiled = {path: path.stat().st_mtime_ns for path in cache_folder().glob("*jinja*")}
    gui_operator("call", "save_desktop_screenshot", "--out", "run")
    assert compiled
    assert {path: path.stat().st_mtime_ns for path in compiled} == compiled
