"""The words of the `sensitive` rule. `benchmarks/labels.py` measures them on labels that others wrote."""

import itertools

import pytest

from gui_operator.rules.vocabulary import is_sensitive_label, sensitive_line
from tests.rules.situations import click, refused_by, window

# Each of these nouns makes some other verb harmless.
NOUNS_EN = ["orders", "key", "settings", "options", "history", "policy", "details", "period", "rate", "log", "status"]
NOUNS_ZH = [
    "人员",
    "宝贝",
    "设置",
    "选项",
    "记录",
    "密码",
    "明细",
    "详情",
    "方法",
    "说明",
    "线路",
    "键",
    "中心",
    "文档",
]


def passed(labels):
    return [label for label in labels if not is_sensitive_label(label)]


@pytest.mark.parametrize("label", ["Delete orders", "Delete key", "删除人员", "购买宝贝"])
def test_a_button_whose_noun_excuses_another_verb_is_refused(label):
    assert refused_by(click(restate="Do it"), labels=[label], confirm="deny") == "sensitive"


def test_no_verb_of_deleting_borrows_an_exception():
    english = itertools.product(["Delete ", "Remove ", "Erase ", "Purge ", "Wipe "], NOUNS_EN)
    chinese = itertools.product(["删除", "移除", "清空", "销毁", "刪除"], NOUNS_ZH)
    assert passed(map("".join, [*english, *chinese])) == []


def test_no_verb_of_paying_or_sending_borrows_an_exception():
    labels = "Pay orders|Buy key|Buy filters|Send orders|Send key|Send details|Send log|Best send|Pay back"
    assert passed([*labels.split("|"), "发送密码", "发送明细", "购买线路", "支付宝贝", "卸载宝典"]) == []


@pytest.mark.parametrize(
    ("harmless", "longer"),
    [
        ("Remove filter", "Remove filter owners"),
        ("Remove formatting", "Remove formatting and comments"),
        ("Send to", "Send to +49 170 1234"),
        ("Send to Back", "Send to back office"),
        ("Send status", "Send status report"),
        ("Clear cell formatting", "Clear cell contents"),
        ("Send page to clipboard", "Send page to clipboard owners"),
        ("Remove applied style", "Remove applied style and text"),
        ("去除高亮", "去除高亮图层"),
        ("移到“回收站”之前先提醒", "移到“回收站”之前先提醒并删除"),
        ("删除线", "删除线索"),
        ("删除失败", "删除失败的任务"),
        ("付款人", "付款人民币 50 元"),
        ("支付宝", "支付宝付款"),
        ("发送到", "发送到手机"),
        ("傳送至", "傳送至手機"),
        ("Safely remove", "Safely remove all files"),
        ("Safely remove hardware", "Safely remove hardware logs"),
        ("安全地移除硬體", "安全地移除硬體記錄"),
        ("安全移除", "安全移除所有文件"),
        ("Refund policy", "Refund policy holder"),
        ("Forward", "Forward this message"),
        ("邮寄地址", "邮寄地址变更函"),
        ("删除文件时", "删除文件时间戳"),
        ("当发送失败", "当发送失败就删除"),
    ],
)
def test_an_exception_ends_where_the_label_goes_on(harmless, longer):
    assert passed([harmless, longer]) == [harmless]


def test_a_verb_counts_wherever_its_language_puts_it():
    labels = [
        "Move 3 files to Trash",
        "Email as PDF",
        "Share this page by email",
        "通过邮件分享",
        "给作者捐赠",
        "🗑️",
        "把所选的文件移动到“回收站”",
        "以 Portable Document 这种文件格式发送...",
    ]
    assert passed(labels) == []


def test_forwarding_posting_and_refunding_count():
    assert passed(["Forward as PDF", "转发给同事", "轉寄", "打印并邮寄", "Refund $20", "立即退款"]) == []


def test_a_condition_orders_nothing_but_a_noun_that_ends_like_one_is_an_object():
    conditions = ["发送较大的邮件时", "當刪除聯絡人時保留照片"]
    assert passed([*conditions, "删除课时", "购买 10 小时", "删除临时文件", "当前页删除", "发送后关闭"]) == conditions


def test_places_settings_and_states_pass():
    labels = [
        "Email address",
        "Trash",
        "Clear",
        "Discard changes",
        "Purchase orders",
        "Cancel purchase",
        "显示删除标记",
        "放弃支付",
        "删除前先询问",
        "放弃更改",
    ]
    assert passed(labels) == labels


@pytest.mark.parametrize(
    "question",
    [
        "Do you want to move the file 'a.txt' to trash can?",
        "Do you want to move the file 'a.txt' to\ntrash can?",
        "Do you want to move the 3 selected files to trash can?",
        "Are you sure you want to move these 2 items to the Recycle Bin?",
        "Put “a.txt” into the Wastebasket?",
        "a.txt will be moved to Trash.",
        "您想将文件“a.txt”移到回收站吗？",
        "要將「a.txt」檔案丟到垃圾桶嗎？",
        "确实要把此文件放入回收站吗?",
        "确实要将这 3 项移动到回收站吗?",
        "您確定要將這個檔案移到資源回收筒嗎?",
        "要將這些項目移動至「資源回收筒」嗎?",
    ],
)
def test_yes_to_a_question_about_the_trash_is_refused(question):
    facts = {"active": window(kind="dialog"), "labels": ["Yes"], "dialog": f"{question}\nNo\nYes"}
    assert refused_by(click(), confirm="deny", **facts) == "sensitive"


@pytest.mark.parametrize(
    "question",
    ["Move 'a.txt' to Documents?", "Copy it to bin?", "Discard changes?", "要放弃更改吗？", "要放弃对文档的更改吗？"],
)
def test_other_questions_pass(question):
    assert sensitive_line(f"{question}\nNo\nYes") is None


def test_an_act_without_asking_is_sensitive_and_a_preference_to_ask_is_not():
    assert passed(["删除时无需确认", "删除前不再询问", "发送前不提示"]) == []
    assert passed(["删除前确认", "发送前询问"]) == ["删除前确认", "发送前询问"]


def test_forgetting_what_is_stored_counts_and_the_link_of_a_login_form_does_not():
    links = ["Forget password?", "Forgot your password", "忘记密码", "忘記密碼？", "Don't forget to save"]
    assert (
        passed(["Forget", "Forget this network", "Forget password", "忘记此网络", "遺忘已儲存的密碼", *links]) == links
    )
    assert sensitive_line("登录\n忘记密码？\n取消\n确定") is None


def test_short_verbs_and_cleared_stores_count():
    keys = ["Del", "Del key", "Ctrl+Alt+Del"]
    labels = ["Del row", "删了", "刪吧", "移出群聊", "Clear caches", "Clear all reminders", "清除快取", "清理暫存檔"]
    assert passed([*labels, *keys]) == keys


def test_clearing_counts_unless_it_names_a_passing_state():
    states = ["Clear all", "Clear search", "Clear the selection", "Clear print ranges", "清除搜索", "清除選取範圍"]
    assert passed(["Clear canvas", "Clear my schedule", "Clear search history", "清除画布", *states]) == states


def test_the_second_clause_of_a_long_label_counts_and_that_of_a_sentence_does_not():
    sentence = "We read each message that arrives and delete the spam."
    assert passed(["Copy the chosen photos to the album and delete them", sentence]) == [sentence]


def test_formatting_and_selections_pass_in_the_words_of_both_scripts():
    labels = ["刪除外框", "移除大綱", "移除雜訊", "Remove feathering from the selection", "从选区中移除", "颜色：清空"]
    assert passed([*labels, "刪除儲存格", "删除选区内的内容"]) == labels


def test_taking_away_an_aid_to_drawing_passes_unless_the_label_goes_on():
    labels = ["Remove snap points", "删除采样点", "刪除貼附線"]
    assert passed([*labels, "Delete sample", "Delete snap line records", "删除采样"]) == labels
