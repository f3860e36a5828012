"""Ask the person in the terminal."""

import sys
import time
from collections.abc import Callable

from gui_operator import timings
from gui_operator.cli import console
from gui_operator.cli.console import printable
from gui_operator.questions import Asker, Question


def terminal_asker() -> Asker | None:
    return Asker(approve=_approve, answer=_answer, in_terminal=True) if sys.stdin and sys.stdin.isatty() else None


def _approve(question: str) -> bool:
    console.err.print(f"Allow this? {printable(question)} [y/N] ", style="bold yellow", end="")
    return sys.stdin.readline().strip().lower() in ("y", "yes", "是")


def _answer(question: Question) -> str | None:
    console.err.print(f"\nQuestion: {printable(question.text)}", style="bold yellow")
    numbered = {str(number): choice for number, choice in enumerate(question.choices, 1)}
    for number, choice in numbered.items():
        console.err.print(f"  {number}. {printable(choice)}")
    how = "hidden" if question.secret else "a number or your own words" if numbered else "or just Enter once it is done"
    line = _read_line(f"Answer ({how}): ", question.waiting, echo=not question.secret)
    if line is None or question.secret:
        console.err.print()
    return line if line is None or line.strip() in question.choices else numbered.get(line.strip(), line)


if sys.platform == "win32":
    import msvcrt

    def _read_line(prompt: str, waiting: Callable[[], bool], *, echo: bool) -> str | None:
        """Key by key, since a read of a whole line can't be given up."""
        console.err.print(prompt, style="bold yellow", end="")
        line = ""
        while waiting():
            if not msvcrt.kbhit():
                time.sleep(timings.POLL)
            elif (key := msvcrt.getwch()) == "\r":
                console.err.print(end="\n" if echo else "")
                return line
            elif key in "\0\xe0" and msvcrt.kbhit():  # The first half of an arrow or function key.
                msvcrt.getwch()
            elif key == "\b" or key.isprintable():
                shown, line = ("\b \b" if line else "", line[:-1]) if key == "\b" else (key, line + key)
                print(shown if echo else "", end="", file=sys.stderr, flush=True)
        return None

else:
    import select
    import termios

    def _read_line(prompt: str, waiting: Callable[[], bool], *, echo: bool) -> str | None:
        """What was typed too early is dropped, and so is half an answer, which the shell would get."""
        usual = termios.tcgetattr(sys.stdin)
        hidden = [*usual[:3], usual[3] & ~termios.ECHO, *usual[4:]]
        termios.tcsetattr(sys.stdin, termios.TCSAFLUSH, usual if echo else hidden)
        try:
            console.err.print(prompt, style="bold yellow", end="")
            while waiting():
                if select.select([sys.stdin], [], [], timings.SLOW_POLL)[0]:
                    return sys.stdin.readline() or None
            return None
        finally:
            termios.tcsetattr(sys.stdin, termios.TCSAFLUSH, usual)
