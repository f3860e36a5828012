"""The process that cleans up after a sandbox, however its owner ends: even SIGKILL closes the pipe that this reads.

It prints the temporary folder's path. Each line on stdin is then a program to start, as JSON, and is answered with
its process id. An empty line or the end of the pipe ends all processes in this one's group, and their descendants.
"""

import ctypes
import json
import os
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import psutil

assert sys.platform == "linux"

_PR_SET_CHILD_SUBREAPER = 36
# Time to end by themselves, in which Xvfb removes its socket.
_GRACE_SECONDS = 3.0
_POLL_SECONDS = 0.02
_ENDING_SIGNALS = (signal.SIGTERM, signal.SIGINT, signal.SIGHUP)


def main() -> None:
    # Orphans become our children, so a program that detaches itself is still found.
    ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    for number in _ENDING_SIGNALS:
        signal.signal(number, lambda *_: sys.exit())
    signal.signal(signal.SIGCHLD, lambda *_: _reap())
    folder = tempfile.mkdtemp(prefix="gui-operator-", dir=sys.argv[1])
    try:
        print(json.dumps(folder), flush=True)
        while line := sys.stdin.readline().strip():
            with Path(folder, "log").open("ab") as log:
                started = subprocess.Popen(**json.loads(line), stdin=subprocess.DEVNULL, stdout=log, stderr=log)
            print(started.pid, flush=True)
    finally:
        for number in _ENDING_SIGNALS:
            signal.signal(number, signal.SIG_IGN)
        _end_all()
        shutil.rmtree(folder, ignore_errors=True)


def _reap() -> None:
    with suppress(ChildProcessError):
        while os.waitpid(-1, os.WNOHANG)[0]:
            continue


def _end_all() -> None:
    deadline = time.monotonic() + _GRACE_SECONDS
    asked: set[psutil.Process] = set()
    while alive := {process for process in asked | _members() if _is_alive(process)}:
        for process in alive:
            with suppress(psutil.Error):
                if time.monotonic() > deadline:
                    process.kill()
                elif process not in asked:
                    process.terminate()
        asked |= alive
        if time.monotonic() > deadline + _GRACE_SECONDS:
            break  # What outlasts SIGKILL is stuck in the kernel or belongs to another user.
        time.sleep(_POLL_SECONDS)
    _reap()


def _members() -> set[psutil.Process]:
    found: set[psutil.Process] = set()
    for pid in psutil.pids():
        with suppress(psutil.Error, OSError):
            if os.getpgid(pid) == os.getpid() and (process := psutil.Process(pid)) not in found:
                found |= {process, *process.children(recursive=True)}
    return found - {psutil.Process()}


def _is_alive(process: psutil.Process) -> bool:
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.Error:
        return False
