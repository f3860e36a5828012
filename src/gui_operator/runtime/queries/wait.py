"""`wait_seconds`."""

from dataclasses import dataclass, replace

from gui_operator import timings
from gui_operator.clock import Clock
from gui_operator.entries import Step
from gui_operator.perception.service import Perception
from gui_operator.perception.text_finder import Budget
from gui_operator.records import Observation, Shot
from gui_operator.rules.unavailable import refusal_for
from gui_operator.runtime.screenshots import Screenshots
from gui_operator.runtime.session.person import PersonChannel
from gui_operator.runtime.verify import messages
from gui_operator.runtime.verify.awaited_screen import AwaitedScreen
from gui_operator.secrets.masking import Secrets
from gui_operator.tools.catalogue import WaitSeconds

_VERDICTS = {
    True: "What you expected is there.",
    False: "What you expected did not come.",
    None: "Whether what you expected is there is not known: there was too much text to read in time.",
}


@dataclass(frozen=True)
class Waiter:
    perception: Perception
    screenshots: Screenshots
    person: PersonChannel
    secrets: Secrets
    clock: Clock

    def wait(self, step: Step, call: WaitSeconds, before: Shot | None) -> Step:
        """A locked desktop can't be captured, and waiting is what its refusal advises."""
        deadline, screen = self.clock.now() + call.seconds, self.perception.screen
        while (obstacle := self.perception.reported_obstacle()) and (left := deadline - self.clock.now()) > 0:
            self.person.sleep(min(left, timings.WAIT_POLL))
        if obstacle:
            return replace(step, message=refusal_for(obstacle).message)
        start = screen.observe()
        earlier = replace(start, frame=self.screenshots.frame_of(before), window=before.window) if before else start
        title, text, gone = (stated and self.secrets.fill(stated) for stated in call.expectations())
        verdict = ""
        if title or text or gone:
            awaited = AwaitedScreen(title, text, gone)
            awaited.recall(earlier)
            met = self._wait_for(awaited, deadline)
            step, verdict = replace(step, data={"met": met}), _VERDICTS[met]
        elif (left := deadline - self.clock.now()) > 0:
            self.person.sleep(left)
        look = screen.steady()
        step = self._with_changes(replace(step, before=before), earlier, look.observation)
        return self.screenshots.with_screenshot(replace(step, message=f"{verdict} {step.message}".strip()), look)

    def _wait_for(self, awaited: AwaitedScreen, deadline: float) -> bool | None:
        observe, time_is_up = self.perception.screen.observe, self.clock.deadline(deadline - self.clock.now())
        while not (met := awaited.holds(observe(), Budget.turn(self.clock, time_is_up))):
            if (left := deadline - self.clock.now()) <= 0:
                return awaited.holds(observe(), Budget(lambda: True)) if met is None else met
            self.person.sleep(min(left, timings.POLL if met is None else timings.WAIT_POLL))
        return met

    def _with_changes(self, step: Step, start: Observation, after: Observation) -> Step:
        """What came between the caller's last look and the start of the wait is news to them too."""
        before = step.before
        changes = tuple(self.perception.screen.changes(start.frame, after, before.ignored if before else ()))
        sentences = messages.window_changes(start, after)
        sentences += messages.screen_changes(changes, self.screenshots.viewport(after.frame.area))
        return replace(
            step, changes=changes, message=" ".join(sentences) or "Nothing changed since the last screenshot."
        )
