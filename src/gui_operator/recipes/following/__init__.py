"""How a replay follows steps. `recipes/replay.py` is its entry point."""
