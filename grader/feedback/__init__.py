"""Feedback: what a submission does on public and tiny mazes, and the likely cause."""
