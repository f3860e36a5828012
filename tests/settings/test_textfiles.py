import codecs
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gui_operator.errors import UsageError
from gui_operator.recipes.loading import RecipeFile
from gui_operator.settings.loading import load_settings
from gui_operator.textfiles import read_text
from tests.support.command import gui_operator

TEXT = "打开记事本，输入 “hello”。\nSave it.\n"


def read(data, limit=1000, encoding=None):
    Path("task.txt").write_bytes(data)
    return read_text(Path("task.txt"), what="task file", limit=limit, encoding=encoding)


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "gbk"])
def test_a_file_reads_the_same_however_it_was_saved(encoding, line_end):
    assert read(TEXT.replace("\n", line_end).encode(encoding)) == TEXT


@given(
    st.text(st.characters(categories=["L", "N", "P", "S", "Zs"])),
    st.sampled_from([("", "utf-8"), *(("\ufeff", f"utf-{form}") for form in ("8", "16-le", "16-be", "32-le"))]),
)
def test_any_text_in_unicode_is_read_back(text, form):
    mark, encoding = form
    assert read((mark + text).encode(encoding)) == text


def test_big_endian_utf16_is_read():
    assert read(codecs.BOM_UTF16_BE + TEXT.encode("utf-16-be")) == TEXT


@pytest.mark.parametrize("english_rows", [0, 30, 30_000])
@pytest.mark.parametrize(
    ("text", "code_page"),
    [
        ("你好", "gbk"),
        ("已保存", "gbk"),
        ("é", "utf-8"),
        ("메모장을 열고 안녕하세요를 입력하세요", "cp949"),
        ("Открой блокнот и напиши привет", "cp1251"),
        ("Müller größer", "cp1252"),
        ("メモ帳を開く", "cp932"),
        ("開啟記事本並輸入你好", "cp950"),
    ],
)
def test_a_code_page_is_read_exactly_however_much_english_comes_first(text, code_page, english_rows):
    content = "1,Open Notepad\n" * english_rows + text
    assert read(content.encode(code_page), limit=10**6) == content


def test_a_given_encoding_is_used_and_a_wrong_one_is_named():
    assert read("Привет".encode("koi8-r"), encoding="koi8-r") == "Привет"
    assert read(TEXT.encode("utf-8-sig"), encoding="utf-8") == TEXT
    with pytest.raises(UsageError, match="can't be read as utf-8"):
        read(TEXT.encode("gbk"), encoding="utf-8")
    for name in ("ansi-ish", "base64"):
        with pytest.raises(UsageError, match="is unknown"):
            read(b"a", encoding=name)


@pytest.mark.parametrize(
    ("command", "content", "said"),
    [
        (["batch"], "id,task\nДа,a\nДа,b", "the id 'Да'"),
        (["replay"], "format: Да", "not 'Да'"),
        (["run", "--task-file"], "Да" * 15_000, "30000 characters"),
    ],
    ids=["batch", "replay", "run"],
)
def test_each_command_reads_its_file_in_the_given_encoding(command, content, said):
    Path("file").write_bytes(content.encode("utf-16-le"))
    done = gui_operator(*command, "file", "--encoding", "utf-16-le")
    assert done.returncode == 2
    assert said in done.stderr


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"a=1\n" + "b=2\r\n".encode("utf-16-le"), "mixes encodings"),
        (TEXT.encode("utf-16")[:-1], "can't be read as utf-16"),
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


def test_a_settings_file_or_a_recipe_may_keep_the_fence_of_a_chat():
    sample = Path(__file__).parents[1] / "samples/recipe-format-1.yaml"
    Path("r.yaml").write_text(f"```yaml\n{sample.read_text('utf-8')}```\n", "utf-8")
    Path("gui-operator.toml").write_text("```toml\nmax-rounds = 7\n```")
    assert RecipeFile.read(Path("r.yaml")).filled({}) == RecipeFile.read(sample).filled({})
    assert load_settings().max_rounds == 7
