"""Keeps every test away from the user's desktop, keyring, settings and keys."""

import os
import signal
import sys

import pytest
from hypothesis import settings

pytest_plugins = [
    "tests.support.fake_desktop",
    "tests.support.x11",
    "tests.support.applications",
    "tests.support.wine",
    "tests.support.model_server",
]

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=200)
settings.load_profile("seeded")

# A shell's background job ignores Ctrl+C, and so would the commands that tests interrupt.
signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_collection_modifyitems(items):
    """The slowest files first, so that parallel workers end together."""
    slow = {item.path for item in items if item.get_closest_marker("x11")}
    slowest = {item.path for item in items if item.get_closest_marker("wine")}
    items.sort(key=lambda item: (item.path.name != "test_suites.py", item.path not in slowest, item.path not in slow))


def pytest_runtest_setup(item):
    """Elsewhere, removing DISPLAY hides nothing: such a test would get the user's own desktop."""
    if sys.platform != "linux" and any(map(item.get_closest_marker, ("x11", "wine"))):
        pytest.skip("runs on Linux")


@pytest.fixture(autouse=True)
def private_environment(monkeypatch, tmp_path_factory):
    home = tmp_path_factory.mktemp("home")
    for name in list(os.environ):
        if name.startswith(("GUI_OPERATOR_", "OPENAI_", "ANTHROPIC_")) or name.endswith("_API_KEY"):
            monkeypatch.delenv(name)
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "XAUTHORITY", "DBUS_SESSION_BUS_ADDRESS"):
        monkeypatch.delenv(name, raising=False)
    for name in ("XDG_DATA_HOME", "XDG_CONFIG_HOME", "XDG_STATE_HOME"):
        monkeypatch.setenv(name, str(home / name.lower()))
    # Shared, or each command would store the OCR networks again.
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.getbasetemp() / "cache"))
    for name in ("HOME", "USERPROFILE", "WIN_PD_OVERRIDE_LOCAL_APPDATA", "WIN_PD_OVERRIDE_APPDATA"):
        monkeypatch.setenv(name, str(home))
    monkeypatch.setenv("PYTHON_KEYRING_BACKEND", "keyring.backends.null.Keyring")
    monkeypatch.chdir(tmp_path_factory.mktemp("cwd"))


@pytest.fixture
def patient_tree(monkeypatch):
    """Deadlines that an overloaded machine meets, for tests of what the tree says rather than of how soon."""
    from gui_operator import timings

    for name, seconds in {
        "OCR_LISTING": 120,
        "CONTROL_QUERY": 30,
        "CONTROL_LISTING": 60,
        "HIT_TESTS": 60,
        "TREE_DELAY_LIMIT": 4,
    }.items():
        monkeypatch.setattr(timings, name, seconds)
