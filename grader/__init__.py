"""mazegrade: an autograder for maze exercises."""

__version__ = "0.2.0"
