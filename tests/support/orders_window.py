"""An application with each kind of target: a blank field, icons, rows of equal buttons, menus, a list, a drop zone.

What it is told to do goes to LOG, one JSON list a line. Usage: orders_window.py LOG X Y [WIDGET_TO_LEAVE_OUT ...]
"""

import json
import sys
import tkinter as tk
from pathlib import Path

TOWNS = ("Athens", "Bergen", "Cairo", "Dublin", "Exeter", "Fargo", "Geneva", "Hanoi", "Izmir", "Kyoto", "Oslo", "Rome")
ICONS = {
    "star": ("#d08000", (16, 2, 20, 12, 30, 12, 22, 19, 25, 30, 16, 23, 7, 30, 10, 19, 2, 12, 12, 12)),
    "flag": ("#c02030", (6, 2, 28, 10, 9, 18, 9, 30, 6, 30)),
}


class Orders:
    def __init__(self, log, x, y, left_out):
        self.log, self.left_out = log, left_out
        self.root = root = tk.Tk(className="Orders")
        root.title("Orders")
        root.geometry(f"520x330+{x}+{y}")
        root.option_add("*Font", ("Helvetica", -17))
        self.status = self.put("status", tk.Label(root, anchor="w"), 20, 290, 480)
        self.build_form()
        self.build_rows()
        self.build_list_and_basket()
        root.bind_all("<ButtonPress>", lambda event: self.note("press", event.num), add=True)
        root.wait_visibility()
        root.focus_force()
        self.note("shown")

    def build_form(self):
        self.put("label", tk.Label(self.root, text="Customer", anchor="w"), 20, 20, 100)
        name = self.put("name", tk.Entry(self.root), 130, 20, 240)
        self.put(
            "apply", tk.Button(self.root, text="Apply", command=lambda: self.do("Applied", name.get())), 390, 20, 110
        )
        for index, (icon, (colour, outline)) in enumerate(ICONS.items()):
            canvas = self.put(icon, tk.Canvas(self.root, highlightthickness=0), 20 + 60 * index, 70, 32)
            canvas.create_polygon(outline, fill=colour)
            canvas.bind("<Button-1>", lambda _, icon=icon: self.do("Marked", icon))

    def build_rows(self):
        for index, item in enumerate(("Apples", "Lemons", "Walnuts")):
            label = self.put(item, tk.Label(self.root, text=item, anchor="w"), 20, 120 + 40 * index, 110)
            button = tk.Button(self.root, text="Open", command=lambda item=item: self.do("Showing", item))
            self.put(f"open-{item}", button, 150, 120 + 40 * index, 90)
            menu = tk.Menu(self.root, tearoff=False)
            menu.add_command(label="Archive", command=lambda item=item: self.do("Stored", item))
            label.bind("<ButtonRelease-3>", lambda event, menu=menu: menu.tk_popup(event.x_root + 8, event.y_root + 8))

    def build_list_and_basket(self):
        towns = self.put("towns", tk.Listbox(self.root), 330, 80, 170, 150)
        towns.insert(0, *TOWNS)
        towns.bind("<Button-5>", lambda _: self.note("Scrolled", "down"))
        self.put("basket", tk.Label(self.root, text="Basket", relief="groove"), 330, 245, 170)
        self.put("coupon", tk.Label(self.root, text="Coupon", relief="raised"), 20, 245, 110).bind(
            "<ButtonRelease-1>",
            lambda event: self.do("Dropped on", self.root.winfo_containing(event.x_root, event.y_root).cget("text")),
        )

    def put(self, name, widget, x, y, width, height=32):
        if name not in self.left_out:
            widget.place(x=x, y=y, width=width, height=height)
        return widget

    def do(self, what, subject):
        self.status.configure(text=f"{what} {subject}")
        self.note(what, subject)

    def note(self, *event):
        where = [self.root.winfo_rootx(), self.root.winfo_rooty()] if event == ("shown",) else []
        with self.log.open("a", encoding="ascii") as file:
            print(json.dumps([*event, *where]), file=file)


if __name__ == "__main__":
    Orders(Path(sys.argv[1]), *sys.argv[2:4], sys.argv[4:]).root.mainloop()
