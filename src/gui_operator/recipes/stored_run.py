"""Read a finished run as a demonstration."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from gui_operator.entries import Entry, Note, Start, Step
from gui_operator.errors import UsageError
from gui_operator.evidence import history, journal
from gui_operator.recipes.demonstration import Demonstration, ShownAction, Snapshot
from gui_operator.recipes.format import FOUND_CLICKS, TOOLS, Condition
from gui_operator.rules.history import was_sent


def demonstration_of(folder: Path) -> Demonstration:
    entries = journal.read(folder)
    start = next(entry for entry in entries if isinstance(entry, Start))
    summary, settings = _summary_if_finished(folder, start, entries), start.settings
    return Demonstration(
        folder=folder,
        actions=tuple(_actions(_steps_on_last_desktop(start, entries))),
        task=start.task or summary,
        secrets=(*settings.get("secret", ()), *history.asked_secrets(entries)),
        done=Condition(title=settings.get("expect_title") or None, text=settings.get("expect_text") or None),
    )


def _summary_if_finished(folder: Path, start: Start, entries: Sequence[Entry]) -> str:
    """A program or a host may stop calling without a verdict; a model or a recipe that has none was cut short."""
    end = history.verdict(entries)
    if end and end.status == "done":
        return end.summary
    if end is None and start.way not in ("agent", "replay") and not history.unfinished(entries):
        return ""
    state = f"ended as {end.status}" if end else "has not finished"
    raise UsageError(f"{folder} {state}, and a recipe needs a run that is done: `gui-operator resume` goes on with it.")


def _steps_on_last_desktop(start: Start, entries: Sequence[Entry]) -> list[Step]:
    """A resumed sandbox is a new one, where the work was done again."""
    steps: list[Step] = []
    for entry in entries:
        if isinstance(entry, Step):
            steps.append(entry)
        elif isinstance(entry, Note) and entry.kind == "resumed" and start.settings.get("sandbox"):
            steps.clear()
    return steps


def _actions(steps: Sequence[Step]) -> Iterator[ShownAction]:
    """Each with the looks and waits that followed it."""
    starts = [index for index, step in enumerate(steps) if step.tool in (*TOOLS, *FOUND_CLICKS) and was_sent(step)]
    for start, end in zip(starts, [*starts[1:], len(steps)], strict=False):
        step, stretch = steps[start], steps[start:end]
        if step.before is None:
            continue
        shots = [step.before, *(each.after for each in stretch if each.after and each.after.id)]
        glimpses = [*(shot for each in stretch for shot in each.glimpses), *shots[1:-1]]
        told = {name: stored.control() for name, stored in step.controls.items()}
        yield ShownAction(
            tool="left_click" if step.tool in FOUND_CLICKS else step.tool,
            arguments=step.arguments,
            points=step.points,
            before=Snapshot(step.before),
            after=Snapshot(shots[-1]),
            glimpses=tuple(map(Snapshot, glimpses)),
            target=told.get("target"),
            target_after=told.get("target_after"),
            focused_after=told.get("focused_after"),
            effect=step.effect,
            sensitive=step.sensitive is not None,
            seconds=step.seconds + sum(each.seconds for each in stretch if each.tool == "wait_seconds"),
        )
