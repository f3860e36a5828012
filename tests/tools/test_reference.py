"""The documented tools, the library's methods and the registry say the same."""

import inspect
from pathlib import Path

import pytest

from gui_operator import Operator
from gui_operator.tools.calls import COMMON_ARGUMENTS, own_arguments, signature
from gui_operator.tools.catalogue import TOOLS

REFERENCE = (Path(__file__).parents[2] / "docs" / "tools.md").read_text(encoding="utf-8")


@pytest.mark.parametrize("tool", TOOLS.values(), ids=TOOLS)
def test_a_tool_is_documented_and_is_a_method_with_the_same_defaults(tool):
    assert f"`{signature(tool)}`" in REFERENCE
    parameters = inspect.signature(getattr(Operator, tool.name)).parameters
    for name in own_arguments(tool):
        field = tool.model_fields[name]
        assert field.is_required() or parameters[name].default == field.default
        assert name in parameters


def test_every_common_argument_is_documented():
    assert [name for name in COMMON_ARGUMENTS if f"`{name}`" not in REFERENCE] == []
