"""YAML as plain text values that remember their lines.

No value's type is guessed, so `0000`, `no` and `1.50` stay as written. What YAML would accept silently and a reader
would miss is refused: a repeated key, an alias, a tag, a second document.
"""

import re
from collections.abc import Iterator, Sequence
from typing import Any

import yaml

from gui_operator.errors import UsageError

Where = tuple[str | int, ...]
"""The keys and indexes that lead to a value."""

_DEEPEST = 8  # The format needs five levels.
# A web page or a Chinese input method leaves these where YAML needs a plain space or colon.
_LOOK_ALIKE = re.compile(r"^[ -]*(\w+:?)?[\xa0\u3000：]", re.MULTILINE)
_QUOTE_IT = "put the text in single quotes"


class Document:
    def __init__(self, text: str, name: str) -> None:
        self._name = name
        self._lines: dict[Where, int] = {}
        self.left_blank: set[Where] = set()
        """Where nothing at all was written, as opposed to `''`."""
        try:
            self.content = self._read(yaml.parse(text, yaml.BaseLoader))
        except yaml.MarkedYAMLError as error:
            raise self._syntax_error(text, error) from None
        except yaml.reader.ReaderError as error:
            line = text.count("\n", 0, error.position) + 1
            raise self._at(line, "it holds a control character; remove it") from None
        except (ValueError, OverflowError):  # The scanner's own failure on "\UFFFFFFFF".
            raise UsageError(f"{name} holds a backslash escape that names no character; {_QUOTE_IT}.") from None

    def mistake(self, where: Sequence[str | int], cause: str) -> UsageError:
        """An error that names the line of the value at `where`, or of the nearest one around it."""
        around = (tuple(where[:length]) for length in range(len(where), -1, -1))
        return self._at(next((self._lines[each] for each in around if each in self._lines), 1), cause)

    def _at(self, line: int, cause: str) -> UsageError:
        return UsageError(f"{self._name}, line {line}: {cause}.")

    def _syntax_error(self, text: str, error: yaml.MarkedYAMLError) -> UsageError:
        if odd := _LOOK_ALIKE.search(text):
            line = text.count("\n", 0, odd.start()) + 1
            return self._at(line, "it has a no-break or full-width space or colon; type a plain one")
        unclosed = "quoted" in (error.context or "") or "flow" in (error.context or "")
        mark = error.context_mark if unclosed else error.problem_mark
        cause = f"this is not valid YAML ({error.problem}); indent with spaces, close each bracket, or {_QUOTE_IT}"
        return self._at(mark.line + 1 if mark else 1, cause)

    def _read(self, events: Iterator[Any]) -> Any:
        roots = []
        for event in events:
            if isinstance(event, yaml.DocumentStartEvent):
                roots.append(self._value(next(events), events, ()))
                if roots[1:] and roots[-1] != "":
                    raise self._at(_line(event), "a second document starts here; keep one recipe in a file")
        return roots[0] if roots else ""

    def _value(self, event: Any, events: Iterator[Any], where: Where) -> Any:
        self._lines.setdefault(where, _line(event))
        if event.anchor or event.tag:
            raise self._at(_line(event), f"YAML's &, * and ! have no use in a recipe; write it out, or {_QUOTE_IT}")
        if len(where) > _DEEPEST:
            raise self._at(_line(event), "this is nested deeper than any part of a recipe")
        if isinstance(event, yaml.ScalarEvent):
            if not (event.value or event.style):
                self.left_blank.add(where)
            return event.value
        if isinstance(event, yaml.SequenceStartEvent):
            return [self._value(item, events, (*where, index)) for index, item in enumerate(_members(events))]
        return self._mapping(events, where)

    def _mapping(self, events: Iterator[Any], where: Where) -> dict[str, Any]:
        mapping: dict[str, Any] = {}
        for key in _members(events):
            if not isinstance(key, yaml.ScalarEvent):
                raise self._at(_line(key), f"text that starts with a bracket is read as structure; {_QUOTE_IT}")
            if key.value in mapping:
                raise self._at(_line(key), f"{key.value[:60]!r} is given twice; keep one, or start a step with a dash")
            self._lines[(*where, key.value)] = _line(key)
            mapping[key.value] = self._value(next(events), events, (*where, key.value))
        return mapping


def _members(events: Iterator[Any]) -> Iterator[Any]:
    while not isinstance(event := next(events), yaml.CollectionEndEvent):
        yield event


def _line(event: Any) -> int:
    return int(event.start_mark.line) + 1
