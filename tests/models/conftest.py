import io
from functools import cache

import pytest
from PIL import Image

from gui_operator.models.connect import connect
from gui_operator.models.exchange import Picture, Request
from gui_operator.settings.values import Settings
from gui_operator.tools.schemas import agent_schemas
from tests.support.fake_desktop import FakeClock

_TOOLS = tuple(agent_schemas())


@cache
def _jpeg():
    data = io.BytesIO()
    Image.effect_noise((400, 240), 40).convert("RGB").save(data, "JPEG", quality=90)
    return data.getvalue()


class Asker:
    """A model on a scripted server, whose pauses take no real time."""

    def __init__(self, server, **settings):
        self.server, self.clock, self.retries = server, FakeClock(), []
        self.model = connect(Settings(**{"model": "scripted", "base_url": server.base_url} | settings), self.clock)
        self.started = self.clock.now()

    @property
    def waited(self):
        return self.clock.now() - self.started

    def __call__(self, check=lambda: None, deadline=None, **parts):
        usual = {
            "system": "You work a desktop.",
            "history": ("The task.", "Round 1"),
            "pictures": tuple(Picture(f"Picture {number}", _jpeg()) for number in range(4)),
            "closing": "Make your next call.",
            "tools": _TOOLS,
        }
        return self.model.ask(Request(**usual | parts), on_retry=self.retries.append, check=check, deadline=deadline)


@pytest.fixture
def asker(model_server):
    """`ask = asker(script, api, **settings)`; then `ask(**parts_of_the_request)` gives a reply."""

    def start(script, api="openai-chat", server_key=None, **settings):
        return Asker(model_server(script, api, server_key), provider=api, **settings)

    return start


@pytest.fixture(params=["openai-chat", "openai-responses", "anthropic"])
def api(request):
    return request.param
