"""The process that makes the sandbox feel like Windows: the wallpaper, and Start on a tap of the Win key.

A window manager acts when a key goes down, so it would open Start for Win+D too. This waits for the release.
"""

import os
import struct
import subprocess
from contextlib import suppress
from typing import Any

from Xlib import XK, X, Xatom, error
from Xlib.display import Display
from Xlib.ext import ge, xinput

from gui_operator.desktop.x11.window_tree import GONE, SANDBOX_MARK

_SKY, _HORIZON = (0x0B, 0x24, 0x47), (0x2A, 0x6F, 0xB0)


def main() -> None:
    display: Any = Display(os.environ["DISPLAY"])
    root = display.screen().root
    _paint_wallpaper(display)
    # From version 2.1 on, raw events also come while Start has grabbed the keyboard.
    opcode = display.display.get_extension_major(xinput.extname)
    xinput.XIQueryVersion(display=display.display, opcode=opcode, major_version=2, minor_version=2)
    wanted = xinput.RawKeyPressMask | xinput.RawKeyReleaseMask | xinput.RawButtonPressMask
    root.xinput_select_events([(xinput.AllMasterDevices, wanted)])
    root.change_property(display.get_atom(SANDBOX_MARK), Xatom.STRING, 8, b"ready")
    with suppress(error.ConnectionClosedError):
        _serve_win_key(display)


def _paint_wallpaper(display: Any) -> None:
    screen = display.screen()
    height = screen.height_in_pixels
    column = screen.root.create_pixmap(1, height, screen.root_depth)
    blue_first = list(zip(_SKY, _HORIZON, strict=True))[::-1]
    rows = (bytes([*(top + (bottom - top) * y // height for top, bottom in blue_first), 0]) for y in range(height))
    column.put_image(column.create_gc(), 0, 0, 1, height, X.ZPixmap, screen.root_depth, 0, b"".join(rows))
    screen.root.change_attributes(background_pixmap=column)
    screen.root.clear_area()


def _serve_win_key(display: Any) -> None:
    win_keys = {display.keysym_to_keycode(keysym) for keysym in (XK.XK_Super_L, XK.XK_Super_R)}
    alone = False
    while True:
        event = display.next_event()
        if event.type != ge.GenericEventCode:
            continue
        _device, _time, code = struct.unpack_from("=HII", bytes(event.data))
        if event.evtype != xinput.RawKeyRelease:
            alone = event.evtype == xinput.RawKeyPress and code in win_keys
        elif alone and code in win_keys:
            alone = False
            _toggle_start(display)


def _toggle_start(display: Any) -> None:
    for window in display.screen().root.query_tree().children:
        with suppress(*GONE):
            if "rofi" in (window.get_wm_class() or ()):
                window.kill_client()
                return
    subprocess.Popen(["sh", ".sandbox/start.sh"])
