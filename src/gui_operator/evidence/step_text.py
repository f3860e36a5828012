"""A step's message and target for a reader other than the model that acted: a person, or the judge."""

import re
from collections.abc import Iterable
from functools import partial

from gui_operator.entries import Step

_WAYS_OUT = "Win, Win+D or Alt+Tab"
# Journals that have no `advice` field hold these sentences of release 0.1.0, so the list is complete as it stands.
_STORED_ADVICE = (
    "If it is only slow, wait_seconds takes the same expectation.",
    "Click the field first; if it has the focus, use paste_text.",
    "Click the field first.",
    "Click a field first.",
    "Click one, or use zoom.",
    "Check it in the screenshot.",
    "Check that a field has the keyboard.",
    "Take positions from the whole screenshot.",
    "Choose it again.",
    "Press Win, or click elsewhere.",
    "Look at the screenshot in this result, then call again with its id as screenshot_id.",
    "Decide again on the screenshot in this result.",
    "Decide again on this screenshot.",
    "Wait, then look again.",
    f"Leave it with {_WAYS_OUT}, or finish as blocked if the task needs it.",
    f"Leave it with {_WAYS_OUT}, and use an application's own windows and menus.",
    f"Bring your application to the front with the taskbar, {_WAYS_OUT}.",
    f"Click the application you want, or leave with {_WAYS_OUT}.",
    f"Use wait_seconds until it recovers, or leave it with {_WAYS_OUT}.",
    "If the host's permission prompt closes a menu or Start each time, ask the person to allow these tools once and "
    "for all in the host.",
    "Open the application from Start by its name, or from the taskbar or its icon.",
    "Close it with Esc.",
    "Take another way, or finish as blocked.",
    "If the task asks for it, call again with restate saying exactly what will be done, and to what.",
    "Do not look for a way round: finish as blocked and say what is left for the person to do.",
    "Don't try it another way; finish as blocked.",
    "Wait until it ends, or finish as blocked.",
    "If a full-screen application went black, press Esc.",
    "If the task needs it, finish as blocked and suggest reopening it without administrator rights.",
    "Finish as blocked.",
    "Check the screenshot and put it right, or call finish again if the screen does prove the task.",
    "Put that right or bring the proof on screen, but repeat nothing that can't be undone; else finish as blocked.",
    "It may or may not have reached the application. Check the screen before you do it again.",
    "If you mean it, send it alone.",
    "Send only the one that you mean.",
    "End the reply with the call.",
    "Send it whole.",
    "Give one.",
    "Send one call, with plain values.",
    'Write each backslash twice, as in "C:\\\\new".',
    "If you do mean a line break or a tab there, write \\u000a or \\u0009.",
    "Write the character itself.",
    "Name each argument.",
    "Write less, and send the call again.",
    "Send it again, with its arguments as valid JSON.",
    "If the task can't go on, call finish with status blocked.",
    "Call one tool.",
    "Call exactly one tool.",
    "Make it in the answer.",
    "Write a sentence, then one call.",
)
# Where advice is part of a sentence, and what stands in its place.
_STORED_CLAUSES = {
    r"; (wait_seconds lets it finish|get_clipboard_text reads it|zoom shows small text better)\.": ".",
    r"; (wait, or finish as blocked|use left_click, or scroll|send it in a call of its own)\.": ".",
    r"; choose one with left_click:": ":",
    r'; copy ".*?" in the application\.': ".",
    r": (move_mouse away before you click it again|take a new screenshot)\.": ".",
    r": check whether that is (\".*?\")\.": r", which may be \1.",
    r" (Try another spot|Try something else|Take another route)[^.;]*; if the repeat is deliberate[^.]*\.": "",
    r" Enter only [^;]* here; for a web address, open a browser and use its address bar\.": "",
    r" Call it as \w+\(.*?\)\.": "",
    r" That is no error\.": "",
    r"\bElse the person must\b": "The person must",
    r"\bSince your screenshot\b": "Since the screenshot",
    r"\bWhat you expected\b": "What was expected",
    r"\bYour (reply|call)\b": r"The \1",
    r"\byour (reply|call|thinking)\b": r"the \1",
}
_CLICKED = re.compile(r'The click was on "(.*?)"\.(?: |\Z)', re.DOTALL)
_POSITION = r"\(-?[\d.]+, -?[\d.]+\)"
_CHANGED_AREAS = re.compile(rf"(?<=The screen changed) at {_POSITION}(?: (?:to|and) {_POSITION})+")


def without_advice(text: str, advice: Iterable[str] = ()) -> str:
    """`text` without the sentences that tell a model what to do next: those of `advice`, and those of old runs."""
    for sentence in sorted(filter(None, advice), key=len, reverse=True):
        text = text.replace(f" {sentence}", "").replace(sentence, "")
    stored = {f" ?{re.escape(sentence)}": "" for sentence in _STORED_ADVICE if sentence in text}
    for pattern, replacement in (stored | _STORED_CLAUSES).items():
        text = re.sub(pattern, partial(_unless_quoted, replacement), text)
    return text.strip()


def _unless_quoted(replacement: str, match: re.Match[str]) -> str:
    """What stands in quotes came from the screen, and is evidence whatever it says."""
    return match[0] if match.string.count('"', 0, match.start()) % 2 else match.expand(replacement)


def target_of(step: Step) -> str:
    """The name of what was acted on; empty if nothing tells it."""
    if step.target:
        return step.target
    if clicked := _CLICKED.search(step.message):
        return clicked[1]
    return str(step.arguments.get("text", "")) if step.tool == "click_text" else ""


def what_happened(step: Step) -> str:
    """The message without its advice, the target's name, and positions in the acting model's screenshot."""
    return _CHANGED_AREAS.sub("", _CLICKED.sub("", without_advice(step.message, step.advice), count=1)).strip()
