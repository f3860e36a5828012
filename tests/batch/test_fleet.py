"""Real processes and real desktops, judged by which tasks reached the model."""

import os
import signal
import threading
from pathlib import Path

import psutil
import pytest

from gui_operator.evidence import history, journal
from gui_operator.evidence.folder import runs_home
from tests.batch.fleet import Fleet, chores, finishing, results_in
from tests.support.command import gui_operator, printed_json, start_gui_operator
from tests.support.model_server import DROP, call
from tests.support.needs import need
from tests.support.waiting import eventually
from tests.support.x11 import SANDBOX_PROGRAMS

pytestmark = pytest.mark.x11
PATIENCE = 120


@pytest.fixture
def fleet(tmp_path, private_environment):
    need(*SANDBOX_PROGRAMS)
    with Fleet(tmp_path) as started:
        started.start_scheduler()
        yield started


def test_killing_a_worker_loses_no_finished_result_and_repeats_no_task(fleet, model_server, tmp_path):
    by_doomed, by_survivor, killed = [], [], threading.Event()

    def kill_in_second_task(task):
        if len(by_doomed) == 2:
            doomed.kill()
            killed.set()
            return DROP
        return None

    def outlast(task):
        killed.wait(PATIENCE)

    servers = [model_server(finishing(by_doomed, kill_in_second_task)), model_server(finishing(by_survivor, outlast))]
    doomed, _ = (
        fleet.start_worker(GUI_OPERATOR_BASE_URL=server.base_url, GUI_OPERATOR_API_KEY="the-workers-own-key")
        for server in servers
    )
    fleet.wait_for_workers(2)
    command = ("batch", chores(tmp_path, 4), "--scheduler", fleet.url, "--sandbox", "--model", "m", "--json")
    caller, out = fleet.environment | {"GUI_OPERATOR_API_KEY": "the-callers-key"}, tmp_path / "chores-results"

    first, second = gui_operator(*command, env=caller), gui_operator(*command, env=caller)

    assert printed_json(first)["statuses"] == printed_json(second)["statuses"] == {"done": 3, "interrupted": 1}
    assert first.returncode == second.returncode == 4
    assert sorted(by_doomed + by_survivor) == [f"Chore {number}" for number in (1, 2, 3, 4)]
    finished, lost = ({f"Chore {result['id']}": result for result in results_in(out)}[task] for task in by_doomed)
    assert (finished["status"], lost["status"]) == ("done", "interrupted")
    evidence = Path(finished["run_dir"])
    assert list(evidence.glob("screenshots/*.png"))
    assert f'href="{evidence.relative_to(out)}/report.html"' in (out / "summary.html").read_text("utf-8")
    assert {sent["authorization"] for server in servers for sent in server.headers} == {"Bearer the-workers-own-key"}

    assert gui_operator(*command, "--retry", "interrupted", env=caller).returncode == 0
    assert by_survivor[2:] == by_doomed[1:]


def test_a_killed_caller_stops_its_task_and_never_repeats_it(fleet, display, model_server, tmp_path):
    begun = []

    def kill_caller(task):
        caller.kill()
        return call("wait_seconds", seconds=0.2, observation="The desktop.")

    server = model_server(finishing(begun, kill_caller))
    fleet.start_worker(**{name: os.environ[name] for name in ("DISPLAY", "XAUTHORITY")})
    command = ("batch", chores(tmp_path, 1), "--scheduler", fleet.url, "--model", "m", "--base-url", server.base_url)
    with start_gui_operator(*command, env=fleet.environment) as caller:
        caller.communicate(timeout=PATIENCE)

    (on_worker,) = runs_home().iterdir()
    assert eventually(lambda: history.verdict(journal.read(on_worker)), PATIENCE).status == "stopped"
    calls = len(begun)
    assert printed_json(gui_operator(*command, "--json", env=fleet.environment))["statuses"] == {"interrupted": 1}
    assert len(begun) == calls


def test_a_local_batch_listens_on_loopback_only_and_goes_on_after_ctrl_c(model_server, tmp_path):
    need(*SANDBOX_PROGRAMS)
    begun, listening = [], set()

    def interrupt_second(task):
        if task == "Chore 2":
            below = psutil.Process(first.pid).children(recursive=True)
            family = [psutil.Process(first.pid), *(process for process in below if "python" in process.name())]
            listening.update(c.laddr.ip for p in family for c in p.net_connections() if c.status == psutil.CONN_LISTEN)
            os.killpg(first.pid, signal.SIGINT)
            first.wait(PATIENCE)
            return DROP
        return None

    server = model_server(finishing(begun, interrupt_second))
    command = ("batch", chores(tmp_path, 3), "--sandbox", "--model", "m", "--base-url", server.base_url)
    with start_gui_operator(*command, start_new_session=True) as first:
        _, errors = first.communicate(timeout=2 * PATIENCE)

    assert (first.returncode, listening) == (130, {"127.0.0.1"})
    assert "Traceback" not in errors
    gui_operator(*command)
    assert begun == ["Chore 1", "Chore 2", "Chore 3"]
    assert [result["status"] for result in results_in(tmp_path / "chores-results")] == ["done", "interrupted", "done"]
