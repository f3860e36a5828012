"""Read a recipe. One with a mistake is refused here, before any input, with the line and the cause."""

import difflib
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, Self

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from gui_operator.errors import BadArgumentsError, UsageError
from gui_operator.recipes import notation, parameters, patches
from gui_operator.recipes.document import Document, Where
from gui_operator.recipes.empty_values import without_empty_parts
from gui_operator.recipes.format import (
    FORMAT,
    FORMATS,
    TEXT_TOOLS,
    After,
    Anchor,
    Condition,
    Recipe,
    RecipeStep,
    state_named,
)
from gui_operator.textfiles import read_text, unfenced
from gui_operator.tools.calls import parse_call

_MAX_BYTES = 2_000_000  # Room for hundreds of patches.
_PARTS: dict[str | int, type[Condition | Anchor]] = {"before": Condition, "after": After, "done": Condition}
_SHAPES = {
    "string_type": "it must be text; put it in single quotes",
    "model_type": "it must be keys with values, such as {text: Save}",
    "dict_type": "it must be names with values",
    "list_type": "it must be a list",
    "tuple_type": "it must be a list in square brackets",
    "missing": "it is missing",
}


class RecipeFile:
    """A recipe as it was written. It is parsed once, and filled in for each row."""

    def __init__(self, text: str, name: str) -> None:
        self.text, self.name = text, name
        self._document = Document(text, name)
        _check_format(self._document)
        _check_images(self._document)
        self.defaults = _defaults(self._document)
        """Each parameter's default; None if it has none."""

    @classmethod
    def read(cls, path: Path, encoding: str | None = None) -> Self:
        return cls(unfenced(read_text(path, what="recipe", limit=_MAX_BYTES, encoding=encoding)), str(path))

    @property
    def content(self) -> dict[str, Any]:
        """As plain text values, with each `${name}` still in place."""
        return dict(self._document.content)

    def filled(self, values: Mapping[str, str]) -> Recipe:
        """`values` take the place of the defaults. Raises `UsageError` for one that its step can't take."""
        document = self._document
        try:
            recipe = Recipe.model_validate(_with_values(document, self._values(values)))
        except ValidationError as error:
            # A misspelt key also leaves its right spelling missing; the misspelling is the cause.
            problem = min(error.errors(), key=lambda each: each["type"] != "extra_forbidden")
            raise document.mistake(problem["loc"], _cause(problem)) from None
        for where, step in _steps_of(recipe):
            _check_step(document, where, step, recipe)
        return recipe

    def _values(self, given: Mapping[str, str]) -> dict[str, str]:
        if unknown := next((key for key in given if key not in self.defaults), None):
            known = ", ".join(self.defaults) or "none"
            raise UsageError(f"{self.name} has no parameter {unknown!r}. It has: {known}.")
        values = {key: value for key, value in self.defaults.items() if value is not None} | dict(given)
        if key := next((key for key in self.defaults if key not in values), None):
            raise self._document.mistake(("params", key), f"{key} has no default; pass --param {key}=VALUE")
        return {key: values[key] for key in self.defaults}


def parse_recipe(text: str, name: str, values: Mapping[str, str]) -> Recipe:
    return RecipeFile(text, name).filled(values)


def _check_format(document: Document) -> None:
    if not isinstance(document.content, dict) or "format" not in document.content:
        raise document.mistake((), f"a recipe starts with `format: {FORMAT}`; `gui-operator recipe RUN` writes one")
    if (found := document.content["format"]) not in map(str, FORMATS):
        cause = f"this release reads formats up to {FORMAT}, not {str(found)[:20]!r}; upgrade windows-gui-operator"
        raise document.mistake(("format",), cause)


def _defaults(document: Document) -> dict[str, str | None]:
    defaults = document.content.get("params") or {}
    if not isinstance(defaults, dict):
        raise document.mistake(("params",), f"params: {_SHAPES['dict_type']}")
    for key, value in defaults.items():
        if not parameters.NAME.fullmatch(key):
            raise document.mistake(("params", key), "a parameter's name is a line of text without braces")
        if not isinstance(value, str):
            raise document.mistake(("params", key), f"{key}: {_SHAPES['string_type']}")
    return {key: None if ("params", key) in document.left_blank else value for key, value in defaults.items()}


def _with_values(document: Document, values: dict[str, str]) -> dict[str, Any]:
    def fill(text: str, where: Where) -> str:
        try:
            return parameters.filled(text, values)
        except KeyError as error:
            cause = f"${{{error.args[0]}}} is not under params; add it there, or write $${{ for the characters ${{"
            raise document.mistake(where, cause) from None

    content = {key: value for key, value in document.content.items() if key not in ("params", "images")}
    parameters.map_texts(content, fill)
    filled = parameters.map_texts(without_empty_parts(document, content, values), fill)
    for key in ("steps", "recovery"):
        for index, step in enumerate(filled[key]) if isinstance(filled.get(key), list) else ():
            _write_value(document, (key, index), step)
    return {**document.content, **filled, "params": values}


def _write_value(document: Document, where: Where, step: Any) -> None:
    """A date or a number of the sheet becomes what the form takes."""
    if not (isinstance(step, dict) and isinstance(step.get("written_as"), str)):
        return
    for key in (key for key in ("value", *TEXT_TOOLS) if isinstance(step.get(key), str)):
        try:
            step[key] = notation.written(step[key], step["written_as"])
        except ValueError as error:
            raise document.mistake((*where, key), str(error).removesuffix(".")) from None


def _cause(problem: ErrorDetails) -> str:
    where = problem["loc"]
    key = next(str(part)[:60] for part in reversed(where) if isinstance(part, str))
    if problem["type"] == "extra_forbidden":
        known = _keys_beside(where)
        close = difflib.get_close_matches(key, known, n=1)
        return f"there is no key {key!r} here; " + (f"write {close[0]!r}" if close else f"use {', '.join(known)}")
    subject = f"step {int(where[1]) + 1}" if where[0] in ("steps", "recovery") and len(where) == 2 else key
    return f"{subject}: {_SHAPES.get(problem['type']) or problem['msg'].removeprefix('Value error, ')}"


def _keys_beside(where: Where) -> list[str]:
    if len(where) == 1:
        return list(Recipe.model_fields)
    return list((RecipeStep if isinstance(where[-2], int) else _PARTS.get(where[-2], Anchor)).model_fields)


def _check_images(document: Document) -> None:
    images = document.content.get("images")
    for name, encoded in images.items() if isinstance(images, dict) else ():
        try:
            patches.decode(str(encoded))
        except ValueError as error:
            raise document.mistake(("images", name), f"the image {name[:60]!r} {error}; record it again") from None


def _steps_of(recipe: Recipe) -> Iterator[tuple[Where, RecipeStep]]:
    for key, steps in (("steps", recipe.steps), ("recovery", recipe.recovery)):
        yield from (((key, index), step) for index, step in enumerate(steps))


def _check_step(document: Document, where: Where, step: RecipeStep, recipe: Recipe) -> None:
    for key, target in zip((step.tool, "to"), step.targets, strict=False):
        if target.image and target.image not in recipe.images:
            raise document.mistake((*where, key), f"there is no image {target.image!r} under images")
    if step.commit and where[0] == "recovery":
        raise document.mistake((*where, "commit"), "a recovery step must not commit")
    if step.value is None or step.is_skipped:
        return
    if step.set and state_named(step.value) is None:
        raise document.mistake((*where, "value"), f"{step.value[:60]!r} is neither yes nor no; write yes, no, 是 or 否")
    if step.set and step.set.role == "radio" and not state_named(step.value):
        raise document.mistake((*where, "value"), "a radio button can't be turned off; set another one on")
    if step.choose and not step.value.strip():
        raise document.mistake(
            (*where, "value"), "there is nothing to choose; give a value, or add skip_if_empty: true"
        )
    if step.fill and step.value:
        try:
            parse_call("paste_text", {"text": step.value})
        except BadArgumentsError as error:
            raise document.mistake((*where, "value"), str(error).partition(". Call it as")[0]) from None
