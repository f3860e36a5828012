"""Write a command so that the shell which started us passes each argument as it is."""

import re
import shlex
import shutil
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Literal

from gui_operator.desktop.host import ancestors
from gui_operator.skill.command import own_command, powershell_line, runs_from_uv_cache

Shell = Literal["posix", "powershell", "cmd"]

_PROGRAM = "gui-operator"
_SHELLS: dict[str, Shell] = {"cmd": "cmd", "powershell": "powershell", "pwsh": "powershell"}
_SHELLS |= dict.fromkeys(("sh", "bash", "zsh", "dash", "fish"), "posix")
_PLAIN = {"posix": r"[\w./:-]+", "cmd": r"[\w./:\\-]+"}


def users_shell() -> Shell:
    """The nearest among the processes that we were started from."""
    usual: Shell = "powershell" if sys.platform == "win32" else "posix"
    return next((_SHELLS[each.app] for each in ancestors() if each.app in _SHELLS), usual)


def next_command(arguments: Sequence[str]) -> str:
    """A command of ours to paste. Who started us through Python or by a path may have no `gui-operator` that runs."""
    by_name = Path(sys.argv[0]).stem == _PROGRAM and shutil.which(_PROGRAM) and not runs_from_uv_cache()
    return command_line([*([_PROGRAM] if by_name else own_command()), *arguments], users_shell())


def command_line(arguments: Sequence[str], shell: Shell) -> str:
    if shell == "powershell":
        return powershell_line(arguments)
    return " ".join(each if re.fullmatch(_PLAIN[shell], each) else _quoted(each, shell) for each in arguments)


def _quoted(argument: str, shell: Shell) -> str:
    if shell == "cmd":  # Quotes don't stop it from filling in %NAME%, and no Windows path holds a quote.
        return "^%".join('"' + re.sub(r"(\\+)$", r"\1\1", part) + '"' for part in argument.split("%"))
    return shlex.quote(argument)
