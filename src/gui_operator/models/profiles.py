"""Find what is known about a model from its name."""

import tomllib
from fnmatch import fnmatchcase
from functools import cache
from importlib.resources import files

from gui_operator.settings.values import Profile, Settings

UNKNOWN = Profile(names=("*",))


@cache
def built_in() -> tuple[Profile, ...]:
    tables = tomllib.loads(files(__package__).joinpath("profiles.toml").read_text(encoding="utf-8"))
    return tuple(Profile.model_validate(table) for table in tables["profiles"])


def profile_for(settings: Settings) -> Profile:
    """`Qwen/Qwen3-VL-8B-Instruct` (vLLM) and `qwen3-vl:8b` (Ollama) are the same family as `qwen3-vl-plus`."""
    whole = (settings.model or "").lower()
    spellings = (whole, whole.replace("\\", "/").rstrip("/").rpartition("/")[2])
    for profile in (*settings.profiles, *built_in()):
        if any(fnmatchcase(name, pattern.lower()) for pattern in profile.names for name in spellings):
            return profile
    return UNKNOWN
