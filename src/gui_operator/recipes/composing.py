"""Turn a demonstration into a recipe."""

from collections.abc import Mapping
from dataclasses import dataclass

from gui_operator.recipes.demonstration import Demonstration
from gui_operator.recipes.format import Recipe


@dataclass(frozen=True)
class Composition:
    recipe: Recipe
    """As it is written: its steps hold `${name}` wherever a parameter's value goes."""
    remarks: tuple[str, ...] = ()
    """What the person should know before they rely on it, such as a column that no step uses."""


def compose(
    demonstration: Demonstration, *, params: Mapping[str, str] | None = None, first_row: Mapping[str, str] | None = None
) -> Composition:
    """`params` name values that the demonstration must hold. `first_row` is a sheet's first data row, by heading."""
    raise NotImplementedError
