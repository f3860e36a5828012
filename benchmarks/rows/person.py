"""The person who shows the first row. Their input comes from xdotool, outside the product, at a person's pace."""

import subprocess
import time

from benchmarks.applications.box import Position
from benchmarks.applications.display import holds_within
from benchmarks.rows.native_form import NativeForm
from benchmarks.rows.orders import Order
from benchmarks.rows.sheet import SHOWN_DAY
from benchmarks.rows.web_form import WebForm

KEY_MILLISECONDS = 150
"""80 words a minute."""
AIM_SECONDS = 0.4
"""From the pointer's arrival to the click."""
LOOK_SECONDS = 0.7
"""From one action to the start of the next."""
READ_SECONDS = 2
"""For the message that the order was saved."""

_SELECTORS = {
    "element": {
        "new": ".toolbar button",
        "field": ".el-dialog .el-form-item:nth-child({}) :is(input, textarea)",
        "city": ".el-dialog .el-select",
        "more": ".el-input-number__increase",
        "switch": ".el-switch__core",
        "save": ".el-dialog__footer .el-button--primary",
    },
    "antd": {
        "new": ".toolbar button",
        "field": ".ant-modal .ant-form-item:nth-child({}) :is(input, textarea)",
        "city": ".ant-modal .ant-select",
        "more": ".ant-input-number-handler-up",
        "switch": ".ant-switch",
        "save": ".ant-modal-footer .ant-btn-primary",
    },
}
_ITEMS = ("customer", "phone", "city", "date", "quantity", "urgent", "services", "payment", "note")


class Person:
    def __init__(self, form: WebForm | NativeForm) -> None:
        self._form = form

    def enter(self, order: Order) -> None:
        """Enters a sheet's first row, and returns when the form has said that it is saved."""
        (self._enter_in_dialog if isinstance(self._form, NativeForm) else self._enter_on_page)(order)

    def press(self, *keys: str) -> None:
        self._do("key", "--delay", KEY_MILLISECONDS, *keys)

    def _enter_on_page(self, order: Order) -> None:
        form, selectors = self._form, _SELECTORS[self._form.library]

        def at_field(name: str) -> Position:
            return form.at(selectors["field"].format((*_ITEMS, *form.more_fields).index(name) + 1))

        self._click(form.at(selectors["new"]))
        self._click(at_field("customer"))
        self._type_customer_and_phone(order)
        if "city" not in order:
            self._save(form.at(selectors["save"]))
            return
        self._click(form.at(selectors["city"]))
        self._type(order["city"][: len(order["city"]) // 2])
        self._click(form.at_text(order["city"]))
        self._click(at_field("date"))
        self._click(form.at_text(str(SHOWN_DAY)))
        self._do("mousemove", *at_field("quantity"))  # Ant Design shows its stepper under the pointer only.
        for _ in range(int(order["quantity"]) - 1):
            self._click(form.at(selectors["more"]))
        self._click(form.at(selectors["switch"]))
        self._click(form.at_text(form.words["labels"]["invoice"]))
        self._click(form.at_text(order["payment"]))
        for name in ("note", *form.more_fields):
            self._click(at_field(name))
            self._type(order[name])
        self._save(form.at(selectors["save"]))

    def _enter_in_dialog(self, order: Order) -> None:
        form = self._form
        self._click(form.at("new"))
        self._click(form.at("customer"))
        self._type_customer_and_phone(order)
        self._click(form.at("city"))
        self._click(form.at("city", form.words["cities"].index(order["city"])))
        self._click(form.at("date"))
        self._type(order["date"])
        self.press("Tab")  # This selects the quantity that is there.
        self._type(order["quantity"])
        for name in ("urgent", "invoice", f"payment{form.words['payments'].index(order['payment'])}", "note"):
            self._click(form.at(name))
        self._type(order["note"])
        self._save(form.at("save"))
        self._click(form.at("ok"))

    def _type_customer_and_phone(self, order: Order) -> None:
        """With a typo, which is corrected."""
        self._type(order["customer"])
        self.press("Tab")
        self._type(order["phone"][:5] + "99")
        self.press("BackSpace", "BackSpace")
        self._type(order["phone"][5:])

    def _save(self, button: Position) -> None:
        saved = len(self._form.log.entries())
        self._click(button)
        if not holds_within(60, lambda: len(self._form.log.entries()) > saved):
            raise LookupError("The form did not save the row that was shown.")
        time.sleep(READ_SECONDS)

    def _click(self, position: Position) -> None:
        self._do("mousemove", *position, "sleep", AIM_SECONDS, "mousedown", 1, "sleep", 0.08, "mouseup", 1)

    def _type(self, text: str) -> None:
        if text.isascii():
            self._do("type", "--delay", KEY_MILLISECONDS, "--", text)
        else:
            self._paste(text)

    def _paste(self, text: str) -> None:
        """A busy application misreads letters for which xdotool has to borrow a key."""
        options = {"env": self._form.desktop.environment, "stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        subprocess.run(["xclip", "-selection", "clipboard"], input=text.encode(), check=True, **options)
        time.sleep(READ_SECONDS)
        self.press("ctrl+v")

    def _do(self, *arguments: object) -> None:
        subprocess.run(["xdotool", *map(str, arguments)], env=self._form.desktop.environment, check=True, timeout=60)
        time.sleep(LOOK_SECONDS)
