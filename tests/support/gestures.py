"""Whole gestures on a backend, with no runtime in between."""


def chord(desktop, *keys):
    for key in keys:
        desktop.input.key(key, down=True)
    for key in reversed(keys):
        desktop.input.key(key, down=False)


def click(desktop, point, button="primary", times=1):
    desktop.input.move(point)
    for _ in range(times):
        desktop.input.button(button, down=True)
        desktop.input.button(button, down=False)


def type_text(desktop, text):
    with desktop.input.typing() as enter:
        for character in text:
            enter(character)


def active_title(desktop):
    window = desktop.windows.foreground()
    return window and window.title
