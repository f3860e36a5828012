"""The order form as Win32 dialogs with standard controls. It runs in Windows Python, on pywin32.

Usage: python -m benchmarks.rows.native_window LANGUAGE LOG. For each control's name on stdin, it prints where that is.
"""

import json
import os
import re
import sys
import threading
from pathlib import Path

import win32con as con
import win32gui

from benchmarks.rows.orders import PHONE, WORDS, OrderLog

EDITS = ("customer", "phone", "date", "quantity", "note")
BOXES = ("urgent", "invoice", "gift")
RADIOS = ("payment0", "payment1", "payment2")
IDS = {name: 100 + index for index, name in enumerate((*EDITS, *BOXES, *RADIOS, "city", "new", "orders"))}
IDS |= {"save": con.IDOK, "cancel": con.IDCANCEL}
DIALOG = con.WS_POPUP | con.WS_CAPTION | con.WS_SYSMENU | con.WS_VISIBLE | con.DS_MODALFRAME | con.DS_CENTER
FONT = (9, "MS Shell Dlg")


def control(kind, text, name, place, style=0):
    tab_stop = 0 if kind == "Static" or name in RADIOS[1:] else con.WS_TABSTOP | con.WS_GROUP
    return [kind, text, IDS.get(name, -1), place, con.WS_CHILD | con.WS_VISIBLE | tab_stop | style]


class OrderList:
    """The main window."""

    def __init__(self, words, log):
        self.words, self.log = words, log

    def show(self):
        template = [
            [self.words["title"], (0, 0, 420, 280), DIALOG, con.WS_EX_APPWINDOW, FONT],
            control("Button", self.words["new"], "new", (7, 7, 60, 14)),
            control("ListBox", "", "orders", (7, 28, 406, 245), con.WS_BORDER | con.WS_VSCROLL),
        ]
        handlers = {con.WM_INITDIALOG: self.fill, con.WM_COMMAND: self.command, con.WM_CLOSE: self.close}
        win32gui.DialogBoxIndirect(0, template, 0, handlers)

    def fill(self, window, *_):
        orders = win32gui.GetDlgItem(window, IDS["orders"])
        win32gui.SendMessage(orders, con.LB_RESETCONTENT, 0, 0)
        for entry in reversed(self.log.entries()):
            cells = [entry["number"], *(entry["order"][name] for name in ("customer", "city", "date", "payment"))]
            win32gui.SendMessage(orders, con.LB_ADDSTRING, 0, "    ".join(cells))
        return True

    def command(self, window, _message, number, _control):
        if number == IDS["new"]:
            OrderDialog(self.words, self.log).show(window)
            self.fill(window)
        return True

    def close(self, window, *_):
        win32gui.EndDialog(window, 0)
        return True


class OrderDialog:
    def __init__(self, words, log):
        self.words, self.log = words, log

    def show(self, owner):
        words, labels = self.words, self.words["labels"]

        def label(name, top):
            return control("Static", f"{labels[name]}:", None, (7, top + 2, 55, 10))

        def edit(name, top, text=""):
            return label(name, top), control("Edit", text, name, (65, top, 190, 13), con.WS_BORDER | con.ES_AUTOHSCROLL)

        template = [
            [words["new"], (0, 0, 265, 182), DIALOG, None, FONT],
            *edit("customer", 7),
            *edit("phone", 25),
            label("city", 43),
            control("ComboBox", "", "city", (65, 43, 190, 120), con.CBS_DROPDOWNLIST | con.WS_VSCROLL),
            *edit("date", 61),
            *edit("quantity", 79, "1"),
            *(
                control("Button", labels[name], name, (65 + 58 * index, 99, 56, 12), con.BS_AUTOCHECKBOX)
                for index, name in enumerate(BOXES)
            ),
            label("payment", 116),
            *(
                control("Button", text, name, (65 + 58 * index, 117, (56, 56, 76)[index], 12), con.BS_AUTORADIOBUTTON)
                for index, (name, text) in enumerate(zip(RADIOS, words["payments"], strict=True))
            ),
            *edit("note", 135),
            control("Button", words["save"], "save", (150, 160, 50, 14), con.BS_DEFPUSHBUTTON),
            control("Button", words["cancel"], "cancel", (205, 160, 50, 14)),
        ]
        win32gui.DialogBoxIndirect(0, template, owner, {con.WM_INITDIALOG: self.prepare, con.WM_COMMAND: self.command})

    def prepare(self, window, *_):
        self.window = window
        for city in self.words["cities"]:
            self.send("city", con.CB_ADDSTRING, 0, city)
        self.send(RADIOS[0], con.BM_SETCHECK, con.BST_CHECKED)
        return True

    def command(self, window, _message, number, _control):
        if number == con.IDCANCEL:
            win32gui.EndDialog(window, number)
        elif number == con.IDOK:
            order = self.order()
            if fault := self.fault(order):
                win32gui.MessageBox(window, fault, self.words["title"], con.MB_ICONWARNING)
            else:
                said = f"{self.words['saved']}: {self.log.save(order)['number']}"
                win32gui.MessageBox(window, said, self.words["title"], con.MB_ICONINFORMATION)
                win32gui.EndDialog(window, number)
        return True

    def order(self):
        city = self.send("city", con.CB_GETCURSEL)
        payment = next(index for index, name in enumerate(RADIOS) if self.send(name, con.BM_GETCHECK))
        return {
            **{name: win32gui.GetDlgItemText(self.window, IDS[name]) for name in EDITS},
            **{name: bool(self.send(name, con.BM_GETCHECK)) for name in BOXES},
            "city": self.words["cities"][city] if city >= 0 else "",
            "payment": self.words["payments"][payment],
        }

    def fault(self, order):
        if empty := [name for name in ("customer", "phone", "city", "date") if not order[name]]:
            return self.words["enter"] + self.words["labels"][empty[0]]
        if not re.match(PHONE, order["phone"]):
            return self.words["bad_phone"]
        return self.words["frozen"] if order["customer"] == self.words["frozen_customer"] else None

    def send(self, name, message, first=0, second=0):
        return win32gui.SendMessage(win32gui.GetDlgItem(self.window, IDS[name]), message, first, second)


def middle_of(name, option=None):
    """In the active window, or None. `ok` is a message box's button; `option` counts down an open list."""
    try:
        window = win32gui.GetForegroundWindow()
        if name == "ok":
            is_message = win32gui.FindWindowEx(window, 0, "Edit", None) == 0
            handle = win32gui.FindWindowEx(window, 0, "Button", None) if is_message else 0
        else:
            handle = win32gui.GetDlgItem(window, IDS[name])
        left, top, right, bottom = win32gui.GetWindowRect(handle)
    except win32gui.error:
        return None
    if option is None:
        return [(left + right) // 2, (top + bottom) // 2]
    if not win32gui.SendMessage(handle, con.CB_GETDROPPEDSTATE, 0, 0):
        return None
    return [left + 30, bottom + round((option + 0.5) * win32gui.SendMessage(handle, con.CB_GETITEMHEIGHT, 0, 0))]


def answer():
    for line in sys.stdin:
        print(json.dumps(middle_of(*json.loads(line))), flush=True)
    os._exit(0)


if __name__ == "__main__":
    threading.Thread(target=answer, daemon=True).start()
    OrderList(WORDS[sys.argv[1]], OrderLog(Path(sys.argv[2]))).show()
