"""The three sheets that staff fill in. Each row is applied, or else the run is refused."""
