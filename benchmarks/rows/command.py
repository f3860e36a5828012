"""The real `gui-operator` command on a form's desktop. Its environment names no model and holds no key."""

import subprocess
import threading
from collections.abc import Sequence
from pathlib import Path
from typing import IO, Self

from benchmarks.applications.application import Application


class Command:
    """Runs in `folder`, and appends what it prints to `output.txt` there. Leaving its block kills it."""

    def __init__(self, form: Application, arguments: Sequence[str], folder: Path) -> None:
        self.printed, self._output = "", folder / "output.txt"
        # Under Wine, Python dies at start unless all three streams are pipes.
        self._process = subprocess.Popen(
            [*form.python_command(), "-m", "gui_operator", *arguments],
            env=form.desktop.environment | {"PYTHONIOENCODING": "utf-8", "PYTHONUNBUFFERED": "1"},
            cwd=folder,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
        )
        self._reader = threading.Thread(target=self._read, args=[self._process.stdout], daemon=True)
        self._reader.start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._process.kill()
        self._process.wait()
        self._process.stdin.close()

    @property
    def ended(self) -> bool:
        return self._process.poll() is not None

    def wait(self, seconds: float | None = None) -> None:
        self._process.wait(seconds)
        self._reader.join(5)  # A helper process that holds the clipboard may keep the pipe open.

    def _read(self, stream: IO[str]) -> None:
        with stream, self._output.open("a", encoding="utf-8", buffering=1) as output:
            for line in stream:
                self.printed += line
                output.write(line)
