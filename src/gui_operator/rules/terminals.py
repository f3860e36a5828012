"""Which windows run commands. A title is never asked: any page or document can set one."""

from gui_operator.records import Window

_PROCESSES = frozenset(
    """
    cmd conhost openconsole windowsterminal wt powershell powershell_ise pwsh wsl wslhost bash sh git-bash mintty
    conemu conemu64 cmder putty kitty mobaxterm xshell securecrt ttermpro termius tabby hyper warp wezterm wezterm-gui
    alacritty xterm uxterm rxvt urxvt st konsole yakuake gnome-terminal gnome-terminal-server gnome-terminal- kgx ptyxis
    xfce4-terminal lxterminal qterminal mate-terminal deepin-terminal terminator terminology tilix guake tilda sakura
    ghostty foot cool-retro-term gmrun xfrun4
    """.split()  # noqa: SIM905 - a list of names reads best as words
)
# A console window belongs to whichever program runs in it, and some X11 terminals run as `python3`.
_CLASSES = _PROCESSES | {
    "consolewindowclass",
    "cascadia_hosting_window_class",
    "pseudoconsolewindow",
    "virtualconsoleclass",
    "org.wezfurlong.wezterm",
    "org.gnome.console",
    "org.gnome.ptyxis",
    "com.mitchellh.ghostty",
    "st-256color",
}


def is_terminal(window: Window) -> bool:
    return window.app in _PROCESSES or window.window_class.lower() in _CLASSES
