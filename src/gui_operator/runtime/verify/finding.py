"""What a check of an action's result came to."""

from dataclasses import dataclass
from typing import Literal

from gui_operator.controls import Control
from gui_operator.records import Source

QUOTE_LIMIT = 200  # Characters; every later request to the model repeats the message.
NOTHING_PROVED = "so that confirms nothing."


@dataclass(frozen=True)
class Finding:
    effect: Literal["confirmed", "mismatch"] | None = None
    """None if the check proves nothing either way."""
    message: str = ""
    advice: str = ""
    source: Source | None = None
    absent: bool = False
    """Whether the field is known not to hold the text."""
    suggests: bool = False
    """Whether the field offers a completion of the text, which is still selected."""
    field: Control | None = None
    """The field as it was read back. None for a secret."""


def not_known(question: str) -> Finding:
    """`question` starts with "Whether"."""
    return Finding(None, f"{question} is not known: there was too much text to read in time.", "Check the screenshot.")


def quoted(text: str) -> str:
    """`text` for a message, whole or not at all: a cut could leave the start of a secret too short to be masked."""
    return f'"{text}"' if len(text) <= QUOTE_LIMIT else f"a text of {len(text):,} characters"
