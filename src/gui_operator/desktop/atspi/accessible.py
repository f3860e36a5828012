"""Read-only proxies for an application's accessible objects. They last for one query, and ask each thing once."""

from __future__ import annotations

import asyncio
from collections.abc import Awaitable, Callable, Collection, Coroutine, Iterable
from functools import wraps
from typing import Any, TypeVar

from gui_operator.desktop.atspi.constants import MENU_ITEMS, AtspiRole, AtspiState, Relation
from gui_operator.desktop.x11.dbus_client import CallFailed, DBusClient
from gui_operator.geometry import Point, Rect

T = TypeVar("T")

ROOT = "/org/a11y/atspi/accessible/root"
MANY_CHILDREN = 150
"""More children than this are never asked for at once: a sheet has two thousand million, and would hang for good."""

_PREFIX = "org.a11y.atspi."
_DEPTH = 200  # Ends the climb in a tree that has a cycle.
_SCREEN_COORDINATES = 0
_NOWHERE = -(2**31)
_MATCH_ALL, _MATCH_ANY, _IN_ORDER = 1, 2, 1


class Application:
    """One application during one query."""

    def __init__(self, client: DBusClient, bus_name: str, toolkit: str) -> None:
        self.client, self.bus_name = client, bus_name
        self.is_chromium = toolkit == "Chromium"
        self.is_gtk2 = toolkit == "GAIL"
        self.scale = 1
        """Physical pixels for each of the toolkit's."""
        self.frame: Accessible | None = None
        """The top-level node of the window that the query is about."""
        self._nodes: dict[str, Accessible] = {}

    def node(self, path: str) -> Accessible:
        if path not in self._nodes:
            self._nodes[path] = Accessible(self, path)
        return self._nodes[path]

    def resolve(self, reference: Any) -> Accessible | None:
        """None for the null object, and for one of another application."""
        ours = reference and reference[0] == self.bus_name and not reference[1].endswith("/null")
        return self.node(reference[1]) if ours else None


def once(read: Callable[[Accessible], Coroutine[Any, Any, T]]) -> Callable[[Accessible], Awaitable[T]]:
    """Keep a function's answer about a node for the rest of the query.

    The first caller works it out in its own task: a task for each answer would cost more than the calls do.
    """

    async def work_out(node: Accessible) -> T:
        if read in node.answers:
            known: T = await node.answers[read]
            return known
        answer = node.answers[read] = asyncio.get_running_loop().create_future()
        try:
            value = await read(node)
        except BaseException:
            answer.cancel()  # The query ends with this caller, and no other is left waiting.
            raise
        if not answer.cancelled():
            answer.set_result(value)
        return value

    @wraps(read)
    def remembered(node: Accessible) -> Awaitable[T]:
        return node.answers.get(read) or work_out(node)

    return remembered


async def where(nodes: Iterable[Accessible], test: Callable[[Accessible], Awaitable[object]]) -> list[Accessible]:
    """Those that pass the test, which runs on all at once."""
    nodes = list(nodes)
    return [node for node, passed in zip(nodes, await asyncio.gather(*map(test, nodes)), strict=True) if passed]


class Accessible:
    """An object that has gone answers as an empty one."""

    def __init__(self, application: Application, path: str) -> None:
        self.application, self.path = application, path
        self.answers: dict[object, asyncio.Future[Any]] = {}
        self._reached_from: Accessible | None = None

    async def call(self, interface: str, method: str, signature: str = "", *body: Any) -> Any:
        """The reply's value, or a list if it has several. None if the call failed."""
        application = self.application
        interface = interface if "." in interface else _PREFIX + interface
        try:
            reply = await application.client.call(application.bus_name, self.path, interface, method, signature, *body)
        except CallFailed:
            return None
        return reply[0] if len(reply) == 1 else reply

    async def get(self, interface: str, name: str) -> Any:
        variant = await self.call("org.freedesktop.DBus.Properties", "Get", "ss", _PREFIX + interface, name)
        return variant and variant.value

    @once
    async def role(self) -> int:
        return int(await self.call("Accessible", "GetRole") or AtspiRole.INVALID)

    @once
    async def _state_bits(self) -> int:
        words = await self.call("Accessible", "GetState") or ()
        bits: int = sum(word << 32 * index for index, word in enumerate(words))
        if self.application.is_gtk2 and await self.role() in (AtspiRole.MENU, *MENU_ITEMS):
            bits |= await self._menu_item_bits()
        return bits

    async def _menu_item_bits(self) -> int:
        """GTK 2 doesn't set these states on a menu's items. It gives a position only to those that show."""
        if await self.extents() is None or (menu := await self.parent()) is None:
            return 0
        chosen = (
            await menu.call("Selection", "GetSelectedChild", "i", 0) if await menu.implements("Selection") else None
        )
        return 1 << AtspiState.SHOWING | (self.application.resolve(chosen) is self) << AtspiState.SELECTED

    async def has(self, *states: AtspiState) -> bool:
        """Whether it has any of them."""
        bits = await self._state_bits()
        return any(bits >> state & 1 for state in states)

    @once
    async def name(self) -> str:
        return str(await self.get("Accessible", "Name") or "")

    @once
    async def attributes(self) -> dict[str, str]:
        return dict(await self.call("Accessible", "GetAttributes") or {})

    @once
    async def _interfaces(self) -> list[str]:
        return list(await self.call("Accessible", "GetInterfaces") or ())

    async def implements(self, interface: str) -> bool:
        return _PREFIX + interface in await self._interfaces()

    @once
    async def _relations(self) -> dict[int, list[Any]]:
        return dict(await self.call("Accessible", "GetRelationSet") or ())

    async def related(self, relation: Relation) -> list[Accessible]:
        return self._resolved((await self._relations()).get(relation))

    @once
    async def extents(self) -> Rect | None:
        """As the toolkit reports them, in physical pixels. None if they are empty or nowhere."""
        box = await self.call("Component", "GetExtents", "u", _SCREEN_COORDINATES)
        placed = box and min(box[2:]) > 0 and box[0] != _NOWHERE
        return Rect(*(side * self.application.scale for side in box)) if placed else None

    async def hit(self, point: Point) -> Accessible | None:
        """The toolkit's own hit test, in the coordinates of `extents`."""
        x, y = (side // self.application.scale for side in point)
        found = await self.call("Component", "GetAccessibleAtPoint", "iiu", x, y, _SCREEN_COORDINATES)
        return self.application.resolve(found)

    @once
    async def child_count(self) -> int:
        return int(await self.get("Accessible", "ChildCount") or 0)

    @once
    async def children(self) -> list[Accessible]:
        """Empty if there are more than `MANY_CHILDREN`."""
        if not 0 < await self.child_count() <= MANY_CHILDREN:
            return []
        return [self.adopt(each) for each in self._resolved(await self.call("Accessible", "GetChildren"))]

    async def child(self, index: int) -> Accessible | None:
        found = self.application.resolve(await self.call("Accessible", "GetChildAtIndex", "i", index))
        return found and self.adopt(found)

    def adopt(self, child: Accessible) -> Accessible:
        """Note that this is the child's parent, which saves asking."""
        child._reached_from = child._reached_from or self
        return child

    @once
    async def parent(self) -> Accessible | None:
        found = self._reached_from or self.application.resolve(await self.get("Accessible", "Parent"))
        return found if found and found.path != ROOT else None

    @once
    async def ancestors(self) -> list[Accessible]:
        """Nearest first, up to its top-level window."""
        chain: list[Accessible] = []
        node = self
        while len(chain) < _DEPTH and (parent := await node.parent()):
            chain.append(node := parent)
        return chain

    async def ancestor(self, *roles: int) -> Accessible | None:
        """The nearest with one of the roles."""
        chain = await self.ancestors()
        found = await asyncio.gather(*(node.role() for node in chain))
        return next((node for node, role in zip(chain, found, strict=True) if role in roles), None)

    async def matches(self, *, roles: Collection[int] = (), states: Collection[int] = ()) -> list[Accessible]:
        """Descendants with any of the roles and all of the states. The application visits every descendant for it."""
        rule = [_words(states), _MATCH_ALL, {}, _MATCH_ALL, _words(roles), _MATCH_ANY, [], _MATCH_ALL, False]
        signature = "(aiia{ss}iaiiasib)uib"
        return self._resolved(await self.call("Collection", "GetMatches", signature, rule, _IN_ORDER, 0, True))

    def _resolved(self, references: Any) -> list[Accessible]:
        return [node for node in map(self.application.resolve, references or ()) if node]


def _words(members: Collection[int]) -> list[int]:
    """A set of small numbers as a bit field in signed 32-bit words."""
    data = sum(1 << member for member in members).to_bytes(20, "little") if members else b""
    return [int.from_bytes(data[at : at + 4], "little", signed=True) for at in range(0, len(data), 4)]
