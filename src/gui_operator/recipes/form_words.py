"""The words by which a form's buttons and messages say what they are for, in English and Chinese."""

import re

from gui_operator.vision.text_search import folded

_ACCESS_KEY = re.compile(r"\(\w\)")
_SAVES = re.compile(r"\b(save|submit|send|post|publish|register|book|place order)\b|保存|提交|发送|发布|存盘|登记|下单")
_CONFIRMS = re.compile(
    r"\b(ok|yes|confirm|apply|add|create|update|approve|finish|done)\b|确定|确认|^是$|应用|添加|创建|完成"
)
_SUCCESS = re.compile(
    r"\b(success\w*|saved|submitted|sent|posted|published|registered|booked|placed|created|added|updated|applied"
    r"|approved|completed?|thanks?)\b|成功|完成|已(保存|提交|发送|发布|登记|下单|创建|添加|新增|更新)"
)
_DENIAL = re.compile(r"\b(not|no|never|failed|unable|will|last)\b|n't\b|失败|未|不|无法|\?$")
_IN_PROGRESS = re.compile(r"\.\.\.$|^\w+ing$|\bplease wait\b|正在|中$|请稍")
_CANCELS = ("cancel", "取消", "no", "否")
_CLOSES = ("close", "关闭", "closethisdialog", "关闭此对话框")
_RESETS = ("reset", "resetform", "clear", "clearform", "clearall", "重置", "清空", "重填")
_ACKNOWLEDGES = ("gotit", "dismiss", "知道了", "我知道了")


def saves(label: str) -> bool:
    """Whether a button with this label stores or sends, wherever it stands."""
    return bool(_SAVES.search(_words(label)))


def confirms(label: str) -> bool:
    """Whether it stores what was entered if it ends the work, as OK does."""
    return saves(label) or bool(_CONFIRMS.search(_words(label)))


def cancels(label: str) -> bool:
    return _bare(label) in _CANCELS


def closes(label: str) -> bool:
    return _bare(label) in _CLOSES


def resets(label: str) -> bool:
    return _bare(label) in _RESETS


def acknowledges(label: str) -> bool:
    """Whether it only puts a notice away."""
    return _bare(label) in _ACKNOWLEDGES


def tells_success(message: str) -> bool:
    return bool(_SUCCESS.search(_words(message))) and not _DENIAL.search(_words(message))


def tells_progress(message: str) -> bool:
    return bool(_IN_PROGRESS.search(_words(message)))


def _words(text: str) -> str:
    """Some libraries put a space between the two characters of a Chinese button."""
    spaced = " ".join(map(folded, _ACCESS_KEY.sub("", text).split()))
    return re.sub(r"(?<=[一-鿿]) (?=[一-鿿])", "", spaced)


def _bare(label: str) -> str:
    return "".join(filter(str.isalnum, _words(label)))
