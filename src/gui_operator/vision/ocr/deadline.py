"""Ends a reading when its time is up. What was read is remembered, so the same reading gets further the next time."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from gui_operator.errors import NotKnown

TimeIsUp = Callable[[], bool]


def never() -> bool:
    return False


_time_is_up: ContextVar[TimeIsUp] = ContextVar("time_is_up", default=never)


@contextmanager
def until(time_is_up: TimeIsUp) -> Iterator[None]:
    """OCR on this thread raises `NotKnown` from then on, unless it has the answer already."""
    token = _time_is_up.set(time_is_up)
    try:
        yield
    finally:
        _time_is_up.reset(token)


def require_time() -> None:
    """Called before each run of a network."""
    if _time_is_up.get()():
        raise NotKnown("The screen holds too much text to be read in time.")
