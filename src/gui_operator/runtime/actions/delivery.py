"""Act: take the baseline, then drive the mouse or keyboard, with the rules' say between the parts of an action."""

from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace

from gui_operator.errors import DesktopError, OperatorError
from gui_operator.perception import response
from gui_operator.perception.controls import is_same_field
from gui_operator.perception.service import Perception
from gui_operator.perception.settling import Settled
from gui_operator.records import Observation
from gui_operator.runtime.actions.checks import Checker
from gui_operator.runtime.actions.keyboard import Focus, Keyboard
from gui_operator.runtime.actions.mouse import Mouse
from gui_operator.runtime.actions.values import (
    Baseline,
    Delivery,
    Entered,
    InputEvent,
    NextPart,
    Notice,
    PartSent,
    Pasting,
    Permit,
)
from gui_operator.runtime.session.desktop_session import DesktopSession
from gui_operator.runtime.verify.control_state import ClickReading, tells_by_focus
from gui_operator.runtime.verify.entry import EntryStart, EntryVerifier
from gui_operator.runtime.verify.expectation import Expectation
from gui_operator.secrets.masking import Secrets
from gui_operator.tools.base import Action, Click, KeyAction, PointerAction, TextEntry

_SAME_UNDER_POINTER = ("button", "link", "checkbox", "radio", "switch", "tab", "textbox", "combobox", "cell")
"""Roles whose state a hover leaves alone, so that what the rules read still holds."""
_SHIFTED = "The click was held back: the rows there changed as the pointer arrived. Decide again on this screenshot."
_OPENED_BY_HOVER = "Its menu opened when the pointer arrived, so the button was not pressed: that could close it."


class Sender:
    def __init__(
        self,
        mouse: Mouse,
        keyboard: Keyboard,
        checker: Checker,
        perception: Perception,
        session: DesktopSession,
        entries: EntryVerifier,
        secrets: Secrets,
    ) -> None:
        self._mouse = mouse
        self._keyboard = keyboard
        self._checker = checker
        self._perception = perception
        self._session = session
        self._entries = entries
        self._secrets = secrets

    def baseline(self, permit: Permit) -> Baseline:
        situation = permit.situation
        return Baseline(
            screen=permit.now,
            field=situation.focused_control() if not isinstance(situation.action, PointerAction) else None,
            transients=tuple(self._perception.screen.take_transients()),
            clipboard_version=self._session.clipboard.version(),
        )

    def send(self, permit: Permit, baseline: Baseline, *, awaits_hover: bool = True) -> Delivery:
        """However it ends, the delivery says how far it got."""
        delivery = Delivery(permit, baseline)
        try:
            for delivery in self._parts(Delivery(permit, baseline), awaits_hover):  # noqa: B007 - the last one counts
                continue
        except DesktopError as error:
            return replace(delivery, cause=str(error))
        except (OperatorError, KeyboardInterrupt) as interruption:
            return replace(delivery, interruption=interruption)
        return delivery

    def _parts(self, delivery: Delivery, awaits_hover: bool) -> Iterator[Delivery]:
        """The delivery after each part of the action, until it is whole or a rule holds the rest back."""
        situation = delivery.permit.situation
        action, focus = situation.action, Focus.of(delivery.permit.now)
        if isinstance(action, PointerAction):
            self._mouse.move_to(situation.targets[0])
            yield (delivery := self._hovered(delivery) if awaits_hover and not action.only_hovers else delivery)
            events = self._mouse.send(action, situation.targets, focus.since)
        else:
            if isinstance(action, TextEntry):
                self._entries.hide_secret(action.text, delivery.baseline.entry_start)
            events = self._keyboard.send(action, focus)
        with closing(events):
            if not delivery.cause:
                yield (delivery := self._expecting(delivery))
            while not delivery.cause and delivery.needs_press and (event := next(events, None)):
                yield (delivery := self._after(event, delivery))

    def _hovered(self, delivery: Delivery) -> Delivery:
        """A click's baseline is the screen once it has reacted to the pointer."""
        start = delivery.baseline.screen
        hovered = self._perception.screen.after_hover(start)
        permit, lit = self._checker.check_hover(delivery.permit, hovered)
        baseline = replace(delivery.baseline, screen=hovered, pointer_left=start.pointer, lit=lit)
        if refusal := permit.verdict.refusal:
            cause = f"The click was held back, for what showed under the pointer. {refusal.message}"
            return replace(delivery, baseline=baseline, cause=cause)
        changes = self._perception.screen.changes(start.frame, hovered, start.moving)
        if permit.situation.action.button and response.have_rows_shifted(start, hovered, changes, hovered.pointer):
            return replace(delivery, baseline=baseline, cause=_SHIFTED)
        read_here = permit is not delivery.permit or start.pointer == hovered.pointer
        delivery = replace(delivery, permit=permit, baseline=baseline)
        if not isinstance(permit.situation.action, Click):
            return delivery
        return self._with_click_reading(delivery, start, read_here=read_here)

    def _with_click_reading(self, delivery: Delivery, start: Observation, *, read_here: bool) -> Delivery:
        """The controls just before the press. Where the pointer's arrival has opened a menu, no press is needed.

        `read_here`: the rules read the control with the pointer already on it.
        """
        situation, baseline, controls = delivery.permit.situation, delivery.baseline, self._perception.controls
        clicked = checked = situation.pointed_control()
        point = situation.points[0]
        if not read_here and (clicked is None or clicked.role not in _SAME_UNDER_POINTER):
            clicked = controls.control_at(point)
        focused = controls.focused_control() if tells_by_focus(clicked) else None
        # A submenu opens after a delay, which those queries may have outlasted.
        in_menus = situation.popups and _is_plain_click(situation.action)
        if in_menus and response.opened_menu(start, self._perception.screen.observe(), point):
            baseline = replace(baseline, screen=start, click=ClickReading.of(checked, None, start))
            return replace(delivery, baseline=baseline, notes=(_OPENED_BY_HOVER,), needs_press=False)
        return replace(delivery, baseline=replace(baseline, click=ClickReading.of(clicked, focused, baseline.screen)))

    def _expecting(self, delivery: Delivery) -> Delivery:
        """Before the input, since this may run OCR, and afterwards a brief message could pass unseen meanwhile."""
        action, baseline = delivery.permit.situation.action, delivery.baseline
        title, text, gone = (each and self._secrets.fill(each) for each in action.expectations())
        hidden, clock = self._secrets.areas_to_blank, self._perception.clock
        expectation = Expectation(title, text, baseline.screen, gone, hidden, clock=clock)
        return replace(delivery, baseline=replace(baseline, expectation=expectation, awaited=expectation.awaited))

    def _after(self, event: InputEvent, delivery: Delivery) -> Delivery:
        match event:
            case PartSent(text):
                return replace(delivery, progress=text)
            case Notice(text):
                return replace(delivery, notes=(*delivery.notes, text))
            case Pasting(version, secret):
                return replace(delivery, pasted_version=version, pasted_secret=secret)
            case NextPart():
                return self._before_part(event, delivery)
            case Entered():
                return self._after_part(event, delivery)

    def _before_part(self, coming: NextPart, delivery: Delivery) -> Delivery:
        controls, left = self._perception.controls, delivery.last_part and delivery.last_part.field
        if isinstance(coming.earlier[-1], KeyAction):
            controls.catch_up()
        if left and left.id:
            controls.wait_until(lambda: not is_same_field(left, controls.focused_control() or left))
        look = self._settle(delivery.permit.now)
        verdict = self._checker.check_part(delivery.permit, coming, look)
        if verdict.refusal:
            what = "+".join(coming.part.chords()[0]) if isinstance(coming.part, KeyAction) else "The next text"
            cause = f"{what} was held back; send it in a call of its own. {verdict.refusal.message}"
            return replace(delivery, cause=cause)
        delivery = replace(delivery, notes=(*delivery.notes, *verdict.unchecked))
        if not isinstance(delivery.permit.situation.action, TextEntry):
            return delivery
        return replace(delivery, last_part=EntryStart(look.observation, controls.focused_control()))

    def _after_part(self, entered: Entered, delivery: Delivery) -> Delivery:
        """No key follows text that went wrong or left no trace, nor one that would accept a suggestion."""
        start = delivery.last_part or delivery.baseline.entry_start
        look = self._settle(start.screen)
        finding, cause = self._entries.verify(entered.text, start, look), None
        if finding.effect == "mismatch" or finding.absent or not (finding.effect or look.changes):
            cause = "The text did not arrive as sent, so no further key went."
        elif finding.suggests:
            cause = "The field suggests more than the text, and the next key would accept that; Delete removes it."
        findings = (*delivery.findings, finding)
        return replace(delivery, findings=findings, last_part=None, cause=cause if entered.more else None)

    def _settle(self, before: Observation) -> Settled:
        check = self._session.person.check_stop
        return self._perception.screen.settle(before, patience="short", whole_answer=False, check=check)


def _is_plain_click(action: Action) -> bool:
    return (
        isinstance(action, Click) and (action.button, action.rhythm()[0]) == ("primary", 1) and not action.held_keys()
    )
