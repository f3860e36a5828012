"""Which release this is."""

from importlib.metadata import PackageNotFoundError, version


def installed_version() -> str:
    try:
        return version("windows-gui-operator")
    except PackageNotFoundError:
        return "not installed"
