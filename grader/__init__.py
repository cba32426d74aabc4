"""mazegrade: an autograder for maze exercises."""

__version__ = "0.1.0"
