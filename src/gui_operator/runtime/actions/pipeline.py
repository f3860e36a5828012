"""One action from end to end. Each stage takes the values of those before it, and gives a value."""

from dataclasses import dataclass, replace

from gui_operator.entries import Step
from gui_operator.errors import DesktopError
from gui_operator.perception.observer import ScreenObserver
from gui_operator.perception.response import LAUNCHERS
from gui_operator.perception.settling import Patience, Promise, Settled
from gui_operator.rules.receivers import chords
from gui_operator.runtime.actions.admission import Admission
from gui_operator.runtime.actions.delivery import Sender
from gui_operator.runtime.actions.intent import accounted_for, record_intent
from gui_operator.runtime.actions.touched import touched_controls
from gui_operator.runtime.actions.values import ActionOptions, Delivery
from gui_operator.runtime.log import RunLog
from gui_operator.runtime.screenshots import Screenshots
from gui_operator.runtime.session.desktop_session import DesktopSession
from gui_operator.runtime.verify.effect import Verification, Verifier, by_proof
from gui_operator.tools.base import Action, TextEntry


@dataclass(frozen=True)
class Pipeline:
    admission: Admission
    sender: Sender
    screen: ScreenObserver
    verifier: Verifier
    screenshots: Screenshots
    session: DesktopSession
    log: RunLog

    def perform(self, step: Step, action: Action, options: ActionOptions) -> Step:
        scene = self.admission.observe(action)
        permit = self.admission.check(action, scene, options)
        baseline = self.sender.baseline(permit)
        step = record_intent(self.log, step, permit)
        with self.screen.acting():
            delivery = self.sender.send(permit, baseline, awaits_hover=options.proof is None)
            try:
                with accounted_for(self.log, step, delivery.progress):
                    settled, verification = self._proved(delivery, options) or self._verified(delivery, options)
                    # A recipe's own action is made from a recipe already.
                    reader = None if options.points or options.proof else self.verifier.perception.controls
                    step = replace(step, controls=touched_controls(delivery.baseline, reader, verification.click))
                    step = self._recorded(step, delivery, settled, verification)
            finally:
                warning = self._take_secret_off_clipboard(delivery)
        step = replace(step, message=step.message + warning)
        return self.screenshots.with_glimpses(step, baseline.transients, "before this action")

    def _proved(self, delivery: Delivery, options: ActionOptions) -> tuple[Settled, Verification] | None:
        """None if the decider brought no proof, or if that did not come true."""
        if options.proof is None or delivery.cause or delivery.interruption:
            return None
        settled = self.screen.once(options.proof, delivery.baseline.screen, check=self.session.person.check_stop)
        return (settled, by_proof(delivery, settled)) if settled else None

    def _verified(self, delivery: Delivery, options: ActionOptions) -> tuple[Settled, Verification]:
        settled = self._settle(delivery, "short" if options.may_show_nothing else _patience(delivery))
        return settled, self.verifier.verify(delivery, settled)

    def _settle(self, delivery: Delivery, patience: Patience) -> Settled:
        if delivery.interruption:
            raise delivery.interruption
        baseline, points = delivery.baseline, delivery.permit.situation.points
        expectation = baseline.expectation if baseline.awaited and not delivery.cause else None
        # What earlier parts of a text changed is no answer to its last key.
        last_part = None if delivery.cause else delivery.last_part
        settled = self.screen.settle(
            (last_part or baseline).screen,
            near=points[0] if len(points) == 1 else None,
            left=baseline.pointer_left,
            patience=patience,
            promise=None if delivery.cause else _promise(delivery),
            until=expectation.holds if expectation else None,
            answered=lambda: self.session.clipboard.version() != delivery.clipboard_version,
            proved=self.verifier.proof_of_click(delivery),
            on_still=self.screenshots.encode_ahead,
            check=self.session.person.check_stop,
        )
        if last_part is None:
            return settled
        return replace(settled, changes=tuple(self.screen.changes(baseline.screen.frame, settled.observation)))

    def _recorded(self, step: Step, delivery: Delivery, settled: Settled, verification: Verification) -> Step:
        """The step with its verdict and its stored screenshot. `Run` journals it."""
        step = replace(
            step,
            effect=verification.effect,
            changes=verification.changes,
            message=verification.message,
            advice=verification.advice,
            target=verification.target,
            data={"source": verification.source} if verification.source else {},
            error=delivery.error,
            pasted_version=delivery.pasted_version,
        )
        step = self.screenshots.with_screenshot(step, settled)
        return self.screenshots.with_glimpses(step, verification.transients, "after this action")

    def _take_secret_off_clipboard(self, delivery: Delivery) -> str:
        """Gives a warning if that fails."""
        try:
            if delivery.pasted_secret:
                self.session.clipboard.give_back()
        except DesktopError as error:
            return f" The secret is still on the clipboard: {error}"
        return ""


def _patience(delivery: Delivery) -> Patience:
    """No application follows a launcher that was only dismissed."""
    action, window = delivery.permit.situation.action, delivery.baseline.screen.window
    in_launcher = window is not None and window.kind in LAUNCHERS
    dismissed = in_launcher and chords(action)[-1:] in ([{"esc"}], [{"win"}], [{"ctrl", "esc"}])
    return "short" if action.answered_at_once or dismissed or delivery.cause else "full"


def _promise(delivery: Delivery) -> Promise | None:
    """A command that ends in an ellipsis opens a dialog, and Enter closes one."""
    action, clicked, window = delivery.permit.situation.action, delivery.baseline.clicked, delivery.permit.now.window
    if clicked and clicked.role == "menuitem" and "disabled" not in clicked.states:
        return "dialog opens" if clicked.name.endswith(("...", "…")) else None
    last = action.parts()[-1] if isinstance(action, TextEntry) else action
    return "dialog closes" if window and window.kind == "dialog" and chords(last)[-1:] == [{"enter"}] else None
