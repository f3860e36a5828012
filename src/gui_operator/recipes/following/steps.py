"""Follow one step: wait until the screen agrees, send its input, and wait until what it should bring is there."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import TypeVar

from gui_operator import timings
from gui_operator.entries import Note
from gui_operator.recipes.following.checks import ConditionCheck, Sent
from gui_operator.recipes.following.choosing import Chooser
from gui_operator.recipes.following.commit_proof import Commit
from gui_operator.recipes.following.field_state import FieldStates, Wanted
from gui_operator.recipes.following.fields import FieldInput
from gui_operator.recipes.following.form import Form
from gui_operator.recipes.following.reading import read_value
from gui_operator.recipes.following.rereading import is_read_back_later
from gui_operator.recipes.following.rounds import Deviation, NotReached, Rounds, Unanswered
from gui_operator.recipes.following.search import AnchorSearch, Disabled, Place
from gui_operator.recipes.format import FIELD_ACTIONS, POINTER_TOOLS, Anchor, Recipe, RecipeStep
from gui_operator.recipes.stored_screen import Absent, StoredScreen, Unmet, fits

T = TypeVar("T")

_SCROLL_AT_MISSES = (2, 6)  # After the first short wait, and again after some seconds, for a dialog that came late.


class StepFollower:
    def __init__(self, rounds: Rounds, recipe: Recipe, *, recovering: bool) -> None:
        self._recovering = recovering
        self._rounds = rounds
        self._recipe = recipe
        self._reader = rounds.run.perception.controls
        self.search = AnchorSearch(rounds, recipe.images)
        self.checks = ConditionCheck(rounds, self.search, ask_system=recipe.format > 1)
        self._states = FieldStates(rounds, self.search)
        self._fields = FieldInput(rounds, self._states)
        self._chooser = Chooser(rounds, self.search, self._states, self._fields)
        self._form = Form(self.search, self._states)
        self._empty_form: StoredScreen | None = None
        self._marks_commits = any(step.commit for step in recipe.steps)

    def send(self, step: RecipeStep, later: Sequence[RecipeStep]) -> Sent | None:
        """Raises `Deviation`. None for an optional step whose target did not come."""
        brief = step.optional and "timeout" not in step.model_fields_set
        misses: list[Absent] = []

        def attempt() -> Sent:
            self._leave_host(step)
            self.checks.require(step.before)
            try:
                return self._act(step, later, misses)
            except Absent:
                if self._recovering:  # A killed row may have left a calendar open over the buttons.
                    self._uncover(step)
                raise
            except NotReached:
                if not self._uncover(step) and step.optional:  # Its target may be a covered one of the same name.
                    self.search.doubt_cover()
                raise

        for seconds in (timings.OPTIONAL_STEP, step.timeout) if brief else (step.timeout,):
            try:
                return self._rounds.patiently(attempt, seconds)
            except Deviation as deviation:
                cause = deviation.args[0]
                if step.optional and (isinstance(cause, Absent) or not self._holds_before(step)):
                    return None
                # A target that is there, but still moves or is disabled, gets the whole time.
                if seconds == step.timeout or not isinstance(cause, NotReached | Unanswered | Disabled):
                    raise
        return None

    def verify(self, sent: Sent, later: Sequence[RecipeStep]) -> None:
        """Raises `Deviation`, or `Rejected` for a commit."""
        step = sent.step
        if step.commit:
            self._form.note_commit(sent.before)
            commit = Commit(self._rounds, self.search, self.checks, self._form, sent, self._empty_form or sent.before)
            if commit.prove(form_clears=any(each.after.cleared for each in (step, *later[:1]))):
                last = not any(each.commit and not each.is_skipped for each in later)
                text = "The screen proves that the step was accepted."
                self._rounds.run.record(Note(kind="committed", text=text, data={"last": last}))
            self._form.after_commit()
        else:
            self._rounds.patiently(partial(self._require_after, sent), step.timeout)
            if step.press_keys == ["enter"] and _title(sent.before) != _title(self._rounds.screen()):
                self._form.let_last_go()
        if step.after.cleared:
            self._form.clear()
            self._empty_form = None

    def is_found(self, step: RecipeStep) -> bool:
        try:
            return bool([self.search.find(anchor) for anchor in step.targets])
        except Unmet:
            return False

    def is_ready(self, step: RecipeStep) -> bool:
        """Whether the step could be sent now."""
        self.search.forget()
        try:
            self.checks.require(step.before)
            controls = [self.search.find_enabled(anchor).control for anchor in step.targets]
        except Unmet:
            return False
        seen = self._rounds.run.perception.screen.observe()
        return all(control is None or self._reader.point_on(control, seen) for control in controls)

    def _require_after(self, sent: Sent) -> None:
        self.checks.require_after(sent, sent.step.after)
        if sent.step.after.cleared and self._form.is_emptied() is False:
            raise Unmet("the form to close or empty", "it still holds what was entered.")

    def _leave_host(self, step: RecipeStep) -> None:
        """A replay is started in a terminal, so the window that it is meant for may lie behind that."""
        run, active = self._rounds.run, self._rounds.screen().shot.window
        if self._recipe.format == 1 or not (active and active.host) or any(each.effect for each in run.steps):
            return
        others = [each for each in run.desktop.windows.visible() if each.kind in ("normal", "dialog") and not each.host]
        if step.before.title or step.before.app:
            others = [each for each in others if fits(each, step.before)]
        elif step.targets:
            others = others[:1]
        if len(others) == 1 and (step.targets or step.before.stated()) and run.bring_forward(others[0]):
            self._rounds.perform("wait_seconds", {"seconds": 0})

    def _holds_before(self, step: RecipeStep) -> bool:
        try:
            self.checks.require(step.before)
        except Unmet as unmet:
            return isinstance(unmet, Unanswered)
        return True

    def _looking_around(self, step: RecipeStep, misses: list[Absent], look: Callable[[], T]) -> T:
        """What is still missing after one wait is scrolled for. Format 1 holds its own scrolling."""
        try:
            return look()
        except Absent as absent:
            misses.append(absent)
            within = step.targets[0].within
            if len(misses) not in _SCROLL_AT_MISSES or self._recipe.format == 1 or (step.optional and not within):
                raise
            found = self.search.scroll_to(look, within)
            misses.pop()  # The check before a commit may scroll it out of view again.
            return found

    def _act(self, step: RecipeStep, later: Sequence[RecipeStep], misses: list[Absent]) -> Sent:
        sent = Sent(step, self._rounds.screen(), self._next_round())
        if step.read:
            value, source = self._looking_around(
                step, misses, partial(read_value, step.read, self._rounds, self.search)
            )
            text = f"{step.into}: {value}" + (" (read by OCR)" if source == "ocr" else "")
            self._rounds.run.record(Note(kind="read", text=text, data={"into": step.into, "value": value}))
            return sent
        if step.tool in FIELD_ACTIONS:
            self._enter(
                Wanted(step, self._looking_around(step, misses, partial(self.search.find_enabled, step.targets[0]))),
                later,
            )
            return sent
        return self._call(step, misses)

    def _enter(self, wanted: Wanted, later: Sequence[RecipeStep]) -> None:
        step = wanted.step
        self._empty_form = self._empty_form or self._rounds.screen()
        if step.fill:
            self._fields.fill(wanted, leave=_may_leave_field(later))
        elif step.choose:
            self._chooser.choose(wanted, leave=_may_leave_field(later))
        else:
            self._fields.set(wanted)
        self._form.add(wanted)

    def _uncover(self, step: RecipeStep) -> bool:
        """A field's calendar or list closes when Tab leaves it. Not for a click that may be meant for that list."""
        self.search.forget()
        beyond_field = step.tool in FIELD_ACTIONS or (step.targets and (step.commit or step.optional))
        field = self._reader.focused_control() if beyond_field else None
        if not (field and field.takes_text) or "multiline" in field.states or field.role == "cell":
            return False
        self._fields.leave(field)
        return True

    def _call(self, step: RecipeStep, misses: list[Absent]) -> Sent:
        """A step that is one tool call."""
        if step.commit or (may_commit(step) and not self._marks_commits):
            self._form.before_commit()
        elif may_commit(step):
            self._form.before_other_input()
        find = self.search.find_enabled if step.left_click else self.search.find
        places: tuple[Place, ...] = tuple(
            self._looking_around(step, misses, partial(find, anchor)) for anchor in step.targets
        )
        sent, arguments = Sent(step, self._rounds.screen(), self._next_round(), places), step.arguments
        if step.entered is None:  # Text is read back instead, so its mismatch always means the wrong text.
            new_title = None if step.after.title == step.before.title else step.after.title
            arguments |= {
                "expect_title": new_title,
                "expect_text": step.after.text if self._recipe.format == 1 else None,
            }
        if step.commit:
            self._rounds.run.record(Note(kind="commit", text="The next input saves or sends."))
        try:
            sent = replace(sent, result=self._rounds.send(step.tool, arguments, [place.target for place in places]))
        finally:
            self.search.forget()
        if step.entered and self._marks_commits:
            self._note_entry(sent)
        elif may_commit(step) and not self._marks_commits:
            self._form.clear()
        return sent

    def _note_entry(self, sent: Sent) -> None:
        """Text that goes to whatever has the keyboard is held against that field before a commit too."""
        field, result, masked = self._reader.focused_control(), sent.result, "{{" in (sent.step.entered or "")
        if masked or result is None or sent.step.real_keys:
            return
        if field and field.area and field.value and field.takes_text and field.role != "cell":
            step = RecipeStep(fill=Anchor(role=field.role, name=field.name or "the focused field"), value=field.value)
            self._form.add(Wanted(step, Place(field.area.centre, field)))
        elif result.effect != "confirmed" and not is_read_back_later(self._rounds, sent):
            self._form.doubt(Unmet(f'"{sent.step.entered}" to be read back', result.message))

    def _next_round(self) -> int:
        return self._rounds.run.steps[-1].number + 1


def may_commit(step: RecipeStep) -> bool:
    """Whether its input is of a kind that can save or send."""
    if step.tool in POINTER_TOOLS:
        return step.tool not in ("move_mouse", "scroll", "right_click")
    keys = step.hotkey or step.press_keys or []
    return bool(set(keys) - {"tab", "shift"}) or bool(step.real_keys and "\n" in (step.entered or ""))


def _title(screen: StoredScreen) -> str:
    return screen.window.title if screen.window else ""


def _may_leave_field(later: Sequence[RecipeStep]) -> bool:
    """Not if keys follow, or a click that may be meant for the field's own suggestions."""
    following = next((step for step in later if not step.is_skipped), None)
    return following is not None and (following.tool in FIELD_ACTIONS or bool(following.commit and following.targets))
