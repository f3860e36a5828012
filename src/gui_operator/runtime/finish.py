"""`finish`: a claim of done stands only if every check passes on the screen as it is now."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from gui_operator.entries import Step
from gui_operator.errors import DesktopError
from gui_operator.perception.observer import ScreenObserver
from gui_operator.perception.text import ScreenText
from gui_operator.perception.text_finder import Budget, TextFinder
from gui_operator.records import Observation, Refusal, Shot
from gui_operator.rules.unproven import after_mismatch
from gui_operator.runtime.log import RunLog
from gui_operator.runtime.refusal import CallRefused, decided_on
from gui_operator.runtime.screenshots import Screenshots
from gui_operator.runtime.session.clipboard import ClipboardLoan
from gui_operator.runtime.tables import stored_tables
from gui_operator.runtime.task_result import TaskAnswer, resolved
from gui_operator.secrets.masking import Secrets
from gui_operator.settings.values import Settings
from gui_operator.tools.catalogue import Finish
from gui_operator.vision.text_search import contains

_QUOTED_CHARACTERS = 200
_ADVICE = (
    "Put that right or bring the proof on screen, but repeat nothing that can't be undone; else finish as blocked."
)


@dataclass(frozen=True)
class Check:
    name: str
    """What `verified_by` lists if it passes."""
    failure: str | None = None


@dataclass(frozen=True)
class Claim:
    final: Shot
    summary: str
    answer: TaskAnswer


Judge = Callable[[Claim], Check]
"""A last check that the decider brings."""


@dataclass(frozen=True)
class Finisher:
    settings: Settings
    screen: ScreenObserver
    screenshots: Screenshots
    clipboard: ClipboardLoan
    secrets: Secrets
    log: RunLog

    def finish(self, step: Step, call: Finish, judge: Judge | None) -> Step:
        schema = self.settings.result_schema if call.status == "done" else None  # A blocked run may have a part.
        answer = resolved(call.result, stored_tables(self.log.steps), schema, self.secrets.mask)
        if call.status == "blocked":
            step = _with_answer(replace(step, message="The run ended as blocked."), answer)
            try:
                return self.screenshots.with_look(step)
            except DesktopError:
                return step  # A desktop that can't be seen is a good reason to be blocked.
        before = decided_on(self.log, call.screenshot_id)
        if refusal := after_mismatch(self.log.steps):
            raise CallRefused(refusal, before=before)
        look = self.screen.steady()
        step = self.screenshots.with_screenshot(replace(step, before=before), look)
        checks = list(self._user_checks(look.observation))
        if judge and step.after and not any(check.failure for check in checks):
            checks.append(judge(Claim(step.after, call.summary, answer)))
        if failures := [check.failure for check in checks if check.failure]:
            message = " ".join(["Not proved.", *failures, *answer.notes, _ADVICE])
            raise CallRefused(Refusal("unproven", message), before=before)
        names = [check.name for check in checks]
        message = f"Done, verified by {', '.join(names)}." if names else "Done. The person set no check to verify it."
        return _with_answer(replace(step, data={"verified_by": names}, message=message), answer)

    def _user_checks(self, seen: Observation) -> Iterator[Check]:
        settings, fill = self.settings, self.secrets.fill
        if wanted := settings.expect_title:
            failure = f'The title should contain "{wanted}", but is "{seen.title}".'
            yield Check("expect-title", None if contains(seen.title, fill(wanted)) else failure)
        if wanted := settings.expect_text:
            failure = f'The screen should show "{wanted}", and does not.'
            shown = TextFinder(ScreenText.of(seen), fill(wanted), Budget()).some()
            yield Check("expect-text", None if shown else failure)
        if wanted := settings.expect_clipboard:
            yield Check("expect-clipboard", self._clipboard_failure(wanted))

    def _clipboard_failure(self, wanted: str) -> str | None:
        text = (self.clipboard.text() or "").replace("\r\n", "\n")
        if (origin := self.clipboard.origin()) != "app":
            what = "paste_text put there" if origin == "operator" else "was there before this run"
            return f'The clipboard holds only what {what}; copy "{wanted}" in the application.'
        shown = self.secrets.mask(text)[:_QUOTED_CHARACTERS]
        failure = f'The clipboard should contain "{wanted}", but holds "{shown}".'
        return None if self.secrets.fill(wanted) in text else failure


def _with_answer(step: Step, answer: TaskAnswer) -> Step:
    return replace(step, data=step.data | {"result": answer.value}, message=" ".join([step.message, *answer.notes]))
