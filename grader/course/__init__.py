"""A course: its files, and the bank of cases that they describe."""
