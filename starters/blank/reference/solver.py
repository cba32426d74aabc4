"""The reference solution. Every expected answer comes from running it."""
