"""Feedback: pure functions of what a submission did on public and tiny mazes."""
