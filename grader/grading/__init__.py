"""The one engine behind every command: builds the bank, runs a submission and scores it."""
