"""What came of a step that commits: it is proved, it was rejected, or that is not known."""

from contextlib import suppress

from gui_operator import timings
from gui_operator.controls import Control
from gui_operator.entries import Note
from gui_operator.recipes.following.answers import Answers
from gui_operator.recipes.following.checks import ConditionCheck, Sent
from gui_operator.recipes.following.form import Form
from gui_operator.recipes.following.rounds import Deviation, Rounds
from gui_operator.recipes.following.search import AnchorSearch
from gui_operator.recipes.format import RecipeStep
from gui_operator.recipes.stored_screen import Absent, StoredScreen, Unmet
from gui_operator.vision.text_search import contains

_QUOTED = 3
_TITLE_BAR_BUTTONS = ("close", "关闭")


class Rejected(Exception):
    """The application refused the commit, in these words."""


class Commit:
    """One commit that has been sent."""

    def __init__(
        self,
        rounds: Rounds,
        search: AnchorSearch,
        checks: ConditionCheck,
        form: Form,
        sent: Sent,
        empty_form: StoredScreen,
    ) -> None:
        self._rounds = rounds
        self._search = search
        self._checks = checks
        self._form = form
        self._sent = sent
        self._answers = Answers(rounds, empty_form, sent.before, sent.round)
        self._text_seen = False
        self._refused_at: float | None = None

    def prove(self, *, form_clears: bool) -> bool:
        """Raises `Rejected` or `Deviation`. False if the step states nothing that could prove it.

        `form_clears` if the form is known to close or empty once it has saved.
        """
        try:
            self._rounds.patiently(self._require_proof, self._sent.step.timeout)
        except Deviation as deviation:
            rejected = False
            with suppress(Unmet, Deviation):
                rejected = not self._text_seen and self._is_rejected(form_clears=form_clears)
            if rejected:
                self._rounds.run.record(Note(kind="rejected", text=self._said()))
                raise Rejected(f"The application rejected it: {self._said()}") from None
            said = self._said()
            raise Deviation(f"{deviation} The application said: {said}" if said else deviation) from None
        return self._text_seen or self._is_proved_without_words()

    def _said(self) -> str:
        return " ".join(f'"{text}"' for text in self._answers.texts[:_QUOTED])

    def _is_proved_without_words(self) -> bool:
        """A form may also close when it has failed, and then it says so."""
        after, window = self._sent.step.after, self._sent.before.window
        moved_on = after.cleared or bool(after.title and not (window and contains(window.title, after.title)))
        with suppress(Unmet):
            moved_on = moved_on or (bool(self._form) and self._has_let_go())
        if moved_on:
            self._answers.gather(red_only=True)
            if self._answers.has_error(new=True):
                raise Deviation(f"The form went on, but the application said: {self._said()}")
        return moved_on

    def _require_proof(self) -> None:
        try:
            self._require_after(self._sent.step)
        except Unmet as unmet:
            if not self._text_seen:
                self._answers.gather()
                if self._has_refusal_lasted():
                    raise Deviation(unmet) from None
            raise

    def _has_refusal_lasted(self) -> bool:
        """An error that the commit itself brought ends the wait. One that showed before it may be a mere warning."""
        now = self._rounds.run.clock.now()
        if not (self._answers.has_error(new=True) or (self._answers.texts and self._shows_message_box())):
            return False
        self._refused_at = self._refused_at or now
        if now - self._refused_at < timings.REFUSAL or self._answers.may_tell_of_saving(self._sent.step.after.text):
            return False
        return not self._answers.is_at_work() and (self._shows_message_box() or not self._is_busy())

    def _require_after(self, step: RecipeStep) -> None:
        """Something of it must be new: the message of the row before may still show."""
        after = step.after
        cleared = after.cleared and self._has_let_go()
        if after.cleared and not cleared and not (after.text and self._is_form_out_of_view()):
            raise Unmet("the form to close or empty", "it still holds what was entered.")
        if after.text and not self._text_seen:
            self._checks.require_text(after.text, self._sent.round)
            self._text_seen = (cleared and bool(self._form)) or self._is_new(after.text)
            if not self._text_seen:
                raise Unmet(f'a new "{after.text}"', "it showed before the step too.")
        self._checks.require_after(self._sent, after.model_copy(update={"text": None, "cleared": False}))

    def _is_form_out_of_view(self) -> bool:
        """With no field in view, as after --from-step, or under a message box, only a text can tell."""
        return self._shows_message_box() or self._form.is_emptied() is not False

    def _has_let_go(self) -> bool:
        """Fields may be out of view, disabled or under a message box in a form that is still open."""
        if (emptied := self._form.is_emptied()) is not None:
            return emptied
        if parts := self._buttons() or self._form.controls():
            return not any(parts)
        form, shown = self._sent.before.window, self._rounds.run.desktop.windows.visible()
        return not (form and self._shows_message_box() and any(each.id == form.id for each in shown))

    def _is_new(self, text: str) -> bool:
        """More places show it than did before, or at some time since."""
        if not (before := self._sent.before.times_shown(text)):
            return True
        counts = [*(each.times_shown(text) for each in self._rounds.screens_since(self._sent.round)), before]
        return any(count > min(counts[index:]) for index, count in enumerate(counts))

    def _is_rejected(self, *, form_clears: bool) -> bool:
        """The form stands as it was and could be sent again, and the application has said why."""
        answers, success = self._answers, self._sent.step.after.text
        if answers.is_at_work() or answers.may_tell_of_saving(success):
            return False
        if button := self._only_button_of_message_box():
            self._rounds.send("left_click", {}, [button])
            self._rounds.perform("wait_seconds", {"seconds": timings.REFUSAL})
        if self._is_busy():
            return False
        if form_clears and not answers.texts:
            within = next((anchor.within for anchor in self._sent.step.targets), None)
            self._search.scroll_to(self._require_error, within, "up")
        said_no = answers.has_error(new=not form_clears) or bool(button and form_clears and answers.texts)
        return said_no and not answers.may_tell_of_saving(success) and self._form.still_holds()

    def _require_error(self) -> None:
        self._answers.gather_errors()
        if not self._answers.texts:
            raise Absent("a message", "there is none.")

    def _buttons(self) -> list[Control | None]:
        """What was clicked, as it is now, where the system tells it."""
        return [self._search.current(place.control) for place in self._sent.places if place.control]

    def _is_busy(self) -> bool:
        return any(button and "disabled" in button.states for button in self._buttons())

    def _shows_message_box(self) -> bool:
        now, before = self._rounds.screen().window, self._sent.before.window
        return now is not None and before is not None and now.group != before.group and now.app == before.app

    def _only_button_of_message_box(self) -> Control | None:
        """A box with a choice, such as "Save anyway?", is never answered."""
        if not self._shows_message_box():
            return None
        controls = [each for each in self._search.listing() if each.role != "text"]
        buttons = [each for each in controls if each.name.casefold() not in _TITLE_BAR_BUTTONS] or controls
        return buttons[0] if len(buttons) == 1 and buttons[0].role == "button" else None
