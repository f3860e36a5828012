"""Wrong usage: one clear sentence with the fix, exit code 2, and nothing run."""

import subprocess
import sys

import pytest

from gui_operator.cli.app import COMMANDS
from gui_operator.cli.console import printable
from gui_operator.evidence.folder import runs_home
from tests.support.command import gui_operator

MODEL = ("--model", "scripted", "--base-url", "http://127.0.0.1:9/v1")
HEAVY = {"openai", "anthropic", "mcp", "rapidocr", "onnxruntime", "numpy", "cv2", "distributed"}


@pytest.mark.parametrize(
    ("arguments", "fix"),
    [
        (("run", "Open the editor"), "--model"),
        (("run", "  ", *MODEL), "The task is empty"),
        (("run", "x", "--task-file", "task.txt", *MODEL), "keep one"),
        (("run", "--task-file", "missing.txt", *MODEL), "missing.txt"),
        (("run", "x", "--image-size", "big", *MODEL), "1366x768"),
        (("run", "x", "--max-rounds", "0", *MODEL), "max-rounds"),
        (("run", "x", "--secret", "NOT_SET_ANYWHERE", *MODEL), "NOT_SET_ANYWHERE"),
        pytest.param(
            ("run", "x", *MODEL), "--sandbox", marks=pytest.mark.skipif(sys.platform != "linux", reason="no DISPLAY")
        ),
        (("call", "left_click", "x=1", "y=1"), "--out"),
        (("call", "left_click", "{x: 1}", "--out", "run"), "KEY=VALUE"),
        (("call", "type_text", "hello", "--out", "run"), "KEY=VALUE"),
        (("resume", "nowhere"), "gui-operator runs"),
    ],
)
def test_wrong_usage_names_the_fix(arguments, fix):
    done = gui_operator(*arguments)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert fix in done.stderr
    assert not runs_home().exists()


def test_help_imports_no_sdk_and_no_ocr():
    done = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "gui_operator", "--help"], capture_output=True, encoding="utf-8"
    )
    imported = {line.rpartition("|")[2].strip().partition(".")[0] for line in done.stderr.splitlines()}
    assert "typer" in imported
    assert not imported & HEAVY
    assert all(command in done.stdout for command in COMMANDS)


def test_control_characters_never_reach_the_terminal():
    assert printable("a\x1b[2J\x9b\r\u202e记事本") == r"a\x1b[2J\x9b\r\u202e记事本"
