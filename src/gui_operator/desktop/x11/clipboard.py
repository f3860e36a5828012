"""The CLIPBOARD selection. X11 stores nothing: a reader asks the program that copied, which must still be running."""

import hashlib
import marshal
import subprocess
from contextlib import suppress

from Xlib import X, error

from gui_operator.desktop.helper_process import module_command
from gui_operator.desktop.saved_clipboard import GuardedContent
from gui_operator.desktop.x11 import clipboard_owner
from gui_operator.desktop.x11.clipboard_owner import Content, Offer
from gui_operator.desktop.x11.connection import ANSWER_SECONDS, Connection, XClient, XWindow, decode, request
from gui_operator.errors import DesktopError

# For each reply of the owner: long enough for it to convert a large image.
_OWNER_SECONDS = 5.0
# `version` is polled, so a frozen owner must not hold it up for long.
_VERSION_SECONDS = 1.0
# Characters that an owner hands over in about a hundredth of a second.
_LONG_TEXT = 50_000
_UTF8_TARGETS = ("UTF8_STRING", "text/plain;charset=utf-8", "text/plain")
# These ask the owner about itself or tell it to do something. They are no content.
_NOT_CONTENT = frozenset(
    {"TARGETS", "MULTIPLE", "TIMESTAMP", "SAVE_TARGETS", "DELETE", "INSERT_SELECTION", "INSERT_PROPERTY"}
)
# Clipboard managers leave content with this mark out of their history.
_NO_HISTORY = {"x-kde-passwordManagerHint": ("x-kde-passwordManagerHint", 8, b"secret")}


class _SilentOwnerError(DesktopError):
    def __init__(self) -> None:
        super().__init__("Could not read the clipboard: the program that copied last does not answer.")


class X11Clipboard(XClient):
    """Needs a connection of its own, which it blocks while it waits for the owner."""

    def __init__(self, connection: Connection) -> None:
        super().__init__(connection)
        self._last_answer: tuple[object, object] = (None, None)
        self._long_text: tuple[object, bytes] | None = None

    def text(self) -> str | None:
        return self._text(_OWNER_SECONDS)

    def set_text(self, text: str) -> None:
        offer: Offer = {target: (target, 8, text.encode()) for target in _UTF8_TARGETS}
        with suppress(UnicodeEncodeError):  # STRING is Latin-1, and no text is better than a mangled one.
            offer["STRING"] = ("STRING", 8, text.encode("latin-1"))
        self._offer(offer | _NO_HISTORY)

    def version(self) -> int:
        """From who owns it and since when. Where that is not told, from the text too."""
        owner = self._owner()
        try:
            self._last_answer = owner, self._identity(owner)
        except _SilentOwnerError:
            if self._last_answer[0] != owner:
                self._last_answer = owner, None
        # Six bytes, so that the number survives any JSON reader.
        return int.from_bytes(hashlib.blake2b(repr(self._last_answer).encode(), digest_size=6).digest())

    def save(self) -> GuardedContent:
        targets = [target for target in self._targets(_OWNER_SECONDS) if target not in _NOT_CONTENT]
        offer = {target: content for target in targets if (content := self._read(target, _OWNER_SECONDS))}
        return GuardedContent(offer, self.replace, self._x.address.variables)

    def replace(self, offer: Offer) -> None:
        if offer:
            self._offer(offer)
        else:
            self._clear()

    def _identity(self, owner: object) -> tuple[Content | None, bytes | None]:
        """Tk copies anew without a new timestamp. A long text is read only once, so such a copy over it is missed."""
        offered = self._targets(_VERSION_SECONDS)
        since = self._read("TIMESTAMP", _VERSION_SECONDS) if "TIMESTAMP" in offered else None
        if since and "TK_APPLICATION" not in offered:
            return since, None
        if self._long_text and self._long_text[0] == (owner, since):
            return since, self._long_text[1]
        text = self._text(_VERSION_SECONDS) or ""
        digest = hashlib.blake2b(text.encode()).digest()
        self._long_text = ((owner, since), digest) if len(text) > _LONG_TEXT else None
        return since, digest

    def _text(self, seconds: float) -> str | None:
        offered = self._targets(seconds)
        for target in (*_UTF8_TARGETS, "STRING"):
            if target in offered and (content := self._read(target, seconds)) and isinstance(content[2], bytes):
                return decode(content[2])
        return None

    def _offer(self, offer: Offer) -> None:
        try:
            owner = subprocess.run(
                module_command(clipboard_owner.__name__),
                input=marshal.dumps(offer),
                capture_output=True,
                env=self._x.address.variables,
                cwd="/",
                start_new_session=True,
                timeout=ANSWER_SECONDS,
            )
        except (OSError, subprocess.TimeoutExpired) as failure:
            raise DesktopError("Could not write the clipboard: the process to hold it did not start.") from failure
        if owner.returncode:
            reason = decode(owner.stderr).strip().rpartition("\n")[2]
            raise DesktopError(f"Could not write the clipboard: {reason}")

    @request("empty the clipboard")
    def _clear(self) -> None:
        self._x.window(X.NONE).set_selection_owner(self._x.atom("CLIPBOARD"), X.CurrentTime)
        self._x.sync()

    @request("read the clipboard")
    def _owner(self) -> tuple[int, int | None] | None:
        """With its process, since the server gives a new program the window ids of one that has ended."""
        with suppress(error.BadWindow):
            if window := self._x.display.get_selection_owner(self._x.atom("CLIPBOARD")):
                return window.id, self._x.pid(window)
        return None

    @request("read the clipboard")
    def _targets(self, seconds: float) -> list[str]:
        content = self._read("TARGETS", seconds)
        atoms = content[2] if content and content[1] == 32 else []
        return [self._x.display.get_atom_name(atom) for atom in dict.fromkeys(atoms) if atom]

    @request("read the clipboard")
    def _read(self, target: str, seconds: float) -> Content | None:
        """Through a new window each time, so that a late answer can't be taken for the next one."""
        inbox = self._x.root.create_window(0, 0, 1, 1, 0, 0, X.InputOnly, event_mask=X.PropertyChangeMask)
        selection = self._x.atom("CLIPBOARD")
        try:
            inbox.convert_selection(selection, self._x.atom(target), selection, X.CurrentTime)
            answer = self._x.wait_for(lambda e: e.type == X.SelectionNotify and e.requestor == inbox, seconds)
            if answer is None:
                raise _SilentOwnerError
            content = self._take(inbox) if answer.property else None
            return self._take_pieces(inbox, seconds) if content and content[0] == "INCR" else content
        finally:
            inbox.destroy()
            self._x.sync()

    def _take(self, inbox: XWindow) -> Content | None:
        """Deleting the property tells the owner to send the next piece."""
        whole = 2**29 - 1
        found = inbox.get_property(self._x.atom("CLIPBOARD"), X.AnyPropertyType, 0, whole, delete=True)
        if found is None:
            return None
        value = found.value if found.format == 8 else list(found.value)
        return self._x.display.get_atom_name(found.property_type), found.format, value

    def _take_pieces(self, inbox: XWindow, seconds: float) -> Content:
        pieces: list[Content] = []
        while not pieces or pieces[-1][2]:
            if not self._x.wait_for(lambda e: e.type == X.PropertyNotify and e.state == X.PropertyNewValue, seconds):
                raise _SilentOwnerError
            if piece := self._take(inbox):
                pieces.append(piece)
        kind, bits, _ = pieces[0]
        if bits == 8:
            return kind, bits, b"".join(bytes(piece[2]) for piece in pieces)
        return kind, bits, [number for piece in pieces for number in piece[2]]
