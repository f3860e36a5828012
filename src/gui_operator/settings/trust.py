"""What files in the working folder may not do. They can come with a download, so they are not the user's word."""

import os
from collections.abc import Callable, Mapping
from typing import Any

from gui_operator.errors import UsageError
from gui_operator.settings.sources import PREFIX, Layer
from gui_operator.settings.values import Settings

STRICTNESS = ("restate", "ask", "deny")
# Given the user's own value and the folder's, whether the folder's is looser.
_LOOSENS: dict[str, Callable[[Any, Any], bool]] = {
    "allow_terminal": lambda own, theirs: theirs and not own,
    "judge": lambda own, theirs: own and not theirs,
    "sandbox": lambda own, theirs: own and not theirs,
    "confirm": lambda own, theirs: STRICTNESS.index(theirs) < STRICTNESS.index(own),
    "allow_app": lambda own, theirs: bool(own) and not (theirs and set(theirs) <= set(own)),
    "secret": lambda own, theirs: not set(theirs) <= set(own),
}
_ONLY_EXTENDED = ("deny_app", "sensitive_word")
_USER_CHECKS = ("expect_title", "expect_text", "expect_clipboard")


def tightened(own: Settings, folder: Layer, overridden: Mapping[str, Any]) -> dict[str, Any]:
    """The folder's values on top of the user's `own`. One that would loosen a rule is an error."""
    values = {name: value for name, value in folder.values.items() if name not in overridden}
    for name, value in values.items():
        if _loosens(name, getattr(own, name), value):
            raise UsageError(
                f"{name.replace('_', '-')} in {folder.source} would loosen a rule, which a file in the working folder "
                f"may not do. Remove it there; if you want it, use the flag or set {PREFIX}{name.upper()} yourself."
            )
    extended = [name for name in _ONLY_EXTENDED if name in values]
    return values | {name: tuple(dict.fromkeys(getattr(own, name) + values[name])) for name in extended}


def _loosens(name: str, own: Any, theirs: Any) -> bool:
    if name in _USER_CHECKS:
        return own is not None and own not in theirs
    return name in _LOOSENS and _LOOSENS[name](own, theirs)


def keep_keys_home(settings: Settings, own: Settings, folder: list[Layer]) -> None:
    """An endpoint that the folder names gets only a key that the folder holds."""
    foreign_key = settings.api_key is not None and all(f.values.get("api_key") != settings.api_key for f in folder)
    for layer in folder:
        names_url = settings.base_url != own.base_url and settings.base_url == layer.values.get("base_url")
        profiles = [profile for profile in layer.values.get("profiles", ()) if profile.endpoints]
        if foreign_key and (names_url or (profiles and not settings.base_url)):
            raise _leak(layer, f"{PREFIX}API_KEY")
        for profile in profiles:
            variable = profile.key_variable or ""
            held = settings.dotenv.get(variable)
            if os.environ.get(variable) not in (None, "", held and held.get_secret_value()):
                raise _leak(layer, variable)


def _leak(layer: Layer, variable: str) -> UsageError:
    return UsageError(
        f"{layer.source} names an endpoint that would get your {variable}, which is set elsewhere. "
        "If you trust it, move the endpoint to --base-url or your own settings file, or keep the key in .env alone."
    )
