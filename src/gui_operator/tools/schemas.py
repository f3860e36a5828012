"""Flat JSON schemas for the tools: clients mangle `anyOf` and `$ref`."""

import inspect
from dataclasses import dataclass
from typing import Any

from gui_operator.tools.base import Action, Tool
from gui_operator.tools.calls import COMMON_ARGUMENTS, HIDDEN_FROM_AGENT, own_arguments
from gui_operator.tools.catalogue import TOOLS

_KEPT = ("type", "items", "enum", "minimum", "maximum", "default", "description")
_BOUNDS = {"ge": "minimum", "le": "maximum"}


@dataclass(frozen=True)
class Schema:
    name: str
    description: str
    parameters: dict[str, Any]


def client_schemas() -> list[Schema]:
    """For an MCP client, which keeps its own memory."""
    return [_schema(tool, {n: p for n, p in _properties(tool).items() if n != "remember"}) for tool in TOOLS.values()]


def agent_schemas() -> list[Schema]:
    """For our own agent. Its prompt explains the common arguments once, which keeps each request small."""
    return [_agent_schema(tool) for tool in TOOLS.values()]


def _agent_schema(tool: type[Tool]) -> Schema:
    properties = {
        name: {"type": schema["type"]} if name in COMMON_ARGUMENTS else schema
        for name, schema in _properties(tool).items()
        if name not in HIDDEN_FROM_AGENT
    }
    return _schema(tool, properties, also_required=("observation",) if issubclass(tool, Action) else ())


def _schema(tool: type[Tool], properties: dict[str, Any], also_required: tuple[str, ...] = ()) -> Schema:
    required = [name for name in properties if name in also_required or tool.model_fields[name].is_required()]
    parameters = {"type": "object", "properties": properties} | ({"required": required} if required else {})
    return Schema(tool.name, inspect.getdoc(tool) or "", parameters)


def _properties(tool: type[Tool]) -> dict[str, Any]:
    """`observation` comes first, so that a model describes the screen before it decides."""
    declared = tool.model_json_schema()["properties"]
    order = dict.fromkeys(["observation", *own_arguments(tool), *declared])
    return {name: _flat(declared[name]) for name in order}


def _flat(schema: dict[str, Any]) -> dict[str, Any]:
    merged = {**schema.get("anyOf", [{}])[0], **schema}
    merged = {_BOUNDS.get(key, key): value for key, value in merged.items()}
    return {key: merged[key] for key in _KEPT if merged.get(key) is not None}
