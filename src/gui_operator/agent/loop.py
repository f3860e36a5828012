"""The agent: one model call, then one action, until the run has a verdict."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import takewhile
from typing import Any

from gui_operator import timings
from gui_operator.agent import judge
from gui_operator.agent.requests import next_request
from gui_operator.entries import Entry, ModelCall, Note, Step
from gui_operator.errors import DesktopError, OperatorError
from gui_operator.evidence.history import starts_round
from gui_operator.models.action_spaces.choosing import WRITTEN_SPACES, actions_for
from gui_operator.models.exchange import Reply, Request
from gui_operator.models.model import Model
from gui_operator.records import Outcome
from gui_operator.rules.unavailable import refusal_for
from gui_operator.runtime.budget import Budget
from gui_operator.runtime.finish import Check, Claim
from gui_operator.runtime.lifecycle import end_by
from gui_operator.runtime.run import Run
from gui_operator.tools.base import Decided, Tool
from gui_operator.tools.catalogue import AskPerson, Finish

_MOST_FRUITLESS_REPLIES = 5
_MOST_FAILED_CLAIMS = 3


class Agent:
    """Takes a run from wherever it is: at its start, resumed, or left by a recipe."""

    def __init__(self, run: Run, model: Model, judge_model: Model | None = None) -> None:
        self._run = run
        self._model = model
        self._judge_model = judge_model or model
        self._budget = Budget(run)
        self._first_entry = len(run.entries)
        self._needs_look = True
        self._handed_back = False

    def drive(self) -> Outcome:
        try:
            for note in dict.fromkeys((*self._model.notes, *self._judge_model.notes)):
                self._run.record(Note(kind="warning", text=note))
            while (outcome := self._run.outcome or self._give_up()) is None:
                self._round()
        except (OperatorError, KeyboardInterrupt) as cause:
            return end_by(self._run, cause)
        return outcome

    def repair(self) -> Iterator[None]:
        """One round for each item, for a recipe. A claim of done hands back to it, and is no verdict."""
        while not (self._run.outcome or self._give_up() or self._handed_back):
            self._round(hands_back=True)
            yield

    def _round(self, *, hands_back: bool = False) -> None:
        run = self._run
        if not self._see():
            return
        try:
            reply, record = self._consult(self._model, next_request(run, self._budget.remaining()))
            run.record(record)
            if hands_back and isinstance(reply.call, Finish) and reply.call.status == "done":
                self._handed_back = True
            elif call := reply.call:
                checker = self._judge if run.settings.judge else None
                result = run.perform(call.name, self._arguments(call), judge=checker)
                self._needs_look = result.screenshot is None and not result.ok
                # Such a model asks only when it can't go on, and may have no action that gives up.
                if isinstance(call, AskPerson) and result.refused and actions_for(run.settings) in WRITTEN_SPACES:
                    run.end("blocked", call.question, f"Do that, or add a --hint, then: {self._resume}")
            else:
                self._needs_look = True
        except TimeoutError:
            if not self._budget.spent():
                raise

    def _arguments(self, call: Tool) -> dict[str, Any]:
        """A model that writes its own actions ends with one text, so that is its result where one is needed."""
        arguments, settings = call.arguments(), self._run.settings
        if isinstance(call, Decided):
            arguments["screenshot_id"] = self._run.screenshot_id
        needs_result = isinstance(call, Finish) and call.status == "done" and settings.result_schema is not None
        if needs_result and actions_for(settings) in WRITTEN_SPACES:
            arguments.setdefault("result", arguments["summary"])
        return arguments

    def _see(self) -> bool:
        """Make sure of a current screenshot. No model call is spent on a desktop that can't be used."""
        run, known = self._run, len(self._run.entries)
        if obstacle := run.wait_until_available(timings.UNLOCK):
            run.end("blocked", refusal_for(obstacle).message, f"Unlock or reconnect the desktop, then: {self._resume}")
            return False
        if (self._needs_look or len(run.entries) > known) and (error := run.look().error):
            raise DesktopError(error)
        return True

    def _consult(self, model: Model, request: Request) -> tuple[Reply, ModelCall]:
        run, began = self._run, self._run.clock.now()
        reply = model.ask(
            request,
            on_retry=lambda text: run.record(Note(kind="retry", text=text)),
            check=run.person.check_stop,
            deadline=self._budget.deadline,
        )
        record = ModelCall(
            model=model.name,
            text=reply.text[:4000],
            problem=None if reply.call else reply.problem or "The reply held no tool call.",
            skipped_calls=reply.skipped_calls,
            tokens=reply.tokens,
            seconds=round(run.clock.now() - began, 3),
        )
        return reply, record

    def _judge(self, claim: Claim) -> Check:
        request = judge.request(self._run, claim.final, claim.summary, claim.answer.value, claim.answer.notes)
        reply, record = self._consult(self._judge_model, request)
        objection = judge.objection(reply.text)
        self._run.record(replace(record, purpose="judge", problem=objection))
        return Check("judge", objection)

    def _give_up(self) -> Outcome | None:
        run = self._run
        rounds = [entry for entry in run.entries[self._first_entry :] if starts_round(entry)]
        claims = [entry for entry in rounds if isinstance(entry, Step) and entry.refused == "unproven"]
        advice = f"Add a --hint that tells the model what it is missing, or choose a stronger one: {self._resume}"
        if len(claims) >= _MOST_FAILED_CLAIMS:
            return run.end("blocked", f"{len(claims)} claims of done failed their check. {claims[-1].message}", advice)
        if len(reasons := _fruitless(rounds)) >= _MOST_FRUITLESS_REPLIES:
            summary = f"{len(reasons)} replies in a row were refused or held no call. The last: {reasons[0]}"
            return run.end("blocked", summary, advice)
        if spent := self._budget.spent():
            summary = f"All {spent.amount} {spent.unit} were spent."
            return run.end("out-of-budget", summary, f"Go on with: {self._resume} [{spent.flag} N]")
        return None

    @property
    def _resume(self) -> str:
        return f'gui-operator resume "{self._run.path}"'


def _fruitless(rounds: Sequence[Entry]) -> list[str]:
    """Why each of the latest rounds in a row ran nothing, newest first."""
    return list(takewhile(bool, map(_why_nothing_ran, reversed(rounds))))


def _why_nothing_ran(entry: Entry) -> str:
    if isinstance(entry, ModelCall):
        return entry.problem or ""
    return entry.message if isinstance(entry, Step) and entry.refused else ""
