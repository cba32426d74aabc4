"""Fill in the method below. The task explains it, with examples."""


class Solution:
    def clear_path(self, grid):
        """The number of cells on a shortest path from top left to bottom right, or -1."""
        raise NotImplementedError
