"""What a server answered, in one form for every API, before any call in it is read."""

from dataclasses import dataclass, field
from typing import Any, Literal

from gui_operator.records import Tokens

Ending = Literal["complete", "cut-off", "refused", "malformed"]


@dataclass(frozen=True)
class RawCall:
    name: str
    arguments: Any
    """A mapping, or text that should be JSON."""


@dataclass(frozen=True)
class Answer:
    text: str = ""
    calls: tuple[RawCall, ...] = ()
    """Those that the server itself took out of the text."""
    thinking: str = ""
    ending: Ending = "complete"
    tokens: Tokens = field(default_factory=Tokens)
    """Zero where the server reports none."""
