"""The transport for a host that starts the server itself."""

import asyncio
from typing import Any

from mcp.server.lowlevel import Server
from mcp.server.stdio import stdio_server


def over_stdio(server: Server[Any]) -> None:
    try:
        asyncio.run(_serve(server))
    except* BrokenPipeError:
        pass  # A host that dies closes stdout as well as stdin. Either is the normal end.


async def _serve(server: Server[Any]) -> None:
    async with stdio_server() as (incoming, outgoing):
        await server.run(incoming, outgoing, server.create_initialization_options())
