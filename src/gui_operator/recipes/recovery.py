"""The steps that put a form back after a row that did not go through. Nobody shows them, so they are derived.

Every one is optional, since a row may stop anywhere, and none may be a button that commits.
"""

from collections.abc import Callable, Collection, Iterator, Sequence

from gui_operator.controls import Control
from gui_operator.geometry import Rect
from gui_operator.recipes import form_words
from gui_operator.recipes.anchors import Anchors
from gui_operator.recipes.committing import is_entry
from gui_operator.recipes.demonstration import Draft, Move, ScreenOf, ShownAction
from gui_operator.recipes.format import Anchor
from gui_operator.recipes.locating import plain
from gui_operator.recipes.stable_text import undecorated

_ESCAPE_FROM_DIALOG = {"press_keys": ["esc"], "before": {"window": "dialog"}}


def recovery_steps(
    moves: Sequence[Move], steps: Sequence[Draft], commits: Collection[int], anchors: Anchors, screen_of: ScreenOf
) -> list[Draft]:
    """From the front: a message, a question, and then the form itself."""
    entries = [index for index, move in enumerate(moves) if is_entry(move)]
    saving = [move for index, move in enumerate(moves) if index in commits and isinstance(move, ShownAction)]
    if not (entries and saving):
        return []
    home, buttons = moves[-1].after.shot.window, _Buttons(anchors, screen_of)
    reopens = _opens_form(moves, entries[0])
    notices = list(_acknowledgements(steps, commits))
    found: list[Draft] = [{"left_click": step["left_click"]} for step in notices if not _confirms(step)]
    if home and home.kind != "dialog":
        found.append(_ESCAPE_FROM_DIALOG)
    for question in reversed(saving[1:]):
        found += buttons.click(question, form_words.cancels)
    closing = (form_words.cancels, form_words.closes) if reopens else ()
    leaving = next(filter(None, (buttons.click(saving[0], says) for says in (*closing, form_words.resets))), [])
    found += leaving or ([{"press_keys": ["esc"], "before": steps[min(commits)]["before"]}] if reopens else [])
    distinct = [step for index, step in enumerate(found) if step not in found[:index]]
    if _ESCAPE_FROM_DIALOG not in distinct and (oks := list(filter(_confirms, notices))) and leaving:
        # Escape would close the application. After Cancel has been tried, an OK that is left answers no question.
        distinct += [*({key: step[key] for key in ("left_click", "before")} for step in oks), *leaving]
    return [step | {"optional": True, "after": {}} for step in distinct]


def _opens_form(moves: Sequence[Move], first_entry: int) -> bool:
    """Whether the steps bring the form up themselves. One that was there from the start must not be closed."""
    start, entry = moves[0].before, moves[first_entry]
    field = entry.target if isinstance(entry, ShownAction) else entry.field
    if field and start.controls:
        return start.listed(field) is None and any(map(_may_open, moves[:first_entry]))
    # The last click before typed text only focuses its field.
    return any(map(_may_open, moves[: max(0, first_entry - isinstance(entry, ShownAction))]))


def _may_open(move: Move) -> bool:
    window = move.before.shot.window
    in_application = window is not None and not window.host
    return isinstance(move, ShownAction) and in_application and (move.is_click or bool(move.chords))


def _acknowledgements(steps: Sequence[Draft], commits: Collection[int]) -> Iterator[Draft]:
    """The clicks that put a notice away, unless a button of that name commits."""
    committing = {_label(steps[index]) for index in commits}
    return (step for step in steps[max(commits) + 1 :] if step.get("optional") and _label(step) not in committing)


def _confirms(step: Draft) -> bool:
    return form_words.confirms(_label(step))


def _label(step: Draft) -> str:
    anchor = step.get("left_click", {})
    return plain(anchor.get("name") or anchor.get("text") or "")


class _Buttons:
    """Finds a button that stands beside a committing one."""

    def __init__(self, anchors: Anchors, screen_of: ScreenOf) -> None:
        self._anchors = anchors
        self._screen_of = screen_of

    def click(self, commit: ShownAction, says: Callable[[str], bool]) -> list[Draft]:
        anchor = self._listed(commit, says) or self._seen(commit, says)
        return [{"left_click": anchor.stated()}] if anchor else []

    def _listed(self, commit: ShownAction, says: Callable[[str], bool]) -> Anchor | None:
        """Only one in the same dialog: a browser has a Close button of its own."""
        own = commit.target and commit.before.listed(commit.target)
        if own is None:
            return None

        def belongs(button: Control) -> bool:
            return button.within[-1:] == own.within[-1:] and (bool(own.within) or not form_words.closes(button.name))

        found = [each for each in commit.before.controls if each.role == "button" and says(each.name) and belongs(each)]
        return self._anchors.of_control(found[0], commit.before) if len(found) == 1 else None

    def _seen(self, commit: ShownAction, says: Callable[[str], bool]) -> Anchor | None:
        """Only one on the same row."""
        if not commit.points:
            return None
        screen = self._screen_of(commit.before)
        scope = screen.scope(anywhere=False)
        lines = screen.text.touching([Rect(scope.left, commit.points[0].y, scope.width, 1)])
        found = [undecorated(line.box.text) for line in lines if says(line.box.text)]
        if len(found) != 1:
            return None
        return Anchor(role="button", name=found[0], text=found[0]) if commit.target else Anchor(text=found[0])
