"""Fill in what is below. Each part has a task that explains it."""
