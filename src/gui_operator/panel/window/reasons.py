"""What the rules and a replay write in English for the journal, in the panel's language."""

import re

from gui_operator.panel.window.wording import is_chinese, say

_QUOTED = r'"([^"]*)"'
# Each {0} is itself a reason or a part of one. What stands in quotes is the screen's own text.
_CHINESE = {
    rf"(.+) in a dialog that says {_QUOTED}": "{0}，所在对话框显示“{1}”",
    rf"(.+) on what may be {_QUOTED}": "{0}，目标可能是“{1}”",
    rf"(.+) on {_QUOTED}": "{0}，目标是“{1}”",
    rf"(.+), which may activate {_QUOTED}": "{0}，可能触发“{1}”",
    r"(.+) on a \w+ with no name or text": "{0}，目标没有名称或文字",
    "an action that the caller declared sensitive": "此操作被声明为敏感操作",
    r"Shift\+Delete, which deletes for good": "按 Shift+Delete 会永久删除",
    "a click": "单击",
    "a typed space": "输入空格",
    "Space": "按空格键",
    "Enter": "按回车键",
    "the key for Yes": "按“是”的快捷键",
    r"the key (\w)": "按 {0} 键",
}


def reason_in_words(found: str) -> str:
    if is_chinese():
        for english, chinese in _CHINESE.items():
            if match := re.fullmatch(english, found):
                first, *quoted = match.groups() or [""]
                return chinese.format(reason_in_words(first), *quoted)
    return found


def task_in_words(task: str) -> str:
    """A recipe that states no task has its steps for one, written for a model."""
    if task.startswith("Do these steps: "):
        return say("Replaying a recipe")
    return say(task or "A program is working on this desktop")


def observation_in_words(saw: str) -> str:
    """A replay's names its step. The panel's next line has the action."""
    step = re.match(r"Step (\d+) of (\d+): ", saw)
    return f"配方的第 {step[1]} 步，共 {step[2]} 步。" if step and is_chinese() else saw
