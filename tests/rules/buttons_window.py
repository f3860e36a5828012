"""A real window of buttons. Standard library only, so that it also runs on Windows CPython.

Reads a JSON list of labels from stdin, prints each button's screen area once it is drawn, and stays until ended.
"""

import json
import tkinter as tk

COLUMNS = 5
# The sizes and colours of ordinary buttons: plain, accented, warning and dark.
FONT_PIXELS = (12, 13, 14, 16, 18)
COLOURS = (("black", "#e1e1e1"), ("white", "#0067c0"), ("#c42b1c", "white"), ("#f0f0f0", "#333333"))


def main():
    root = tk.Tk(className="Buttons")
    root.geometry("+20+40")
    buttons = []
    for index, label in enumerate(json.loads(input())):
        ink, paper = COLOURS[index % len(COLOURS)]
        font = ("Noto Sans CJK SC", -FONT_PIXELS[index % len(FONT_PIXELS)])
        button = tk.Button(root, text=label, font=font, fg=ink, bg=paper, activeforeground=ink, activebackground=paper)
        button.grid(row=index // COLUMNS, column=index % COLUMNS, padx=4, pady=4, sticky="ew")
        buttons.append(button)
    root.wait_visibility()
    root.update()
    areas = [(b.winfo_rootx(), b.winfo_rooty(), b.winfo_width(), b.winfo_height()) for b in buttons]
    print(json.dumps(areas), flush=True)
    root.mainloop()


if __name__ == "__main__":
    main()
