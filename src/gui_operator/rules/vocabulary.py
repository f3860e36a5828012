"""Which words mean delete, pay, send, uninstall or format a drive, in English and Chinese.

An exception only ever covers the word that it stands next to, so no added text can talk a label out of its meaning.
"""

import re
import unicodedata
from collections.abc import Sequence
from itertools import pairwise

# Traditional characters, and variants that OCR returns, for those in the patterns below.
_SIMPLIFIED = str.maketrans(
    "馬還預贈電腦註號戶刪發傳迴資銷毀購買單訂結帳賬轉匯繳費儲認確載裝動記錄歷時間設選項狀態碼數據說幫詳無複復鍵檔篩線嗎將繼續開應曆細額敗丟賞紅現廢紙簍搶廠經紀須寶實",
    "马还预赠电脑注号户删发传回资销毁购买单订结账账转汇缴费储认确载装动记录历时间设选项状态码数据说帮详无复复键档筛线吗将继续开应历细额败丢赏红现废纸篓抢厂经纪须宝实",
)
_ACCELERATOR = re.compile(r"\(&?\w\)|&(?=\w)|\b(?:ctrl|alt|shift)\+\S+")
_FILE_NAME = re.compile(r"[a-z0-9_-]+\.(?:txt|docx?|xlsx?|pptx?|pdf|png|jpg|csv|md|html?|py|js|log)\b")

_DRIVE = r"(?:dis[ck]|drive|volume|partition|usb|sd card|card|device|storage|[a-z]:)"
_VERBS_EN = (
    r"delete|erase|remove|wipe|destroy|purge|shred|uninstall|(?:re)?send|pay|buy|purchase|donate|check ?out|withdraw"
    r"|empty (?:the )?(?:recycle bin|trash|bin|folder|junk|spam|deleted)|move to (?:the )?(?:trash|bin|recycle bin)"
    r"|(?:trash|bin) (?:it|this|all|selected)|drop (?:table|database)|discard draft"
    r"|(?:and|confirm|complete) book(?:ing)?|(?:book|rent|renew) now|(?:subscribe|upgrade|rent) for [$€£¥]\S*"
    r"|clear (?:all )?(?:\w+ )?(?:data|history|messages|chats?|conversations?|cookies)"
    r"|factory reset|reset this pc|close (?:my |your )?account|top up"
    r"|(?:place|submit|confirm|complete) (?:\w+ )?order|order now|transfer (?:now|money|funds|[$€£¥]\S*)"
    r"|(?:make|submit|confirm|complete|authori[sz]e|approve) (?:\w+ )?(?:payment|transfer|deletion|removal)"
    rf"|(?:re)?format (?:[\w()]+ ){{0,3}}\(?{_DRIVE}|quick format|^format(?=\.\.\.)"
)
_NOT_AFTER_EN = re.compile(r"(?:don'?t|do not|never|undo|how to|how do i|failed to|unable to|before|after|best) $")
_NOT_BEFORE_EN = re.compile(
    r" (?:to(?:\W*$)|(?:to )?(?:back|front)\b|backward|(?:settings|options|preferences|date|time|status|key|button"
    r"|policy|log|limit|period|rate|stubs?|slips?|details|orders|formatting|filters?|highlight|hyperlink|split)\b)"
)
_RECORDS_EN = re.compile(r"(?:purchase|pay|send|checkout|uninstall) history")
_VERBS_ZH = (
    # OCR takes a small 删 or 刪 for other characters with the same right half.
    r"[删劃副剛刚別别]除|删掉|移除|抹掉|抹除|擦除|销毁|粉碎|清空"
    r"|清[除理]\w{0,4}(?:数据|记录|纪录|资料|历史|文件|回收[站筒])|恢复出厂|重置此电脑|注销账[号户]"
    r"|(?:移至|移到|移入|放入|丢到)(?:资源)?(?:回收站|回收筒|废纸篓|垃圾桶|垃圾箱)"
    r"|支付|付款|购买|抢购|买入|下单|结算|结账|转账|汇款|缴费|续费|充值|储值|提现|捐款|打赏|(?:提交|确认|送出)订单"
    r"|(?:立即|确认|确定|马上)(?:转出|转入|还款|付费|开通|订购|预订|捐赠)|买单"
    r"|发送|传送|寄出|送出|寄送|发出|群发|重发|发红包|卸载|解除安装|格式化"
)
_NOT_AFTER_ZH = re.compile(r"(?:已|已经|未|待|不|不要|取消|撤销|复原|最近|如何|怎么|无法|自动)$")
_NOT_BEFORE_ZH = re.compile(
    r"线|宝|键|者|人|方(?!案)|的|时间|日期|状态|设置|设定|选项|成功|失败|说明|帮助|须知|指南|详情|明细|金额|中心|中$|到\W*$"
)
_HARMLESS_ZH = re.compile(
    r"(?:支付|付款|购买|转账|汇款|缴费|充值|提现|结算|发送|传送|卸载)(?:记录|纪录|历史|密码|码|数量)"
    r"|格式化(?:文档|文件|代码|文本|文字|选定|单元格|json)|(?:移除|清空|删除)(?:格式|筛选|搜索)"
)
_VERBS = re.compile(rf"(?<![a-z_])(?:{_VERBS_EN})(?![a-z_])|{_VERBS_ZH}")
# A dialog describes the act, so it also uses forms that on a control would name a folder or a list.
_DESCRIPTIONS = re.compile(
    r"\b(?:be (?:\w+ )?(?:deleted|erased|removed|wiped|sent|charged|uninstalled|formatted)|deletion"
    r"|deleting|erasing|removing|sending|uninstalling|payment of|transfer|to the (?:recycle bin|trash))\b|回收站|扣款"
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
# Beyond this a text is a sentence on a page; it counts as a label only if the verb leads it.
_LONGEST_LABEL = 40
_LEAD = 16
# A confirmation is a few lines; a longer dialog is a form that merely has a Delete button somewhere.
_CONFIRMATION_LINES = 7


def is_sensitive_label(label: str, extra_words: Sequence[str] = ()) -> bool:
    text = _plain(label)
    if _has_extra_word(text, extra_words):
        return True
    text = _FILE_NAME.sub("file", text)
    return any(_is_command(text, match) for match in _VERBS.finditer(text))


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


def has_access_key(label: str, letter: str) -> bool:
    """Chinese labels show it in brackets. An underline can't be read, so for others the initial stands in."""
    text = unicodedata.normalize("NFKC", label).casefold()
    return f"({letter})" in text or (_bare(label).startswith(letter) and _width(text) <= _LONGEST_LABEL)


def agrees(label: str, *, in_dialog: bool) -> bool:
    """Whether this is a Yes or an OK. Start and Next count only in a real dialog, being common elsewhere."""
    text = _bare(label)
    return bool(_AGREES.fullmatch(text) or (in_dialog and _GOES_ON.fullmatch(text)))


def _names_act(line: str, extra_words: Sequence[str]) -> bool:
    text = _FILE_NAME.sub("file", _plain(line))
    to_be_done = any(not text.endswith("已", 0, match.start()) for match in _VERBS.finditer(text))
    return to_be_done or bool(_DESCRIPTIONS.search(text)) or _has_extra_word(text, extra_words)


def _is_command(text: str, match: re.Match[str]) -> bool:
    before, start, end = text[: match.start()], match.start(), match.end()
    if _width(text) > _LONGEST_LABEL and _width(before) > _LEAD:
        return False
    if match[0][0].isascii():
        return not (_NOT_AFTER_EN.search(before) or _NOT_BEFORE_EN.match(text, end) or _RECORDS_EN.match(text, start))
    return not (_NOT_AFTER_ZH.search(before) or _NOT_BEFORE_ZH.match(text, end) or _HARMLESS_ZH.match(text, start))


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
