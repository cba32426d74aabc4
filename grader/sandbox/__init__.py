"""Runs untrusted code under limits, and reports what happened without judging it."""
