"""Task files as spreadsheets and people save them."""

import csv
import io
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gui_operator.batch.tasks import read_tasks
from gui_operator.errors import UsageError

CLEAN = 'id,task,expect_text\n007,"打开记事本, 输入你好",你好\n008,Save it,\n'
TASKS = [("007", "打开记事本, 输入你好", {"expect_text": "你好"}), ("008", "Save it", {})]


def read(content, warn=pytest.fail):
    Path("tasks.txt").write_bytes(content if isinstance(content, bytes) else content.encode())
    return [(task.id, task.text, task.checks) for task in read_tasks(Path("tasks.txt"), warn)]


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
        CLEAN.encode("gbk"),
        f"```csv\n{CLEAN}```\n",
        "id\ttask\texpect_text\n007\t打开记事本, 输入你好\t你好\n008\tSave it\n".encode("utf-16"),
        "sep=;\n ID ;Task;Expect Text;;\n007;打开记事本, 输入你好;你好;;\n;;;;\n\n008;Save it;;;",
        'Task,,\n"March, week 1\n\n' + CLEAN,
        CLEAN.replace("008", "ID,Task,Expect_Text\n008"),
        '# March\n{"ID": "007", "task": "打开记事本, 输入你好", "expect-text": "你好"}\n\n'
        '{"id": "008", "task": "Save it", "expect_text": null}',
    ],
)
def test_a_saved_file_reads_like_the_clean_one(content):
    assert read(content) == TASKS


def test_a_file_of_one_column_keeps_its_commas_and_numbers_its_tasks():
    assert read('task\nOpen it, then; save\n\n"Say ""hi"""') == [
        ("1", "Open it, then; save", {}),
        ("2", 'Say "hi"', {}),
    ]


def test_json_numbers_stay_as_written():
    assert read('{"id": 7, "task": "Add", "expect_text": 1.50}') == [("7", "Add", {"expect_text": "1.50"})]


def test_a_column_of_notes_is_named_and_ignored():
    warnings = []
    assert read("task,Owner\nSave it,Finance", warnings.append) == [("1", "Save it", {})]
    assert "owner" in warnings[0]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "holds no tasks"),
        ("id,taks\n1,a", 'no header row with a column "task"'),
        ("id,task\n", "holds no tasks"),
        ('Title\nid,task\n1,"a\nb"\n2,b\n1,c', "row 5 has the id '1', and so has tasks.txt, row 3"),
        ("id,task\n1,a\n2,", 'row 3 has no "task"'),
        ("id,task,\n1,Open it, then save", "row 2 has more cells"),
        ('id,task\n1,"Open\n2,Save', "row 2 can't be read"),
        ("task,expected_text\na,b", 'Is it "expect_text"'),
        ("task,Task\na,b", '"task" twice'),
        ("task\n#NAME?", "row 2.*formula error"),
        ("task\n" + "a" * 30_000, "row 2: The task has 30000 characters"),
        ('{"task": "a"}\n{"task": "C:\\Users"}', "line 2 is not JSON"),
        ('{"task": "a"}\n["b"]', "line 2 is not an object"),
        ('{"task": ["a"]}', "must be text"),
        ('{"taskk": "a"}', 'Is it "task"'),
        ('[{"task": "a"}]', "JSON array"),
    ],
    ids=lambda value: value[:30],
)
def test_a_fault_is_named_with_its_row(content, message):
    with pytest.raises(UsageError, match=message):
        read(content)


@given(st.lists(st.text('ab,;\t"\n你= ').map(lambda text: f"x{text}x"), min_size=1), st.sampled_from(",;\t"))
def test_whatever_a_spreadsheet_writes_is_read_back(texts, delimiter):
    sheet = io.StringIO()
    csv.writer(sheet, delimiter=delimiter).writerows([("id", "task"), *enumerate(texts)])
    assert [text for _, text, _ in read(sheet.getvalue())] == texts


@given(st.sampled_from(["", "id,task\n", "{"]), st.text('task,;"{}[]:\n1'))
def test_any_text_is_read_or_refused_in_a_sentence(start, rest):
    try:
        tasks = read(start + rest, print)
    except UsageError as error:
        tasks = str(error)
    assert tasks
