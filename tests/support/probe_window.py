"""A real window that tells what reached it. Standard library only, so that it also runs on Windows CPython.

Each line on stdin is `{"do": NAME, ...arguments}` for a `do_NAME` method below, and gets one JSON line on stdout.
Usage: probe_window.py [TITLE]
"""

import json
import os
import queue
import sys
import threading
import time
import tkinter as tk

FONT = ("Helvetica", -18)
POLL_MS = 5


class ProbeWindow:
    def __init__(self, title):
        self.root = root = tk.Tk(className="Probe")
        root.title(title)
        root.geometry("640x480+60+60")
        root.option_add("*Font", FONT)
        self.events, self.keys_down, self.clicked = [], {}, []
        self.checked = tk.BooleanVar()
        self.steal_at = None
        self.commands = queue.SimpleQueue()
        self.widgets = self.build_main() | self.build_thief()
        self.menu = tk.Menu(root, tearoff=False)
        self.menu.add_command(label="Rename", command=lambda: self.clicked.append("rename"))
        self.bind_events()

    def build_main(self):
        root = self.root
        widgets = {
            "text": tk.Text(root, wrap="char", exportselection=False),
            "entry": tk.Entry(root, exportselection=False),
            "password": tk.Entry(root, show="*", exportselection=False),
            "button": tk.Button(root, text="Apply", command=lambda: self.press("button")),
            "delete": tk.Button(root, text="Delete", command=lambda: self.press("delete")),
            "checkbox": tk.Checkbutton(root, text="Remember", variable=self.checked),
            "status": tk.Label(root, anchor="w"),
            "dead": tk.Frame(root, background="#336699"),
        }
        places = {
            "text": (10, 10, 620, 200),
            "entry": (10, 220, 300, 34),
            "password": (330, 220, 300, 34),
            "button": (10, 270, 120, 40),
            "delete": (170, 270, 120, 40),
            "checkbox": (330, 270, 160, 40),
            "status": (10, 320, 620, 30),
            "dead": (10, 360, 620, 110),
        }
        for name, (x, y, width, height) in places.items():
            widgets[name].place(x=x, y=y, width=width, height=height)
        return widgets

    def build_thief(self):
        self.thief = tk.Toplevel(self.root)
        self.thief.withdraw()
        self.thief.title("Thief")
        self.thief.geometry("260x120+730+60")
        field = tk.Entry(self.thief, exportselection=False)
        field.place(x=10, y=10, width=240, height=34)
        return {"thief": field}

    def bind_events(self):
        """Our tag comes first, since a class binding may end an event's journey."""
        for widget in (self.root, self.thief, *self.widgets.values()):
            widget.bindtags(("probe", *widget.bindtags()))
        self.root.bind_class("probe", "<KeyPress>", lambda event: self.on_key(event, down=True))
        self.root.bind_class("probe", "<KeyRelease>", lambda event: self.on_key(event, down=False))
        for sequence, kind in (
            ("<ButtonPress>", "press"),
            ("<ButtonRelease>", "release"),
            ("<B1-Motion>", "drag"),
            ("<MouseWheel>", "wheel"),
        ):
            self.root.bind_class("probe", sequence, lambda event, kind=kind: self.on_mouse(event, kind))
        self.root.bind_all("<Double-Button-1>", lambda event: self.on_mouse(event, "double"))
        # Tk on X11 has Emacs keys; tests expect Ctrl+A to select all, as it does on Windows.
        self.root.event_delete("<<LineStart>>", "<Control-Key-a>", "<Control-Lock-Key-A>")
        self.root.event_add("<<SelectAll>>", "<Control-Key-a>", "<Control-Lock-Key-A>")

    def press(self, name):
        self.clicked.append(name)
        self.widgets["status"].configure(text=f"{self.widgets[name]['text']} pressed {self.clicked.count(name)}")

    def name_of(self, widget):
        return next((name for name, known in self.widgets.items() if known is widget), None)

    def on_key(self, event, *, down):
        if down:
            self.keys_down[event.keycode] = event.keysym
        else:
            self.keys_down.pop(event.keycode, None)
        self.note(event, "keydown" if down else "keyup", key=event.keysym)
        if down and self.steal_at is not None and len(self.content(self.name_of(event.widget))) + 1 >= self.steal_at:
            self.steal_at = None
            self.root.after_idle(self.do_steal)

    def on_mouse(self, event, kind):
        if kind == "wheel":
            ways = ("left", "right") if event.state & 1 else ("up", "down")
            self.note(event, kind, direction=ways[event.delta < 0])
        elif event.num in (4, 5):  # X11's wheel; Tk reports a sideways notch as one with Shift.
            if kind == "press":
                ways = ("left", "right") if event.state & 1 else ("up", "down")
                self.note(event, "wheel", direction=ways[event.num - 4])
        else:
            self.note(event, kind, button=event.num if isinstance(event.num, int) else 1)

    def note(self, event, kind, **details):
        state = event.state if isinstance(event.state, int) else 0
        self.events.append(
            {"type": kind, "widget": self.name_of(event.widget), "x": event.x_root, "y": event.y_root}
            | {"shift": bool(state & 1), "caps": bool(state & 2), "ctrl": bool(state & 4), **details}
        )

    def content(self, name):
        widget = self.widgets.get(name)
        if isinstance(widget, tk.Text):
            return widget.get("1.0", "end-1c")
        return widget.get() if isinstance(widget, tk.Entry) else ""

    def do_state(self):
        focused = str(self.root.tk.call("focus"))
        return {
            **{name: self.content(name) for name in ("text", "entry", "password", "thief")},
            "checked": self.checked.get(),
            "clicked": self.clicked,
            "events": self.events,
            "keys_down": sorted(self.keys_down.values()),
            "focus": next((name for name, widget in self.widgets.items() if str(widget) == focused), None),
            "areas": {
                name: [widget.winfo_rootx(), widget.winfo_rooty(), widget.winfo_width(), widget.winfo_height()]
                for name, widget in self.widgets.items()
            },
            "shown": bool(self.root.winfo_viewable()),
            "pid": os.getpid(),
        }

    def do_reset(self):
        for name in ("text", "entry", "password", "thief"):
            self.do_set(name, "")
        self.widgets["status"].configure(text="")
        self.checked.set(False)
        self.steal_at = None
        self.thief.withdraw()
        self.menu.unpost()
        for log in (self.events, self.keys_down, self.clicked):
            log.clear()

    def do_set(self, widget, text):
        field = self.widgets[widget]
        field.delete("1.0" if widget == "text" else 0, "end")
        field.insert("end", text)

    def do_focus(self, widget):
        self.widgets[widget].winfo_toplevel().lift()
        self.widgets[widget].focus_force()

    def do_title(self, title):
        self.root.title(title)

    def do_steal(self, after=0):
        """Show the second window and give it the keyboard: now, or once the focused field holds `after` characters."""
        if after:
            self.steal_at = after
            return
        self.thief.deiconify()
        self.thief.update()
        self.do_focus("thief")

    def do_menu(self, x, y):
        """After the reply, since Windows stays inside `post` until the menu closes."""
        self.root.after(POLL_MS, self.menu.post, x, y)

    def do_copy(self, text):
        self.root.clipboard_clear()
        self.root.clipboard_append(text)

    def do_clipboard(self):
        try:
            return self.root.clipboard_get()
        except tk.TclError:
            return None

    def do_hang(self, seconds):
        self.root.after_idle(time.sleep, seconds)

    def do_freeze(self):
        """Handle nothing until the next command comes."""
        self.root.after_idle(self.wait_for_command)

    def wait_for_command(self):
        while self.commands.empty():
            time.sleep(POLL_MS / 1000)

    def serve(self):
        threading.Thread(target=read_commands, args=(self.commands,), daemon=True).start()
        self.poll()
        self.root.mainloop()

    def poll(self):
        if not self.commands.empty():
            command = self.commands.get()
            if command is None:
                os._exit(0)
            self.root.update()
            try:
                reply = {"value": getattr(self, "do_" + command.pop("do"))(**command)}
            except (tk.TclError, AttributeError, KeyError, TypeError) as error:
                reply = {"error": repr(error)}
            print(json.dumps(reply), flush=True)
        self.root.after(POLL_MS, self.poll)


def read_commands(commands):
    for line in sys.stdin:
        commands.put(json.loads(line))
    commands.put(None)


if __name__ == "__main__":
    ProbeWindow(sys.argv[1] if len(sys.argv) > 1 else "Probe").serve()
