import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gui_operator.entries import Note, Start
from gui_operator.errors import UsageError
from gui_operator.evidence import journal
from tests.evidence.sample_runs import SampleRun, eventful_run


def test_every_kind_of_entry_reads_back_as_it_was_written(tmp_path):
    run = eventful_run(tmp_path).intent()
    assert journal.read(tmp_path) == run.folder.entries


def test_the_first_line_names_the_format_and_chinese_stays_readable(tmp_path):
    SampleRun(tmp_path, task="搜索")
    line = (tmp_path / journal.JOURNAL).read_text(encoding="utf-8")
    assert json.loads(line)["format"] == 1
    assert "搜索" in line


@given(text=st.text(st.characters(codec="utf-8") | st.sampled_from("\n\r\x85\u2028\x00")))
def test_any_text_stays_one_entry(tmp_path_factory, text):
    folder = tmp_path_factory.getbasetemp()
    (folder / journal.JOURNAL).unlink(missing_ok=True)
    start = Start(way="call", task=text)
    journal.append(folder, start)
    assert journal.read(folder) == [start]


def test_a_lone_surrogate_does_not_lose_its_line(tmp_path):
    SampleRun(tmp_path, task="a\ud83db")
    assert journal.read(tmp_path)[0].task == "a?b"


def test_a_line_torn_at_any_byte_loses_nothing_before_or_after_it(tmp_path):
    start, torn, later = Start(way="call"), Note(kind="retry", text="重试"), Note(kind="resumed", text="")
    log = tmp_path / journal.JOURNAL
    journal.append(tmp_path, start)
    first_line = log.stat().st_size
    journal.append(tmp_path, torn)
    whole = log.read_bytes()
    for cut in range(first_line, len(whole) - 1):
        log.write_bytes(whole[:cut])
        assert journal.read(tmp_path) == [start]
        journal.append(tmp_path, later)
        assert journal.read(tmp_path) == [start, later]


def test_a_field_from_a_later_release_is_passed_over(tmp_path):
    (tmp_path / journal.JOURNAL).write_text('{"type": "start", "format": 1, "way": "mcp", "colour": "red"}\n')
    assert journal.read(tmp_path)[0].way == "mcp"


@pytest.mark.parametrize(
    ("content", "sentence"),
    [
        (b'{"type": "start", "format": 2, "way": "new"}\n', "format 2; upgrade"),
        (b'{"type": "start", "way": "mcp"}\n{"type": "step"}\n', "Line 2 of .* is not a journal entry"),
        (b'{"type": "start", "way": "mcp"}\n[1]\n', "Line 2 of .* is not a journal entry"),
        (b'{"type": "note", "kind": "retry", "text": ""}\n', "does not begin with"),
        (b"\x89PNG\r\n\x00\xff", "does not begin with"),
        (b"", "does not begin with"),
    ],
)
def test_a_journal_that_cannot_be_trusted_is_refused_with_its_cause(tmp_path, content, sentence):
    (tmp_path / journal.JOURNAL).write_bytes(content)
    with pytest.raises(UsageError, match=sentence):
        journal.read(tmp_path)


def test_a_folder_without_a_journal_is_no_run(tmp_path):
    with pytest.raises(UsageError, match="is not a run folder"):
        journal.read(tmp_path)
