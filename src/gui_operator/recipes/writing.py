"""A recipe as YAML for people: a few lines a step, and the pictures at the end."""

import math
import textwrap
from typing import Any

import yaml

from gui_operator.recipes.format import Recipe

_IMAGE_WIDTH = 116


class _Inline(dict[str, Any]):
    """Written on one line, in braces."""


class _Dumper(yaml.SafeDumper):
    def ignore_aliases(self, data: Any) -> bool:
        return True

    def represent_text(self, text: str) -> yaml.ScalarNode:
        return self.represent_scalar("tag:yaml.org,2002:str", text, style=None if text.isprintable() else '"')

    def represent_blank(self, _: None) -> yaml.ScalarNode:
        return self.represent_scalar("tag:yaml.org,2002:null", "")

    def represent_inline(self, part: _Inline) -> yaml.MappingNode:
        return self.represent_mapping("tag:yaml.org,2002:map", dict(part), flow_style=True)

    def represent_items(self, items: list[Any]) -> yaml.SequenceNode:
        steps = any(isinstance(item, dict) for item in items)
        return self.represent_sequence("tag:yaml.org,2002:seq", items, flow_style=not steps)


_Dumper.add_representer(str, _Dumper.represent_text)
_Dumper.add_representer(_Inline, _Dumper.represent_inline)
_Dumper.add_representer(type(None), _Dumper.represent_blank)
_Dumper.add_representer(list, _Dumper.represent_items)


def to_yaml(recipe: Recipe, *, ascii_only: bool = False) -> str:
    """With `ascii_only`, other characters are escapes, which survive any shell's redirection."""
    return content_to_yaml(recipe.stated(), ascii_only=ascii_only)


def content_to_yaml(stated: dict[str, Any], *, ascii_only: bool = False) -> str:
    content = {key: value for key, value in stated.items() if key != "images"}
    for key in ("steps", "recovery"):
        if key in content:
            content[key] = [_inlined(step) for step in content[key]]
    if "done" in content:
        content["done"] = _Inline(content["done"])
    text = yaml.dump(content, Dumper=_Dumper, sort_keys=False, allow_unicode=not ascii_only, width=math.inf)
    return text + _images(stated.get("images", {}))


def _inlined(step: dict[str, Any]) -> dict[str, Any]:
    return {key: _Inline(value) if isinstance(value, dict) else value for key, value in step.items()}


def _images(images: dict[str, str]) -> str:
    blocks = [
        f"  {name}: |\n" + "".join(f"    {line}\n" for line in textwrap.wrap("".join(encoded.split()), _IMAGE_WIDTH))
        for name, encoded in images.items()
    ]
    return "\nimages:\n" + "".join(blocks) if blocks else ""
