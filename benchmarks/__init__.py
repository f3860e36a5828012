"""Measurements on real windows. docs/benchmarks.md holds the commands and their results."""
