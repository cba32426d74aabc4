"""Anywhere: CPython on WASI, with nothing granted."""
