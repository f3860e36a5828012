"""Tells a command line or a URL from an application's name, search words or a folder."""

import re

_SHELLS = r"cmd|powershell|pwsh|wt|wsl|bash|sh"
# Programs whose names start no ordinary search, so that any word after one is an argument.
_COMMANDS = (
    rf"{_SHELLS}|sudo|rm|rmdir|del|mkdir|mv|cp|chmod|curl|wget|ssh|ping|ipconfig|netsh|taskkill|pkill|reg|sc|schtasks"
    r"|rundll32|regsvr32|mshta|msiexec|wmic|winget|certutil|robocopy|xcopy|cscript|wscript|runas|xdg-open|xterm"
)
# Programs whose names also start application names ("Python 3.12"), so that only a file after one is an argument.
_OPENERS = r"notepad|python3?|py|node|java|code|start|explorer|control|mousepad"
_RUNNABLE = r"\.(?:exe|bat|cmd|ps1|vbs|msi|scr|hta|sh)\b"
_PATH = r"""["']?(?:[a-z]:(?:[\\/]|$)|\\\\|%\w+%|~?/\w|\.{1,2}[\\/])"""
_NAMED_LIKE_SITES = ("paint.net", "battle.net", "draw.io")

_URL = re.compile(
    r"[a-z]://|\bwww\.\w|^(?:ms-[\w-]+|mailto|javascript|microsoft-edge|search-ms|shell|https?):"
    r"|(?:^|\s)(?:[a-z\d-]+\.)+(?:com|org|net|cn|io|gov|edu|dev)(?:[/:?]|$)"
    r"|(?:^|\s)(?:localhost|\d{1,3}(?:\.\d{1,3}){3})[:/]"
)
_COMMAND = re.compile(
    rf"\s(?:--?|/)[a-z?]|[|<>`]|&&|\$\(|\s{_PATH}|{_RUNNABLE}\"?\s+\S"
    rf"|^(?:{_COMMANDS})(?:\s+\S|/\w)|^(?:{_OPENERS})\s+\S+\.[a-z]"
)
# A folder's name may hold spaces, dashes and dots, so only a program gives a path away.
_PROGRAM_IN_PATH = re.compile(rf"{_RUNNABLE}(?![\\/.])|[|<>]|\s/[a-z?]|[\\/](?:{_COMMANDS})\"?\s+-\w")
_SHELL_NAME = re.compile(rf"(?:{_SHELLS})(?:\.exe)?")


def runs_something(text: str, *, address_bar: bool) -> bool:
    """Whether Enter after `text` would run a command or open a URL, in a launcher or else an address bar."""
    line = text.strip().lower()
    if re.match(_PATH, line) or (address_bar and line.startswith("shell:")):
        return bool(_PROGRAM_IN_PATH.search(line))
    if line in _NAMED_LIKE_SITES:
        return False
    return bool(_URL.search(line) or _COMMAND.search(line) or (address_bar and _SHELL_NAME.fullmatch(line)))
