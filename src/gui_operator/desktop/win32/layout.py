"""The keyboard layout and IME of the window that keys would reach. Each thread has its own, so ours says nothing."""

from ctypes import create_string_buffer, create_unicode_buffer

from gui_operator.desktop.win32 import handles
from gui_operator.desktop.win32.api import imm32, user32
from gui_operator.desktop.win32.decisions.keyboard import SCAN_CODE_FIXES, LayoutKey

_MAPVK_VK_TO_VSC = 0
_VK_SHIFT, _VK_CONTROL, _VK_MENU, _VK_CAPITAL = 0x10, 0x11, 0x12, 0x14
_KEY_DOWN, _KEY_UP, _KEY_TOGGLED = b"\x80", b"\0", b"\1"
_LEAVE_KEYBOARD_STATE = 0x4  # Otherwise ToUnicodeEx arms the dead key that it was asked about.
_WM_IME_CONTROL, _IMC_GETCONVERSIONMODE, _IMC_GETOPENSTATUS = 0x283, 1, 5
_IME_CMODE_NATIVE = 1


class Layout:
    def __init__(self) -> None:
        self._window = handles.thread_state().hwndFocus or user32.GetForegroundWindow()
        thread, _ = handles.thread_and_process(self._window)
        self.handle: int = user32.GetKeyboardLayout(thread) or user32.GetKeyboardLayout(0)  # A console answers 0.

    def find(self, character: str) -> LayoutKey | None:
        answer = user32.VkKeyScanExW(character, self.handle)
        if answer == -1:
            return None
        modifiers, virtual_key = divmod(answer, 0x100)
        return LayoutKey(virtual_key, modifiers, self.character(virtual_key, shift=bool(modifiers & 1)) is None)

    def scan_code(self, virtual_key: int) -> int:
        """Remote-desktop clients, virtual machines and games read this instead of the virtual key."""
        return SCAN_CODE_FIXES.get(virtual_key) or user32.MapVirtualKeyExW(virtual_key, _MAPVK_VK_TO_VSC, self.handle)

    def ime_state(self) -> str:
        ime = imm32.ImmGetDefaultIMEWnd(self._window)
        is_open = handles.ask(ime, _WM_IME_CONTROL, _IMC_GETOPENSTATUS) if ime else None
        if not is_open:
            return "unknown" if is_open is None else "off"
        native = (handles.ask(ime, _WM_IME_CONTROL, _IMC_GETCONVERSIONMODE) or 0) & _IME_CMODE_NATIVE
        return "on, native mode" if native else "on, Latin mode"

    def character(self, virtual_key: int, *, shift: bool, alt_gr: bool = False, caps_lock: bool = False) -> str | None:
        """What the key types: empty for nothing, and None for a dead key."""
        state, text = create_string_buffer(256), create_unicode_buffer(8)
        state[_VK_SHIFT] = _KEY_DOWN if shift else _KEY_UP
        state[_VK_CONTROL] = state[_VK_MENU] = _KEY_DOWN if alt_gr else _KEY_UP
        state[_VK_CAPITAL] = _KEY_TOGGLED if caps_lock else _KEY_UP
        scan_code = self.scan_code(virtual_key)
        length: int = user32.ToUnicodeEx(
            virtual_key, scan_code, state, text, len(text), _LEAVE_KEYBOARD_STATE, self.handle
        )
        typed: str = text.value[:length]
        return None if length < 0 else typed if typed >= " " else ""
