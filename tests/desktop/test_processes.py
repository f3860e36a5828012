import subprocess
import sys

import psutil

from gui_operator.desktop.processes import ProcessTree
from tests.support.waiting import eventually

WORKER = (
    "import sys, threading; threading.Thread(target=exec, args=['while 1: pass', {}], daemon=True).start(); input()"
)
PARENT = f"import subprocess, sys; subprocess.run([sys.executable, '-c', {WORKER!r}])"


def test_the_work_of_a_childs_thread_counts_and_stays_counted_when_it_ends():
    with subprocess.Popen([sys.executable, "-c", PARENT], stdin=subprocess.PIPE) as parent:
        eventually(psutil.Process(parent.pid).children)
        tree = ProcessTree(parent.pid)
        start = tree.seconds()
        eventually(lambda: tree.seconds() > start + 0.2)
        assert sys.platform != "linux" or eventually(tree.is_runnable)
        parent.communicate(b"\n")
    assert (tree.seconds() > start + 0.2, tree.is_runnable()) == (True, False)
