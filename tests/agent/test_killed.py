"""A real process on a real window, killed again and again."""

import multiprocessing
import os
import random
import time

import pytest

from gui_operator.entries import Step
from gui_operator.evidence import journal
from tests.support.forked import PRELOADED, run_command
from tests.support.model_server import call, text_in
from tests.support.waiting import eventually

CHARACTERS = [chr(code) for code in range(0x4E00, 0x4F00)]


def steps(folder):
    return [entry for entry in journal.read(folder) if isinstance(entry, Step)]


@pytest.mark.x11
def test_a_run_killed_at_random_moments_resumes_with_no_action_done_twice(probe, model_server, tmp_path):
    """The model types the first character that its history doesn't show, so a forgotten action would be doubled."""

    def next_character(request):
        history = text_in(request)
        tried = [index for index, each in enumerate(CHARACTERS) if f'type_text(text="{each}")' in history]
        if killing:
            return call("type_text", text=CHARACTERS[max(tried, default=-1) + 1])
        return call("finish", status="done", summary="Typed.")

    def start(*arguments):
        process = context.Process(target=run_command, args=(arguments, dict(os.environ)))
        process.start()
        return process

    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload(PRELOADED)
    killing, moments, server, folder = True, random.Random(7), model_server(next_character), tmp_path / "run"
    command = ("run", "Type", "--model", "scripted", "--base-url", server.base_url, "--no-judge", "--out", str(folder))
    for _ in range(20):
        requests = len(server.requests) + moments.choice([1, 1, 2])
        process = start(*command)
        eventually(lambda requests=requests: len(server.requests) >= requests, seconds=90)
        time.sleep(moments.uniform(0, 0.4))
        finished = steps(folder)
        process.kill()
        process.join()
        assert steps(folder)[: len(finished)] == finished
        command = ("resume", str(folder))
    killing = False
    (process := start(*command)).join()

    typing, arrived = [step for step in steps(folder) if step.tool == "type_text"], probe.text()
    assert process.exitcode == 0
    assert arrived == "".join(sorted(set(arrived))) != ""
    assert {s.arguments["text"] for s in typing if s.ok} <= set(arrived) <= {s.arguments["text"] for s in typing}
    assert any(step.error for step in typing), "no kill fell inside an action"
