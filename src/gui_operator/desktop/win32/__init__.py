"""The Windows backend. `decisions/` holds what is decided from API answers, and imports on any system."""
