"""Open the text editor from Start and write a note, checking each step. It works on the desktop that you are using."""

from gui_operator import Operator, Refused

NOTE = "Meeting at 10:00, 会议室 B"

with Operator(expect_text=NOTE) as op:
    op.press_keys(["win"])
    op.type_text("notepad")
    opened = op.press_keys(["enter"])
    print(opened.message)

    written = op.paste_text(NOTE)
    print(written.effect, written.message)

    try:
        print(op.finish("done", "The note is in the editor.").message)
    except Refused as refusal:
        op.finish("blocked", refusal.result.message, "Look at the report.")

print("Evidence:", op.run_dir / "report.html")
