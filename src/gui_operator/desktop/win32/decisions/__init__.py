"""Pure functions of what the Win32 API answered, so that they are tested without Windows."""
