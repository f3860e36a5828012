"""A dask scheduler and workers on loopback, started as docs/batch.md starts them, and a model that counts tasks."""

import json
import os
import re
import subprocess
import sys
from contextlib import ExitStack

from distributed import Client
from distributed.security import Security

from gui_operator.batch import lines
from tests.support.model_server import call, say, text_in
from tests.support.waiting import eventually


class Fleet(ExitStack):
    def __init__(self, folder):
        super().__init__()
        self._folder = folder
        self._security = Security.temporary()
        (folder / "cert.pem").write_text(self._security.tls_ca_file)
        (folder / "key.pem").write_text(self._security.tls_client_key)
        self.environment = os.environ | {"DASK_DISTRIBUTED__COMM__TLS__CA_FILE": str(folder / "cert.pem")}
        for role in ("SCHEDULER", "WORKER", "CLIENT"):
            for part in ("cert", "key"):
                variable = f"DASK_DISTRIBUTED__COMM__TLS__{role}__{part.upper()}"
                self.environment[variable] = str(folder / f"{part}.pem")

    def start_scheduler(self):
        file = self._folder / "scheduler.json"
        listening = ("--protocol", "tls", "--port", "0", "--dashboard-address", "127.0.0.1:0")
        self.scheduler = self._start("scheduler", *listening, "--scheduler-file", str(file))
        eventually(lambda: file.exists() and file.read_text().rstrip().endswith("}"), 120)
        self.url = json.loads(file.read_text())["address"]

    def start_worker(self, *flags, **variables):
        listening = ("--dashboard-address", "127.0.0.1:0")
        return self._start("worker", self.url, "--no-nanny", "--nthreads", "2", *listening, *flags, **variables)

    def wait_for_workers(self, count):
        with Client(self.url, security=self._security, set_as_default=False) as client:
            client.wait_for_workers(count, timeout=120)

    def _start(self, *arguments, **variables):
        command = [sys.executable, "-m", "dask", *arguments, "--host", "127.0.0.1", "--no-dashboard"]
        process = self.enter_context(subprocess.Popen(command, env=self.environment | variables))
        self.callback(process.kill)
        return process


def finishing(begun, on_task=lambda task: None):
    """A model that claims each task done at once, and adds it to `begun`."""

    def answer(request):
        if not request.get("tools"):
            return say("VERDICT: PASS")
        task = re.search(r"Chore \w+", text_in(request))[0]
        begun.append(task)
        return on_task(task) or call("finish", status="done", summary=f"Did {task}.", observation="The desktop.")

    return answer


def chores(folder, count):
    file = folder / "chores.csv"
    file.write_text("task\n" + "".join(f"Chore {number}\n" for number in range(1, count + 1)))
    return file


def results_in(out):
    return list(lines.read(out / "results.jsonl"))
