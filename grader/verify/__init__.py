"""Proves a course sound, or names what to change."""
