"""The panel's words, in Chinese or English by the system's language."""

import ctypes
import os
import sys

_LANGUAGE_VARIABLES = ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")
_PRIMARY_LANGUAGE, _LANG_CHINESE = 0x3FF, 0x04

_CHINESE = {
    # A run
    "Working": "运行中",
    "Paused": "已暂停",
    "Stopping": "正在停止",
    "Needs your approval": "需要你批准",
    "Needs your help": "需要你协助",
    "Step {}": "第 {} 步",
    "Row {}": "第 {} 行",
    "{} of {}": "{} / {}",
    "Pause": "暂停",
    "Resume": "继续",
    "Stop": "停止",
    "Send": "发送",
    "Done": "完成",
    "Skip": "跳过",
    "Allow": "允许",
    "Decline": "拒绝",
    "Saw": "看到",
    "Next": "即将",
    "Did": "已做",
    "A program is working on this desktop": "有程序正在操作此桌面",
    "Replaying a recipe": "正在回放配方",
    "Put the form back.": "正在复原表单",
    "Looking at the screen…": "正在查看屏幕…",
    "Correct it…": "补充或纠正…",
    "Sent for the next step": "已发送，下一步生效",
    "Hidden from the model and from all records.": "模型看不到，也不会留在任何记录中。",
    "Answer here, or do it yourself and press Done.": "请在此回答；或自行操作后点“完成”。",
    "Choose one, or write another answer.": "请选择一项，或填写其他回答。",
    # A recording
    "Getting ready": "正在准备",
    "Recording": "正在录制",
    "Do the job once, then press {}.": "请操作一遍，然后按 {} 结束。",
    "Nothing is sent anywhere, and no password is stored.": "不会发送任何内容，也不会保存密码。",
    # Tools
    "Click": "单击",
    "Right-click": "右键单击",
    "Middle-click": "中键单击",
    "Type": "输入",
    "Paste": "粘贴",
    "Press": "按键",
    "Point": "移动鼠标",
    "Drag": "拖动",
    "Scroll": "滚动",
    "Wait": "等待",
    "Ask": "提问",
    "Finish": "结束",
    "Look": "查看",
    "confirmed": "已确认",
    "changed": "有变化",
    "unchanged": "无变化",
    "mismatch": "不符",
    "refused": "被拒绝",
    "error": "出错",
    # The start window
    "What should be done?": "要做什么？",
    "Start": "开始",
    "Replay a recipe…": "回放配方…",
    "Replay": "回放",
    "Recipes": "配方",
    "Sheets": "表格",
    "Choose…": "选择…",
    "Back": "返回",
    "Record…": "录制…",
    "Record": "录制",
    "Do it once, and it is recorded": "操作一遍，即可录制",
    "What the job is (optional)": "任务说明（可选）",
    "With a sheet, enter its first row. When you have finished, press Stop in the panel.": (
        "如果选了表格，请录入它的第一行数据。完成后点面板上的“停止”。"
    ),
    "Save the recipe as": "配方另存为",
    "That file exists already. Give the recipe a new name.": "该文件已存在，请为配方另取一个名称。",
    "Nothing was recorded.": "没有录制到任何操作。",
    "The recipe is saved.": "配方已保存。",
    "Sheet, to enter each of its rows (optional)": "表格，逐行录入（可选）",
    "Start at row, to leave out one that you entered while recording": "起始行号，用于跳过录制时已录入的行",
    "Choose a sheet, and give the row as a number.": "请选择表格，并用数字填写行号。",
    "Values for its other parameters, one NAME=VALUE a line": "其他参数的值，每行一个 名称=值",
    "The results say why, and what to do. Replay enters no row twice.": "原因和处理方法见结果。再次回放不会重复录入。",
    "Open results": "打开结果",
    "No program opened this file: {}": "没有程序能打开此文件：{}",
    "Recent runs": "最近的运行",
    "Open report": "打开报告",
    "Model, such as qwen3-vl-plus": "模型，例如 qwen3-vl-plus",
    "Model…": "模型…",
    "Choose a model": "选择模型",
    "Server address, if not the provider's own": "服务地址（使用官方服务时留空）",
    "Key": "密钥",
    "The key is kept in the system's keyring. Recording and replaying need no model.": (
        "密钥保存在系统的密钥环中。录制和回放不需要模型。"
    ),
    "Give the model's name.": "请填写模型名称。",
    "This model is not known. Check its name, or give its server's address.": "未知模型。请检查名称或填写服务地址。",
    "Enter the key. If the server needs none, any word will do.": "请填写密钥。如果服务不需要密钥，可随意填写。",
    "The key holds a character that no key has. Copy it again.": "密钥含有无效字符，请重新复制。",
    "No keyring took the key. Unlock the keyring, or set the variable {} instead.": (
        "密钥未能存入密钥环。请解锁密钥环，或改为设置环境变量 {}。"
    ),
    "{}: {}": "{}：{}",
    "Save": "保存",
    "Cancel": "取消",
    "Type a task first.": "请先输入任务。",
    "done": "完成",
    "blocked": "受阻",
    "out-of-budget": "超出预算",
    "failed": "失败",
    "stopped": "已停止",
    "unknown": "待核实",
    "skipped": "已跳过",
    "not-run": "未运行",
    "unfinished": "未完成",
    "unreadable": "无法读取",
}
_VERBS = {
    **dict.fromkeys(("left_click", "click_text", "click_control"), "Click"),
    **dict.fromkeys(("press_keys", "hotkey"), "Press"),
    "right_click": "Right-click",
    "middle_click": "Middle-click",
    "type_text": "Type",
    "paste_text": "Paste",
    "move_mouse": "Point",
    "drag": "Drag",
    "scroll": "Scroll",
    "wait_seconds": "Wait",
    "ask_person": "Ask",
    "finish": "Finish",
}


def is_chinese() -> bool:
    stated = next(filter(None, map(os.environ.get, _LANGUAGE_VARIABLES)), "")
    if sys.platform == "win32" and not os.environ.get("LANGUAGE"):
        return bool(ctypes.WinDLL("kernel32").GetUserDefaultUILanguage() & _PRIMARY_LANGUAGE == _LANG_CHINESE)
    return stated.lower().startswith("zh")


def say(english: str) -> str:
    return _CHINESE.get(english, english) if is_chinese() else english


def verb(tool: str) -> str:
    return say(_VERBS.get(tool, "Look"))
