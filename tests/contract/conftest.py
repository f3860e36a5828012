"""One suite for every backend: it runs on whichever this platform has, and the probe window is the judge."""

import os
import subprocess
import sys
from contextlib import closing

import pytest

from tests.support.gestures import active_title, chord
from tests.support.needs import need
from tests.support.probe import Probe
from tests.support.waiting import eventually
from tests.support.x11 import SCREEN

DISPOSABLE = "CONTRACT_DESKTOP_IS_DISPOSABLE"


@pytest.fixture(scope="module")
def backend():
    """The desktop, and the variables that lead another process to it."""
    if sys.platform == "win32":
        if os.environ.get(DISPOSABLE) != "1":
            pytest.skip(f"moves the real mouse and replaces the clipboard: set {DISPOSABLE}=1 to allow it")
        from gui_operator.desktop.win32.desktop import Win32Desktop

        with closing(Win32Desktop()) as desktop:
            yield desktop, {}
    else:
        need("Xvfb", "openbox")
        from gui_operator.desktop.sandbox.private_display import PrivateDisplay

        with PrivateDisplay(SCREEN) as private, closing(private.connect()) as desktop:
            yield desktop, {name: private.environment[name] for name in ("DISPLAY", "XAUTHORITY")}


@pytest.fixture
def desktop(backend):
    return backend[0]


@pytest.fixture(scope="module")
def shared_probe(backend):
    with Probe(environment=os.environ | backend[1]) as window:
        yield window


@pytest.fixture
def probe(desktop, shared_probe):
    desktop.windows.activate(eventually(lambda: [w for w in desktop.windows.visible() if w.title == "Probe"])[0])
    shared_probe.reset()
    eventually(lambda: active_title(desktop) == "Probe")
    return shared_probe


@pytest.fixture
def elsewhere(backend):
    """Runs a line of Python in a process of its own that has `desktop`, and gives what it prints."""

    def run(line):
        program = f"from gui_operator.desktop.opening import open_desktop\nwith open_desktop() as desktop: {line}"
        done = subprocess.run(
            [sys.executable, "-c", program], env=os.environ | backend[1], input="", capture_output=True, text=True
        )
        assert done.returncode == 0, done.stderr
        return done.stdout.strip()

    return run


@pytest.fixture(params=[False, True], ids=["caps-off", "caps-on"])
def caps_lock(request, desktop, probe):
    """Sets Caps Lock, and afterwards checks that it is still so."""

    def is_on():
        probe.reset()
        chord(desktop, "a")
        return eventually(probe.text) == "A"

    if is_on() != request.param:
        chord(desktop, "capslock")
    assert is_on() == request.param
    yield
    found = is_on()
    if found:
        chord(desktop, "capslock")
    assert found == request.param
