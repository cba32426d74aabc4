"""Grading a class: submissions and the staff's sheets go in, and a results folder comes out."""
