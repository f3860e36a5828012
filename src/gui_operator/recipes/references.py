"""Put `${name}` wherever a recipe enters, aims at or checks a parameter's value."""

import re
from collections.abc import Mapping
from typing import Any

from gui_operator.recipes.document import Where
from gui_operator.recipes.format import TEXT_TOOLS
from gui_operator.recipes.parameters import map_texts, reference

_DOLLARS_BEFORE_BRACE = re.compile(r"(?<!\$)\$+(?=\{)")
_ENTERED = (*TEXT_TOOLS, "value")
_AIMED_AT = ("name", "text", "row", "within")
_CHECKS = ("before", "after", "done")


def with_references(content: dict[str, Any], given: Mapping[str, str], followed: Mapping[str, str]) -> dict[str, Any]:
    """`given` values are replaced wherever they stand as words; `followed` ones only in checks, rows and `within`.

    Any other `${` is escaped.
    """
    steps = content["steps"]
    given, followed = ({name: value for name, value in each.items() if value.strip()} for each in (given, followed))
    first_use = {name: first_use_of(steps, value) for name, value in (followed | given).items()}

    standing = {name: _texts_until(steps, first_use[name] or 0) for name in followed}

    def refer(text: str, where: Where) -> str:
        if where[0] in ("params", "images"):
            return text
        is_check = where[-1] in ("title", "text") and where[-2] in _CHECKS
        if is_check or where[-1] in ("task", "restate", "row", "within"):
            values = {name: value for name, value in followed.items() if text not in standing[name]} | given
        elif where[-1] in _ENTERED or (where[-1] in _AIMED_AT and _may_aim_at_value(steps, where)):
            values = given
        else:
            values = {}
        # Before a value is used, only its exact spelling is taken for it: a site called "Test" won't follow "test".
        index = int(where[1]) if where[0] == "steps" else len(steps)
        used = [name for name in values if (first_use[name] or 0) + ("before" in where) <= index]
        return _referring(text, values, [] if where[-1] in _ENTERED else used)

    return dict(map_texts(content, refer))


def first_use_of(steps: list[dict[str, Any]], value: str) -> int | None:
    """The index of the first step that enters the value, or else of the first that aims at it."""
    entered = [[step[key] for key in _ENTERED if key in step] for step in steps]
    aimed_at = [
        [
            part.get(key, "")
            for role, part in step.items()
            if isinstance(part, dict) and role not in _CHECKS
            for key in _AIMED_AT
        ]
        for step in steps
    ]
    for texts_by_step in (entered, aimed_at):
        for index, texts in enumerate(texts_by_step):
            if any(re.search(_as_word(value), text) for text in texts):
                return index
    return None


def _texts_until(steps: list[dict[str, Any]], last: int) -> set[str]:
    """What showed before a value was entered, such as the dialog "New order" before the status New."""
    parts = [part for step in steps[:last] for part in step.values()]
    parts += [part for key, part in steps[last].items() if key != "after"]
    return {text for part in parts if isinstance(part, dict) for text in part.values() if isinstance(text, str)}


def _may_aim_at_value(steps: list[dict[str, Any]], where: Where) -> bool:
    """A field's label stays what it is, whatever goes into the field."""
    return where[0] == "steps" and "value" not in steps[int(where[1])]


def _referring(text: str, values: Mapping[str, str], in_any_case: list[str]) -> str:
    names = sorted(values, key=lambda name: -len(values[name]))
    # A secret's placeholder is matched first, so that no value is found inside it.
    words = (f"((?{'i' * (name in in_any_case)}:{_as_word(values[name])}))" for name in names)
    pieces, done = [], 0
    for found in re.finditer("|".join([r"\{\{[\w.-]+\}\}", *words]), text):
        if found.lastindex:
            pieces += [escaped(text[done : found.start()] + "{")[:-1], reference(names[found.lastindex - 1])]
            done = found.end()
    return "".join([*pieces, escaped(text[done:])])


def escaped(text: str) -> str:
    return _DOLLARS_BEFORE_BRACE.sub(lambda found: found[0] * 2, text)


def _as_word(value: str) -> str:
    """So that "test" is not found in "latest". Chinese has no word edges."""
    letter = "[A-Za-z0-9]"
    start = f"(?<!{letter})" if re.match(letter, value[0]) else ""
    end = f"(?!{letter})" if re.match(letter, value[-1]) else ""
    return start + re.escape(value) + end
