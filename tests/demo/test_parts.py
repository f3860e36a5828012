from urllib.request import ProxyHandler, build_opener

import pytest

from gui_operator.demo.browsers import installed_browser
from gui_operator.demo.example import shipped_recipe
from gui_operator.demo.server import RECEIVED_TITLE, SearchServer
from gui_operator.errors import UsageError
from tests.support.command import gui_operator


def page(server, query):
    with build_opener(ProxyHandler({})).open(f"{server.address}search?q={query}") as response:
        return response.read().decode()


def title(html):
    return html.partition("<title>")[2].partition("</title>")[0]


def test_only_the_exact_query_earns_the_title_that_proves_the_demo():
    with SearchServer() as server:
        for near_miss in ("Test", "testtest", "test+", "Query+received", ""):
            assert RECEIVED_TITLE not in title(page(server, near_miss))
        assert RECEIVED_TITLE in title(page(server, "test"))
    assert server.queries == ["Test", "testtest", "test ", "Query received", "test"]


def test_markup_in_a_query_stays_text():
    with SearchServer() as server:
        assert "<b>" not in page(server, "%22%3E%3Cb%3E")


@pytest.mark.parametrize(
    ("registered", "typed", "process"),
    [
        ({"firefox.exe", "msedge.exe", "chrome.exe"}, "chrome", "chrome"),
        ({"firefox.exe", "msedge.exe"}, "edge", "msedge"),
        ({"firefox.exe"}, "firefox", "firefox"),
    ],
)
def test_on_windows_the_recipe_opens_the_first_browser_that_is_installed(registered, typed, process):
    steps = shipped_recipe(installed_browser(registered.__contains__), "http://127.0.0.1:1/").steps

    assert (steps[1].type_text, steps[2].after.app) == (typed, process)


def test_without_a_browser_the_message_names_those_that_would_do():
    with pytest.raises(UsageError, match="Chrome, Edge or Firefox"):
        installed_browser(lambda program: False)


def test_a_server_without_a_model_is_a_mistake_and_not_a_reason_to_replay():
    done = gui_operator("demo", "--base-url", "http://127.0.0.1:1/v1")

    assert (done.returncode, done.stdout) == (2, "")
    assert "--model" in done.stderr
