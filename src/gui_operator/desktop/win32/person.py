"""The person's own input, seen through raw input.

A low-level hook would make every mouse move on the machine wait for Python's interpreter lock, and Windows silently
removes a hook that is slow. Raw input is only queued. The stop chord is also a registered hotkey, which keeps it
from the application and works over an elevated window, where raw input stops.
"""

import math
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from ctypes import byref, sizeof
from ctypes.wintypes import MSG, UINT

from gui_operator.desktop.input_events import InputEvent
from gui_operator.desktop.win32 import handles
from gui_operator.desktop.win32.api import user32
from gui_operator.desktop.win32.decisions.chord import STOP_HOTKEY_FLAGS, STOP_KEY, ChordWatch
from gui_operator.desktop.win32.dll import checked
from gui_operator.desktop.win32.dpi import physical_pixels
from gui_operator.desktop.win32.events import OUR_TAG, SENT_KEYS
from gui_operator.desktop.win32.input_decoding import RawInputDecoder
from gui_operator.desktop.win32.structs import RAWINPUT, RAWINPUTDEVICE, RAWINPUTHEADER, RAWKEYBOARD, RAWMOUSE
from gui_operator.errors import DesktopError

_WM_CLOSE, _WM_INPUT, _WM_HOTKEY = 0x10, 0xFF, 0x312
_GENERIC_DESKTOP_PAGE, _MOUSE_AND_KEYBOARD = 1, (2, 6)
_RIDEV_REMOVE, _RIDEV_INPUTSINK = 0x1, 0x100
_RID_INPUT = 0x10000003
_RIM_TYPEMOUSE, _RIM_TYPEKEYBOARD = 0, 1
_RI_KEY_BREAK = 0x1
_VK_NONE = 0xFF  # No key: part of a longer scan code, or what a remapping tool sends in answer to our Win or Alt.
_RI_MOUSE_PRESSES = 0x1 | 0x4 | 0x10 | 0x40 | 0x100 | 0x400 | 0x800  # five buttons going down, and both wheels
_MOD_NOREPEAT = 0x4000
_HOTKEY_ID = 1
# One press can arrive both as raw input and as the hotkey.
_SAME_PRESS_SECONDS = 0.5
# Where the pointer is mirrored to another system, as under Wine, our own move comes back without its tag.
_ECHO_SECONDS = 0.3


class Win32Person:
    def __init__(self) -> None:
        self._listener: tuple[threading.Thread, int] | None = None
        self._last_input: float | None = None
        self._last_press: float | None = None
        self._our_last_move = -math.inf
        self._decoder: RawInputDecoder | None = None
        self.hotkey_is_taken = False

    def listen(self, on_stop: Callable[[], None], on_input: Callable[[InputEvent], None] | None = None) -> None:
        self.stop_listening()
        self._decoder = RawInputDecoder(on_input) if on_input else None
        self._last_input = self._last_press = None
        window: Future[int] = Future()
        thread = threading.Thread(target=self._run, args=(window, on_stop), name="gui-operator person", daemon=True)
        thread.start()
        self._listener = thread, window.result()

    def last_input(self) -> float | None:
        return self._last_input

    def last_press(self) -> float | None:
        return self._last_press

    def stop_listening(self) -> None:
        listener, self._listener = self._listener, None
        if listener:
            thread, window = listener
            user32.PostMessageW(window, _WM_CLOSE, 0, 0)
            if thread is not threading.current_thread():
                thread.join()

    @physical_pixels()
    def _run(self, started: Future[int], on_stop: Callable[[], None]) -> None:
        try:
            with handles.message_window() as window, _subscribed(window) as has_hotkey:
                self.hotkey_is_taken = not has_hotkey
                started.set_result(window)
                self._pump(on_stop)
        except DesktopError as error:
            started.set_exception(error)

    def _pump(self, on_stop: Callable[[], None]) -> None:
        message, chord, last_stop = MSG(), ChordWatch(), -math.inf
        while user32.GetMessageW(byref(message), 0, 0, 0) > 0 and message.message != _WM_CLOSE:
            stop = self._take(message, chord) if message.message == _WM_INPUT else message.message == _WM_HOTKEY
            user32.DispatchMessageW(byref(message))  # The default handling frees the raw input.
            if stop and time.monotonic() - last_stop > _SAME_PRESS_SECONDS:
                on_stop()
                last_stop = time.monotonic()

    def _take(self, message: MSG, chord: ChordWatch) -> bool:
        """Note one event, and tell whether it makes the stop chord."""
        raw, size = RAWINPUT(), UINT(sizeof(RAWINPUT))
        if user32.GetRawInputData(message.lParam, _RID_INPUT, byref(raw), byref(size), sizeof(RAWINPUTHEADER)) <= 0:
            return False
        if raw.header.dwType == _RIM_TYPEMOUSE:
            self._take_mouse(raw.data.mouse, message)
        return raw.header.dwType == _RIM_TYPEKEYBOARD and self._take_key(raw.data.keyboard, message, chord)

    def _take_mouse(self, mouse: RAWMOUSE, message: MSG) -> None:
        moved = (mouse.lLastX or mouse.lLastY) and time.monotonic() - self._our_last_move > _ECHO_SECONDS
        if mouse.ulExtraInformation == OUR_TAG:
            self._our_last_move = time.monotonic()
        elif moved or mouse.ulButtons:
            self._note(press=bool(mouse.ulButtons & _RI_MOUSE_PRESSES))
            if self._decoder:
                self._decoder.take_mouse(mouse, message)

    def _take_key(self, key: RAWKEYBOARD, message: MSG, chord: ChordWatch) -> bool:
        down = not key.Flags & _RI_KEY_BREAK
        was_sent = SENT_KEYS.claim(key.VKey, time.monotonic(), down=down)
        if was_sent or key.ExtraInformation == OUR_TAG or key.VKey == _VK_NONE:
            return False
        if down:  # The release of the Enter that started us is no sign of a person at work.
            self._note(press=True)
        if self._decoder:
            self._decoder.take_key(key.VKey, message, down=down)
        return chord.completes(key.VKey, down=down)

    def _note(self, *, press: bool) -> None:
        self._last_input = time.monotonic()
        if press:
            self._last_press = self._last_input


@contextmanager
def _subscribed(window: int) -> Iterator[bool]:
    """Gives False if another program has the hotkey, and then raw input alone sees the chord."""
    checked(_register_devices(_RIDEV_INPUTSINK, window), "RegisterRawInputDevices")
    try:
        yield bool(user32.RegisterHotKey(window, _HOTKEY_ID, STOP_HOTKEY_FLAGS | _MOD_NOREPEAT, STOP_KEY))
    finally:
        user32.UnregisterHotKey(window, _HOTKEY_ID)
        _register_devices(_RIDEV_REMOVE, 0)


def _register_devices(flags: int, window: int) -> int:
    devices = [RAWINPUTDEVICE(_GENERIC_DESKTOP_PAGE, usage, flags, window) for usage in _MOUSE_AND_KEYBOARD]
    array = (RAWINPUTDEVICE * len(devices))(*devices)
    registered: int = user32.RegisterRawInputDevices(array, len(devices), sizeof(RAWINPUTDEVICE))
    return registered
