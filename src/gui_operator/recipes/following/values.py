"""Whether a field shows the value that was entered, allowing only for the ways in which a form rewrites it."""

import re
from decimal import Decimal

_NUMBER = re.compile(r"-?(0|[1-9]\d{0,2}(,\d{3})+|[1-9]\d*)(\.\d+)?")
_GROUPING = " -()/"


def is_same_value(wanted: str, shown: str) -> bool:
    """3 may become 3.00 or 1200 become 1,200, and a code may be put into groups. No letter or digit may differ."""
    wanted, shown = _as_stored(wanted), _as_stored(shown)
    if _NUMBER.fullmatch(wanted) and _NUMBER.fullmatch(shown):
        return Decimal(wanted.replace(",", "")) == Decimal(shown.replace(",", ""))
    return wanted == shown or _is_regrouped(wanted, shown)


def _as_stored(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n").replace("\xa0", " ").strip()


def _is_regrouped(wanted: str, shown: str) -> bool:
    """As "5550142398" becomes "(555) 014-2398". A dash at the start is a minus."""
    bare = "".join(character for character in shown if character not in _GROUPING)
    return wanted.isalnum() and any(map(str.isdigit, wanted)) and bare == wanted and not shown.startswith("-")
