"""Gradebooks: the instructor's export from an LMS, filled in and ready to upload."""

from grader.gradebook.book import Filled, Gradebook, Mark
from grader.gradebook.filling import fill
from grader.gradebook.platforms import feedback_name
from grader.gradebook.reading import read_gradebook

__all__ = ["Filled", "Gradebook", "Mark", "feedback_name", "fill", "read_gradebook"]
