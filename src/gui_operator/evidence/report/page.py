"""Render and save a page that needs no network, and in which no text from a screen or a model can be markup."""

import base64
import hashlib
import re
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path

import jinja2
from jinja2 import Environment, FileSystemBytecodeCache, PackageLoader, StrictUndefined
from jinja2.bccache import Bucket
from markupsafe import Markup

from gui_operator.evidence.folder import restrict_to_owner
from gui_operator.files import cache_folder, write_atomically

_ASSETS = Path(__file__).with_name("assets")
# Controls that a browser drops, direction marks that reorder what is read, and surrogates, which UTF-8 can't hold.
_UNSEEN = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def render_page(page: str, /, *, scripts: Sequence[str] = (), **values: object) -> str:
    """Fill `assets/PAGE.html`, which extends `base.html`, with `base.css`, `PAGE.css` and `scripts` inlined."""
    style, script = _read_assets(["base.css", f"{page}.css"]), _read_assets(scripts)
    policy = (
        f"default-src 'none'; img-src 'self' file: blob:; style-src {_hash(style)}; script-src {_hash(script)}; "
        "base-uri 'none'; form-action 'none'"
    )
    template = _templates().get_template(f"{page}.html")
    return template.render(values, style=Markup(style), script=Markup(script), policy=policy)


def save_page(target: Path, page: str) -> None:
    """Replace `target` in one step, so that a kill or a full disk leaves the earlier page whole."""
    write_atomically(target, page.encode(), prepare=restrict_to_owner)


class _CompiledTemplates(FileSystemBytecodeCache):
    """Compiling takes longer than rendering, and each `call` writes the report. A cache that fails costs only time."""

    def get_source_checksum(self, source: str) -> str:
        """The options that a template is compiled with stand in this file."""
        return super().get_source_checksum(f"{jinja2.__version__} {Path(__file__).read_text('utf-8')} {source}")

    def load_bytecode(self, bucket: Bucket) -> None:
        with suppress(Exception):  # Unpickling a damaged file can raise anything.
            super().load_bytecode(bucket)

    def dump_bytecode(self, bucket: Bucket) -> None:
        with suppress(OSError):
            Path(self.directory).mkdir(parents=True, exist_ok=True)
            super().dump_bytecode(bucket)


@cache
def _templates() -> Environment:
    return Environment(
        loader=PackageLoader(__package__, _ASSETS.name),
        bytecode_cache=_CompiledTemplates(str(cache_folder())),
        autoescape=True,
        undefined=StrictUndefined,
        finalize=_spell_out_unseen,
        trim_blocks=True,
        lstrip_blocks=True,
    )


def _spell_out_unseen(value: object) -> object:
    if not isinstance(value, str) or isinstance(value, Markup):
        return value
    return _UNSEEN.sub(lambda match: f"‹U+{ord(match[0]):04X}›", value.replace("\r\n", "\n"))


def _read_assets(names: Sequence[str]) -> str:
    return "\n".join((_ASSETS / name).read_text(encoding="utf-8") for name in names)


def _hash(source: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()}'"
