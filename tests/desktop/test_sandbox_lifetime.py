"""However its owner ends, a sandbox leaves no process and no file."""

import os
import shutil
import signal
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import psutil
import pytest

from gui_operator.errors import DesktopError, UsageError
from tests.support.needs import need
from tests.support.waiting import eventually
from tests.support.x11 import SANDBOX_PROGRAMS, has_ended

pytestmark = pytest.mark.x11
Sandbox = pytest.importorskip("gui_operator.desktop.sandbox.sandbox").Sandbox
OWNER = """
import signal, sys
from gui_operator.desktop.sandbox.sandbox import LOOPBACK_ONLY, Sandbox
from tests.support.gestures import chord, type_text
from tests.support.waiting import eventually

signal.signal(signal.SIGINT, signal.default_int_handler)
with Sandbox(browser_flags=LOOPBACK_ONLY) as sandbox:
    desktop = sandbox.connect()
    sandbox.launch(["sh", "-c", "setsid sleep 600 & sleep 600"])
    chord(desktop, "win")
    eventually(lambda: desktop.windows.foreground().kind == "launcher")
    type_text(desktop, sys.argv[1])
    chord(desktop, "enter")
    eventually(lambda: any(window.kind == "normal" for window in desktop.windows.visible()), 90)
    print(sandbox.home.parent, flush=True)
    sys.stdin.read()
"""


@pytest.fixture(autouse=True)
def programs():
    need(*SANDBOX_PROGRAMS)


@pytest.mark.parametrize(
    ("ending", "application"), [(None, "editor"), ("SIGINT", "editor"), ("SIGTERM", "editor"), ("SIGKILL", "chrome")]
)
def test_nothing_outlives_the_owner(ending, application, pytestconfig):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL, "text": True}
    argv = [sys.executable, "-c", OWNER, application]
    with subprocess.Popen(argv, cwd=pytestconfig.rootpath, start_new_session=True, **pipes) as owner:
        folder = Path(owner.stdout.readline().strip())
        started = psutil.Process(owner.pid).children(recursive=True)
        assert (folder / "home").is_dir()
        assert len(started) > 6
        if ending:
            os.killpg(owner.pid, getattr(signal, ending))  # As a terminal does: to the owner's whole group.
            owner.wait()
    eventually(lambda: all(map(has_ended, started)) and not folder.exists())


def test_one_thread_may_start_it_and_another_close_it():
    with ThreadPoolExecutor(1) as thread:
        sandbox = thread.submit(Sandbox().__enter__).result()
    stubborn = sandbox.launch(["sh", "-c", "trap '' TERM; touch trapped; sleep 600"])
    eventually((sandbox.home / "trapped").exists)
    with closing(sandbox.connect()) as desktop:
        assert desktop.windows.foreground().kind == "desktop"
    sandbox.close()
    sandbox.close()
    assert stubborn.returncode is not None
    assert not sandbox.home.parent.exists()
    for use in (sandbox.connect, lambda: sandbox.launch(["true"])):
        with pytest.raises(DesktopError, match="not running"):
            use()


def test_programs_inside_get_none_of_the_users_variables(monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "not for children")
    with Sandbox() as sandbox:
        sandbox.launch(["sh", "-c", "env > seen"]).wait()
        seen = (sandbox.home / "seen").read_text()
        assert f"HOME={sandbox.home}\n" in seen
        assert "not for children" not in seen
        assert sandbox.home.parent.stat().st_mode & 0o077 == 0
        with pytest.raises(DesktopError, match="Could not start no-such-program"):
            sandbox.launch(["no-such-program"])


def test_missing_programs_are_named_with_the_command_that_installs_them(monkeypatch, tmp_path):
    for program in set(SANDBOX_PROGRAMS) - {"rofi", "chromium"}:
        (tmp_path / program).symlink_to(shutil.which(program))
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(UsageError, match=r"needs rofi, chromium: .*sudo apt install"), Sandbox():
        pytest.fail("it started")


@pytest.mark.parametrize("broken", ["Xvfb", "openbox", "tint2"])
def test_a_program_that_fails_is_reported_in_its_own_words_and_nothing_is_left(monkeypatch, tmp_path, broken):
    (tmp_path / broken).write_text("#!/bin/sh\necho no luck today >&2; exit 1")
    (tmp_path / broken).chmod(0o700)
    monkeypatch.setenv("PATH", f"{tmp_path}:{os.environ['PATH']}")
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    with pytest.raises(DesktopError, match=f"{broken}.*no luck today"), Sandbox():
        pytest.fail("it started")
    assert [path.name for path in tmp_path.iterdir()] == [broken]
