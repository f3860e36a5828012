"""`${name}` in a recipe stands for a value that is given at replay. `$${` is a literal `${`."""

import re
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from gui_operator.errors import UsageError
from gui_operator.recipes.document import Where

NAME = re.compile(r"[^\s{}](?:[^{}\n]*[^\s{}])?")
"""A sheet's heading can be one: any line of text without braces."""
# Dollars are doubled only right before a brace, so that a price or a script needs no escapes.
_REFERENCE = re.compile(r"(?<!\$)(\$+)\{(?:([^{}\n]+)\})?")


def parse_pairs(pairs: Iterable[str]) -> dict[str, str]:
    """The values of `--param NAME=VALUE`."""
    values: dict[str, str] = {}
    for pair in pairs:
        name, equals, value = pair.partition("=")
        if not (NAME.fullmatch(name) and equals):
            raise UsageError(f"--param {pair[:60]!r} is not NAME=VALUE: write it as in --param query=test.")
        if name in values:
            raise UsageError(f"--param {name} is given twice: keep one.")
        values[name] = value
    return values


def reference(name: str) -> str:
    return f"${{{name}}}"


def names_in(text: str) -> list[str]:
    """The parameters that a template's text refers to."""
    return [found[2] for found in _REFERENCE.finditer(text) if found[2] and len(found[1]) % 2]


def map_texts(tree: Any, change: Callable[[str, Where], str], where: Where = ()) -> Any:
    if isinstance(tree, dict):
        return {key: map_texts(value, change, (*where, key)) for key, value in tree.items()}
    if isinstance(tree, list):
        return [map_texts(value, change, (*where, index)) for index, value in enumerate(tree)]
    return change(tree, where) if isinstance(tree, str) else tree


def filled(text: str, values: Mapping[str, str]) -> str:
    """Raises `KeyError` for a name without a value. A value is never searched for further names."""

    def value_of(found: re.Match[str]) -> str:
        literal, refers = divmod(len(found[1]), 2)
        return "$" * literal + (values[found[2] or ""] if refers else found[0].lstrip("$"))

    return _REFERENCE.sub(value_of, text)
