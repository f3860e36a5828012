"""Other programs on the desktop, written on pywin32 so that they share no code with the backend.

Usage: actors.py NAME. Each prints one line once it is ready.
"""

import ctypes
import json
import sys
import time

import win32api
import win32clipboard
import win32con as con
import win32gui

FREEZE = con.WM_APP
CONTROLS = {
    "edit": ("Edit", "", con.ES_MULTILINE),
    "password": ("Edit", "", con.ES_PASSWORD),
    "rich": ("RichEdit20W", "", con.ES_MULTILINE),
    "button": ("Button", "&Delete && close", 0),
    "group": ("Button", "Send", con.BS_GROUPBOX),
}
ORDER = {
    "name_label": ("Static", "&Name:", (5, 7, 40, 10), 0),
    "name": ("Edit", "Ada", (50, 5, 100, 14), con.WS_BORDER | con.WS_TABSTOP),
    "size_label": ("Static", "尺寸(&S)", (5, 27, 40, 10), 0),
    "size": ("ComboBox", "", (50, 25, 100, 60), con.CBS_DROPDOWNLIST),
    "note_label": ("Static", "Note", (5, 47, 40, 10), 0),
    "note": ("ComboBox", "", (50, 45, 100, 60), con.CBS_DROPDOWN),
    "urgent": ("Button", "&Urgent", (5, 65, 60, 12), con.BS_AUTOCHECKBOX),
    "gift": ("Button", "Gift", (70, 65, 60, 12), con.BS_AUTO3STATE),
    "post": ("Button", "Post", (135, 65, 60, 12), con.BS_AUTORADIOBUTTON),
    "cities": ("ListBox", "", (5, 85, 100, 50), con.WS_BORDER | con.WS_VSCROLL),
    "hint": ("Static", "Ships in R&D's van", (5, 145, 120, 10), con.SS_NOPREFIX),
    "undo": ("Button", "Undo", (5, 165, 50, 14), con.WS_DISABLED),
    "send": ("Button", "Send", (60, 165, 50, 14), con.BS_DEFPUSHBUTTON),
    "hidden": ("Button", "Hidden", (115, 165, 50, 14), 0),
    "outside": ("Button", "Outside", (400, 165, 50, 14), 0),
}


def ready(value=None):
    print(json.dumps(value), flush=True)


def window(name, style=con.WS_OVERLAPPEDWINDOW, extended=0, area=(100, 100, 500, 400), handlers=None):
    window_class = win32gui.WNDCLASS()
    window_class.lpszClassName, window_class.lpfnWndProc = name, handlers or {}
    window_class.hbrBackground = con.COLOR_WINDOW + 1
    win32gui.RegisterClass(window_class)
    return win32gui.CreateWindowEx(extended, name, name, style | con.WS_VISIBLE, *area, 0, 0, 0, None)


def form():
    win32api.LoadLibrary("riched20.dll")
    handles = {"window": window("Form", handlers={FREEZE: lambda *_: time.sleep(600)})}
    for row, (name, (window_class, text, style)) in enumerate(CONTROLS.items()):
        style |= con.WS_CHILD | con.WS_VISIBLE | con.WS_BORDER
        place = (10, 10 + 65 * row, 400, 60)
        handles[name] = win32gui.CreateWindow(window_class, text, style, *place, handles["window"], row, 0, None)
    ready(handles)
    win32gui.PumpMessages()


def order_dialog():
    """Made from a template by the dialog manager, as applications' dialogs are."""
    shown = con.WS_CHILD | con.WS_VISIBLE
    template = [["Order", (60, 60, 220, 190), con.WS_POPUP | con.WS_CAPTION | con.WS_VISIBLE, None, (8, "Tahoma")]]
    for number, (window_class, text, place, style) in enumerate(ORDER.values(), start=100):
        template.append([window_class, text, number, place, shown | style])
    dialog = win32gui.CreateDialogIndirect(0, template, 0, {})
    handles = {name: win32gui.GetDlgItem(dialog, number) for number, name in enumerate(ORDER, start=100)}
    for number in range(40):
        win32gui.SendMessage(handles["cities"], con.LB_ADDSTRING, 0, f"城市 {number}")
    for size in ("Small", "Large"):
        win32gui.SendMessage(handles["size"], con.CB_ADDSTRING, 0, size)
        win32gui.SendMessage(handles["note"], con.CB_ADDSTRING, 0, size)
    win32gui.SendMessage(handles["size"], con.CB_SETCURSEL, 0, 0)
    win32gui.SendMessage(handles["gift"], con.BM_SETCHECK, con.BST_INDETERMINATE, 0)
    win32gui.ShowWindow(handles["hidden"], con.SW_HIDE)
    ready({"window": dialog, **handles})
    win32gui.PumpMessages()


def sign_in():
    """Prints what its fields hold at each OK."""
    shown, box = con.WS_CHILD | con.WS_VISIBLE, con.WS_BORDER | con.WS_TABSTOP | con.ES_AUTOHSCROLL
    template = [["Sign in", (60, 60, 180, 90), con.WS_POPUP | con.WS_CAPTION | con.WS_VISIBLE, None, (9, "Tahoma")]]
    for row, (label, style) in enumerate((("User", 0), ("Key", con.ES_PASSWORD), ("Note", 0))):
        template.append(["Static", label, -1, (5, 7 + 20 * row, 40, 10), shown])
        template.append(["Edit", "", 100 + row, (50, 5 + 20 * row, 120, 14), shown | box | style])
    template.append(["Button", "OK", con.IDOK, (120, 68, 50, 14), shown | con.BS_DEFPUSHBUTTON])

    def command(dialog, _message, number, _control):
        if number == con.IDOK:
            ready([win32gui.GetDlgItemText(dialog, 100 + row) for row in range(3)])
        return True

    def shown_first(*_):
        win32clipboard.OpenClipboard()
        win32clipboard.SetClipboardText("放门口", con.CF_UNICODETEXT)
        win32clipboard.CloseClipboard()
        ready()
        return True

    win32gui.DialogBoxIndirect(0, template, 0, {con.WM_INITDIALOG: shown_first, con.WM_COMMAND: command})


def overlay():
    extended = con.WS_EX_LAYERED | con.WS_EX_TRANSPARENT | con.WS_EX_TOPMOST | con.WS_EX_NOACTIVATE
    handle = window("Overlay", con.WS_POPUP, extended, (0, 0, 900, 700))
    win32gui.SetLayeredWindowAttributes(handle, 0, 30, con.LWA_ALPHA)
    ready(handle)
    win32gui.PumpMessages()


def run_dialog():
    """shell32's own, under a title that gives nothing away."""
    ready()
    ctypes.WinDLL("shell32")[61](None, None, None, "Notes", None, 0)


def hold_clipboard():
    """Until a line on stdin gives the seconds after which to let go."""
    win32clipboard.OpenClipboard(window("Holder"))
    ready()
    time.sleep(float(sys.stdin.readline()))
    win32clipboard.CloseClipboard()
    sys.stdin.read()


def take_stop_chord():
    win32gui.RegisterHotKey(0, 1, con.MOD_CONTROL | con.MOD_ALT | con.MOD_SHIFT, ord("Q"))
    ready()
    sys.stdin.read()


if __name__ == "__main__":
    globals()[sys.argv[1]]()
