"""Split a reply's text into prose and calls in one pass from the left, so that a call inside a value is never seen."""

import re
from dataclasses import dataclass, field
from itertools import count

from gui_operator.models.answer import RawCall
from gui_operator.models.parsing import headed_calls, json_calls, python_calls, tagged_calls
from gui_operator.models.parsing.literals import Reader, Unreadable

# What models put around a call. It is neither call nor prose.
_WRAPPER = (
    r"</?(?:\w{1,10}:|｜DSML｜)?(?:tool_calls?|function_calls?|function|tool_code|answer|action)>"
    r"|<[|｜][\w▁]{1,40}[|｜]>|\[TOOL_CALLS\]|```\w{0,20}|\*{0,2}(?:Action|动作|操作)\*{0,2}[:：]\*{0,2}"
)
_WRAPPERS = re.compile(_WRAPPER)
_THINKING = r"(?:\w{1,10}:)?(?:think|thinking|thought|reasoning)"
_THINKING_START = re.compile(rf"<{_THINKING}>|◁think▷")
_THINKING_END = re.compile(rf"</{_THINKING}>|◁/think▷")
_FAMILIES = {"headed": headed_calls, "tagged": tagged_calls, "json": json_calls, "python": python_calls}
# JSON and Python also occur in prose, so they count only at the start of a line or after a wrapper.
_NEXT = re.compile(
    rf"(?P<thinking>{_THINKING_START.pattern})|(?P<thought>{_THINKING_END.pattern})"
    rf"|(?P<headed>{headed_calls.START})|(?P<tagged>{tagged_calls.START})"
    rf"|(?:^|{_WRAPPER})[ \t\u3000]*+(?:(?P<json>{json_calls.START})|(?P<python>{python_calls.START}))",
    re.MULTILINE,
)
# More calls or thoughts than this come from a model that is stuck in a loop.
_MAX_FINDS = 100
_LINE_END = re.compile(rf"[ \t\r;；.。]*+(?:$|{_WRAPPER})", re.MULTILINE)


@dataclass
class Scan:
    prose: list[str] = field(default_factory=lambda: [""])
    """One more than `calls`: what stands before each, and after the last."""
    calls: list[list[RawCall]] = field(default_factory=list)
    """A JSON list holds several in one place."""
    broken: Unreadable | None = None
    """A call that could not be read, at which the scan ended."""
    thinking: str = ""


def scan(text: str) -> Scan:
    return _Scanner(text).run()


def after_thinking(text: str) -> str:
    """The answer in a reply that holds no call. Thinking that never ends leaves none."""
    return _THINKING_START.split(_THINKING_END.split(text)[-1])[0]


def without_wrappers(prose: str) -> str:
    return _WRAPPERS.sub("", prose)


class _Scanner:
    def __init__(self, text: str) -> None:
        self.text = text
        self.position = 0
        self.found = Scan()
        self.pieces: list[str] = []
        """Of the prose since the last call."""
        self.thoughts: list[str] = []

    def run(self) -> Scan:
        finds = count(1)
        while not self.found.broken and (start := _NEXT.search(self.text, self.position)):
            self.pieces.append(self.text[self.position : start.start()])
            if next(finds) > _MAX_FINDS:
                self.found.broken = Unreadable("Your reply repeats itself. Write a sentence, then one call.")
            elif start.lastgroup == "thinking":
                self._skip_thinking(start.end())
            elif start.lastgroup == "thought":
                self._forget_up_to(start)
            else:
                self._read_call(start)
        rest = "" if self.found.broken else self.text[self.position :]
        self.found.prose[-1] = "".join([*self.pieces, rest])
        self.found.thinking = "\n".join(self.thoughts)
        return self.found

    def _skip_thinking(self, start: int) -> None:
        end = _THINKING_END.search(self.text, start)
        self.thoughts.append(self.text[start : end.start() if end else None])
        self.position = end.end() if end else len(self.text)

    def _forget_up_to(self, end: re.Match[str]) -> None:
        """A chat template may open the thinking itself, so all before a lone closing tag was a draft."""
        self.found, self.pieces, self.position = Scan(), [], end.end()

    def _read_call(self, start: re.Match[str]) -> None:
        reader = Reader(self.text, start.end())
        try:
            calls = _FAMILIES[str(start.lastgroup)].read(reader)
        except Unreadable as problem:
            if end := _THINKING_END.search(self.text, reader.position):
                self._forget_up_to(end)
            else:
                self.found.broken = problem
            return
        self.position = reader.position
        mentioned = start.lastgroup == "python" and not _LINE_END.match(self.text, reader.position)
        if mentioned or not calls:
            self.pieces.append(self.text[start.start() : reader.position])
            return
        self.found.prose[-1:] = ["".join(self.pieces), ""]
        self.found.calls.append(calls)
        self.pieces = []
