"""What the "same code" flag compares: statements, less what is idle, spelt without names."""
