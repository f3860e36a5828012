"""The failures that reach a user. Each message names the cause and the fix, so none needs a traceback."""


class OperatorError(Exception):
    """Base of every error that this package raises on purpose."""


class UsageError(OperatorError):
    """Wrong usage or settings: nothing ran."""


class BadArgumentsError(UsageError):
    """A tool call that names an unknown tool, key or argument, or holds a wrong value."""


class DesktopError(OperatorError):
    """The desktop could not be read or did not take input."""


class NotKnown(DesktopError):
    """An application did not answer or the screen was not read in time, which is different from an answer of no."""


class ModelError(OperatorError):
    """The model service failed, after any retries."""


class EvidenceError(OperatorError):
    """The run folder could not be written, so no further action may be sent."""


class Stopped(OperatorError):
    """The person pressed the stop chord."""
