"""Mazes: what they are, and how they are read and generated."""
