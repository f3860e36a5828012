"""The three XKEYBOARD requests that set Caps Lock and the layout aside. python-xlib has no binding for them."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from Xlib import X
from Xlib.protocol import rq

from gui_operator.desktop.x11.connection import Connection

_CORE_KEYBOARD = 0x100


def _request(number: int, *fields: Any) -> Any:
    return rq.Struct(rq.Card8("opcode"), rq.Opcode(number), rq.RequestLength(), *fields)


def _reply(*fields: Any) -> Any:
    return rq.Struct(rq.ReplyCode(), rq.Pad(1), rq.Card16("sequence_number"), rq.ReplyLength(), *fields)


class _UseExtension(rq.ReplyRequest):
    _request = _request(0, rq.Card16("major"), rq.Card16("minor"))
    _reply = _reply(rq.Pad(24))


class _GetState(rq.ReplyRequest):
    _request = _request(4, rq.Card16("device"), rq.Pad(2))
    _reply = _reply(*map(rq.Card8, ("mods", "base", "latched", "locked", "group", "locked_group")), rq.Pad(18))


class _LatchLockState(rq.Request):
    _request = _request(
        5, rq.Card16("device"), *map(rq.Card8, ("affected", "locked", "lock_group", "group")), rq.Pad(6)
    )


class Locks:
    """Everything here runs inside the connection's `call`."""

    def __init__(self, connection: Connection) -> None:
        opcode = connection.display.query_extension("XKEYBOARD").major_opcode
        self._to = {"display": connection.display.display, "opcode": opcode}
        _UseExtension(**self._to, major=1, minor=0)

    def state(self) -> Any:
        return _GetState(**self._to, device=_CORE_KEYBOARD)

    @contextmanager
    def set_aside(self, modifiers: int) -> Iterator[bool]:
        """The first layout, with these modifiers unlocked. Gives whether Shift is down.

        The block must not wait for the server: all of it then leaves in one write, which a kill can't cut in two.
        """
        found = self.state()
        locked = found.locked & modifiers
        if locked or found.locked_group:
            self._lock(locked, 0, group=0)
        yield bool(found.base & X.ShiftMask)
        if locked or found.locked_group:
            self._lock(locked, locked, found.locked_group)

    def _lock(self, affected: int, locked: int, group: int) -> None:
        _LatchLockState(**self._to, device=_CORE_KEYBOARD, affected=affected, locked=locked, lock_group=1, group=group)
