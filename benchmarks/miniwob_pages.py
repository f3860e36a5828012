"""The MiniWoB++ pages: fetch them, draw some, and serve one episode on loopback.

MiniWoB++ is by Shi et al. (2017) and Liu et al. (2018), kept by the Farama Foundation under the MIT licence.
"""

import json
import random
import subprocess
import sys
import threading
from contextlib import contextmanager, suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler
from pathlib import Path
from socketserver import ThreadingTCPServer

from filelock import FileLock

from benchmarks.rig import CHECKOUT
from gui_operator.errors import UsageError

VERSION = "1.1.0"
CACHE = CHECKOUT / ".cache" / f"miniwob-{VERSION}"
SITE = CACHE / "miniwob" / "html"

# The rule: a page is left out only if its own clock decides the reward, so that no agent that takes seconds
# for a turn can earn it, or if it never gives a reward. Being hard for this product's tools is no reason.
EXCLUDED = {
    "button-delay": "two clicks must be 1 to 3 s apart, within 15%",
    "chase-circle": "the pointer must follow a moving circle, and the page ends the episode after 10 s",
    "hover-shape": "the page never gives a reward",
    "moving-items": "the targets move, and the page ends the episode after 10 s",
    "simon-says": "the sequence blinks once, in the first 3 s",
    "stock-market": "the price changes every 0.1 s, for 10 s",
}


def install():
    """Only the pages are used, so the package's dependencies are left out and its code is never imported."""
    CACHE.parent.mkdir(exist_ok=True)
    with FileLock(f"{CACHE}.lock"):
        if not SITE.is_dir():
            pip = [sys.executable, "-m", "uv", "pip", "install", "--quiet", "--python", sys.executable]
            subprocess.run([*pip, "--no-deps", "--target", str(CACHE), f"miniwob=={VERSION}"], check=True)


def draw(seed, count):
    """Task names, drawn uniformly and without replacement."""
    names = sorted({page.stem for page in (SITE / "miniwob").glob("*.html")} - set(EXCLUDED))
    if not 1 <= count <= len(names):
        raise UsageError(f"--count must be from 1 to {len(names)}.")
    return random.Random(seed).sample(names, count)


class Episode(ThreadingTCPServer):
    """Serves one task. Only the first reward counts, so loading the page again gives no second try."""

    daemon_threads = True

    def __init__(self, name, seed):
        super().__init__(("127.0.0.1", 0), partial(_Handler, directory=SITE))
        self.page = f"/miniwob/{name}.html"
        self.address = f"http://127.0.0.1:{self.server_address[1]}{self.page}"
        self.started = threading.Event()
        self.news = {}
        self._seed = f"{seed}/{name}"

    def html(self):
        episode = json.dumps({"seed": self._seed, "ended": "reward" in self.news})
        script = Path(__file__).with_name("miniwob_episode.js").read_text("utf-8")
        page = (SITE / self.page[1:]).read_bytes()
        return page + f"<script>const EPISODE = {episode};\n{script}</script>".encode()


@contextmanager
def serving(name, seed):
    with Episode(name, seed) as episode:
        threading.Thread(target=episode.serve_forever, daemon=True).start()
        try:
            yield episode
        finally:
            episode.shutdown()


class _Handler(SimpleHTTPRequestHandler):
    def handle(self):
        with suppress(ConnectionError):  # A browser drops the connections that it opened ahead of need.
            super().handle()

    def do_GET(self):
        if self.path == self.server.page:
            self._answer(self.server.html())
        elif self.path.startswith("/miniwob/"):
            self.send_error(404)
        else:
            super().do_GET()

    def do_POST(self):
        self.server.news = json.loads(self.rfile.read(int(self.headers["Content-Length"]))) | self.server.news
        self.server.started.set()
        self._answer(b"")

    def _answer(self, body):
        self.send_response(200)
        self.send_header("Content-Type", "text/html; charset=utf-8")
        self.send_header("Cache-Control", "no-store")
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        """The terminal belongs to the benchmark."""


if __name__ == "__main__":
    install()
