"""A seeded sheet of orders, saved as a person would: a title above the headings, real dates, and yes or no in words."""

import random
from dataclasses import dataclass
from datetime import date, timedelta
from pathlib import Path

from openpyxl import Workbook

from benchmarks.rows.orders import FIELDS, WORDS, Order

FIRST_ROW = 3
"""As the spreadsheet numbers it, below the title and the headings."""
SHOWN_DAY = 18
"""The first row's date is this day of the present month, which a calendar opens on."""

_TEXTS = {
    "zh": {
        "customer": ["张三", "李四", "王小明", "欧阳娜", "华东机电有限公司", "星辰科技（深圳）", "ABC 贸易", "陈静"],
        "note": ["放门口", "", "工作日送货，先打电话", "", "易碎！轻拿轻放", "发票抬头同客户名", "3 号楼 502"],
        "contact": ["赵磊", "孙丽", "周强", "吴敏"],
        "street": ["文三路 90 号", "人民大道 200 号", "中山北路 15 号"],
        "product": ["轴承", "电机", "控制器", "传感器"],
        "seller": ["刘洋", "黄蓉", "郑浩"],
    },
    "en": {
        "customer": ["Northwind", "Contoso Ltd", "O'Brien & Sons", "Müller GmbH", "Fabrikam, Inc.", "Litware (UK)"],
        "note": ["Leave at the door", "", "Call first, weekdays only", "", "Fragile!", 'Mark it "B-2"', "50% paid"],
        "contact": ["Maria Lopez", "Tom Baker", "Olga Novak", "Sam Reed"],
        "street": ["12 Mill Lane", "7 Harbour Road", "340 King Street"],
        "product": ["Bearing", "Motor", "Controller", "Sensor"],
        "seller": ["Ann Clark", "Joe Patel", "Eva Berg"],
    },
}


@dataclass(frozen=True)
class SheetRow:
    number: int
    order: Order
    rejection: str = ""
    """The message with which the form refuses it."""


def seeded_rows(
    language: str, more_fields: tuple[str, ...], count: int, rejected: int, seed: int, month: date
) -> list[SheetRow]:
    """The row that is shown, and then `count` valid rows with `rejected` others spread among them."""
    words, chance = WORDS[language], random.Random(seed)
    orders = [(_order(language, more_fields, chance, month), "") for _ in range(count + rejected)]
    for index in range(rejected):
        place = index * len(orders) // rejected + (1 if len(orders) > 2 * rejected else 0)
        faults = (
            ({"customer": words["frozen_customer"]}, words["frozen"]),
            ({"phone": f"{chance.randrange(100, 999)}-ABC"}, words["bad_phone"]),
        )
        change, message = faults[index % 2]
        orders[place] = (orders[place][0] | change, message)
    shown = _order(language, more_fields, random.Random(0), month) | {
        **{name: texts[0] for name, texts in _TEXTS[language].items() if name in (*FIELDS, *more_fields)},
        "city": words["cities"][4],
        "date": month.replace(day=SHOWN_DAY).isoformat(),
        "quantity": "3",
        "urgent": True,
        "invoice": True,
        "gift": False,
        "payment": words["payments"][1],
    }
    return [SheetRow(number, *row) for number, row in enumerate([(shown, ""), *orders], FIRST_ROW)]


def write_sheet(path: Path, language: str, rows: list[SheetRow]) -> None:
    words, book = WORDS[language], Workbook()
    book.active.append([words["title"]])
    book.active.append([words["labels"][name] for name in rows[0].order])
    for row in rows:
        book.active.append([_cell(name, value, words) for name, value in row.order.items()])
    book.save(path)


def _order(language: str, more_fields: tuple[str, ...], chance: random.Random, month: date) -> Order:
    words = WORDS[language]
    values = {
        **{name: chance.choice(texts) for name, texts in _TEXTS[language].items()},
        **{name: chance.random() < 0.5 for name in ("urgent", "invoice", "gift")},
        "phone": chance.choice(("0571", "021", "138")) + f"{chance.randrange(10**8):08}",
        "city": chance.choice(words["cities"]),
        "date": (month.replace(day=1) + timedelta(days=chance.randrange(400))).isoformat(),
        "quantity": str(chance.choice((1, 2, 5, 12, 40, 250))),
        "payment": chance.choice(words["payments"]),
        "email": f"buyer{chance.randrange(1000)}@example.com",
        "postcode": f"{chance.randrange(200_000):06}",
        "article": f"A-{chance.randrange(10_000):04}",
        "price": f"{chance.randrange(100, 99_999) / 100:.2f}",
    }
    return {name: values[name] for name in (*FIELDS, *more_fields)}


def _cell(name: str, value: str | bool, words: dict) -> object:
    if isinstance(value, bool):
        return words["yes" if value else "no"]
    return {"date": date.fromisoformat, "quantity": int}.get(name, str)(value) if value else None
