"""The processes of one application, and whether they are computing."""

import os
import sys
from contextlib import suppress
from pathlib import Path

import psutil

_GONE = (psutil.Error, OSError)


class ProcessTree:
    """Processes and their present descendants. One that started us counts alone, as it may be the whole shell."""

    def __init__(self, *pids: int) -> None:
        self._seconds: dict[psutil.Process, float] = {}
        for pid in set(pids):
            with suppress(*_GONE):
                root = psutil.Process(pid)
                self._seconds[root] = 0.0
                descendants = root.children(recursive=True)
                if all(each.pid != os.getpid() for each in descendants):
                    self._seconds.update(dict.fromkeys(descendants, 0.0))

    def seconds(self) -> float:
        for process in self._seconds:
            with suppress(*_GONE):
                times = process.cpu_times()
                self._seconds[process] = times.user + times.system
        return sum(self._seconds.values())

    def is_runnable(self) -> bool:
        return sys.platform == "linux" and any(_has_runnable_thread(process.pid) for process in self._seconds)


def _has_runnable_thread(pid: int) -> bool:
    """State D is a wait for the disk. psutil tells only the first thread's state."""
    with suppress(OSError):
        for thread in Path(f"/proc/{pid}/task").iterdir():
            with suppress(OSError), (thread / "stat").open("rb", buffering=0) as stat:
                if stat.read(128).rpartition(b") ")[2][:1] in (b"R", b"D"):
                    return True
    return False
