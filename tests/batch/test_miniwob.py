"""The MiniWoB++ harness, with a scripted model: this shows that it measures, not that a model succeeds."""

import pytest

from benchmarks import miniwob, miniwob_pages
from gui_operator.settings.loading import load_settings
from tests.support.model_server import call, say
from tests.support.needs import need
from tests.support.x11 import SANDBOX_PROGRAMS

pytestmark = pytest.mark.skipif(
    not miniwob_pages.SITE.is_dir(), reason="`python -m benchmarks.miniwob_pages` fetches the pages"
)


@pytest.mark.x11
def test_the_pages_reward_decides_and_a_played_task_is_not_played_again(model_server, tmp_path):
    need(*SANDBOX_PROGRAMS)
    claim = [call("finish", status="done", summary="Clicked.", observation="The page"), say("VERDICT: PASS")]
    server = model_server([call("click_text", text="Click Me!", observation="A button"), *claim, *claim])
    settings = load_settings(model="scripted", base_url=server.base_url, out=tmp_path)

    for _ in range(2):
        miniwob.play_unplayed(["click-test", "click-test-2"], 1, settings)

    clicked, claimed = miniwob.results_of(tmp_path, 1).values()
    assert (clicked["reward"], clicked["status"], clicked["actions"], clicked["model_calls"]) == (1, "done", 1, 3)
    assert (claimed["status"], miniwob.succeeded(claimed)) == ("done", False)
    assert len(server.requests) == 5


def test_the_parts_of_a_draw_cover_it_once():
    drawn = miniwob_pages.draw(7, 20)
    parts = [name for number in (1, 2, 3) for name in miniwob.share(miniwob_pages.draw(7, 20), f"{number}/3")]
    assert sorted(parts) == sorted(set(drawn))
    assert not set(miniwob_pages.draw(7, 124)) & set(miniwob_pages.EXCLUDED)
