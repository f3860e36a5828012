"""What an empty parameter does to a recipe: it enters nothing, is looked for nowhere, and may skip its step."""

from collections.abc import Mapping
from typing import Any

from gui_operator.recipes import parameters
from gui_operator.recipes.document import Document, Where
from gui_operator.recipes.format import ACTIONS, TEXT_TOOLS

_TRUE = ("true", "yes", "on", "y", "t", "1")  # As pydantic reads a flag.


def without_empty_parts(document: Document, content: dict[str, Any], values: Mapping[str, str]) -> dict[str, Any]:
    """`content` is not filled in yet, and its shape is not checked yet."""
    empty = _EmptyValues(document, values)
    changed = {"done": empty.condition(content["done"])} if "done" in content else {}
    for key in ("steps", "recovery"):
        if isinstance(steps := content.get(key), list):
            changed[key] = [empty.step(step, (key, index)) for index, step in enumerate(steps)]
    return content | changed


class _EmptyValues:
    def __init__(self, document: Document, values: Mapping[str, str]) -> None:
        self._document = document
        self._values = values

    def step(self, step: Any, where: Where) -> Any:
        if not isinstance(step, dict):
            return step
        step = step | {key: self.condition(step[key]) for key in ("before", "after") if key in step}
        skips = str(step.get("skip_if_empty")).lower() in _TRUE
        for key in (*TEXT_TOOLS, "value"):
            if self._is_emptied(step.get(key)) and (skips or key != "value"):
                step |= {key: "", "skip_if_empty": "true"}
        for key in (*ACTIONS, "to"):
            anchor = step.get(key)
            for part, text in anchor.items() if isinstance(anchor, dict) else ():
                if not self._is_emptied(text):
                    continue
                if not skips:
                    name = parameters.names_in(text)[0]
                    cause = f"{name} is empty, so this step has no target; give a value, or add skip_if_empty: true"
                    raise self._document.mistake((*where, key), cause)
                step |= {key: step[key] | {part: parameters.names_in(text)[0]}, "value": ""}
        return step

    def condition(self, condition: Any) -> Any:
        if not isinstance(condition, dict):
            return condition
        return {part: text for part, text in condition.items() if not self._is_emptied(text)}

    def _is_emptied(self, text: Any) -> bool:
        refers = isinstance(text, str) and bool(parameters.names_in(text))
        return refers and not parameters.filled(text, self._values).strip()
