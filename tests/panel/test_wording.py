"""The Chinese panel has no English of our own left in it."""

import ast
import re
from pathlib import Path

import pytest

from gui_operator import rules
from gui_operator.panel.window.reasons import observation_in_words, reason_in_words, task_in_words

HOW = {"how": "a click", "control.role": "button"}


@pytest.fixture(autouse=True)
def chinese(monkeypatch):
    monkeypatch.setenv("LANGUAGE", "zh_CN")


def example_of(text):
    """The sentence of a rule's f-string, with a quoted label, an action or a key in each gap."""
    if isinstance(text, ast.Constant):
        return text.value
    if isinstance(text, ast.JoinedStr):
        return "".join(map(example_of, text.values))
    gap = ast.unparse(text.value)
    return '"删除"' if gap.startswith("quote") else "8" if gap.endswith("upper()") else HOW.get(gap, "")


def test_every_reason_that_a_rule_can_give_is_translated():
    trees = [ast.parse(file.read_text("utf-8")) for file in Path(rules.__file__).parent.glob("*.py")]
    calls = [node for tree in trees for node in ast.walk(tree) if isinstance(node, ast.Call)]
    reporting = [call for call in calls if re.fullmatch(r"Detection|_?by_\w+", ast.unparse(call.func))]
    texts = [text for call in reporting for text in call.args if isinstance(text, ast.Constant | ast.JoinedStr)]
    reasons = {example_of(text) for text in texts}
    assert len(reasons) > 10
    assert [each for each in reasons if re.search("[a-z]", reason_in_words(each).replace("Shift+Delete", ""))] == []


def test_a_replays_task_and_observation_are_translated():
    assert task_in_words('Do these steps: left_click {"text": "Save"}') == "正在回放配方"
    assert observation_in_words("Step 3 of 12: hotkey ctrl+s.") == "配方的第 3 步，共 12 步。"


def test_the_screens_own_words_stay_as_they_are():
    found = 'a click on "Enter" in a dialog that says "Delete a click on {0}?"'
    assert reason_in_words(found) == "单击，目标是“Enter”，所在对话框显示“Delete a click on {0}?”"
