"""Real desktops behind one protocol."""
