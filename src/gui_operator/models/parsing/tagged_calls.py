"""Calls with a tag around each argument: Qwen, GLM, DeepSeek's DSML, Claude.

A value is kept as the text that it is, however much it looks like JSON; the tool's schema gives it its type. The
closing tag is required, since a call that was cut between two arguments would look whole.
"""

import re
from typing import NamedTuple

from gui_operator.models.answer import RawCall
from gui_operator.models.parsing.literals import Reader, Unreadable, put


class _Tags(NamedTuple):
    opening: re.Pattern[str]
    argument: re.Pattern[str]
    argument_end: re.Pattern[str]
    closing: re.Pattern[str]
    padded: bool
    """Whether a value stands on lines of its own, whose two line breaks are not part of it."""


def _tags(opening: str, argument: str, argument_end: str, closing: str, *, padded: bool = False) -> _Tags:
    return _Tags(re.compile(opening), re.compile(argument), re.compile(argument_end), re.compile(closing), padded)


_NAME = r"([\w.]{1,80})"
_NAMESPACE = r"(?:｜DSML｜|\w{1,10}:)?"
_FAMILIES = (
    _tags(f"<function={_NAME}>", f"<parameter={_NAME}>", "</parameter>", "</function>", padded=True),
    _tags(
        f'<{_NAMESPACE}invoke name="{_NAME}">',
        f'<{_NAMESPACE}parameter name="{_NAME}"(?: string="(?:true|false)")?>',
        f"</{_NAMESPACE}parameter>",
        f"</{_NAMESPACE}invoke>",
    ),
    _tags(
        rf"<tool_call>\s*+{_NAME}(?=\s*+<(?:arg_key|/tool_call)>)",
        rf"<arg_key>{_NAME}</arg_key>\s*+<arg_value>",
        "</arg_value>",
        "</tool_call>",
    ),
)
START = f"(?={'|'.join(tags.opening.pattern for tags in _FAMILIES)})"


def read(reader: Reader) -> list[RawCall]:
    tags, name = next((tags, opening[1]) for tags in _FAMILIES if (opening := reader.match(tags.opening)))
    arguments: dict[str, str] = {}
    while argument := reader.match(tags.argument):
        put(arguments, argument[1], _value(reader, tags, argument[1]))
    if not reader.match(tags.closing):
        raise reader.expected("its closing tag")
    return [RawCall(name, arguments)]


def _value(reader: Reader, tags: _Tags, name: str) -> str:
    end = tags.argument_end.search(reader.text, reader.position)
    if end is None:
        raise reader.cut_short(f"the value of {name} is closed")
    value, reader.position = reader.text[reader.position : end.start()], end.end()
    if tags.argument.search(value):
        raise Unreadable(f"The value of {name} is not closed before the next argument.")
    return value.removeprefix("\n").removesuffix("\n") if tags.padded else value
