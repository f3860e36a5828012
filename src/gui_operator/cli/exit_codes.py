"""Exit codes, which scripts rely on."""

from gui_operator.records import Status

USAGE = 2
EXIT_CODES: dict[Status, int] = {"done": 0, "blocked": 1, "out-of-budget": 3, "failed": 4, "stopped": 130}
