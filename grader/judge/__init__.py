"""Turns an outcome into a verdict: the schema first, then the exercise's check."""
