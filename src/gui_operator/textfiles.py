"""The one reader of files that users write, so that a file means the same however Notepad or PowerShell saved it."""

import codecs
import locale
import re
from pathlib import Path

from gui_operator.errors import UsageError

# UTF-32's little-endian mark starts with UTF-16's, so it comes first.
_MARKS = (
    ((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE), "utf-32"),
    ((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE), "utf-16"),
    ((codecs.BOM_UTF8,), "utf-8-sig"),
)
_CHINESE_WORD = re.compile("[\u4e00-\u9fff]{2}")
# Other code pages often decode as GBK too, but to rare characters. Chinese keeps to the common set, GB2312.
_COMMON_SHARE = 0.9


def read_text(path: Path | str, *, what: str, limit: int) -> str:
    """The text of a file of at most `limit` bytes, with LF line ends. `what` names it in errors: "task file"."""
    named = f"The {what} {path}"
    try:
        with Path(path).open("rb") as file:
            data = file.read(limit + 1)
    except FileNotFoundError:
        raise UsageError(f"{named} does not exist. Check the path.") from None
    except OSError as error:
        cause = "it is a folder" if Path(path).is_dir() else error.strerror
        raise UsageError(f"{named} can't be read: {cause}.") from None
    if len(data) > limit:
        raise UsageError(f"{named} is larger than the limit of {limit:,} bytes. Shorten it, or check the path.")
    text = next((text for encoding in _encodings(data) if (text := _decoded(data, encoding)) is not None), None)
    if text is None:
        raise UsageError(f"{named} is not in UTF-8, UTF-16 or GBK. Save it as UTF-8.")
    if "\0" in text:
        raise UsageError(
            f"{named} holds NUL bytes: it is not text, or it mixes encodings, as PowerShell's >> does. "
            "Save it as UTF-8."
        )
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _encodings(data: bytes) -> list[str]:
    """Those to try, in order. The last is what Notepad calls ANSI on this machine."""
    marked = [encoding for marks, encoding in _MARKS if data.startswith(marks)]
    return marked[:1] or ["utf-8", *(["gb18030"] if _is_chinese(data) else []), locale.getencoding()]


def _is_chinese(data: bytes) -> bool:
    """Without this check, "Müller" in a Western code page would be read as "M黮ler"."""
    text = _decoded(data, "gb18030") or ""
    wide = re.sub("[\0-\x7f]+", "", text)
    common = wide.encode("gb2312", "ignore").decode("gb2312")
    return bool(_CHINESE_WORD.search(text)) and len(common) >= _COMMON_SHARE * len(wide)


def _decoded(data: bytes, encoding: str) -> str | None:
    try:
        return data.decode(encoding)
    except UnicodeDecodeError:
        return None
