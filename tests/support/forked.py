"""The command in a process forked from one that has its imports done, for tests that start it many times."""

import os
import sys

PRELOADED = ["gui_operator.agent.tasks", "gui_operator.cli.app", "openai", "openai.resources.chat"]


def run_command(arguments, environment):
    from gui_operator.cli.app import main

    os.environ.clear()
    os.environ.update(environment)
    sys.argv[1:] = arguments
    main()
