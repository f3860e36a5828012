from pathlib import Path

import pytest

from gui_operator.settings.loading import user_file


@pytest.fixture
def sources(monkeypatch):
    """`sources(dotenv=..., toml=..., user=..., **variables)` writes those files and sets those variables."""

    def prepare(dotenv="", toml="", user="", encoding="utf-8", **variables):
        user_file().parent.mkdir(parents=True, exist_ok=True)
        for path, text in ((Path(".env"), dotenv), (Path("gui-operator.toml"), toml), (user_file(), user)):
            path.write_bytes(text.encode(encoding))
        for name, value in variables.items():
            monkeypatch.setenv(name, value)

    return prepare
