"""Installs the pinned clients, then runs each in a network namespace with only loopback. Needs Linux and Node 22."""

import argparse
import filecmp
import os
import shutil
import socket
import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks.clients.programs import PROGRAMS
from benchmarks.clients.trial import run_trial

HERE = Path(__file__).parent
INSTALLED = HERE.parents[1] / ".cache" / "agent-clients"
X_SOCKETS = "/tmp/.X11-unix"


def install() -> None:
    lock, stamp = HERE / "package-lock.json", INSTALLED / "installed.json"
    if stamp.exists() and filecmp.cmp(lock, stamp, shallow=False):
        return
    INSTALLED.mkdir(parents=True, exist_ok=True)
    for file in (HERE / "package.json", lock):
        shutil.copy(file, INSTALLED)
    # The lock has only Linux's optional packages, for which a recent `npm ci` refuses it.
    subprocess.run(
        ["npm", "install", "--no-save", "--engine-strict", "--no-audit", "--no-fund"], cwd=INSTALLED, check=True
    )
    shutil.copy(lock, stamp)


def leave_the_network() -> None:
    """Starts this program again in a new network namespace, with a folder of its own for X sockets.

    There every display number looks free, so the sandbox would otherwise replace the socket of the real display 0.
    """
    as_root = [] if os.geteuid() == 0 else ["--map-root-user"]
    prepare = f"mkdir -p -m 1777 {X_SOCKETS} && mount -t tmpfs tmpfs {X_SOCKETS} && ip link set lo up"
    start = ["sh", "-c", f'{prepare} && exec "$@"', "sh", *sys.orig_argv, "--isolated"]
    os.execvp("unshare", ["unshare", "--net", "--mount", *as_root, *start])


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.clients", description=__doc__)
    parser.add_argument("clients", nargs="*", metavar="CLIENT", help=f"Default: all of {', '.join(PROGRAMS)}.")
    parser.add_argument("--isolated", action="store_true", help=argparse.SUPPRESS)
    options = parser.parse_args()
    if unknown := set(options.clients) - set(PROGRAMS):
        parser.error(f"unknown client: {', '.join(unknown)}")
    if missing := [name for name in ("node", "npm", "unshare", "mount", "ip") if not shutil.which(name)]:
        parser.error(f"install {', '.join(missing)} first")
    if not options.isolated:
        install()
        leave_the_network()
    assert [name for _, name in socket.if_nameindex()] == ["lo"]
    folder, failed = Path(tempfile.mkdtemp(prefix="agent-clients-")), False
    path = os.pathsep.join([str(INSTALLED / "node_modules/.bin"), str(Path(shutil.which("node")).parent), os.defpath])
    for client in options.clients or PROGRAMS:
        summary, faults = run_trial(client, folder / client, path)
        print(f"{client}: {'FAILED' if faults else 'passed'}; {summary}", *faults, sep="\n    ", flush=True)
        failed |= bool(faults)
    print(f"The decisions were scripted. Settings, output and requests are in {folder}")
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
