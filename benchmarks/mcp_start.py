"""How long a host waits for `gui-operator mcp`: from starting the process to `initialize`, then to `tools/list`."""

import json
import statistics
import subprocess
import sys
import time

import psutil

STARTS = 9
REQUESTS = {
    "initialize": {
        "protocolVersion": "2025-11-25",
        "capabilities": {},
        "clientInfo": {"name": "timer", "version": "1"},
    },
    "tools/list": {},
}


def one_start() -> dict[str, float]:
    began, seconds = time.perf_counter(), {}
    command = [sys.executable, "-m", "gui_operator", "mcp"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8") as server:
        for method, params in REQUESTS.items():
            request = {"jsonrpc": "2.0", "id": method, "method": method, "params": params}
            print(json.dumps(request), file=server.stdin, flush=True)
            assert server.stdout
            assert "result" in json.loads(server.stdout.readline())
            seconds[method] = time.perf_counter() - began
        return seconds | {"processor time": sum(psutil.Process(server.pid).cpu_times()[:2])}


if __name__ == "__main__":
    starts = [one_start() for _ in range(STARTS)]
    for name in starts[0]:
        values = [start[name] for start in starts]
        print(f"{name}: median {statistics.median(values):.2f} s, slowest {max(values):.2f} s")
    print(f"load: {psutil.getloadavg()[0]:.1f} on {psutil.cpu_count()} cores")
