"""Turn a name and loose arguments into a validated call, and a call into text."""

import difflib
import json
from collections.abc import Collection, Mapping
from typing import Any

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from gui_operator.errors import BadArgumentsError
from gui_operator.tools.base import Action, Tool
from gui_operator.tools.catalogue import TOOLS

COMMON_ARGUMENTS = frozenset(Action.model_fields)
# The agent fills in the screenshot id itself, and the default intervals suit it.
HIDDEN_FROM_AGENT = ("screenshot_id", "interval")


def parse_call(name: str, arguments: Mapping[str, Any]) -> Tool:
    """Raises `BadArgumentsError` with the exact problem."""
    if name not in TOOLS:
        raise BadArgumentsError(f"There is no tool {name[:60]!r}. The tools are: {', '.join(TOOLS)}.")
    tool = TOOLS[name]
    try:
        return tool.model_validate(dict(arguments))
    except ValidationError as error:
        problems = "; ".join(_explain(tool, problem) for problem in error.errors()[:5])
        raise BadArgumentsError(f"{problems}. Call it as {signature(tool, without=HIDDEN_FROM_AGENT)}.") from None


def own_arguments(tool: type[Tool]) -> list[str]:
    """The tool's arguments in order, without those that every action takes."""
    own = [name for name in tool.model_fields if name not in COMMON_ARGUMENTS]
    return sorted(own, key=lambda name: name == "modifiers")


def signature(tool: type[Tool], without: Collection[str] = ()) -> str:
    """Such as `left_click(x, y, clicks=1, interval=0.2)`."""
    fields = {name: tool.model_fields[name] for name in own_arguments(tool) if name not in without}
    parts = [
        name if field.is_required() else f"{name}={'...' if field.default is None else field.default}"
        for name, field in fields.items()
    ]
    return f"{tool.name}({', '.join(parts)})"


def describe_call(name: str, arguments: Mapping[str, Any], limit: int = 200) -> str:
    """Such as `hotkey(keys=["ctrl", "l"])`: the tool's own arguments, each cut to `limit` characters."""
    values = {
        key: json.dumps(value, ensure_ascii=False, default=str)
        for key, value in arguments.items()
        if key not in COMMON_ARGUMENTS
    }
    parts = [f"{key}={text if len(text) <= limit else text[:limit] + '…'}" for key, text in values.items()]
    return f"{name}({', '.join(parts)})"


def _explain(tool: type[Tool], problem: ErrorDetails) -> str:
    name = str(problem["loc"][0])[:60] if problem["loc"] else "arguments"
    if problem["type"] == "missing":
        return f"{name} is missing"
    if problem["type"] == "extra_forbidden":
        close = difflib.get_close_matches(name, tool.model_fields, n=1)
        return f"{tool.name} has no argument {name!r}" + (f" (did you mean {close[0]!r}?)" if close else "")
    if problem["input"] == "":
        return f"{name} is empty"
    return f"{name}: {problem['msg'].removeprefix('Value error, ')}"
