"""What a run leaves behind: its folder, journal, screenshots and report."""
