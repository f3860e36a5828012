"""Calls as JSON that holds the name: `{"name": ..., "arguments": {...}}`, and a server's own arguments."""

import re
from typing import Any

from gui_operator.models.answer import RawCall
from gui_operator.models.parsing.literals import Reader, Unreadable, put

START = r"(?=(?:\[\s*+)?[{｛]\s*+[\"'“])"
_NAME_KEYS = ("name", "tool", "tool_name", "recipient_name", "function", "action")
_ARGUMENT_KEYS = ("arguments", "parameters", "args", "input", "action_input")
_WRAPPER_KEYS = ("tool_calls", "tool_uses", "tool_call", "function_call", "function", "action")
_PARALLEL = "multi_tool_use.parallel"
_SPARE_BRACES = re.compile(r"[}｝]++")


def read(reader: Reader) -> list[RawCall]:
    """Empty if the JSON is only data."""
    value = reader.value()
    reader.match(_SPARE_BRACES)
    return _calls_in(value)


def unpacked(call: RawCall) -> list[RawCall]:
    """`call` with a mapping for its arguments. It is several if a server has joined them."""
    arguments = _mappings(call.arguments)
    if call.name == _PARALLEL and (inner := _calls_in(arguments)):
        return [RawCall(one.name, mapping) for one in inner for mapping in _mappings(one.arguments)]
    return [RawCall(call.name, mapping) for mapping in arguments]


def _calls_in(value: Any) -> list[RawCall]:
    if isinstance(value, list):
        return [call for item in value for call in _calls_in(item)]
    if not isinstance(value, dict):
        return []
    if wrapper := next((key for key in _WRAPPER_KEYS if isinstance(value.get(key), dict | list)), None):
        return _calls_in(value[wrapper])
    name_key = next((key for key in _NAME_KEYS if isinstance(value.get(key), str)), None)
    if name_key is None:
        return []
    beside = {key: item for key, item in value.items() if key not in (name_key, "id", "type", "thought")}
    inside = next((key for key in _ARGUMENT_KEYS if key in beside), None)
    if inside is None:
        return [RawCall(value[name_key], beside)]
    # A brace that closed too early leaves arguments outside. Without them the call might do something else.
    mappings = _mappings(beside.pop(inside))
    for key, item in beside.items():
        put(mappings[0], key, item)
    return [RawCall(value[name_key], mapping) for mapping in mappings]


def _mappings(arguments: Any, *, encoded_again: bool = False) -> list[dict[str, Any]]:
    if arguments is None or (isinstance(arguments, str) and not arguments.strip()):
        return [{}]
    values = _values_in(arguments) if isinstance(arguments, str) else [arguments]
    if len(values) == 1 and not isinstance(values[0], dict) and not encoded_again:
        return _mappings(values[0], encoded_again=True)
    if not all(isinstance(value, dict) for value in values):
        raise Unreadable('The arguments must be one JSON object, such as {"x": 300, "y": 120}.')
    return values


def _values_in(text: str) -> list[Any]:
    reader = Reader(text)
    values = []
    while not reader.at_end():
        values.append(reader.value())
        reader.match(_SPARE_BRACES)
    return values
