"""A second reading of entered text, since OCR may take a caret beside it for a letter."""

from dataclasses import replace

from gui_operator import timings
from gui_operator.recipes.following.checks import Sent
from gui_operator.recipes.following.rounds import Rounds
from gui_operator.runtime.verify.readback_ocr import read_back_from_screen
from gui_operator.vision.change import differences

_LOOKS = 8  # At least two blinks.


def is_read_back_later(rounds: Rounds, sent: Sent) -> bool:
    """By the same test as at first, on screens where the caret may have blinked off."""
    run, text = rounds.run, sent.step.entered or ""
    for _ in range(_LOOKS):
        run.clock.sleep(timings.CARET_LOOK)
        now = run.perception.screen.observe()
        if now.frame.area != sent.before.frame.area:
            return False
        before = replace(now, frame=sent.before.frame)
        changes = differences(before.frame, now.frame, now.host_areas)
        if read_back_from_screen(text, None, before, now, changes).effect == "confirmed":
            return True
    return False
