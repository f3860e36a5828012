from typing import get_args, get_type_hints

import pytest

from gui_operator.records import Obstacle
from tests.rules.situations import chord, click, refused_by, verdict


@pytest.mark.parametrize("kind", get_args(get_type_hints(Obstacle)["kind"]))
def test_every_obstacle_is_refused_with_its_detail(kind):
    refusal = verdict(click(), obstacle=Obstacle(kind, "process 41")).refusal
    assert refusal.rule == "desktop-unavailable"
    assert "(process 41)" in refusal.message


def test_a_hung_window_may_be_waited_for_or_left_but_a_locked_desktop_takes_no_key():
    assert "wait_seconds" in verdict(click(), obstacle=Obstacle("hung")).refusal.message
    assert refused_by(chord("win+d"), obstacle=Obstacle("hung")) is None
    assert refused_by(chord("win+d"), obstacle=Obstacle("locked")) == "desktop-unavailable"
