"""Which text will still be there another day. A check on a clock or an unread count would fail every replay."""

import re
from itertools import groupby

from gui_operator.records import TextBox

_MONTH = "(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
_PASSING = re.compile(
    "|".join(
        [
            r"\d[:：]\d",  # A time, or an address with a port.
            r"\d[-/.]\d+[-/.]\d|\d/\d|(?<!\d)(19|20)\d\d(?!\d)|\d ?[年月日]",
            rf"\b{_MONTH}\.? \d|\d {_MONTH}\b",
            r"\b(mon|tues|wednes|thurs|fri|satur|sun)day\b|星期|\bago\b|(秒|分钟|小时|天)前",
            r"[(（]\d+\+?[)）]|\d ?%",
            r"\{\{",  # A secret is blanked in every screenshot.
        ]
    ),
    re.IGNORECASE,
)
_TITLE_SEPARATOR = re.compile(r"( [-–—|·] )")
_BROWSER = re.compile(
    r"( and \d+ more pages?| 和另外 ?\d+ ?个页面)?( - [^-]+)? - Microsoft\W+Edge$"
    r"| [-–—] (Google Chrome|Chromium|Brave|Mozilla Firefox)$"
)
"""What follows a page's own title. Edge puts the number of its tabs and the profile there too."""
_SERIAL = re.compile(r"\d{3}")  # In a title, so many digits number a record, unlike the 1 of "Untitled 1".
_DECORATION = re.compile(r"^[^\w(（\[【]+|[^\w)）\]】]+$")
_SURE = 0.9  # OCR's confidence. Below it, another reading of the same pixels often differs.
_LONGEST = 48


def is_lasting(text: str) -> bool:
    return not _PASSING.search(text)


def is_landmark(box: TextBox) -> bool:
    """Whether it is lasting, short, and surely text: OCR reads many an icon as one character."""
    words = sum(map(str.isalnum, box.text)) >= 2 and any(map(str.isalpha, box.text))
    return words and len(box.text) <= _LONGEST and box.confidence >= _SURE and is_lasting(box.text)


def is_caption(box: TextBox) -> bool:
    """Whether it can stand for the control that it is written on. A dialog's answers are one character in Chinese."""
    return is_landmark(box) or undecorated(box.text) in ("是", "否", "好")


def undecorated(label: str) -> str:
    """Without the marks at its ends: a radio button's ring and a button's plus look different in another state."""
    return _DECORATION.sub("", label)


def lasting_title(title: str) -> str | None:
    """The longest stretch of a title's parts that lasts, without the mark of unsaved changes."""
    pieces = _TITLE_SEPARATOR.split(_BROWSER.sub("", title).strip("*● "))
    stretches = []
    for lasts, group in groupby(range(0, len(pieces), 2), key=lambda index: _lasts_in_title(pieces[index])):
        if lasts:
            indexes = list(group)
            stretches.append("".join(pieces[indexes[0] : indexes[-1] + 1]).strip())
    return max(stretches, key=len, default="")[: 4 * _LONGEST] or None


def _lasts_in_title(piece: str) -> bool:
    return is_lasting(piece) and not _SERIAL.search(piece)
