"""The model that the start window runs tasks with, and its key."""

import json
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import keyring
from pydantic import SecretStr

from gui_operator.errors import UsageError
from gui_operator.files import write_atomically
from gui_operator.models.endpoint import OWN_KEY, endpoint_for
from gui_operator.models.profiles import profile_for
from gui_operator.panel.window.wording import say
from gui_operator.secrets.masking import KEYRING_SERVICE
from gui_operator.settings.loading import load_settings, user_file


@dataclass(frozen=True)
class ModelChoice:
    model: str = ""
    base_url: str = ""

    @classmethod
    def load(cls) -> "ModelChoice":
        """The one that was saved in the window, or else that of the user's settings."""
        with suppress(OSError, ValueError, KeyError, TypeError):
            saved = json.loads(_file().read_text("utf-8"))
            return cls(str(saved["model"]), str(saved["base_url"]))
        settings = load_settings()
        return cls(settings.model or "", settings.base_url or "")

    def save(self, key: str) -> None:
        """An empty key keeps the one that there is. Raises `UsageError` if no run could start with this."""
        url = self._url()
        self._checked_key(key or self._stored_key())
        try:
            if key:
                keyring.set_password(KEYRING_SERVICE, _entry_for(url), key)
            kept = not key or self._stored_key() == key
        except Exception:  # noqa: BLE001 - each backend raises its own errors
            kept = False
        if not kept:
            raise UsageError(
                say("No keyring took the key. Unlock the keyring, or set the variable {} instead.").format(OWN_KEY)
            )
        try:
            _file().parent.mkdir(parents=True, exist_ok=True)
            write_atomically(_file(), json.dumps({"model": self.model, "base_url": self.base_url}).encode())
        except OSError as error:
            raise UsageError(f"{_file()} can't be written ({error.strerror}).") from None

    def variables(self) -> dict[str, str]:
        """For a run's process. Raises `UsageError` if the model or its key is missing."""
        key = self._checked_key(self._stored_key())
        given = {"GUI_OPERATOR_MODEL": self.model, "GUI_OPERATOR_BASE_URL": self._url() if key else self.base_url}
        return {name: value for name, value in (given | {OWN_KEY: key}).items() if value}

    def _url(self) -> str:
        if not self.model:
            raise UsageError(say("Give the model's name."))
        settings = load_settings(model=self.model, base_url=self.base_url or None)
        if not (settings.base_url or settings.provider or profile_for(settings).endpoints):
            raise UsageError(say("This model is not known. Check its name, or give its server's address."))
        return endpoint_for(settings.model_copy(update={"api_key": SecretStr("any")})).url

    def _checked_key(self, key: str) -> str:
        url = self._url() if key else self.base_url or None
        settings = load_settings(model=self.model, base_url=url, api_key=key or None)
        try:
            endpoint_for(settings)
        except UsageError:  # Its advice is for a terminal.
            bad = "The key holds a character that no key has. Copy it again."
            raise UsageError(
                say(bad if key else "Enter the key. If the server needs none, any word will do.")
            ) from None
        return key

    def _stored_key(self) -> str:
        """A key is stored under its server's address, so it never goes to another."""
        entry = _entry_for(self._url())
        try:
            return keyring.get_password(KEYRING_SERVICE, entry) or ""
        except Exception:  # noqa: BLE001 - without a keyring, the key comes from a variable
            return ""


def _entry_for(url: str) -> str:
    return f"key for {url}"


def _file() -> Path:
    return user_file().with_name("panel.json")
