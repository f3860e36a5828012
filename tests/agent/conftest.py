import pytest

from gui_operator.agent.tasks import run_task
from gui_operator.settings.values import Settings


@pytest.fixture
def agent(fake, model_server):
    """`agent(script, **settings)` runs a scripted model on the fake desktop, and gives the outcome and the server."""

    def run(script, **settings):
        server = model_server(script)
        chosen = Settings(**{"model": "scripted", "base_url": server.base_url, "judge": False} | settings)
        return run_task("Write a note", chosen, desktop=fake, clock=fake.clock), server

    return run
