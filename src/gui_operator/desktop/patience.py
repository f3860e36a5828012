"""How long a thread waits for an application's controls. A run is waiting for each answer, and a recorder is not."""

from contextvars import ContextVar

PATIENCE: ContextVar[float] = ContextVar("patience", default=1.0)
"""Each deadline of a question is multiplied by it."""
