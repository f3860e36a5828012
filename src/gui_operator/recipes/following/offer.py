"""Write a recipe's repairs into a new file, which keeps its parameters. The recipe itself is never changed."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from gui_operator.files import write_atomically
from gui_operator.recipes import parameters
from gui_operator.recipes.following.repair import Repair
from gui_operator.recipes.format import Recipe
from gui_operator.recipes.loading import RecipeFile
from gui_operator.recipes.references import escaped
from gui_operator.recipes.writing import content_to_yaml

FILE = "repaired.yaml"


def offer(source: RecipeFile, followed: Recipe, repairs: Mapping[int, Repair], folder: Path) -> Path | None:
    """`repairs` are by the number of their step. None if they would not serve for other values."""
    try:
        content = Recipe.model_validate(source.content | {"params": {}}).stated()
    except ValidationError:
        return None  # A parameter stands for a number, such as that of the clicks.
    steps: list[dict[str, Any]] = []
    for number, (written, step) in enumerate(zip(content["steps"], followed.steps, strict=True), 1):
        repair = repairs.get(number, Repair(step))
        moved = repair.step != step
        if repair.added is None or (moved and written[step.tool] != _as_written(step.stated()[step.tool])):
            return None
        steps += [_as_written(each.stated()) for each in repair.added]
        steps.append(written | {step.tool: _as_written(repair.step.stated()[step.tool])} if moved else written)
    if steps == content["steps"]:
        return None
    content |= {"steps": steps, "params": source.defaults}
    text = content_to_yaml({key: content[key] for key in Recipe.model_fields if content.get(key)})
    write_atomically(folder / FILE, text.encode())
    return folder / FILE


def _as_written(stated: dict[str, Any]) -> dict[str, Any]:
    return dict(parameters.map_texts(stated, lambda text, _: escaped(text)))
