"""A real window that answers a click after a set delay. Standard library only.

Each line on stdin is JSON, `{"delay": SECONDS, "scenery": NAME}`, and sets up a new trial. The reply on stdout says
where to click, and by which text and which coloured pixel the final state is known.
"""

import json
import queue
import random
import sys
import threading
import tkinter as tk

VERBS = ("Open", "Show", "Find", "Load", "View", "Check", "Sort", "Print")
NOUNS = ("orders", "report", "photos", "notes", "prices", "routes", "tasks", "files")
DONE = (0, 170, 68)
BUTTONS = 4


class AnsweringWindow:
    def __init__(self):
        self.root = root = tk.Tk()
        root.title("Orders")
        self.scale = root.winfo_screenheight() / 1080
        root.geometry(f"{self.px(1840)}x{self.px(940)}+{self.px(30)}+{self.px(20)}")
        root.option_add("*Font", ("Helvetica", -self.px(16)))
        self.random = random.Random(0)
        self.trial, self.delay, self.scenery, self.pending, self.frame = 0, 0, "plain", None, 0
        self.buttons = [
            self.place(tk.Button(root, command=self.press), 20 + 220 * column, 20, 200, 36) for column in range(BUTTONS)
        ]
        self.field = self.place(tk.Entry(root), 920, 20, 300, 36)
        self.lamp = self.place(tk.Frame(root), 20, 90, 12, 24)
        self.status = self.place(tk.Label(root, anchor="w"), 40, 86, 400, 32)
        self.spinner = self.place(tk.Canvas(root, highlightthickness=0), 460, 86, 32, 32)
        self.video = self.place(tk.Canvas(root, highlightthickness=0, background="black"), 1180, 140, 640, 360)
        table = self.place(tk.Text(root, takefocus=False), 20, 140, 1140, 780)
        table.insert("end", "\n".join(" ".join(self.words() for _ in range(7)) for _ in range(45)))

    def px(self, length):
        return round(length * self.scale)

    def place(self, widget, x, y, width, height):
        widget.place(x=self.px(x), y=self.px(y), width=self.px(width), height=self.px(height))
        return widget

    def words(self):
        return f"{self.random.choice(VERBS)} {self.random.choice(NOUNS)} {self.random.randrange(100, 1000)}"

    def set_up(self, delay, scenery):
        """Another button with a new label each time, so that the pointer moves and no OCR result can be reused."""
        if self.pending:
            self.root.after_cancel(self.pending)
        self.trial, self.delay, self.scenery, self.pending = self.trial + 1, delay, scenery, None
        self.text = f"Ready: {self.words()}"
        button = self.buttons[self.trial % BUTTONS]
        button.configure(text=self.words())
        self.status.configure(text="")
        self.lamp.configure(background=self.root["background"])
        self.spinner.delete("all")
        (self.field if scenery == "caret" else self.root).focus_force()
        self.root.update()
        return {"button": centre(button), "lamp": centre(self.lamp), "colour": DONE, "text": self.text}

    def press(self):
        self.pending = self.root.after(round(1000 * self.delay), self.answer)

    def answer(self):
        self.pending = None
        self.spinner.delete("all")
        self.status.configure(text=self.text)
        self.lamp.configure(background="#{:02x}{:02x}{:02x}".format(*DONE))

    def animate(self):
        """25 frames a second; the spinner turns at every other one."""
        self.frame += 1
        if self.scenery == "spinner" and self.pending:
            self.spinner.delete("all")
            box = [self.px(edge) for edge in (4, 4, 28, 28)]
            self.spinner.create_arc(*box, start=-30 * (self.frame // 2), extent=270, style="arc", width=self.px(3))
        if self.scenery == "video":
            self.video.delete("all")
            for left in range(0, 640, 80):
                colour = f"#{self.random.randrange(1 << 24):06x}"
                self.video.create_rectangle(self.px(left), 0, self.px(left + 80), self.px(360), fill=colour, width=0)
        self.root.after(40, self.animate)

    def serve(self, requests):
        if not requests.empty():
            if not (line := requests.get()):
                self.root.destroy()
                return
            print(json.dumps(self.set_up(**json.loads(line))), flush=True)
        self.root.after(20, self.serve, requests)


def centre(widget):
    return widget.winfo_rootx() + widget.winfo_width() // 2, widget.winfo_rooty() + widget.winfo_height() // 2


def read_lines(requests):
    for line in sys.stdin:
        requests.put(line)
    requests.put("")


if __name__ == "__main__":
    window, lines = AnsweringWindow(), queue.SimpleQueue()
    threading.Thread(target=read_lines, args=(lines,), daemon=True).start()
    window.root.wait_visibility()
    window.animate()
    window.root.after(500, window.serve, lines)
    window.root.mainloop()
