"""The processes that we were started from. Their windows show our own output, and keys sent there could end us."""

from collections.abc import Callable
from typing import NamedTuple

import psutil


class Ancestor(NamedTuple):
    pid: int
    app: str


def app_name(pid: int) -> str:
    """The process name in lower case without `.exe`; empty if it can't be read."""
    try:
        return psutil.Process(pid).name().lower().removesuffix(".exe")
    except (psutil.Error, OSError):
        return ""


def ancestors(name_of: Callable[[int], str] = app_name) -> list[Ancestor]:
    """Our parent, its parent and so on, nearest first. psutil drops a parent whose id has since been reused."""
    chain: list[Ancestor] = []
    try:
        process = psutil.Process().parent()
        while process is not None and all(process.pid != known.pid for known in chain):
            chain.append(Ancestor(process.pid, name_of(process.pid)))
            process = process.parent()
    except (psutil.Error, OSError):
        return chain  # An ancestor ended or is closed to us, so the chain ends here.
    return chain
