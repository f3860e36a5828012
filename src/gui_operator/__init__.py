"""A multimodal model works a desktop through its GUI: observe, do one action, verify, decide.

The names in `__all__` are the public interface. Every submodule is private, and may change in any release.
"""

from typing import TYPE_CHECKING, Any

from gui_operator.errors import OperatorError
from gui_operator.records import Outcome, Result

if TYPE_CHECKING:
    from gui_operator.library import Operator, Refused, run

__all__ = ["Operator", "OperatorError", "Outcome", "Refused", "Result", "run"]


def __getattr__(name: str) -> Any:
    """The library loads numpy and OpenCV, which `--help` and a starting server should not wait for."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from gui_operator import library

    return getattr(library, name)
