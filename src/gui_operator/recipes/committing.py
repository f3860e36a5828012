"""Which steps of a demonstration save its work, and what proves that they did."""

from collections.abc import Collection, Iterator, Sequence
from functools import cache

from gui_operator.controls import Control
from gui_operator.recipes import conditions, form_words, messages
from gui_operator.recipes.demonstration import FieldChange, Move, ScreenOf, ShownAction, Snapshot
from gui_operator.recipes.folding import is_field, is_toggle
from gui_operator.recipes.format import After
from gui_operator.recipes.parallel import in_parallel
from gui_operator.vision.text_search import contains

_SAVING_KEYS = (["ctrl+s"], ["ctrl+enter"])
_PASSIVE = ("tab", "option", "treeitem", "cell", "columnheader")
"""A click on these selects or sorts."""


def is_entry(move: Move) -> bool:
    """Whether it puts a value into an application. Text typed into Start only names one."""
    window = move.before.shot.window
    return isinstance(move, FieldChange) or (move.text is not None and not (window and window.kind == "launcher"))


class Commits:
    """`labels` are what each move's target is called, and `entered` the values that differ from row to row."""

    def __init__(
        self, moves: Sequence[Move], labels: Sequence[str], entered: Collection[str], screen_of: ScreenOf
    ) -> None:
        self._moves = moves
        self._labels = labels
        self._entered = entered
        self._screen_of = screen_of
        self._success = cache(self._read_success)

    def find(self) -> dict[int, After]:
        """The proof of each committing move, by its index. In doubt one commits: at worst a row is then unknown."""
        entries = [index for index, move in enumerate(self._moves) if is_entry(move)]
        actions = {index: move for index, move in enumerate(self._moves) if _activates(move)}
        actions = {index: move for index, move in actions.items() if isinstance(move, ShownAction)}
        first, last = (entries[0], entries[-1]) if entries else (0, 0)
        found = [index for index in actions if first <= index < last and self._saves(index)]
        tail = [index for index in actions if index >= last]
        ending = [index for index in tail if self._saves(index) or (entries and self._confirms(index))]
        if entries and not ending:
            ending = [index for index in tail if self._has_answer(index)][:1]
        found += self._until_done(ending, tail)
        return dict(zip(found, in_parallel(self._proof, found), strict=True))

    def _action(self, index: int) -> ShownAction:
        move = self._moves[index]
        assert isinstance(move, ShownAction)
        return move

    def _saves(self, index: int) -> bool:
        """A menu item with an ellipsis only opens a dialog."""
        action, label = self._action(index), self._labels[index]
        by_label = form_words.saves(label) and not label.endswith(("...", "…"))
        return action.sensitive or action.chords in _SAVING_KEYS or by_label

    def _confirms(self, index: int) -> bool:
        return form_words.confirms(self._labels[index])

    def _has_answer(self, index: int) -> bool:
        return self._success(index) is not None or self._is_cleared(index)

    def _until_done(self, ending: Sequence[int], tail: Sequence[int]) -> Iterator[int]:
        """The first of them, and each answer to a question that follows. The OK under a message of success is none."""
        for index in tail:
            if index in ending and (index == ending[0] or self._saves(index) or self._answers(index)):
                yield index
                if self._success(index):
                    return

    def _answers(self, index: int) -> bool:
        """Whether the button stands in a question that the move before it raised."""
        asked = self._moves[index - 1]
        if not isinstance(asked, ShownAction) or not self._confirms(index):
            return False
        return self._raises_question(asked)

    def _raises_question(self, action: ShownAction) -> bool:
        if action.before.controls and action.after.controls:
            new = [each for each in action.after.controls if not action.before.listed(each)]
            return any(each.role == "button" and form_words.cancels(each.name) for each in new)
        texts = messages.new_texts(action.before, action.after, self._screen_of)
        return any(form_words.cancels(text) or text.endswith(("?", "？")) for text in texts)

    def _proof(self, index: int) -> After:
        action = self._action(index)
        old, new = self._screen_of(action.before), self._screen_of(action.after)
        window, cleared = conditions.window_of(new), self._is_cleared(index)
        text = self._success(index) or self._expected(action)
        if not (text or cleared):
            text = messages.lasting_message(action, self._screen_of, self._entered)
        # A title that held before proves nothing, and a message box may have the same one for a refusal.
        moved = {} if text or conditions.holds(window, old) else window.stated()
        return After(**moved, text=text, cleared=cleared, changed=not (text or cleared or moved))

    def _expected(self, action: ShownAction) -> str | None:
        text = conditions.expected_text(action, self._screen_of(action.after)) or ""
        parts = messages.lasting_parts(text, self._entered)
        return next((part for part in parts if not messages.shows(action.before, part, self._screen_of)), None)

    def _read_success(self, index: int) -> str | None:
        """A message that says so, without its numbers and values, and that no earlier screen held for good."""
        action = self._action(index)
        shown = (action.after, *action.glimpses)
        # A toast may come and go between two listings, so the pictures are read too.
        for snapshot in (*shown, *(Snapshot(each.shot) for each in shown if each.controls and action.before.controls)):
            for text in filter(form_words.tells_success, messages.new_texts(action.before, snapshot, self._screen_of)):
                for part in filter(form_words.tells_success, messages.lasting_parts(text, self._entered)):
                    showed = any(contains(each.name, part) for each in action.before.controls)
                    if not showed and not self._stood(part, text):
                        return part
        return None

    def _stood(self, part: str, message: str) -> bool:
        """Whether the page behind the form shows it. An earlier toast of the same words has gone by the end."""
        first, last = self._moves[0].before, self._moves[-1].after
        both = [each.name for each in first.controls if last.listed(each)]
        return any(contains(name, part) and (name == message or not form_words.tells_success(name)) for name in both)

    def _is_cleared(self, index: int) -> bool:
        """Whether the form closed or let go of its values. A message or a question that covers it does neither."""
        action = self._action(index)
        changes = [move for move in self._moves[:index] if isinstance(move, FieldChange) and move.field and move.shown]
        held = [change for change in changes if change.action != "set" and change.value] or changes
        if not held or not action.after.controls or self._raises_question(action):
            return False
        if self._is_covered(action) and not all(_let_go(change, self._moves[-1].after) for change in held):
            return False
        return all(_let_go(change, action.after) for change in held)

    def _is_covered(self, action: ShownAction) -> bool:
        """Whether a new dialog is in front, so that the listing says nothing of the form."""
        first = self._moves[0].before
        new = (each for each in action.after.controls if not (action.before.listed(each) or first.listed(each)))
        return any(each.role == "button" for each in new)


def _activates(move: Move) -> bool:
    if isinstance(move, FieldChange):
        return False
    if move.is_click:
        return not (is_field(move.target) or is_toggle(move.target) or (move.target and move.target.role in _PASSIVE))
    return move.sensitive or move.chords[-1:] in (["enter"], *_SAVING_KEYS) or (move.text or "").endswith("\n")


def _let_go(change: FieldChange, snapshot: Snapshot) -> bool:
    """A field whose value was the default all along can't tell."""
    field: Control | None = change.field
    now = field and snapshot.listed(field)
    if not (field and now):
        return True
    if change.action == "set":
        return ("checked" in now.states) == ("checked" in field.states)
    return field.value == change.value or not contains(now.value or "", change.rewritten or change.value)
