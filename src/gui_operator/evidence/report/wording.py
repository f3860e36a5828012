"""Times and amounts as a person reads them."""

import math
import time

from gui_operator.records import Tokens


def duration(seconds: float) -> str:
    """Such as `0.4 s` or `2 min 05 s`. A clock that was set back gives no negative time."""
    seconds = max(seconds, 0) if math.isfinite(seconds) else 0
    minutes, rest = divmod(round(seconds), 60)
    if minutes >= 60:
        return f"{minutes // 60} h {minutes % 60:02} min"
    return f"{minutes} min {rest:02} s" if minutes else f"{seconds:.1f} s"


def moment(since_epoch: float) -> str:
    """Local time with its offset, since a report may be read in another zone."""
    try:
        return time.strftime("%Y-%m-%d %H:%M:%S %z", time.localtime(since_epoch))
    except (OverflowError, OSError, ValueError):
        return "unknown"


def token_count(tokens: Tokens) -> str:
    return f"{tokens.input:,} in, {tokens.output:,} out"
