"""Many tasks on many desktops."""
