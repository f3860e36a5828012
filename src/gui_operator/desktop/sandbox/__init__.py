"""A private Linux desktop."""
