"""The channel to the person: they stop, pause and correct a run, approve its actions and answer its questions."""

import math
import threading
from collections.abc import Callable, Sequence

from gui_operator import timings
from gui_operator.clock import Clock
from gui_operator.desktop.protocol import Person
from gui_operator.entries import Note
from gui_operator.errors import DesktopError, Stopped
from gui_operator.geometry import Point
from gui_operator.keys import STOP_CHORD, chord_name
from gui_operator.panel.control import Panel
from gui_operator.questions import Asker, Question, SensitiveAction
from gui_operator.records import Refusal
from gui_operator.runtime.log import RunLog
from gui_operator.secrets.masking import Secrets

Ask = Callable[[str], bool] | Asker
"""A bare function is the caller's own, and takes yes-or-no questions."""

_STILL_PAUSED = "The person has paused the run. Wait, then look again."


class PersonChannel:
    """The `ask` of one call comes before the run's own. With `short_waits`, the caller gives up on a long call."""

    def __init__(
        self,
        person: Person,
        clock: Clock,
        log: RunLog,
        secrets: Secrets,
        ask: Ask | None,
        panel: Panel | None = None,
        *,
        short_waits: bool = False,
    ) -> None:
        self._person = person
        self._clock = clock
        self._log = log
        self._secrets = secrets
        self._ask = ask
        self._panel = panel
        self._longest_wait = timings.LONGEST_PAUSE if short_waits else math.inf
        self._stop = threading.Event()
        self._stopped_with = chord_name(STOP_CHORD)
        self._corrected_at = self._resumed_at = -math.inf
        if panel:
            panel.on_stop = self._stop_from_panel
            if panel.stopped:
                self._stop_from_panel()

    def request_stop(self) -> None:
        self._stop.set()

    def check_stop(self) -> None:
        if self._stop.is_set():
            raise Stopped(f"The person stopped the run with {self._stopped_with}.")

    def sleep(self, seconds: float) -> None:
        """A sleep that a stop cuts short."""
        deadline = self._clock.now() + seconds
        self.check_stop()
        while (left := deadline - self._clock.now()) > 0:
            self._clock.sleep(min(left, timings.POLL))
            self.check_stop()

    def pressed_since(self, moment: float) -> bool:
        """In an application, not in the panel."""
        last = self._person.last_press()
        return last is not None and last > moment

    def wait_until_idle(self) -> Refusal | None:
        """Pause while they use the mouse or keyboard. A refusal if they carry on."""
        if not self._is_active():
            return None
        self._log.record(Note(kind="paused", text="Paused while the person uses the mouse or keyboard."))
        deadline = self._clock.now() + timings.LONGEST_PAUSE
        while self._is_active():
            if self._clock.now() >= deadline:
                message = "The person is still using the mouse or keyboard. Wait, then look again."
                return Refusal("desktop-unavailable", message)
            self.sleep(timings.POLL)
        return None

    def heed_panel(self) -> Refusal | None:
        """Wait out a pause, and journal any corrections. A refusal if the pause outlasts the caller's patience."""
        self.check_stop()
        if (panel := self._panel) is None:
            return None
        panel.clear_mark()
        if panel.paused:
            self._log.record(Note(kind="paused", text="The person paused the run in the panel."))
            deadline = self._clock.now() + self._longest_wait
            while panel.paused:
                if self._clock.now() >= deadline:
                    return Refusal("desktop-unavailable", _STILL_PAUSED)
                self.sleep(timings.SLOW_POLL)
        self._resumed_at = panel.resumed_at
        while panel.corrections:
            self._corrected_at = self._clock.now()
            self._log.record(Note(kind="correction", text=panel.corrections.popleft()))
        if panel.failure:
            self._panel = None
            self._log.record(Note(kind="warning", text=f"The panel closed, and the run goes on. {panel.failure}"))
        return None

    def intervention_since(self, moment: float) -> Refusal | None:
        """What was decided before a pause or a correction is decided again."""
        if refusal := self.heed_panel():
            return refusal
        if max(self._corrected_at, self._resumed_at) <= moment:
            return None
        what = "sent a correction" if self._corrected_at > moment else "paused the run"
        message = f"Since your screenshot, the person {what}. Decide again on the screenshot in this result."
        return Refusal("stale-screen", message)

    def before_key(self, began: float) -> None:
        """The rest of a text waits out a pause, but is not sent after a correction."""
        if refusal := self.heed_panel():
            raise DesktopError(refusal.message)
        if self._corrected_at > began:
            raise DesktopError("The person sent a correction.")

    def move_panel_off(self, points: Sequence[Point]) -> bool:
        """True if it was in the way."""
        return self._panel is not None and self._panel.move_off(points)

    def warn_if_nobody_approves(self, ask: Ask | None = None) -> None:
        if not (self._open_panel() or any(asker.approve for asker in self._askers(ask))):
            text = (
                "Nobody can be asked here, so --confirm ask will refuse every sensitive action. "
                "Add --panel to approve them on the desktop."
            )
            self._log.record(Note(kind="warning", text=text))

    def approve(self, restatement: str, found: str, picture: Callable[[], bytes], ask: Ask | None) -> Refusal | None:
        """None if they agree."""
        asker = next((each for each in self._askers(ask) if each.approve), Asker())
        agreed: bool | None
        if panel := self._panel_before(asker):
            shown, why = self._secrets.mask((restatement, found))
            waiting = self._waiting(self._longest_wait)
            agreed = panel.approve(SensitiveAction(restatement=shown, found=why, picture=picture, waiting=waiting))
        elif asker.approve:
            agreed = bool(asker.approve(self._secrets.mask(f"{restatement} ({found})")))
        else:
            need = "This needs the person's approval (--confirm ask), and nobody can be asked here."
            return Refusal("sensitive", f"{need} Finish as blocked.")
        if not agreed:
            what = "No approval came for" if agreed is None else "The person declined"
            return Refusal("sensitive", f"{what} this action. Don't try it another way; finish as blocked.")
        self._log.record(Note(kind="approved", text=f"The person approved: {restatement}"))
        return None

    def can_answer(self, ask: Ask | None, *, secret: bool) -> bool:
        return bool(self._open_panel() or self._answerer(ask, secret).answer)

    def answer(self, text: str, choices: Sequence[str], ask: Ask | None, *, secret: bool) -> str | None:
        """None if they skip the question, or leave it for too long."""
        asker = self._answerer(ask, secret)
        panel = self._panel_before(asker)
        put = panel.answer if panel else asker.answer
        shown, offered = self._secrets.mask((text, tuple(choices)))
        waiting = self._waiting(self._longest_wait if panel else math.inf)
        return put(Question(text=shown, choices=offered, secret=secret, waiting=waiting)) if put else None

    def _askers(self, ask: Ask | None) -> list[Asker]:
        given = filter(None, (ask, self._ask))
        return [each if isinstance(each, Asker) else Asker(approve=each, before_panel=True) for each in given]

    def _answerer(self, ask: Ask | None, secret: bool) -> Asker:
        return next((each for each in self._askers(ask) if each.answer and (each.takes_secrets or not secret)), Asker())

    def _open_panel(self) -> Panel | None:
        return self._panel if self._panel and self._panel.failure is None else None

    def _panel_before(self, asker: Asker) -> Panel | None:
        return None if asker.before_panel else self._open_panel()

    def _waiting(self, longest: float) -> Callable[[], bool]:
        deadline = self._clock.now() + min(longest, timings.IDLE)

        def waiting() -> bool:
            self.check_stop()
            return self._clock.now() < deadline

        return waiting

    def _stop_from_panel(self) -> None:
        self._stopped_with = "the panel's Stop button"
        self.request_stop()

    def _is_active(self) -> bool:
        last = self._person.last_input()
        return last is not None and self._clock.now() - last < timings.PERSON_QUIET
