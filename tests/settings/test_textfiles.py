import codecs
from pathlib import Path

import pytest

from gui_operator.errors import UsageError
from gui_operator.textfiles import read_text

TEXT = "打开记事本，输入 “hello”。\nSave it.\n"


def read(data, limit=1000):
    Path("task.txt").write_bytes(data)
    return read_text(Path("task.txt"), what="task file", limit=limit)


@pytest.fixture(autouse=True)
def _utf8_machine(monkeypatch):
    monkeypatch.setattr("locale.getencoding", lambda: "utf-8")


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "gbk"])
def test_a_file_reads_the_same_however_it_was_saved(encoding, line_end):
    assert read(TEXT.replace("\n", line_end).encode(encoding)) == TEXT


def test_big_endian_utf16_is_read():
    assert read(codecs.BOM_UTF16_BE + TEXT.encode("utf-16-be")) == TEXT


@pytest.mark.parametrize(("text", "code_page"), [("Müller größer", "cp1252"), ("メモ帳を開く", "cp932"), ("好", "gbk")])
def test_another_code_page_is_read_only_where_it_is_the_machines_own(monkeypatch, text, code_page):
    with pytest.raises(UsageError, match="Save it as UTF-8"):
        read(text.encode(code_page))
    monkeypatch.setattr("locale.getencoding", lambda: code_page)
    assert read(text.encode(code_page)) == text


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"a=1\n" + "b=2\r\n".encode("utf-16-le"), "mixes encodings"),
        (TEXT.encode("utf-16")[:-1], "not in UTF-8"),
        (b"x" * 1001, "limit of 1,000 bytes"),
    ],
)
def test_an_unreadable_file_is_named_with_the_cause(data, cause):
    with pytest.raises(UsageError, match=f"The task file task.txt .*{cause}"):
        read(data)


@pytest.mark.parametrize(("path", "cause"), [("missing.txt", "does not exist"), (".", "it is a folder")])
def test_a_wrong_path_is_named_with_the_cause(path, cause):
    with pytest.raises(UsageError, match=cause):
        read_text(Path(path), what="task file", limit=10)
