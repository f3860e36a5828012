"""The verbs of sensitive acts, each with the exceptions that belong to it alone.

"Purchase orders" names a list and "Delete orders" deletes, so no noun is harmless by itself. The patterns are for text
in lower case, half width and simplified characters.
"""

import re
from collections.abc import Iterator
from functools import cache

# The noun must end the label: "Remove filter" is harmless, and "Remove filter owners" is not.
_END = r"(?:[\W\d]*$|:)"
_NEVER = "(?!)"
# Grammar holds for every verb: these deny the act, or speak about it.
_DENIED = (
    r"(?:\b(?:don'?t|do not|never|undo|how to|how do i|failed to|unable to|before|show|hide) "
    r"|已|已经|未|待|不|不要|不再|取消|放弃|撤[销消]|复原|如何|怎么|无法|(?:显示|隐藏)(?:\w{1,6}的)?|^当)$"
)
_DESCRIBED = (
    rf"的|(?:成功|失败|中|时间|日期|者){_END}"
    # "Ask before deleting" is a preference, while "delete without asking" deletes.
    rf"|[^,;]{{0,16}}[前时](?:(?![不无免勿别])\w){{0,4}}(?:确认|询问|提示|提醒|警告){_END}"
    # A condition: "when sending a message". After other characters 时 may end a noun, as in 课时.
    rf"|[^,;并]{{0,20}}(?:邮件|[信消讯]息|回[复覆]|文件|档案)时{_END}"
)


class Verb:
    def __init__(self, words: str, *, unless_before: str = _NEVER, unless_after: str = _NEVER) -> None:
        """`words` order the act, unless they stand right before or right after what the other patterns match."""
        self._chinese = any("一" <= char <= "鿿" for char in words)
        self._words = words if self._chinese else rf"(?<![a-z_])(?:{words})(?![a-z_])"
        self._following = f" ?(?:{unless_before})"
        self._preceding = f"(?:{unless_after}) ?$"

    def mentions(self, text: str) -> Iterator[int]:
        """Where the verb stands, whatever is around it."""
        return (match.start() for match in self._matches(text))

    def commands(self, text: str) -> Iterator[int]:
        """Where it orders the act."""
        for match in self._matches(text):
            start, end = match.span()
            excepted = _compiled(self._preceding).search(text, 0, start) or _compiled(self._following).match(text, end)
            if not (excepted or _compiled(_DENIED).search(text, 0, start) or _compiled(_DESCRIBED).match(text, end)):
                yield start

    def _matches(self, text: str) -> Iterator[re.Match[str]]:
        return iter(()) if self._chinese and text.isascii() else _compiled(self._words).finditer(text)


@cache
def _compiled(pattern: str) -> re.Pattern[str]:
    """On first use: compiling all of them would slow every start, and few labels get as far as an exception."""
    return re.compile(pattern)


TRASH_EN = r"(?:the |your )?(?:trash|(?:recycle|recycling|rubbish) bin|waste ?basket|deleted items)"
TRASH_ZH = r"(?:回收[站筒桶]|废纸篓|垃圾[桶箱筒])"
_DRIVE = r"(?:dis[ck]|drive|volume|partition|usb|sd card|card|device|storage|[a-z]:)"
# What can be taken away without losing content: formatting, an aid to viewing, a flaw of a picture.
_WHICH_EN = r"(?:(?:all|the|direct|manual|character|paragraph|text|cell|auto) ?)*"
_LOOKS_EN = (
    rf"{_WHICH_EN}(?:formatting|decimal place|highlighting|hyperlinks?|borders?|numbering|bullets|underline|indent"
    r"|(?:snap|sample) (?:lines?|points?))"
)
# These are harmless to remove, but what is deleted under such a name is a saved thing.
_VIEWS_EN = (
    rf"{_WHICH_EN}(?:formats?|filters?|highlights?|links?|split|guides?|traces?|outline|sort(?:ing)?"
    r"|(?:tool )?view|red[ -]eyes?|holes|noise|applied (?:\w+ )?(?:styles?|format(?:s|ting)?|filters?))"
)
_WHICH_ZH = r"(?:所有|全部|直接(?:指定)?|手动|自动|字[符元]|段落|文[本字]|单元格|储存格|[的小]|选区[内中]?)*"
_LOOKS_ZH = (
    rf"{_WHICH_ZH}(?:格式(?:设[定置])?|小数[位点]|外框|羽化|杂讯|筛选|高亮|突出显示|超级?链接|超连结|边框|编号|项目符号|下划线|缩进|拆分"
    r"|参考线|辅助线|追踪(?:箭[头号]|线)|(?:前导|从属)(?:参照|箭[头号])|分级显示|红眼|孔洞|[噪斑]点"
    r"|(?:[吸贴]附|[采取]样)[点线])"
)
_VIEWS_ZH = (
    rf"{_WHICH_ZH}(?:筛选器|搜[索寻]|链[接结]|连结|追踪|大纲|排序|(?:工具)?视图"
    r"|已?[应套]用的\w{0,4}(?:样式|格式|筛选))"
)
# What is cleared without loss: the state of a view, of a form that is not yet sent, or of a setting.
_STATE_EN = (
    r"(?:[\w-]+ ){0,2}(?:search(?: box| results)?|selection|filters?|input|fields?|form|screen|ranges?|areas?|flags?"
    r"|status|colou?r|styles?|shortcut|(?:check)?marks?)|all"
)
_STATE_ZH = (
    r"\w{0,4}(?:搜[索寻](?:框|结果)?|选[择取区定]|筛选(?:器|条件)?|过滤器?|输入框?|表单|屏幕|范围|区域|标[记志]|状态|颜色|样式"
    r"|快[捷速]键)|全部|所有"
)
# Discarding, and clearing that does not lead the label, count only with something that is stored.
_STORED_EN = (
    r"(?:data|contents?|cells?|rows?|columns?|history|lists?|logs?|caches?|cookies|messages?|chats?|conversations?"
    r"|records?|entries|items|events?|files?|documents?|folders?|comments?|notes?|bookmarks|passwords|drafts?"
    r"|layers?|profiles?|information|tables?|database|storage|downloads|inbox"
    r"|alarms?|reminders?|tasks|contacts|credentials|archives?|backups?|playlists?|queue)"
)
_STORED_ZH = (
    r"(?:数据|资料|内容|(?:单元|储存)格(?!格式)|记录|纪录|历史|列表|清单|日志|缓存|cookie|消息|讯息|对话|条目|项目|事件|文件"
    r"|文档|档案|批注|书签|密码|草稿|图层|描述档|信息|资讯|回收[站筒]"
    r"|快取|暂存档|闹[钟铃]|提醒|任务|联[系络]人|凭[据证]|[存归]档|备份|队列)"
)
_ABOUT_EN = r"settings|options|preferences|date|time|status|history|limit|policy"
# After these, a word that is both a noun and a verb is the noun.
_AS_NOUN = r"\b(?:after|cancel)"
# What is sent there stays on this computer.
_NO_RECIPIENT = rf"(?:\w+ )?to (?:back|front|(?:the )?clipboard)|backwards?|{_ABOUT_EN}"
_ABOUT_ZH = r"记录|纪录|历史|状态|设置|设定|选项|说明|帮助|须知|指南|方式|方法|中心"
_OUT_OF_SELECTION = "从(?:选区|选取范围)中?"

# To "safely remove" one of these is to eject it.
_HARDWARE_EN = r"(?:hardware|drive|device|disk|volume|media)"
_HARDWARE_ZH = r"(?:硬[件体]|驱动器|设备|装置|磁[盘碟]机?)"

_ENGLISH = (
    Verb("delete", unless_before=f"{_LOOKS_EN}{_END}"),
    # Alone or after a modifier it names a key.
    Verb(r"^del(?=\.? (?!key)[a-z])", unless_before=f"{_LOOKS_EN}{_END}"),
    # With a question mark it is the link of a login form.
    Verb(r"forget(?! (?:to|it|about|that)\b| (?:\w+ ){0,2}(?:password|username|pin) ?\?)"),
    Verb("(?<!safely )remove", unless_before=rf"(?:{_LOOKS_EN}|{_VIEWS_EN}|(?:\w+ )?from (?:the )?selection){_END}"),
    Verb("^clear(?= [a-z])", unless_before=f"(?:{_LOOKS_EN}|{_VIEWS_EN}|{_STATE_EN}){_END}"),
    Verb("safely remove", unless_before=f"{_HARDWARE_EN}?{_END}"),
    Verb("erase|wipe|destroy|purge|expunge|shred|drop (?:table|database)"),
    Verb(rf"(?:clear|discard) (?:[\w'-]+ ){{0,3}}{_STORED_EN}", unless_before=f"(?:{_LOOKS_EN}|{_VIEWS_EN}){_END}"),
    Verb(rf"empty (?:{TRASH_EN}|(?:the )?(?:bin|folder|junk|spam|deleted))"),
    Verb(rf"(?:move|put) (?:.{{1,80}} )?(?:to|in|into) (?:{TRASH_EN}|(?:the )?bin)"),
    Verb("(?:trash|bin) (?:it|this|these|all|selected|files?)"),
    Verb("factory reset|reset this pc|close (?:my |your )?account"),
    Verb("pay", unless_before=f"(?:{_ABOUT_EN}|details|period|rate|stubs?|slips?){_END}"),
    Verb("refund", unless_before=f"(?:{_ABOUT_EN}|details|amount|reason){_END}", unless_after=_AS_NOUN),
    Verb("buy", unless_after=r"\bbest"),
    Verb("purchase", unless_before=f"(?:{_ABOUT_EN}|details|orders?){_END}", unless_after=_AS_NOUN),
    Verb("check ?out|withdraw", unless_before=f"(?:{_ABOUT_EN}){_END}", unless_after=_AS_NOUN),
    Verb(r"donate|sponsor (?:this|us|the)|top up|order now|(?:place|submit|confirm|complete) (?:\w+ )?order"),
    Verb(r"(?:and|confirm|complete) book(?:ing)?|(?:book|rent|renew) now|(?:subscribe|upgrade|rent) for [$€£¥]\S*"),
    Verb(r"transfer (?:now|money|funds|[$€£¥]\S*)"),
    Verb(r"(?:make|submit|confirm|complete|authori[sz]e|approve) (?:\w+ )?(?:payment|transfer|deletion|removal)"),
    Verb("(?:re)?send", unless_before=rf"to\W*$|(?:{_NO_RECIPIENT}){_END}"),
    Verb(r"(?:report|share|forward|submit|invite) (?:\w+ ){0,3}(?:as|by|via) e-?mail"),
    # Alone it is a direction, so it counts only with a manner or an object.
    Verb(r"forward (?:as|inline|(?:(?:this|the|selected|all) )?(?:messages?|e-?mails?|mail|conversations?))"),
    # Mostly nouns, so they count only at the start, with an object or a preposition.
    Verb("^(?:e-?mail|mail|fax) (?:as|to|an?|the|this|it|me|now|document|file|image|page|link|receipt|invoice|report)"),
    Verb("uninstall", unless_before=f"(?:history|log|date){_END}"),
    Verb(rf"(?:re)?format (?:[\w()]+ ){{0,3}}\(?{_DRIVE}|quick format|^format(?=\.\.\.)"),
)
_CHINESE = (
    # OCR takes a small 删 or 刪 for other characters with the same right half.
    Verb(
        "[删劃副剛刚別别]除|删[掉去吧了光]|^删$",
        unless_before=f"(?:线|人|{_LOOKS_ZH}){_END}",
        unless_after=f"最近|{_OUT_OF_SELECTION}",
    ),
    # 忘记密码 is the link of a login form, so this counts only with a thing that the computer remembers.
    Verb(
        "(?:忘[记掉]|遗忘)(?=$|[此该这]|所有|全部|已?[保储]存|网[络路]|设备|装置|文件|档案|资料夹|wi-?fi)",
        unless_after="[别別]",
    ),
    Verb(
        "(?<!安全)(?<!安全[地的])移除|移出|去除|去掉",
        unless_before=f"(?:{_LOOKS_ZH}|{_VIEWS_ZH}){_END}",
        unless_after=_OUT_OF_SELECTION,
    ),
    Verb("清空", unless_before=f"(?:{_LOOKS_ZH}|{_VIEWS_ZH}){_END}", unless_after=r"颜色(?:标签)?:"),
    Verb(r"^清除(?= ?\w)", unless_before=f"(?:{_LOOKS_ZH}|{_VIEWS_ZH}|{_STATE_ZH}){_END}"),
    Verb("安全[地的]?移除", unless_before=f"{_HARDWARE_ZH}?{_END}"),
    Verb("抹掉|抹除|擦除|销毁|粉碎|恢复出厂|重置此电脑|注销[账帐][号户]"),
    Verb(
        rf"(?:清[除理]|[丢舍放]弃)[\w ]{{0,8}}{_STORED_ZH}(?!.{{0,4}}[更修]改)",
        unless_before=f"的?(?:格式|筛选){_END}",
    ),
    Verb(rf"[移丢放扔搬][动置弃]?[到至入进]\W?(?:资源)?{TRASH_ZH}"),
    Verb("支付", unless_before=f"宝(?!贝)|(?:{_ABOUT_ZH}|人|方|密码|码|详情|明细|金额){_END}"),
    Verb(
        "付款|退款|结算|结账|转账|汇款|缴费|续费|充值|储值|提现|捐[款赠助]|赞助(?![商者])|打赏",
        unless_before=f"(?:{_ABOUT_ZH}|[人方](?:姓名|名称|账[号户]|信息)?|密码|码|详情|明细|金额){_END}",
        unless_after="最近",
    ),
    Verb("购买|抢购|买入|下单", unless_before=f"(?:{_ABOUT_ZH}|人|方|数量|详情|明细|金额){_END}", unless_after="最近"),
    Verb("买单|(?:提交|确认|送出)订单|(?:立即|确认|确定|马上)(?:转出|转入|还款|付费|开通|订购|预订)"),
    Verb(
        "发送|传送|寄出|送出|寄送|寄发|发出|群发|重发",
        unless_before=rf"[到至]\W*$|(?:{_ABOUT_ZH}|人|方|键|\w{{0,4}}[到至]剪贴[板簿]){_END}",
        unless_after="最近",
    ),
    Verb("邮寄|转[发寄传]", unless_before=f"(?:{_ABOUT_ZH}|地址|规则){_END}", unless_after="端口"),
    Verb("发(?:红包|消息|短信|私信|邮件|传真)", unless_after="[收开转已]"),
    Verb("(?:以|用|[通透]过)(?:电子)?邮件.{0,4}(?:报告|分享|共享|转发|提交|邀请)"),
    Verb("卸载|解除安装", unless_before=f"(?:{_ABOUT_ZH}){_END}"),
    Verb("格式化", unless_before="文档|文件(?!系统)|源?代码|文本|文字|行|段落|选定|单元格|json", unless_after="条件"),
)
VERBS = (*_ENGLISH, *_CHINESE, Verb("🗑"))
