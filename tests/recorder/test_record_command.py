"""`gui-operator record` as a user runs it, on X11 and under Wine. The application is the judge of the replay."""

import json
import os
import shlex
import signal
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from gui_operator.cli.quoting import command_line, next_command
from gui_operator.recorder.output import write_somewhere
from tests.panel.person import PersonAtPanel
from tests.support.command import gui_operator, start_gui_operator
from tests.support.waiting import eventually
from tests.support.x11 import xdotool

AWKWARD = ["my orders.xlsx", "订单 (1)&2.csv", "it's $5;`x`", "100%PATH%", "C:\\a b\\"]


def wait_until_recording(process):
    said = ""
    while "Recording." not in said:
        line = process.stderr.readline()
        assert line, said
        said += line


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--output", "old.yaml"], "exists already"),
        (["--output", "missing/new.yaml"], "can't be written"),
        (["--output", "new.yaml", "--rows", "missing.csv"], "missing.csv"),
        (["--output", "new.yaml", "--rows", "headings.csv"], "no row below its headings"),
    ],
)
def test_a_bad_path_or_sheet_is_refused_before_the_person_begins(tmp_path, arguments, message):
    (tmp_path / "old.yaml").write_text("edited")
    (tmp_path / "headings.csv").write_text("name,city\n")
    done = gui_operator("record", *arguments, cwd=tmp_path)
    assert (done.returncode, message in done.stderr) == (2, True), done.stderr
    assert sorted(each.name for each in tmp_path.iterdir()) == ["headings.csv", "old.yaml"]


def test_a_recipe_whose_place_was_taken_meanwhile_is_written_beside_it(tmp_path):
    (taken := tmp_path / "order.yaml").write_text("theirs")
    path = write_somewhere(taken, "ours")
    assert (taken.read_text(), path.read_text(), path.parent) == ("theirs", "ours", tmp_path)


@given(st.lists(st.text("a '\"$\\;*~\n订", min_size=1) | st.sampled_from(AWKWARD)))
def test_a_posix_shell_reads_the_command_as_it_was_meant(arguments):
    assert shlex.split(command_line(arguments, "posix")) == arguments


@pytest.mark.skipif(sys.platform == "win32", reason="it runs a POSIX shell")
@pytest.mark.parametrize(
    ("started_as", "on_path"), [("__main__.py", False), ("gui-operator", False), ("gui-operator", True)]
)
def test_the_printed_command_runs_however_we_were_started(monkeypatch, tmp_path, started_as, on_path):
    monkeypatch.setattr(sys, "argv", [started_as])
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent if on_path else tmp_path))
    line = next_command(["replay", "my order.yaml"])
    assert line.startswith("gui-operator ") == on_path
    assert "my order.yaml does not exist" in subprocess.run(line, shell=True, capture_output=True, text=True).stderr


def test_powershell_gets_single_quotes():
    assert (
        command_line(["--rows", "a‘b's $x.csv", "C:\\订单.csv"], "powershell") == "--rows 'a‘‘b''s $x.csv' C:\\订单.csv"
    )


@pytest.mark.x11
@pytest.mark.parametrize("ending", ["panel", "signal"])
def test_the_panel_or_a_signal_ends_it_and_the_printed_command_enters_the_other_rows(display, probe, tmp_path, ending):
    (tmp_path / "my rows.csv").write_text("Name\nMaria\nOlga\n")
    flag = "--panel" if ending == "panel" else "--no-panel"
    with start_gui_operator("record", "--output", "job.yaml", "--rows", "my rows.csv", flag, cwd=tmp_path) as process:
        try:
            wait_until_recording(process)
            xdotool("type", "Maria")
            eventually(lambda: probe.text() == "Maria")
            if ending == "panel":
                with closing(PersonAtPanel(os.environ)) as person:
                    person.find("Recording")
                    person.click("Stop")
            else:
                process.send_signal(signal.SIGTERM)
            printed, errors = process.communicate(timeout=200)
        finally:
            process.kill()
    assert process.returncode == 0, errors
    [step] = yaml.safe_load((tmp_path / "job.yaml").read_text())["steps"]
    assert "${Name}" in step.values()
    command = shlex.split(printed.splitlines()[-1])
    assert command[:4] == [sys.executable, "-P", "-m", "gui_operator"]
    assert command[4:10] == ["replay", "job.yaml", "--rows", "my rows.csv", "--start-row", "3"]
    if ending == "signal":
        probe.reset()
        done = gui_operator(*command[4:], cwd=tmp_path)
        assert probe.text() == "Olga", done.stdout + done.stderr


@pytest.mark.wine
def test_on_windows_a_typo_and_a_paste_give_the_final_text_and_a_password_is_nowhere(wine, tmp_path):
    output, password = tmp_path / "job.yaml", "Tr0ub4dor-horse"
    with wine.popen("-m", "tests.wine.inside.actors", "sign_in") as dialog:
        try:
            dialog.stdout.readline()
            with wine.popen("-m", "gui_operator", "record", "--output", wine.path(output)) as process:
                try:
                    wait_until_recording(process)
                    with closing(PersonAtPanel(wine.environment)) as person:
                        person.find("Recording")
                    for words in (("type", "Marua\b\bia"), ("type", f"\t{password}\t"), ("key", "ctrl+v")):
                        wine.xdotool("sleep", 1, words[0], "--delay", 100, words[1])
                    wine.xdotool("sleep", 1, "key", "Return")
                    entered = json.loads(dialog.stdout.readline())
                    wine.xdotool("key", "ctrl+alt+shift+q")
                    printed, errors = process.communicate(timeout=200)
                finally:
                    process.kill()
        finally:
            dialog.kill()
    assert entered == ["Maria", password, "放门口"]
    assert output.exists(), printed + errors
    steps = yaml.safe_load(output.read_text("utf-8"))["steps"]
    filled = [(step["fill"]["name"], step["value"]) for step in steps if "fill" in step]
    assert filled == [("User", "Maria"), ("Key", "{{PASSWORD}}"), ("Note", "放门口")], printed
    assert "horse" not in output.read_text("utf-8") + printed + errors
    assert printed.split()[-2:] == ["--secret", "PASSWORD"]


@pytest.mark.wine
def test_cmd_reads_the_command_as_it_was_meant(wine):
    program = "import json, sys; print(json.dumps(sys.argv[1:]))"
    (script := wine.drive_c / "arguments.py").write_text(program)
    arguments = [each for each in AWKWARD if "%" not in each]  # Wine's cmd keeps the caret that escapes it.
    line = command_line([wine.path(wine.python), wine.path(script), *arguments], "cmd")
    done = wine.run(
        "-c", "import subprocess, sys; subprocess.run(sys.argv[1], shell=True, stdin=0, stdout=1, stderr=2)", line
    )
    assert json.loads(done.stdout) == arguments, done.stderr
