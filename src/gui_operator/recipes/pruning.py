"""The moves of a demonstration that led somewhere.

One is left out only when that is certain to be harmless: a needless step costs a second, but a missing Ctrl+S costs
the work, and nothing on screen would tell.
"""

from collections.abc import Sequence

from gui_operator.geometry import Point
from gui_operator.metrics import ScreenMetrics
from gui_operator.perception.controls import is_same
from gui_operator.recipes import form_words, patches
from gui_operator.recipes.demonstration import FieldChange, Move, ScreenOf, ShownAction, Snapshot
from gui_operator.recipes.folding import is_field
from gui_operator.recipes.stored_screen import StoredScreen
from gui_operator.vision import images

_MENU_KEYS = (["win"], ["alt"], ["f10"], ["shift+f10"], ["ctrl+esc"])
_ARROWS = {"up", "down", "left", "right"}
_MENU_GAP = 40  # A menu hangs within this many pixels of the click that opened it.


def prune(moves: Sequence[Move], screen_of: ScreenOf) -> list[Move]:
    needed: list[Move] = []
    for move in reversed(moves):
        if not _is_needless(move, needed, screen_of):
            needed.append(move)
    kept: list[Move] = []
    for move in reversed(needed):
        kept.append(move)
        if length := _detour_length(kept, screen_of):
            del kept[-length:]
    return kept


def had_effect(action: ShownAction, screen_of: ScreenOf) -> bool:
    """A failed expectation on a screen that stood still is no effect, and a late answer is one."""
    if action.effect in ("confirmed", "changed"):
        return True
    hovered = action.points[0] if action.tool == "move_mouse" else None
    return not _same_screen(screen_of(action.before), screen_of(action.after), hovered)


def needs_focus(move: Move | None) -> bool:
    """Whether it goes to whatever has the keyboard."""
    return isinstance(move, ShownAction) and not move.points


def is_on_nothing(click: ShownAction, screen: StoredScreen) -> bool:
    """Whether no control is there, and nothing is drawn around it."""
    if click.target and click.target.role not in ("other", "document"):
        return False
    reach = ScreenMetrics.of(screen.frame).click_margin
    around = click.points[0].around(reach, reach).overlap(screen.frame.area)
    return around is None or not patches.has_detail(patches.pixels_of(images.crop(screen.frame, around)))


def _is_needless(move: Move, later: Sequence[Move], screen_of: ScreenOf) -> bool:
    """`later` are the moves that are kept after it, the last one first."""
    following = later[-1] if later else None
    if isinstance(move, FieldChange):
        return _is_overridden(move, later)
    if move.tool == "scroll" and following and _is_scrolled_to(following):
        return True
    if following and not needs_focus(following) and _only_moves_focus(move, following, screen_of):
        return True
    if move.sensitive or (not move.points and move.effect != "mismatch") or move.text is not None:
        return False
    if had_effect(move, screen_of):
        return False
    if move.tool != "left_click":
        return True
    if needs_focus(following):
        return False
    # A calculator's * changes no pixel, so a click on anything else that is drawn stays.
    return is_field(move.target) or _was_repeated(move, following) or is_on_nothing(move, screen_of(move.before))


def _is_scrolled_to(move: Move) -> bool:
    """A replay brings a form's fields and buttons into view by itself. A list may load its rows only as it scrolls."""
    if isinstance(move, FieldChange):
        return move.field is not None
    return move.is_click and move.target is not None and form_words.confirms(move.target.name)


def _is_overridden(change: FieldChange, later: Sequence[Move]) -> bool:
    """Whether the same field got another value before anything but fields was touched."""
    for move in reversed(later):
        if not (isinstance(move, FieldChange) and move.field and change.field):
            return False
        now = move.after.listed(change.field)
        if change.field.role == move.field.role == "radio" and now and "checked" not in now.states:
            return True
        if is_same(move.field, change.field):
            # A list of several choices keeps the earlier one.
            return change.action != "choose" or (now is not None and now.value == move.value)
    return False


def _only_moves_focus(action: ShownAction, following: Move, screen_of: ScreenOf) -> bool:
    """Tab between fields, a click into one, or a click beside them that brought nothing up."""
    if action.chords:
        in_form = action.target is not None and action.target.role != "cell" and "multiline" not in action.target.states
        arrives = isinstance(following, FieldChange) or (
            following.target is not None and following.target.role == "button"
        )
        return set(action.chords) <= {"tab", "shift+tab"} and (
            isinstance(following, FieldChange) or (in_form and arrives)
        )
    if action.tool == "move_mouse" and isinstance(following, FieldChange) and following.field:
        return action.before.listed(following.field) is not None
    if not (action.is_click and action.before.controls and action.after.controls):
        return False
    if not all(each.role == "text" or action.before.listed(each) for each in action.after.controls):
        return False
    if isinstance(following, FieldChange) and is_field(action.target):
        return True
    return is_on_nothing(action, screen_of(action.before)) and not _opened_page(action)


def _opened_page(action: ShownAction) -> bool:
    """Whether the click put away a dialog or changed the window, which is more than moving the focus."""
    windows = [snapshot.shot.window and snapshot.shot.window.group for snapshot in (action.before, action.after)]
    fields = filter(is_field, action.before.controls)
    return windows[0] != windows[1] or not all(map(action.after.listed, fields))


def _was_repeated(click: ShownAction, following: Move | None) -> bool:
    """A Save that did nothing and was clicked again would save twice in a replay."""
    button = click.target
    if not (button and isinstance(following, ShownAction) and following.target):
        return False
    return is_same(button, following.target) and (form_words.confirms(button.name) or "disabled" in button.states)


def _same_screen(one: StoredScreen, other: StoredScreen, hovered: Point | None = None) -> bool:
    """The control at `hovered` may have gained or lost its highlight."""
    titles = [screen.window and (screen.window.group, screen.window.title) for screen in (one, other)]
    if titles[0] != titles[1]:
        return False
    changes = other.changes_since(one)
    tallest = ScreenMetrics.estimated(one.shot.viewport.area).largest_control.height
    lit = [area for area in changes if hovered and area.contains(hovered) and area.height <= tallest]
    return all(any(not area.without(control) for control in lit) for area in changes)


def _detour_length(moves: Sequence[Move], screen_of: ScreenOf) -> int:
    """How many of the last moves only looked around and came back: a menu and Escape, or a scroll and its return."""
    last = moves[-1]
    if isinstance(last, FieldChange) or not (last.tool == "scroll" or last.chords in (["esc"], ["win"])):
        return 0
    for index in reversed(range(len(moves) - 1)):
        if isinstance(first := moves[index], FieldChange):
            break
        if last.tool == "scroll":
            starts = goes_on = first.tool == "scroll"
        else:
            starts, goes_on = _opens_menu(first, screen_of), _browses_menu(first)
        if starts and _same_screen(screen_of(first.before), screen_of(last.after), _pointer_before(moves, index)):
            return len(moves) - index
        if not goes_on:
            break
    return 0


def _pointer_before(moves: Sequence[Move], index: int) -> Point | None:
    for move in reversed(moves[:index]):
        for action in reversed(move.shown) if isinstance(move, FieldChange) else [move]:
            if action.points:
                return action.points[-1]
    return None


def _opens_menu(action: ShownAction, screen_of: ScreenOf) -> bool:
    if action.tool != "left_click":
        return action.tool == "right_click" or action.chords in _MENU_KEYS
    # A button that did its work and said so in a dialog is followed by Escape too.
    windows = [snapshot.shot.window and snapshot.shot.window.group for snapshot in (action.before, action.after)]
    click, changes = action.points[0], screen_of(action.after).changes_since(screen_of(action.before))
    hangs = all(click.y - _MENU_GAP <= area.top for area in changes) and any(
        area.grown(_MENU_GAP).contains(click) and area.height > _MENU_GAP for area in changes
    )
    return not action.sensitive and (_in_start(action.after) or (windows[0] == windows[1] and hangs))


def _browses_menu(action: ShownAction) -> bool:
    searches = action.text is not None and _in_start(action.before)
    return action.tool == "move_mouse" or searches or (bool(action.chords) and set(action.chords) <= _ARROWS)


def _in_start(snapshot: Snapshot) -> bool:
    return snapshot.shot.window is not None and snapshot.shot.window.kind == "launcher"
