"""The lists of labels as real buttons. Run with -s to see the figures."""

import json

import pytest

from tests.rules.on_screen import measure, read_list


def assert_accurate(figures, most_missed=0.05):
    print(json.dumps(figures, ensure_ascii=False))
    assert min(figures["sensitive"], figures["harmless"]) >= 50
    assert len(figures["missed"]) <= most_missed * figures["sensitive"]
    assert len(figures["false_alarms"]) <= 0.05 * figures["harmless"]


@pytest.mark.x11
@pytest.mark.parametrize("name", ["development", "held_out"])
def test_sensitive_buttons_are_caught_and_their_look_alikes_are_not(desktop, name):
    assert_accurate(measure(desktop, read_list(name)))


@pytest.mark.wine
def test_the_same_holds_on_win32(wine):
    finished = wine.run("-m", "tests.rules.on_screen", "held_out")
    assert finished.returncode == 0, finished.stderr
    assert_accurate(json.loads(finished.stdout))
