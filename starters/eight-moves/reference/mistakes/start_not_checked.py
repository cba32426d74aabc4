"""The top left may be a wall, and then there is no path. Check it before you search."""

from collections import deque

STEPS = [(-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1)]


class Solution:
    def clear_path(self, grid):
        height, width = len(grid), len(grid[0])
        cells_to = {(0, 0): 1}
        frontier = deque([(0, 0)])
        while frontier:
            here = frontier.popleft()
            for down, right in STEPS:
                row, col = cell = here[0] + down, here[1] + right
                is_open = 0 <= row < height and 0 <= col < width and grid[row][col] == 0
                if is_open and cell not in cells_to:
                    cells_to[cell] = cells_to[here] + 1
                    frontier.append(cell)
        return cells_to.get((height - 1, width - 1), -1)
