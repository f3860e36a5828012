"""Twenty strings that trip up input libraries: other scripts, astral planes, shifted and dead keys, length."""

STRINGS = [
    "hello world",
    "MiXeD Case TEXT, and lower",
    "0000 1234567890",
    '~!@#$%^&*()_+{}|:"<>?',
    "`-=[]\\;',./",
    "a#b+c@d 记事本",
    "打开浏览器，搜索 test。",
    "こんにちは、カタカナと漢字",
    "안녕하세요 세계",
    "😀 👍🏽 🇯🇵 done",
    "مرحبا بالعالم ١٢٣",
    "שלום עולם",
    "Привет, МИР! ёЁ",
    "Größe ÄÖÜ äöü ß café Ñandú",
    "Ελληνικά ΣΊΣΥΦΟΣ ıİ e\u0301",
    "€ £ ¥ © ™ ± × ÷ → ≠ … “quoted” —",
    "  https://example.com/a?b=c&d=%20#e  ",
    "first line\nsecond 行\n\nlast line",
    "name\tvalue\t值",
    ("The quick brown fox 敏捷的狐狸 0123456789. " * 140)[:5000],
]


def is_typed(text):
    """Whether `type_text` sends it as keys. The rest it pastes."""
    return len(text) <= 1000 and not {"\n", "\t"} & set(text)
