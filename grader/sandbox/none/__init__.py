"""Anywhere: a plain process with time and memory limits, for code that one trusts."""
