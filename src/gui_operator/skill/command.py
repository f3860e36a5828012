"""This installation's command, in a form that works from a host, which has its own PATH and working folder."""

import os
import re
import shlex
import sys
import sysconfig
from collections.abc import Sequence
from pathlib import Path

_PLAIN_WORD = re.compile(r"[\w:/\\.=-]+")


def own_command() -> list[str]:
    """Links are not resolved: a virtual environment's Python is one, and knows its packages only by that path."""
    script = Path(sysconfig.get_path("scripts")) / ("gui-operator.exe" if sys.platform == "win32" else "gui-operator")
    # Without -P, a folder named `mcp` or `yaml` in the host's project would be imported instead of the library.
    return [str(script)] if script.is_file() else [sys.executable, "-P", "-m", "gui_operator"]


def desktop_environment() -> dict[str, str]:
    """Hosts pass few variables on to a server, and X11 can't be reached without these."""
    names = ("DISPLAY", "XAUTHORITY") if sys.platform == "linux" else ()
    return {name: value for name in names if (value := os.environ.get(name))}


def shell_line(words: Sequence[str]) -> str:
    """For the user's usual shell."""
    return powershell_line(words) if sys.platform == "win32" else shlex.join(words)


def powershell_line(words: Sequence[str]) -> str:
    """PowerShell also ends a string at a curly quote, and would swallow a bare `--` on the way to a script."""
    quoted = [
        word if _PLAIN_WORD.fullmatch(word) and word != "--" else "'" + re.sub("(['‘’‚‛])", r"\1\1", word) + "'"
        for word in words
    ]
    return " ".join(["&", *quoted] if quoted[0] != words[0] else quoted)
