"""Whether a step's conditions hold."""

from dataclasses import dataclass

from gui_operator.recipes.following.rounds import Deviation, Rounds
from gui_operator.recipes.following.search import AnchorSearch, Place
from gui_operator.recipes.format import After, Condition, RecipeStep
from gui_operator.recipes.stored_screen import StoredScreen, Unmet
from gui_operator.records import Result
from gui_operator.vision.text_search import contains


@dataclass(frozen=True)
class Sent:
    """A step whose input has gone out."""

    step: RecipeStep
    before: StoredScreen
    round: int
    """The number of its first entry in the journal."""
    places: tuple[Place, ...] = ()
    result: Result | None = None


class ConditionCheck:
    """Each method raises `Unmet`. With `ask_system`, a text is looked for among the controls before OCR is run."""

    def __init__(self, rounds: Rounds, search: AnchorSearch, *, ask_system: bool) -> None:
        self._rounds = rounds
        self._search = search
        self._ask_system = ask_system

    def require(self, condition: Condition) -> None:
        self._rounds.screen().require(condition.model_copy(update={"text": None}))
        if condition.text:
            self.require_text(condition.text)

    def require_text(self, text: str, since_round: int | None = None) -> None:
        """With `since_round`, a message that has shown since then and gone counts too."""
        controls = self._search.listing() if self._ask_system else ()
        if any(contains(shown or "", text) for each in controls for shown in (each.name, each.value)):
            return
        screen = self._rounds.screen()
        earlier = self._rounds.screens_since(since_round) if since_round and self._ask_system else []
        if not any(each.shows(text) for each in (screen, *earlier)):
            awaited = {} if controls else {"expect_text": text}
            raise Unmet(f'the text "{text}"', lambda: screen.reading(text, self._search.last_point), **awaited)

    def require_after(self, sent: Sent, after: After) -> None:
        step, effect = sent.step, sent.result and sent.result.effect
        if sent.result and step.entered is not None and effect == "mismatch":
            raise Deviation(Unmet("the field to gain the text", sent.result.message))
        # What the action itself proved may be out of sight by now: a brief message, or the start of a long text.
        proved = effect == "confirmed" and (step.entered == after.text or not (step.entered or self._ask_system))
        self.require(after.model_copy(update={"text": None}))
        if after.text and not proved:
            self.require_text(after.text, sent.round)
        unchanged = sent.result and effect not in ("confirmed", "changed")
        if after.changed and unchanged and not self._rounds.screen().changes_since(sent.before):
            raise Unmet("the screen to change", "it did not.")
