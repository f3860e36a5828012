"""What every order form shares: its fields, its words in two languages, and the log of what it saved."""

import json
import time
from pathlib import Path

Order = dict[str, str | bool]

FIELDS = ("customer", "phone", "city", "date", "quantity", "urgent", "invoice", "gift", "payment", "note")
MORE_FIELDS = ("contact", "email", "street", "postcode", "product", "article", "price", "seller")
"""Text fields that the long form adds, which brings a row to 20 steps."""
SHORT_FIELDS = ("customer", "phone")
"""All that the short form asks for and saves, for a row of 4 steps."""
PHONE = r"^\d{7,12}$"

WORDS = {
    "zh": {
        "labels": {
            "customer": "客户",
            "phone": "联系电话",
            "city": "城市",
            "date": "交货日期",
            "quantity": "数量",
            "urgent": "加急",
            "invoice": "开发票",
            "gift": "礼品包装",
            "payment": "付款方式",
            "note": "备注",
            "contact": "联系人",
            "email": "邮箱",
            "street": "收货地址",
            "postcode": "邮编",
            "product": "商品",
            "article": "货号",
            "price": "单价",
            "seller": "业务员",
            "services": "附加服务",
            "number": "订单号",
        },
        "cities": [
            *("北京", "上海", "广州", "深圳", "杭州", "南京", "成都", "重庆", "武汉", "西安", "天津", "苏州"),
            *("马鞍山", "鞍山", "长沙", "青岛", "厦门", "昆明", "大连", "哈尔滨", "乌鲁木齐", "呼和浩特"),
        ],
        "payments": ["月结", "预付", "货到付款"],
        "yes": "是",
        "no": "否",
        "title": "订单管理",
        "new": "新增订单",
        "save": "保存",
        "cancel": "取消",
        "enter": "请输入",
        "select": "请选择",
        "saved": "保存成功",
        "bad_phone": "电话号码格式不正确",
        "frozen_customer": "恒远贸易",
        "frozen": "该客户已被冻结，不能下单",
    },
    "en": {
        "labels": {
            "customer": "Customer",
            "phone": "Phone",
            "city": "City",
            "date": "Delivery date",
            "quantity": "Quantity",
            "urgent": "Urgent",
            "invoice": "Invoice",
            "gift": "Gift wrap",
            "payment": "Payment",
            "note": "Note",
            "contact": "Contact",
            "email": "Email",
            "street": "Street",
            "postcode": "Postcode",
            "product": "Product",
            "article": "Article",
            "price": "Unit price",
            "seller": "Seller",
            "services": "Services",
            "number": "Order no.",
        },
        "cities": [
            *("London", "Paris", "Berlin", "Madrid", "Lisbon", "Vienna", "Dublin", "Oslo", "Prague", "Warsaw", "Rome"),
            *("New York", "York", "Newcastle", "Porto Alegre", "Porto", "Zürich", "São Paulo", "Toronto", "Sydney"),
        ],
        "payments": ["Monthly", "Prepaid", "Cash on delivery"],
        "yes": "yes",
        "no": "no",
        "title": "Orders",
        "new": "New order",
        "save": "Save",
        "cancel": "Cancel",
        "enter": "Please enter ",
        "select": "Please select ",
        "saved": "Order saved",
        "bad_phone": "The phone number is not valid",
        "frozen_customer": "Overdue Trading",
        "frozen": "This customer is on credit hold",
    },
}


class OrderLog:
    """The application's store, a JSON Lines file. It takes the same order twice, so that a repeat shows."""

    def __init__(self, path: Path) -> None:
        self.path = path

    def entries(self) -> list[dict]:
        """Each has the `order`, its `number` and the `time` at which it was saved."""
        lines = self.path.read_text("utf-8").split("\n")[:-1] if self.path.exists() else []
        return [json.loads(line) for line in lines]

    def save(self, order: Order) -> dict:
        entry = {"number": f"SO-{1001 + len(self.entries())}", "time": time.time(), "order": order}
        with self.path.open("a", encoding="utf-8", newline="\n") as file:
            file.write(json.dumps(entry, ensure_ascii=False) + "\n")
        return entry
