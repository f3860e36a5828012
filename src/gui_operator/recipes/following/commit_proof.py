"""What came of a step that commits: it is proved, it was rejected, or that is not known."""

from contextlib import suppress

from gui_operator.controls import Control
from gui_operator.entries import Note
from gui_operator.recipes.following.answers import Answers
from gui_operator.recipes.following.checks import ConditionCheck, Sent
from gui_operator.recipes.following.form import Form
from gui_operator.recipes.following.rounds import Deviation, Rounds
from gui_operator.recipes.following.search import AnchorSearch, Place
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

    def prove(self, *, form_clears: bool) -> bool:
        """Raises `Rejected` or `Deviation`. False if the step states nothing that could prove it.

        `form_clears` if the form is known to close or empty once it has saved.
        """
        try:
            self._rounds.patiently(self._require_proof, self._sent.step.timeout)
        except Deviation as deviation:
            rejected = form_clears and not self._text_seen and self._is_rejected()
            said = " ".join(f'"{text}"' for text in self._answers.texts[:_QUOTED])
            if rejected:
                self._rounds.run.record(Note(kind="rejected", text=said))
                raise Rejected(f"The application rejected it: {said}") from None
            raise Deviation(f"{deviation} The application said: {said}" if said else deviation) from None
        after, window = self._sent.step.after, self._sent.before.window
        new_title = after.title and not (window and contains(window.title, after.title))
        return bool(after.text or new_title or after.cleared or (self._form and self._form.has_let_go()))

    def _require_proof(self) -> None:
        try:
            self._require_after(self._sent.step)
        except Unmet:
            if not self._text_seen:
                self._answers.gather()
            raise

    def _require_after(self, step: RecipeStep) -> None:
        """Something of it must be new: the message of the row before may still show."""
        after = step.after
        if after.text and not self._text_seen:
            self._checks.require_text(after.text, self._sent.round)
            cleared = after.cleared and bool(self._form) and self._form.has_let_go()
            self._text_seen = cleared or self._is_new(after.text)
            if not self._text_seen:
                raise Unmet(f'a new "{after.text}"', "it showed before the step too.")
        self._checks.require_after(self._sent, after.model_copy(update={"text": None, "cleared": False}))
        if after.cleared and not self._form.has_let_go():
            raise Unmet("the form to close or empty", "it still holds what was entered.")

    def _is_new(self, text: str) -> bool:
        """More places show it than did before, or at some time since."""
        if not (before := self._sent.before.times_shown(text)):
            return True
        counts = [*(each.times_shown(text) for each in self._rounds.screens_since(self._sent.round)), before]
        return any(count > min(counts[index:]) for index, count in enumerate(counts))

    def _is_rejected(self) -> bool:
        """The form stands as it was and could be sent again, and the application has said something."""
        if self._answers.is_at_work():
            return False
        if button := self._only_button_of_message_box():
            with suppress(Unmet, Deviation):
                self._rounds.send("left_click", {}, [button])
                self._rounds.perform("wait_seconds", {"seconds": 1})
        if not self._form.still_holds() or self._is_busy(self._sent.places):
            return False
        if not self._answers.texts:
            with suppress(Unmet, Deviation):
                within = next((anchor.within for anchor in self._sent.step.targets), None)
                self._search.scroll_to(self._require_error, within, "up")
        return bool(self._answers.texts)

    def _require_error(self) -> None:
        self._answers.gather_errors()
        if not self._answers.texts:
            raise Absent("a message", "there is none.")

    def _is_busy(self, places: tuple[Place, ...]) -> bool:
        reader = self._rounds.run.perception.controls
        buttons = [reader.current(place.control) for place in places if place.control]
        return any(button is None or "disabled" in button.states for button in buttons)

    def _only_button_of_message_box(self) -> Control | None:
        """A box with a choice, such as "Save anyway?", is never answered."""
        now, before = self._rounds.screen().window, self._sent.before.window
        if now is None or before is None or now.group == before.group or now.app != before.app:
            return None
        controls = [each for each in self._search.listing() if each.role != "text"]
        buttons = [each for each in controls if each.name.casefold() not in _TITLE_BAR_BUTTONS] or controls
        return buttons[0] if len(buttons) == 1 and buttons[0].role == "button" else None
