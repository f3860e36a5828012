"""A sheet and a form write the same date or number in different ways.

A notation is a pattern such as `DD/MM/YYYY` or `#,##0.00`. Where the sheet's dates don't start with the year, it also
names their order: `YYYY-MM-DD from M/D/YYYY`.
"""

import itertools
import re
import unicodedata
from contextlib import suppress
from datetime import datetime
from decimal import Decimal

EITHER = " or "
"""Joins the notations between which a person has yet to choose."""
_MONTHS = "January February March April May June July August September October November December".split()  # noqa: SIM905
_DATE_PART = re.compile("YYYY|YY|MMMM|MMM|MM|M|DD|D|HH|H|mm|ss")
_CELL_DATE = re.compile(r"(\d{1,4})[-/.年](\d\d?)[-/.月](\d{1,4})日?(?:[ T](\d\d?):(\d\d)(?::(\d\d))?)?")
_SHOWN_DATE = re.compile(r"\d[-/.年]\d\d?[-/.月]\d|[A-Za-z]{3}\W.*\d{4}|^\d{8}$")
_ORDERS = {"": (0, 1, 2), "M/D/YYYY": (2, 0, 1), "D/M/YYYY": (2, 1, 0)}
"""Where a cell has its year, month and day."""
_FROM = " from "
_CELL_NUMBER = re.compile(r"(-?)[$¥€£]? ?((?:[1-9]\d{0,2}(?:,\d{3})+|[1-9]\d*|0)(?:\.\d+)?)")
_NUMBER_NOTATION = re.compile(r"(?P<sign>[$¥￥€£] ?)?(?:#(?P<group>[,. ])##)?0(?:(?P<point>[.,])(?P<decimals>0+))?")
_LONGEST = 40  # No date or number is written with more characters.


def written(cell: str, notation: str) -> str:
    """A sheet's value as the form writes it. A number is never rounded. Raises `ValueError` with the cause."""
    if not cell.strip():
        return ""
    if EITHER in notation:
        raise ValueError(f"the recording left open whether the form writes {notation}: keep one of them in the recipe")
    if number := _NUMBER_NOTATION.fullmatch(notation):
        return _written_number(cell, number)
    pattern, _, order = notation.partition(_FROM)
    if order not in _ORDERS or not {"Y", "M", "D"} <= set(pattern):
        raise ValueError(f"{notation!r} is no notation: write one such as DD/MM/YYYY or 0.00")
    parts = _date_parts(_date(cell, order))
    return _DATE_PART.sub(lambda part: parts[part[0]], pattern)


def notations(cell: str, shown: str) -> list[str]:
    """The notations that write `cell` as `shown`. Several mean that a date's day can't be told from its month."""
    if not cell.strip() or max(len(cell), len(shown)) > _LONGEST:
        return []
    if _CELL_NUMBER.fullmatch(_plain(cell)):
        return [each for each in _number_notations(shown) if written(cell, each) == shown][:1]
    found = []
    for order in [""] if re.match(r"\d{4}", _plain(cell)) else _ORDERS:
        with suppress(ValueError):
            found += [pattern + (order and _FROM + order) for pattern in _date_patterns(_date(cell, order), shown)]
    return found


def is_date(text: str) -> bool:
    """Whether it has a day and a year, and a month in digits or by name."""
    return len(text) <= _LONGEST and bool(_SHOWN_DATE.search(text))


def _plain(text: str) -> str:
    return unicodedata.normalize("NFKC", text).strip()


def _written_number(cell: str, notation: re.Match[str]) -> str:
    if not (found := _CELL_NUMBER.fullmatch(_plain(cell))):
        raise ValueError(f"{cell[:_LONGEST]!r} is not a number such as 1200.5")
    whole, _, decimals = f"{Decimal(found[2].replace(',', '')):,f}".partition(".")
    decimals = decimals.rstrip("0").ljust(len(notation["decimals"] or ""), "0")
    point = notation["point"] or ("," if notation["group"] == "." else ".")
    digits = whole.replace(",", notation["group"] or "") + (decimals and point + decimals)
    return found[1] + (notation["sign"] or "") + digits


def _number_notations(shown: str) -> list[str]:
    """The plainest first."""
    sign = re.match(r"-?([$¥￥€£] ?)", shown)
    decimals = re.search(r"([.,])(\d+)$", shown)
    endings = [decimals[1] + "0" * len(decimals[2]), ""] if decimals else [""]
    wholes = ("0", "#,##0", "#.##0", "# ##0")
    return [(sign[1] if sign else "") + whole + ending for whole in wholes for ending in endings]


def _date(cell: str, order: str) -> datetime:
    """A date that starts with its year is read as such in any order."""
    if found := _CELL_DATE.fullmatch(_plain(cell)):
        year_first = len(found[1]) == len("YYYY")
        year, month, day = (found[index + 1] for index in _ORDERS["" if year_first else order])
        hour, minute, second = (int(part or 0) for part in found.groups()[3:])
        if len(year) == len("YYYY"):
            with suppress(ValueError):
                return datetime(int(year), int(month), int(day), hour, minute, second)
    raise ValueError(f"{cell[:_LONGEST]!r} is not a date written as {order or 'YYYY-MM-DD'}")


def _date_parts(date: datetime) -> dict[str, str]:
    """The likelier of two parts that may read alike comes first."""
    month = _MONTHS[date.month - 1]
    return {
        "YYYY": f"{date.year:04}",
        "YY": f"{date.year % 100:02}",
        "MM": f"{date.month:02}",
        "M": str(date.month),
        "MMM": month[:3],
        "MMMM": month,
        "DD": f"{date.day:02}",
        "D": str(date.day),
        "HH": f"{date.hour:02}",
        "H": str(date.hour),
        "mm": f"{date.minute:02}",
        "ss": f"{date.second:02}",
    }


def _date_patterns(date: datetime, shown: str) -> list[str]:
    """One for each order of year, month and day in which `shown` is that date."""
    parts = _date_parts(date)
    if shown == parts["YYYY"] + parts["MM"] + parts["DD"]:
        return ["YYYYMMDD"]
    pieces = re.split(r"(\d+|[A-Za-z]+)", shown)
    if len(pieces[1::2]) > len("YMDHms"):
        return []
    by_order: dict[str, list[tuple[str, ...]]] = {}
    for names in itertools.product(*([name for name in parts if parts[name] == word] for word in pieces[1::2])):
        order = "".join(name[0] for name in names)
        if order[:3] in ("YMD", "MDY", "DMY") and order[3:] in ("", "Hm", "Hms"):
            by_order.setdefault(order, []).append(names)
    patterns = []
    for choices in by_order.values():
        pieces[1::2] = min(choices, key=_is_uneven)
        patterns.append("".join(pieces))
    return patterns


def _is_uneven(names: tuple[str, ...]) -> bool:
    """A form pads both the month and the day with a zero, or neither; beside a month's name it pads none."""
    return ("MM" in names) != ("DD" in names)
