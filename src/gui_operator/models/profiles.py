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
    """The user's own profile on top of the built-in one. An endpoint of theirs never inherits a provider's key."""
    known = _matching(settings.model or "", built_in()) or UNKNOWN
    own = _matching(settings.model or "", settings.profiles)
    if own is None:
        return known
    stated = own.model_fields_set | ({"provider", "key_variable"} if own.endpoints else set())
    return known.model_copy(update={name: getattr(own, name) for name in stated})


def _matching(model: str, profiles: tuple[Profile, ...]) -> Profile | None:
    """`Qwen/Qwen3-VL-8B-Instruct` (vLLM) and `qwen3-vl:8b` (Ollama) are the same family as `qwen3-vl-plus`."""
    spellings = (model.lower(), model.lower().replace("\\", "/").rstrip("/").rpartition("/")[2])
    for profile in profiles:
        if any(fnmatchcase(name, pattern.lower()) for pattern in profile.names for name in spellings):
            return profile
    return None
