"""`${name}` in a recipe stands for a value that is given at replay. `$${` is a literal `${`."""

import re
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from gui_operator.errors import UsageError
from gui_operator.recipes.document import Where
from gui_operator.recipes.format import TEXT_TOOLS

NAME = re.compile(r"[^\s{}](?:[^{}\n]*[^\s{}])?")
"""A sheet's heading can be one: any line of text without braces."""
# Dollars are doubled only right before a brace, so that a price or a script needs no escapes.
_REFERENCE = re.compile(r"(?<!\$)(\$+)\{(?:([^{}\n]+)\})?")
_DOLLARS_BEFORE_BRACE = re.compile(r"(?<!\$)\$+(?=\{)")
_SHOWN = ("title", "text", "row", "restate")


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


def with_references(content: dict[str, Any], values: Mapping[str, str]) -> dict[str, Any]:
    """A recipe's task, steps and last check, with `${name}` wherever they enter, aim at or check a value."""
    steps = content["steps"]
    first_use = {name: _first_use(steps, name, value) for name, value in values.items()}

    def refer(text: str, where: Where) -> str:
        if where[0] == "params":
            return text
        if where[-1] not in (*TEXT_TOOLS, *_SHOWN, "task"):
            return _referring(text, {}, exact=True)
        # What showed a value before it was entered, as a site called "Test" does, won't follow it.
        index = int(where[1]) if where[0] == "steps" else len(steps)
        known = {name: value for name, value in values.items() if first_use[name] + ("before" in where) <= index}
        return _referring(text, known, exact=where[-1] in TEXT_TOOLS)

    return dict(map_texts(content, refer))


def _first_use(steps: list[dict[str, Any]], name: str, value: str) -> int:
    entered = [[step[tool] for tool in TEXT_TOOLS if tool in step] for step in steps]
    aimed_at = [
        [
            part.get(key, "")
            for role, part in step.items()
            if isinstance(part, dict) and role not in ("before", "after")
            for key in ("text", "row")
        ]
        for step in steps
    ]
    for texts_by_step in (entered, aimed_at):
        for index, texts in enumerate(texts_by_step):
            if any(re.search(_as_word(value), text) for text in texts):
                return index
    raise UsageError(f"No step of this run enters or clicks {value[:60]!r}: give --param {name} the value as it was.")


def _referring(text: str, values: Mapping[str, str], *, exact: bool) -> str:
    names = sorted(values, key=lambda name: -len(values[name]))
    # A secret's placeholder is matched first, so that no value is found inside it.
    choices = [r"\{\{[\w.-]+\}\}", *(f"({_as_word(values[name])})" for name in names)]
    pieces, done = [], 0
    for found in re.finditer("|".join(choices), text, 0 if exact else re.IGNORECASE):
        if found.lastindex:
            pieces += [_escaped(text[done : found.start()] + "{")[:-1], f"${{{names[found.lastindex - 1]}}}"]
            done = found.end()
    return "".join([*pieces, _escaped(text[done:])])


def _escaped(text: str) -> str:
    return _DOLLARS_BEFORE_BRACE.sub(lambda found: found[0] * 2, text)


def _as_word(value: str) -> str:
    """So that "test" is not found in "latest". Chinese has no word edges."""
    letter = "[A-Za-z0-9]"
    start = f"(?<!{letter})" if re.match(letter, value[0]) else ""
    end = f"(?!{letter})" if re.match(letter, value[-1]) else ""
    return start + re.escape(value) + end
