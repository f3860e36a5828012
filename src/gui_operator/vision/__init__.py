"""Pixels: scaling, change, motion and text."""
