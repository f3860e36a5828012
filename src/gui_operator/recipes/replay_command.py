"""What follows `gui-operator` in the command that replays a new recipe."""

from pathlib import Path

from gui_operator.recipes.format import Recipe


def replay_arguments(path: Path, recipe: Recipe) -> list[str]:
    return ["replay", _as_argument(path), *(part for name in recipe.secrets for part in ("--secret", name))]


def rows_arguments(sheet: Path, start_row: int, encoding: str | None) -> list[str]:
    return [
        *("--rows", _as_argument(sheet), "--start-row", str(start_row)),
        *(("--encoding", encoding) if encoding else ()),
        *("--out", _as_argument(sheet.with_name(f"{sheet.stem}-results"))),
    ]


def _as_argument(path: Path) -> str:
    """A name that starts with a dash would be read as a flag."""
    return str(path.absolute() if str(path).startswith("-") else path)
