"""Verify: the effect of an action, from what changed and what the checks prove."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from gui_operator.geometry import Rect
from gui_operator.metrics import ScreenMetrics
from gui_operator.perception.service import Perception
from gui_operator.perception.settling import Settled
from gui_operator.perception.transients import Glimpse
from gui_operator.records import Effect, Observation, Source
from gui_operator.runtime.actions.values import Delivery
from gui_operator.runtime.screenshots import Screenshots
from gui_operator.runtime.session.clipboard import ClipboardLoan
from gui_operator.runtime.verify import messages
from gui_operator.runtime.verify.control_state import (
    ClickReading,
    choice_proof,
    click_proof,
    is_final,
    left_with_menu,
    may_prove,
    sprang_back,
    tells_by_focus,
)
from gui_operator.runtime.verify.entry import EntryVerifier
from gui_operator.runtime.verify.finding import Finding
from gui_operator.tools.base import Click, KeyAction, TextEntry
from gui_operator.vision.change import is_highlight, is_outline
from gui_operator.vision.motion import uncovered


@dataclass(frozen=True)
class Verification:
    effect: Effect
    changes: tuple[Rect, ...]
    message: str
    advice: tuple[str, ...]
    transients: tuple[Glimpse, ...]
    target: str
    source: Source | None
    """What the text was read back from, or the target was found by."""
    click: ClickReading | None = None
    """The controls after a click."""


@dataclass(frozen=True)
class Verifier:
    perception: Perception
    screenshots: Screenshots
    clipboard: ClipboardLoan
    entries: EntryVerifier

    def proof_of_click(self, delivery: Delivery) -> Callable[[], bool]:
        """Tells whether the click has done all that it should: ticked its box, or focused its field."""
        click, screen = delivery.baseline.click, delivery.baseline.screen
        if not (click and click.clicked and may_prove(click) and is_final(click.clicked)):
            return lambda: False
        controls = self.perception.controls
        return controls.on_events(lambda: click_proof(click, self._reading(click, screen)).effect == "confirmed")

    def verify(self, delivery: Delivery, settled: Settled) -> Verification:
        permit, baseline, sent = delivery.permit, delivery.baseline, delivery.cause is None
        action, expectation, targets = permit.situation.action, baseline.expectation, permit.situation.targets
        changes = _without_hover(baseline.screen, settled) if action.only_hovers else settled.changes
        transients = tuple(self.perception.screen.take_transients())
        click = self._after_click(delivery, settled)
        findings = [*self._proofs(delivery, settled, click), *self._left_number(delivery)]
        if sent and expectation:
            findings.append(expectation.verdict(settled.observation, settled.changes, transients))
        happenings = self._happenings(delivery, settled.observation, changes)
        if sent and not happenings and not transients:
            happenings = self._unseen(delivery, settled)
        effect = _effect(findings, changed=bool(happenings or transients))
        target = messages.target_name(permit, baseline) if sent else ""
        nothing = sent and effect != "confirmed" and not (happenings or transients)
        if nothing and action.no_effect_advice:
            findings = [replace(finding, advice="") for finding in findings]
        sentences = [
            *delivery.notes,
            messages.clicked(target, findings) if isinstance(action, Click) else "",
            *(sentence for finding in findings for sentence in (finding.message, messages.Advice(finding.advice))),
            *happenings,
            *(messages.no_effect(action, baseline) if nothing else ()),
            messages.MAYBE_SLOW if expectation and not settled.met and effect == "mismatch" else "",
            *(() if settled.settled else messages.UNSETTLED),
            *permit.verdict.unchecked,
            *permit.unchecked,
        ]
        said = list(dict.fromkeys(filter(None, sentences)))
        advice = tuple(str(sentence) for sentence in said if isinstance(sentence, messages.Advice))
        source = next(filter(None, [each.source for each in targets] + [each.source for each in findings]), None)
        return Verification(effect, changes, " ".join(said), advice, transients, target, source, click)

    def _proofs(self, delivery: Delivery, settled: Settled, after: ClickReading | None) -> list[Finding]:
        action, click = delivery.permit.situation.action, delivery.baseline.click
        if isinstance(action, TextEntry):
            return self._read_back(action, delivery, settled)
        if click is None or click.clicked is None or after is None:
            return []
        finding = click_proof(click, after)
        if not (finding.message or finding.effect) and click.clicked.role == "option" and click.popups:
            finding = choice_proof(click, self.perception.content(settled.observation).told_controls())
        return [finding]

    def _after_click(self, delivery: Delivery, settled: Settled) -> ClickReading | None:
        """The tree trails the screen, so a state that the click should have brought about is waited for."""
        before, readings = delivery.baseline.click, []
        if not (before and before.clicked) or delivery.cause or delivery.permit.situation.action.button != "primary":
            return None

        old, new = delivery.baseline.screen.frame, settled.observation.frame
        beyond_focus = [area for area in settled.changes if not is_outline(old, new, area)]
        awaited = may_prove(before) and not sprang_back(
            before.clicked, beyond_focus, ScreenMetrics.of(new).click_margin
        )

        def is_told() -> bool:
            readings.append(after := self._reading(before, settled.observation))
            return not awaited or left_with_menu(before, after) or bool(click_proof(before, after).effect)

        self.perception.controls.wait_until(is_told)
        return readings[-1]

    def _left_number(self, delivery: Delivery) -> list[Finding]:
        """A field for numbers converts what an earlier action typed into it when this one takes the keyboard away."""
        baseline = delivery.baseline
        field = baseline.click.focused if baseline.click else baseline.field
        if field is None or field.role != "spinbutton" or isinstance(delivery.permit.situation.action, TextEntry):
            return []
        return list(filter(None, [self.entries.conversion(field)]))

    def _reading(self, before: ClickReading, seen: Observation) -> ClickReading:
        """Only what can prove the click is asked for."""
        old, controls = before.clicked, self.perception.controls
        has_state = old is not None and (old.role not in ("button", "link") or may_prove(before))
        clicked = controls.current(old) if old and has_state else None
        return ClickReading.of(clicked, controls.focused_control() if tells_by_focus(old) else None, seen)

    def _read_back(self, action: TextEntry, delivery: Delivery, settled: Settled) -> list[Finding]:
        start = delivery.baseline.entry_start
        if delivery.cause:
            self.entries.hide_secret(action.text, delivery.last_part or start, settled)
        if len(action.parts()) > 1 or delivery.findings:
            conversions = [self.entries.conversion(finding.field) for finding in delivery.findings]
            if any(conversions):
                wrong = [finding for finding in delivery.findings if finding.effect == "mismatch"]
                return [*filter(None, conversions), *wrong]
            return _of_parts(delivery)
        return [] if delivery.cause else [self.entries.verify(action.text, start, settled)]

    def _unseen(self, delivery: Delivery, settled: Settled) -> list[str]:
        """Where no pixel counts as changed, "Nothing changed" may still be wrong."""
        situation, after = delivery.permit.situation, settled.observation
        if isinstance(situation.action, KeyAction) and (settled.caret_moved or self._focused_control_changed(delivery)):
            return ["The caret or the focus moved."]
        hidden = after.window and _is_mostly_moving(after.window.area.overlap(after.frame.area), after)
        if hidden or any(area.contains(point) for area in after.moving for point in situation.points):
            return ["The screen moves by itself there, so the effect can't be told from its pixels."]
        return [] if settled.settled else ["The application is still at work, so the effect can't be told yet."]

    def _focused_control_changed(self, delivery: Delivery) -> bool:
        before = delivery.baseline.field
        after = self.perception.controls.focused_control() if before else None
        return after is not None and after != before

    def _happenings(self, delivery: Delivery, after: Observation, changes: Sequence[Rect]) -> list[str]:
        """A sentence for each thing that changed."""
        sentences = messages.window_changes(delivery.baseline.screen, after)
        sentences += messages.screen_changes(changes, self.screenshots.viewport(after.frame.area))
        versions = (self.clipboard.version(), delivery.clipboard_version)
        if None not in versions and len(set(versions)) > 1:
            self.clipboard.note_copy()
            sentences.append("The clipboard changed; get_clipboard_text reads it.")
        return sentences


def by_proof(delivery: Delivery, settled: Settled) -> Verification:
    """For an action whose decider asked the system about its effect."""
    targets, field = delivery.permit.situation.targets, delivery.baseline.field
    target = (targets[0].found_as if targets else field and field.name) or ""
    message = " ".join([*delivery.notes, "The application tells that it took effect."])
    return Verification("confirmed", settled.changes, message, (), (), target, "system")


def _of_parts(delivery: Delivery) -> list[Finding]:
    """Text that went in parts is confirmed only if all of it went, and every part was read back."""
    findings = delivery.findings
    if all(finding.effect == "confirmed" for finding in findings) and not delivery.cause:
        if len(findings) > 1:
            return [replace(findings[-1], message=f"All {len(findings)} texts were read back as sent.")]
        return list(findings)
    return [finding if finding.effect == "mismatch" else replace(finding, effect=None) for finding in findings]


def _is_mostly_moving(window: Rect | None, seen: Observation) -> bool:
    still = sum(part.width * part.height for part in uncovered(window, seen.moving)) if window else 0
    return window is not None and 2 * still < window.width * window.height


def _without_hover(before: Observation, settled: Settled) -> tuple[Rect, ...]:
    """A move has no baseline after the hover, so the highlights that it lit and put out are left out."""
    after = settled.observation
    tallest = ScreenMetrics.of(before.frame).largest_control.height

    def is_hover(area: Rect) -> bool:
        touched = area.contains(before.pointer) or area.contains(after.pointer)
        return touched and area.height <= tallest and is_highlight(before.frame, after.frame, area)

    return tuple(area for area in settled.changes if not is_hover(area))


def _effect(findings: Sequence[Finding], *, changed: bool) -> Effect:
    effects = {finding.effect for finding in findings}
    if "mismatch" in effects:
        return "mismatch"
    return "confirmed" if "confirmed" in effects else "changed" if changed else "unchanged"
