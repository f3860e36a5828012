"""What a recorded step needed on screen, and what showed that it worked."""

from collections.abc import Collection

from gui_operator.recipes.demonstration import Move, ScreenOf, ShownAction
from gui_operator.recipes.format import After, Condition
from gui_operator.recipes.messages import lasting_message
from gui_operator.recipes.pruning import had_effect, needs_focus
from gui_operator.recipes.stable_text import is_lasting, lasting_title
from gui_operator.recipes.stored_screen import StoredScreen, Unmet
from gui_operator.vision.text_search import by_shape, places

_LONGEST_ECHO = 60  # Longer text wraps or scrolls, differently in each size of window.
_BEFORE_TYPING = (["ctrl+a"], ["ctrl+v"], ["home"], ["end"], ["backspace"], ["delete"])
_SHELL = ("launcher", "taskbar", "desktop")


def before(move: Move, screen: StoredScreen) -> Condition:
    """For the Win key or a click on the taskbar, whichever window happened to be active is no condition."""
    if isinstance(move, ShownAction):
        elsewhere = move.points and not screen.in_active_window(move.points[0])
        if elsewhere or move.chords == ["win"]:
            return Condition()
    return window_of(screen)


def after(action: ShownAction, following: Move | None, screen_of: ScreenOf, entered: Collection[str]) -> After:
    """The window, and one sign of the step's own effect. `entered` are the values that differ from row to row.

    New text is asked for only where no following step waits for a target of its own.
    """
    old, new = screen_of(action.before), screen_of(action.after)
    window = window_of(new)
    text = expected_text(action, new) or _echo(action, old, new)
    moved_on = not holds(window, old)
    # Next time the field may have the keyboard already, and a taller window may have nothing to scroll.
    focuses = bool(action.points) and (
        _edits_text(following) or bool(action.target and action.target.role == "textbox")
    )
    waits = following is not None and not needs_focus(following)
    if not (text or moved_on or focuses or waits or action.text is not None or action.tool == "scroll"):
        text = lasting_message(action, screen_of, entered)
    changed = not (text or moved_on or focuses or action.tool == "scroll") and had_effect(action, screen_of)
    stays = following is not None and not moved_on  # The following step's `before` then asks for this window.
    return After(**{} if stays else window.stated(), text=text, changed=changed)


def _edits_text(move: Move | None) -> bool:
    return isinstance(move, ShownAction) and (move.text is not None or move.chords[:1] in _BEFORE_TYPING)


def window_of(screen: StoredScreen) -> Condition:
    window = screen.window
    if window is None:
        return Condition()
    if window.kind in _SHELL:  # Their titles are in the system's language.
        return Condition(window=window.kind)
    if title := lasting_title(window.title):
        return Condition(title=title)
    return Condition(app=window.app) if window.app else Condition(window=window.kind)


def holds(condition: Condition, screen: StoredScreen) -> bool:
    try:
        screen.require(condition)
    except Unmet:
        return False
    return True


def expected_text(action: ShownAction, new: StoredScreen) -> str | None:
    """The decider's own expectation says best what the step was for."""
    text = str(action.arguments.get("expect_text", "")).strip()
    usable = text and len(text) <= _LONGEST_ECHO and is_lasting(text)
    return text if usable and (action.effect == "confirmed" or new.shows(text)) else None


def _echo(action: ShownAction, old: StoredScreen, new: StoredScreen) -> str | None:
    text = action.text or ""
    usable = text.strip() and text.isprintable() and len(text) <= _LONGEST_ECHO and "{{" not in text
    lines = new.text.touching(new.changes_since(old)) if usable else []
    return text if lines and (places(lines, text) or places(lines, text, by_shape)) else None
