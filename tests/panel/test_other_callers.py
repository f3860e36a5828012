"""The person's approval and answers, when an MCP client or a program drives the run."""

import os
from contextlib import closing

import pytest

import gui_operator
from tests.panel.person import PATIENCE, PersonAtPanel
from tests.server.clients import Answer, connected, over_stdio
from tests.support.model_server import call, text_in

pytestmark = pytest.mark.x11
CODE = "739184"


def test_an_mcp_client_without_elicitation_gets_its_approval_through_the_panel(probe, tmp_path):
    flags = ("--out", tmp_path, "--image-size", "1280x800", "--confirm", "ask", "--panel")
    delete = probe.centre("delete")._asdict() | {"restate": "Remove the note"}
    with (
        connected(over_stdio(*flags, env=os.environ | {"LANGUAGE": "en"})) as client,
        closing(PersonAtPanel(dict(os.environ))) as person,
    ):
        for button, clicked in (("Decline", []), ("Allow", ["delete"])):
            client.look()
            waiting = client.send("left_click", screenshot_id=client.screenshot_id, **delete)
            person.click(button)
            answer = Answer(waiting.result(PATIENCE))
            assert ("declined" in answer.text, probe.state()["clicked"]) == (not clicked, clicked), answer


def test_the_librarys_answer_reaches_the_field_and_a_secret_one_nothing_else(probe, model_server):
    def answer(*question):
        asked.append(question)
        return int(CODE) if question[2] else question[1][1]

    script = [
        call("ask_person", question="Which one?", choices=["north", "south"]),
        call("ask_person", question="The code?", secret="CODE"),
        call("type_text", text="{{CODE}}"),
        call("finish", status="done", summary="Entered."),
    ]
    asked, server = [], model_server(script)
    outcome = gui_operator.run("Sign in", answer=answer, model="scripted", base_url=server.base_url, judge=False)
    assert asked == [("Which one?", ("north", "south"), False), ("The code?", (), True)]
    assert (outcome.status, probe.text()) == ("done", CODE)
    assert not any(CODE in text_in(request) for request in server.requests)
    with gui_operator.Operator(answer=lambda question, choices, secret: choices[0] if choices else None) as operator:
        assert operator.ask_person("Which one?", ["north", "south"]).data["answer"] == "north"
        with pytest.raises(gui_operator.Refused, match="no-answer"):
            operator.ask_person("Anything else?")
