"""A grading day: a class goes in, and a results folder comes out."""
