"""Intake: from files, archives and LMS downloads to submissions."""
