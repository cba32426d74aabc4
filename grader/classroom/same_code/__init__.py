"""What the "same code" flag compares: the statements that matter, spelt without their names."""
