"""The two consoles that `console.py` gives out."""

from typing import Any

from rich.console import Console

from gui_operator.cli.streams import discard_output, reader_may_leave


class _Console(Console):
    """Goes quiet when its reader leaves, as `head` does. Rich would end the program, in the middle of a run."""

    def print(self, *objects: Any, **options: Any) -> None:
        with reader_may_leave(self.file):
            super().print(*objects, **options)

    def on_broken_pipe(self) -> None:
        self.quiet = True
        discard_output(self.file)


# Markup is off because most of what is printed came from a screen or a model. Style with `rich.text.Text`.
out = _Console(markup=False, highlight=False, emoji=False, soft_wrap=True)
err = _Console(markup=False, highlight=False, emoji=False, soft_wrap=True, stderr=True)
