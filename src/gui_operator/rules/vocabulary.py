"""Which words mean delete, pay, send, uninstall or format a drive, in English and Chinese.

The verbs and their exceptions are in `verbs.py`. An exception covers only the word that it stands next to, so no added
text can talk a label out of its meaning.
"""

import re
import unicodedata
from collections.abc import Sequence
from itertools import pairwise

from gui_operator.rules.verbs import TRASH_EN, TRASH_ZH, VERBS

# Traditional characters, and variants that OCR returns, for those in the patterns below.
_SIMPLIFIED = str.maketrans(
    "馬還預贈電腦註號戶刪發傳迴資銷毀購買單訂結帳賬轉匯繳費儲認確載裝動記錄歷時間設選項狀態碼數據說幫詳無"
    "複復鍵檔篩線嗎將繼續開應曆細額敗丟賞紅現廢紙簍搶廠經紀須寶實棄捨圖層郵訊內條緩衝區檢視導連編顏過濾尋"
    "進當並問詢參準邊標擇顯隱貼樣報請體驅備盤機規則暫鬧鐘鈴務聯絡憑證歸隊遺這該網夾併係俬俱喨噹圍對屬彆彙"
    "後從書燬瞭稱範簽籤級統綱縮繫蒐証話誌課譟讚貝贊跤蹤輔輸釦錶鍾鏈闆雜頭髮鬚麼齣點採",
    "马还预赠电脑注号户删发传回资销毁购买单订结账账转汇缴费储认确载装动记录历时间设选项状态码数据说帮详无"
    "复复键档筛线吗将继续开应历细额败丢赏红现废纸篓抢厂经纪须宝实弃舍图层邮讯内条缓冲区检视导连编颜过滤寻"
    "进当并问询参准边标择显隐贴样报请体驱备盘机规则暂闹钟铃务联络凭证归队遗这该网夹并系私具亮当围对属别汇"
    "后从书毁了称范签签级统纲缩系搜证话志课噪赞贝赞交踪辅输扣表钟链板杂头发须么出点采",
)
_ACCELERATOR = re.compile(r"\(&?\w\)|&(?=\w)|\b(?:ctrl|alt|shift)\+\S+")
_FILE_NAME = re.compile(r"[a-z0-9_-]+\.(?:txt|docx?|xlsx?|pptx?|pdf|png|jpg|csv|md|html?|py|js|log)\b")

# A dialog describes the act, so it also uses forms that on a control would name a folder or a list.
_DESCRIPTIONS = re.compile(
    r"\b(?:be (?:\w+ )?(?:deleted|erased|removed|wiped|purged|destroyed|trashed|emptied|sent|e-?mailed"
    r"|charged|billed|debited|uninstalled|formatted)"
    r"|deletion|deleting|erasing|removing|emptying|sending|uninstalling|paying|payment of|transfer"
    rf"|(?:in)?to {TRASH_EN})\b|{TRASH_ZH}|扣款|扣费"
)
_ASKS = re.compile(
    r"\?|\b(?:sure|will|about to|permanently|undone|warning|confirm)\b|吗|是否|确[定认实]要|将|永久|无法恢复|警告|确认"
)
_AGREES = re.compile(
    r"(?:yes|[o0]k|okay|confirm|continue|proceed|accept|i'?m sure|i understand)\b.{0,20}"
    r"|(?:全部?)?是的?|确定.{0,2}|确认.{0,2}|继续|好的?|同意"
)
_GOES_ON = re.compile(r"start|next|apply|format|finish|开始|下一步|应用|完成")
_DECLINES = re.compile(r"no|cancel|否|取消")
# Beyond this a text is a sentence on a page; it counts as a label only if the verb leads it or its second clause, or if
# it ends in the dots of a command that opens a dialog.
_LONGEST_LABEL = 40
_LEAD = 16
# A confirmation is a few lines; a longer dialog is a form that merely has a Delete button somewhere.
_CONFIRMATION_LINES = 7


def is_sensitive_label(label: str, extra_words: Sequence[str] = ()) -> bool:
    text = _plain(label)
    if _has_extra_word(text, extra_words):
        return True
    text = _FILE_NAME.sub("file", text)
    return any(not _is_prose(text, start) for verb in VERBS for start in verb.commands(text))


def sensitive_line(dialog: str, extra_words: Sequence[str] = ()) -> str | None:
    """The line which shows that a dialog asks about a sensitive act, if one does."""
    lines = [line for line in dialog.splitlines() if line.strip()]
    asks = any(_ASKS.search(_plain(line)) for line in lines if _bare(line) not in ("confirm", "确认"))
    offers_choice = len(lines) <= _CONFIRMATION_LINES and any(_DECLINES.fullmatch(_bare(line)) for line in lines)
    # Longest first, since the question says more than the title.
    for line in sorted(lines, key=len, reverse=True):
        if (asks or (offers_choice and _width(line) > _LEAD)) and _names_act(line, extra_words):
            return line
    # A sentence may wrap between "be" and "deleted".
    return next((pair for pair in map(" ".join, pairwise(lines)) if asks and _names_act(pair, extra_words)), None)


def agrees(label: str, *, in_dialog: bool) -> bool:
    """Whether this is a Yes or an OK. Start and Next count only in a real dialog, being common elsewhere."""
    text = _bare(label)
    return bool(_AGREES.fullmatch(text) or (in_dialog and _GOES_ON.fullmatch(text)))


def _names_act(line: str, extra_words: Sequence[str]) -> bool:
    text = _FILE_NAME.sub("file", _plain(line))
    to_be_done = any(not text.endswith("已", 0, start) for verb in VERBS for start in verb.mentions(text))
    return to_be_done or bool(_DESCRIPTIONS.search(text)) or _has_extra_word(text, extra_words)


def _is_prose(text: str, verb_start: int) -> bool:
    before = text[:verb_start]
    second_order = before.endswith((" and ", " then ", "并", "并且", "然后")) and not text.endswith((".", "。"))
    return _width(text) > _LONGEST_LABEL and _width(before) > _LEAD and not (second_order or text.endswith("..."))


def _has_extra_word(text: str, words: Sequence[str]) -> bool:
    """Whole words in scripts that space them; anywhere in Chinese."""
    for word in filter(None, map(_plain, words)):
        start, end = (r"(?<![a-z])" if word[0].isascii() else ""), (r"(?![a-z])" if word[-1].isascii() else "")
        if re.search(start + re.escape(word) + end, text):
            return True
    return False


def _plain(text: str) -> str:
    """Lower case, half width and simplified, without accelerators or invisible characters."""
    folded = unicodedata.normalize("NFKC", text).casefold().translate(_SIMPLIFIED).replace("’", "'")
    visible = "".join(char for char in folded if unicodedata.category(char) != "Cf")
    spaced = " ".join(_ACCELERATOR.sub("", visible).split())
    # Two-character buttons are often spaced out: 删 除.
    return re.sub(r"^([一-鿿]) (?=[一-鿿]$)", r"\1", spaced)


def _bare(label: str) -> str:
    return re.sub(r"^\W+|\W+$", "", _plain(label))


def _width(text: str) -> int:
    return sum(2 if unicodedata.east_asian_width(char) == "W" else 1 for char in text)
